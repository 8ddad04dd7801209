import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { findProgram } from "../../scripts/programs.js";
import { freePort, launch, tempDir } from "./processes.ts";
import { eventually } from "./stock-client.ts";

export const NGINX = findProgram("nginx");

export async function startProxy(server, directives) {
  return startNginx(await freePort(), `location / { proxy_pass ${server.url}; ${directives} }`);
}

/** `base` is the path under which its `locations` lead to a server. */
export async function startNginx(port, locations, base = "") {
  const folder = tempDir();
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
        ${locations}
      }
    }`,
  );
  launch(NGINX, ["-e", "stderr", "-c", join(folder, "nginx.conf"), "-g", "daemon off; master_process off;"]);
  const url = `http://127.0.0.1:${port}${base}`;
  await eventually(async () => expect((await fetch(`${url}/healthz`)).status).toBe(200));
  return { url, port };
}
