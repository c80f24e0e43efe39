import * as sdk from "@modelcontextprotocol/client";

/** Every failure of a client is a ClientError. */
export class ClientError extends Error {
  override name = "ClientError";
}

/** The tool answered with an error: bad arguments, nothing found, not approved. */
export class ToolError extends ClientError {
  override name = "ToolError";
  readonly tool: string;

  constructor(message: string, tool: string) {
    super(message);
    this.tool = tool;
  }
}

/** The server could not be reached or started, or it went away. */
export class ConnectionFailedError extends ClientError {
  override name = "ConnectionFailedError";
}

/** No answer came in time. The call may still have taken effect. */
export class CallTimeoutError extends ClientError {
  override name = "CallTimeoutError";
}

/** HTTP 401: there is no token, or the server does not accept it. */
export class AuthenticationError extends ClientError {
  override name = "AuthenticationError";
}

/** HTTP 403: the token is good, but lacks a scope. */
export class ScopeError extends ClientError {
  override name = "ScopeError";
}

/** The server refused the request itself, or its answer broke the contract. */
export class ProtocolError extends ClientError {
  override name = "ProtocolError";
  /** The JSON-RPC error code, if there is one. */
  readonly code: number | undefined;

  constructor(message: string, code?: number, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The code with which the transport ends a call that can get no answer. */
export const LOST = 0;
const UNAUTHORIZED = 401;
const FORBIDDEN = 403;
const BROKEN = [
  sdk.SdkErrorCode.ConnectionClosed,
  sdk.SdkErrorCode.EraNegotiationFailed,
  sdk.SdkErrorCode.NotConnected,
  sdk.SdkErrorCode.SendFailed,
];

/** Whether the SDK met JSON that is no message of the protocol. */
export function isUnreadable(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return error.name === "ZodError" || isUnreadable(error.cause);
}

/** Anything that is not the SDK's, such as a callback's own error, stays itself. */
export function translated(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  if (error.cause instanceof ClientError) return error.cause;
  const { message } = error;
  const options = { cause: error };
  if (error instanceof sdk.InsufficientScopeError) {
    return new ScopeError(message, options);
  }
  if (
    error instanceof sdk.UnauthorizedError ||
    error instanceof sdk.OAuthError ||
    error instanceof sdk.OAuthClientFlowError
  ) {
    return new AuthenticationError(message, options);
  }
  if (error instanceof sdk.SdkHttpError) {
    const text = `HTTP ${error.status}: ${message}`;
    if (error.status === UNAUTHORIZED) {
      return new AuthenticationError(text, options);
    }
    if (error.status === FORBIDDEN) return new ScopeError(text, options);
    return error.status >= 500
      ? new ConnectionFailedError(text, options)
      : new ProtocolError(text, undefined, options);
  }
  if (error instanceof sdk.SdkError) {
    if (error.code === sdk.SdkErrorCode.RequestTimeout) {
      return new CallTimeoutError(message, options);
    }
    return BROKEN.includes(error.code)
      ? new ConnectionFailedError(message, options)
      : new ProtocolError(message, undefined, options);
  }
  if (error instanceof sdk.ProtocolError) {
    if (error.code === LOST) return new ConnectionFailedError(message);
    return error.code === FORBIDDEN
      ? new ScopeError(message, options)
      : new ProtocolError(message, error.code, options);
  }
  return error;
}
