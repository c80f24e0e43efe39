import {
  type FetchLike,
  isJSONRPCRequest,
  isJSONRPCResponse,
  type JSONRPCMessage,
  type RequestId,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";

import { AuthenticationError, ConnectionFailedError, LOST } from "./errors.js";
import type { Options } from "./options.js";

/** A URL, a command with its arguments, or one of the SDK's transports. */
export type Target = string | URL | readonly string[] | Transport;

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export async function transportTo(
  server: Target,
  options: Options,
): Promise<Transport> {
  if (typeof server === "string" || server instanceof URL) {
    return overHttp(String(server), options);
  }
  return "start" in server ? server : overStdio(server, options);
}

/** Left to itself, the SDK goes on waiting for an answer whose stream has ended. */
class Http extends StreamableHTTPClientTransport {
  readonly #unanswered = new Set<RequestId | undefined>();

  // The SDK's client calls this before its own handler.
  override onmessage = (message: JSONRPCMessage): void => {
    if (isJSONRPCResponse(message)) this.#unanswered.delete(message.id);
  };

  override async send(
    message: JSONRPCMessage,
    options: Parameters<StreamableHTTPClientTransport["send"]>[1] = {},
  ): Promise<void> {
    if (!isJSONRPCRequest(message) || options.onRequestStreamEnd) {
      return super.send(message, options);
    }
    const { id } = message;
    const error = { code: LOST, message: "The server went away mid-call." };
    const onRequestStreamEnd = () => {
      if (this.#unanswered.delete(id)) {
        this.onmessage({ jsonrpc: "2.0", id, error });
      }
    };
    this.#unanswered.add(id);
    const forget = () => this.#unanswered.delete(id);
    options.requestSignal?.addEventListener("abort", forget);
    try {
      await super.send(message, { ...options, onRequestStreamEnd });
    } catch (failure) {
      forget();
      throw failure;
    }
  }
}

function overHttp(address: string, options: Options): Transport {
  if (!/^https?:\/\//i.test(address)) {
    throw new TypeError(
      `${address} is not an HTTP URL. Give a command as an array of words.`,
    );
  }
  const url = new URL(address);
  const { auth } = options;
  const token = options.token?.trim();
  // The errors of `fetch` would repeat the secret.
  if (url.username || url.password) {
    throw new TypeError("The URL holds a password. Use `token` instead.");
  }
  if (token && /[^ -~]/.test(token)) {
    throw new AuthenticationError("A token must be one line of ASCII.");
  }
  const exposed = url.protocol === "http:" && !LOOPBACK.test(url.hostname);
  if ((token || auth) && exposed && !options.allowInsecureHttp) {
    throw new AuthenticationError(
      `A token would reach ${url.host} unencrypted. Use HTTPS, or set allowInsecureHttp.`,
    );
  }
  return new Http(url, {
    authProvider: auth ?? { token: async () => token },
    fetch: reportingFailure(options.fetch ?? fetch),
  });
}

/** `fetch` fails with a TypeError, which would pass for a mistake in code. */
function reportingFailure(send: FetchLike): FetchLike {
  return async (url, init) => {
    try {
      return await send(url, init);
    } catch (cause) {
      if (init?.signal?.aborted) throw cause;
      const reason = cause instanceof Error ? (cause.cause ?? cause) : cause;
      throw new ConnectionFailedError(
        `Could not reach ${new URL(url).host}: ${reason}`,
        { cause },
      );
    }
  };
}

async function overStdio(
  [command = "", ...args]: readonly string[],
  options: Options,
): Promise<Transport> {
  // Loaded only here, because it needs Node's own modules.
  const stdio = await import("@modelcontextprotocol/client/stdio");

  // Given its own class, the SDK starts the server twice to learn its revision.
  class Process extends stdio.StdioClientTransport {
    override async start(): Promise<void> {
      try {
        await super.start();
      } catch (cause) {
        const message = `Could not start ${command}: ${cause}`;
        throw new ConnectionFailedError(message, { cause });
      }
    }
  }
  return new Process({ command, args, env: options.env ?? {} });
}
