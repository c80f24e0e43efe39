// A small host: the official client and the official bridge around a sandboxed frame.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { AppBridge, PostMessageTransport, getToolUiResourceUri } from "@modelcontextprotocol/ext-apps/app-bridge";

const info = { name: "test-host", version: "1.0.0" };

function policy({ connectDomains = [], resourceDomains = [], frameDomains = [], baseUriDomains = [] }) {
  const only = (origins) => origins.join(" ") || "'none'";
  return [
    "default-src 'none'",
    `script-src 'unsafe-inline' ${resourceDomains.join(" ")}`,
    `style-src 'unsafe-inline' ${resourceDomains.join(" ")}`,
    `img-src data: ${resourceDomains.join(" ")}`,
    `connect-src ${only(connectDomains)}`,
    `frame-src ${only(frameDomains)}`,
    `base-uri ${only(baseUriDomains)}`,
  ].join("; ");
}

window.fromApp = [];
window.conversation = [];

window.openApp = async ({ name, args, context }) => {
  const client = new Client(info, { versionNegotiation: { mode: "auto" } });
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", location.href)));
  const tool = (await client.listTools()).tools.find((each) => each.name === name);
  const [page] = (await client.readResource({ uri: getToolUiResourceUri(tool) })).contents;

  const frame = document.createElement("iframe");
  frame.sandbox = "allow-scripts";
  frame.csp = policy(page._meta.ui.csp);
  document.body.append(frame);
  addEventListener("message", ({ source, data }) => source === frame.contentWindow && fromApp.push(data));

  // Given a client, the bridge passes the page's tool calls on to the server.
  const bridge = new AppBridge(client, info, { serverTools: {}, message: { text: {} } }, { hostContext: context });
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`);
  bridge.onmessage = async (message) => (conversation.push(message), {});
  const initialized = new Promise((resolve) => (bridge.oninitialized = resolve));
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = page.text;
  await initialized;

  window.bridge = bridge;
  await bridge.sendToolInput({ arguments: args });
  await bridge.sendToolResult(await client.callTool({ name, arguments: args }));
};
