import { TableConnection } from "../../client/src/connection/public.ts";
import { BIN, launch, onCleanUp, tempDir } from "./processes.ts";

export const ADMIN_KEY = "an-admin-key-for-tests";

/**
 * Starts the built server as a real process, on a fresh SQLite folder unless `data`, `redis` or `cluster` is given.
 * Rate limits are off unless `rateLimit` is given; null keeps the product's default.
 */
export async function startServer({
  redis,
  cluster,
  data = redis || cluster ? null : tempDir(),
  rateLimit = 0,
  args = [],
  env,
  port = 0,
  nodeArgs = [],
  stdio,
  bin = BIN,
} = {}) {
  const storeFlags = cluster ? ["--redis-cluster", cluster] : redis ? ["--redis", redis] : ["--data", data];
  const flags = [...storeFlags, ...(rateLimit === null ? [] : ["--rate-limit", String(rateLimit)]), ...args];
  const server = {
    data,
    storeFlags,
    adminKey: ADMIN_KEY,
    port,
    /** Starts it again, on the same port and store, after `stop`. */
    async start(changes = { nodeArgs }) {
      server.process = launch(
        process.execPath,
        [...changes.nodeArgs, bin, "serve", "--port", String(server.port), ...flags],
        {
          env: { BACCARAT_ADMIN_KEY: ADMIN_KEY, ...env },
          stdio,
        },
      );
      const [, listening] = await server.process.printed(/"port":(\d+),.*"listening"/, "stderr");
      await server.process.printed(/Host's page.*\n/);
      server.port = Number(listening);
      server.url = `http://127.0.0.1:${server.port}`;
      return server;
    },
    stop: (signal = "SIGKILL") => server.process.stop(signal),
    async restart(signal) {
      await server.stop(signal);
      return server.start();
    },
    /** Answers `{status, body, headers}` whatever the status. */
    async call(method, path, { bearer, body, headers } = {}) {
      const response = await fetch(server.url + path, {
        method,
        headers: {
          "content-type": "application/json",
          ...(bearer && { authorization: `Bearer ${bearer}` }),
          ...headers,
        },
        body: body === undefined ? null : JSON.stringify(body),
      });
      const isJson = response.headers.get("content-type")?.includes("json");
      return {
        status: response.status,
        headers: response.headers,
        body: await (isJson ? response.json() : response.text()),
      };
    },
    /** Answers the body, and throws on a refusal. */
    async ok(method, path, options) {
      const { status, body } = await server.call(method, path, options);
      if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body)}`);
      return body;
    },
    admin: (method, path, body) => server.ok(method, path, { bearer: ADMIN_KEY, body }),
    newPlayer: (name = "Guest") => server.ok("POST", "/api/players", { body: { name } }),
    /** Answers `{id, dealerKey}`. The table starts in `shuffling`. */
    newTable: (spec = {}) => server.admin("POST", "/api/tables", { name: "Test table", ...spec }),
    view: (table) => server.ok("GET", `/api/tables/${table}`),
    me: ({ token }) => server.ok("GET", "/api/me", { bearer: token }),
    /** A live `TableConnection`; `options` are its own. */
    async connect(table, role, options = {}) {
      const connection = new TableConnection({ url: server.url, table, role, ...options });
      onCleanUp(() => connection.close());
      await connection.until();
      return connection;
    },
  };
  return server.start();
}
