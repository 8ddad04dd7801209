import { join } from "node:path";
import { findProgram } from "../../scripts/programs.js";
import { launchNode, ROOT, run, tempDir } from "./processes.ts";

export const PYTHON = findProgram("python");

export function runBot(url, table, { root = ROOT, env } = {}) {
  return run(PYTHON, [join(root, "examples/bot.py"), url, table], { env: { no_proxy: "*", ...env } });
}

/** The example site as a process, with the table's server at `url`. It keeps its books across `stop` and `start`. */
export function startSite(url, { root = ROOT, env } = {}) {
  const cwd = tempDir();
  const site = {
    port: 0,
    async start() {
      const options = { cwd, env: { BACCARAT_URL: url, PORT: String(site.port), ...env } };
      site.process = launchNode([join(root, "examples/site/server.mjs")], options);
      site.port = Number((await site.process.printed(/localhost:(\d+)\n/))[1]);
      site.url = `http://127.0.0.1:${site.port}`;
      return site;
    },
    stop: () => site.process.stop("SIGKILL"),
    /** As that user's browser would ask, with a form if there is one. */
    ask: (name, path, form) =>
      fetch(site.url + path, {
        method: form ? "POST" : "GET",
        headers: { cookie: `toyUser=${encodeURIComponent(name)}`, connection: "close" },
        body: form && new URLSearchParams(form),
        redirect: "manual",
      }),
    /** Answers what the page gives its element. */
    async signIn(name) {
      await site.ask(name, "/sign-in", { name });
      const page = await (await site.ask(name, "/")).text();
      const [, table, token] = /<baccarat-table table="(.*?)" token="(.*?)"/.exec(page);
      return { page, table, token };
    },
    reconcile: async () => (await site.ask("", "/reconcile")).json(),
  };
  return site.start();
}
