import { afterEach, describe, expect, it } from "vitest";
import { NGINX, startProxy } from "../support/nginx.ts";
import { cleanUp } from "../support/processes.ts";
import { startServer } from "../support/server.ts";
import { stockClient } from "../support/stock-client.ts";

const HTTP_1_1 = "proxy_http_version 1.1;";
const UPGRADE = "proxy_set_header Upgrade $http_upgrade;";
const CONNECTION = "proxy_set_header Connection upgrade;";

/** Stops the server first, so that its whole log has been read. */
async function warningsOf(server) {
  await server.stop("SIGTERM");
  const lines = server.process.output.stderr.trim().split("\n");
  return lines.map((line) => JSON.parse(line)).flatMap(({ level, msg }) => (level >= 40 ? [msg] : []));
}

describe.skipIf(!NGINX)("behind nginx", () => {
  afterEach(cleanUp);

  it.each([
    ["a bare proxy_pass", ""],
    ["no Connection header", HTTP_1_1 + UPGRADE],
    ["no Upgrade header", HTTP_1_1 + CONNECTION],
  ])("with %s, the log names the missing upgrade once, however often a page tries", async (_, directives) => {
    const server = await startServer();
    const proxy = await startProxy(server, directives);
    for (let tries = 0; tries < 3; tries++) {
      await expect(stockClient(proxy, { reconnection: false })).rejects.toThrow("websocket error");
    }
    expect(await warningsOf(server)).toEqual([expect.stringMatching(/WebSocket.*Upgrade and Connection headers/)]);
  });

  it("that passes the upgrade on, a page connects, and other bad requests raise no warning", async () => {
    const server = await startServer();
    const proxy = await startProxy(server, HTTP_1_1 + UPGRADE + CONNECTION);
    expect(await (await stockClient(proxy)).askOnce("link:ping")).toEqual({ ok: true });
    expect((await fetch(`${proxy.url}/socket.io/?EIO=4&transport=polling&sid=gone`)).status).toBe(400);
    expect(await warningsOf(server)).toEqual([]);
  });
});
