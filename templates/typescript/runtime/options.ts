import {
  type AuthProvider,
  Client,
  type CreateMessageRequestParams,
  type ElicitRequestFormParams,
  type ElicitRequestParams,
  type ElicitResult,
  type FetchLike,
  type Implementation,
  type LoggingLevel,
  type OAuthClientProvider,
} from "@modelcontextprotocol/client";

type Answer<T> = T | Promise<T>;

/** A filled-in form. */
export type Form = NonNullable<ElicitResult["content"]>;

/** What one call may set. `Options` holds the defaults. */
export interface CallOptions {
  /** Milliseconds to wait for an answer. The default is no limit. */
  timeoutMs?: number;
  onProgress?: (progress: number, total?: number, message?: string) => void;
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** How to connect, and how to answer a server's questions. */
export interface Options extends Omit<CallOptions, "signal"> {
  /** A bearer key or access token. */
  token?: string | undefined;
  /** Instead of `token`, such as one of the SDK's OAuth providers. */
  auth?: AuthProvider | OAuthClientProvider;
  /** Send the token over plain HTTP to a host that is not this machine. */
  allowInsecureHttp?: boolean;
  /** Makes the HTTP requests, such as through a proxy. */
  fetch?: FetchLike;
  /** For a command. It inherits only PATH, HOME and the like. */
  env?: Record<string, string>;
  /** `legacy` opens with the handshake of the revisions before 2026-07-28. */
  mode?: "auto" | "legacy";
  /** Gets the question. Only `true` approves. */
  onApproval?: (question: string) => Answer<boolean>;
  /** Gets the question and the form's schema. `null` declines. */
  onQuestion?: (
    question: string,
    schema: ElicitRequestFormParams["requestedSchema"],
  ) => Answer<Form | null>;
  /** Gets a message and a page that the person should open. */
  onUrl?: (message: string, url: string) => Answer<boolean>;
  /** Gets a request for the host's model, and returns its text. */
  onSample?: (request: CreateMessageRequestParams) => Answer<string>;
  onLog?: (level: LoggingLevel, data: unknown) => void;
  /** The `file:` URIs to offer a server that asks. */
  roots?: readonly string[];
}

/** The SDK's client, declaring only the capabilities that have a callback. */
export function sdkClient(identity: Implementation, options: Options): Client {
  const { onApproval, onQuestion, onUrl, onSample, onLog, roots } = options;
  const client = new Client(identity, {
    versionNegotiation: { mode: options.mode ?? "auto" },
  });
  if (onApproval || onQuestion || onUrl) {
    client.registerCapabilities({
      elicitation: onUrl ? { form: {}, url: {} } : { form: {} },
    });
    client.setRequestHandler("elicitation/create", ({ params }) =>
      answer(params, options),
    );
  }
  if (onSample) {
    client.registerCapabilities({ sampling: {} });
    client.setRequestHandler("sampling/createMessage", async ({ params }) => ({
      role: "assistant",
      content: { type: "text", text: await onSample(params) },
      model: "unnamed",
    }));
  }
  if (roots) {
    client.registerCapabilities({ roots: {} });
    client.setRequestHandler("roots/list", () => ({
      roots: roots.map((uri) => ({ uri })),
    }));
  }
  if (onLog) {
    client.setNotificationHandler("notifications/message", ({ params }) =>
      onLog(params.level, params.data),
    );
  }
  return client;
}

async function answer(
  params: ElicitRequestParams,
  options: Options,
): Promise<ElicitResult> {
  if (params.mode === "url") {
    const opened = await options.onUrl?.(params.message, params.url);
    return { action: opened ? "accept" : "decline" };
  }
  const { message, requestedSchema } = params;
  if (Object.keys(requestedSchema.properties).join() === "approve") {
    return (await options.onApproval?.(message)) === true
      ? { action: "accept", content: { approve: true } }
      : { action: "decline" };
  }
  const content = await options.onQuestion?.(message, requestedSchema);
  return content ? { action: "accept", content } : { action: "decline" };
}
