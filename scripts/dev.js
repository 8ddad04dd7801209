// The server restarts and the pages reload on change. Vite serves the pages and passes the rest to the server.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createServer } from "vite";
import { root } from "./fingerprint.js";

const target = `http://127.0.0.1:${process.env.PORT ?? 3000}`;
const pages = await createServer({
  root: join(root, "client"),
  server: { proxy: { "^/api/": target, "/socket.io": { target, ws: true } } },
});
await pages.listen();

const serve = ["server/src/cli/main.ts", "serve", "--public-url", pages.resolvedUrls.local[0]];
const watcher = ["node_modules/tsx/dist/cli.mjs", "watch", "--clear-screen=false"];
const server = spawn(process.execPath, [...watcher, ...serve, ...process.argv.slice(2)], {
  cwd: root,
  stdio: "inherit",
});
server.on("exit", (code) => process.exit(code ?? 0));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.kill(signal));
