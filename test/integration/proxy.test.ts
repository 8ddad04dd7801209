import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import { findProgram } from "../../scripts/programs.js";
import { cleanUp, freePort, launch, tempDir } from "../support/processes.ts";
import { startServer } from "../support/server.ts";
import { eventually, stockClient } from "../support/stock-client.ts";

const NGINX = findProgram("nginx");

const HTTP_1_1 = "proxy_http_version 1.1;";
const UPGRADE = "proxy_set_header Upgrade $http_upgrade;";
const CONNECTION = "proxy_set_header Connection upgrade;";

async function startProxy(server, directives) {
  const [folder, port] = [tempDir(), await freePort()];
  const tempPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder};`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `pid ${folder}/nginx.pid;
    events {}
    http {
      access_log off;
      ${tempPaths.join(" ")}
      server {
        listen 127.0.0.1:${port};
        location / { proxy_pass ${server.url}; ${directives} }
      }
    }`,
  );
  launch(NGINX, ["-e", "stderr", "-c", join(folder, "nginx.conf"), "-g", "daemon off; master_process off;"]);
  const url = `http://127.0.0.1:${port}`;
  await eventually(async () => expect((await fetch(`${url}/healthz`)).status).toBe(200));
  return { url };
}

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
