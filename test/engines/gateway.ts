import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import { INSECURE_HOST } from "../support/browser.ts";
import { onCleanUp } from "../support/processes.ts";

/** Another site, whose one page is whatever its query says. */
export const OTHER_SITE = "http://club.test";

const WATCHER_PATH = "/fault-watcher.js";

// Plain WebDriver tells nothing of a page's errors, and cannot run a script before the page's own.
const WATCHER = `
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message || "Not loaded: " + event.target.outerHTML), true);
  addEventListener("unhandledrejection", (event) => faults.push("Unhandled: " + event.reason));
  addEventListener("securitypolicyviolation", (event) => faults.push("Blocked by " + event.violatedDirective));
`;

/**
 * The proxy that is a browser's only way out. It serves the product under a name that is not a secure context,
 * makes each page list its errors in `window.faults`, and refuses every other host.
 */
export async function startGateway({ port }) {
  const host = `${INSECURE_HOST}:${port}`;
  const sockets = new Set();

  function forward(incoming, outgoing) {
    if (incoming.url.startsWith(`${OTHER_SITE}/?`)) {
      const page = new URL(incoming.url).searchParams.get("page");
      return outgoing
        .writeHead(200, { "content-type": "text/html" })
        .end(`<!doctype html><script>${WATCHER}</script>${page}`);
    }
    if (!incoming.url.startsWith(`http://${host}/`)) return outgoing.writeHead(403).end();
    const path = incoming.url.slice(`http://${host}`.length);
    if (path === WATCHER_PATH) return outgoing.writeHead(200, { "content-type": "text/javascript" }).end(WATCHER);
    const headers = { ...incoming.headers, "accept-encoding": "identity" };
    const onward = request({ host: "127.0.0.1", port, path, method: incoming.method, headers }, async (answer) => {
      if (!answer.headers["content-type"]?.includes("html")) {
        return answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      }
      const page = String(await buffer(answer)).replace("<script", `<script src="${WATCHER_PATH}"></script><script`);
      outgoing.writeHead(answer.statusCode, { ...answer.headers, "content-length": Buffer.byteLength(page) }).end(page);
    });
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  }

  /** Joins a browser's socket to the server's, if it is the server that it asks for. */
  function join(isAllowed, socket) {
    socket.on("error", () => {});
    if (!isAllowed) return void socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    const onward = connect(port, "127.0.0.1").on("error", () => socket.destroy());
    socket
      .on("close", () => onward.destroy())
      .pipe(onward)
      .pipe(socket);
    return onward;
  }

  // Firefox asks for a tunnel for its WebSocket, and WebKit sends the upgrade itself.
  const proxy = createServer(forward)
    .on("connect", ({ url }, socket) => join(url === host, socket) && socket.write("HTTP/1.1 200 OK\r\n\r\n"))
    .on("upgrade", ({ url, headers }, socket) => {
      const { pathname, search } = new URL(url, `http://${host}`);
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      join(headers.host === host, socket)?.write(`GET ${pathname}${search} HTTP/1.1\r\n${lines.join("")}\r\n`);
    });
  proxy.on("connection", (socket) => sockets.add(socket)).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onCleanUp(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return { origin: `http://${host}`, proxy: `127.0.0.1:${proxy.address().port}` };
}
