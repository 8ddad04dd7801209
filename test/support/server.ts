import { BIN, launchNode, tempDir } from "./processes.ts";
import { ADMIN_KEY, flagsOf, withCalls } from "./server-calls.ts";

export { ADMIN_KEY };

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
  const location = { data, redis, redisCluster: cluster };
  const flags = [...flagsOf(location), ...(rateLimit === null ? [] : ["--rate-limit", String(rateLimit)]), ...args];
  const server = withCalls({
    data,
    location,
    port,
    isReleased: bin !== BIN,
    /** Starts it again, on the same port and store, after `stop`, and with other `nodeArgs` if they are given. */
    async start(changes = { nodeArgs }) {
      server.process = launchNode([...changes.nodeArgs, bin, "serve", "--port", String(server.port), ...flags], {
        env: { BACCARAT_ADMIN_KEY: ADMIN_KEY, ...env },
        stdio,
      });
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
    log: () => server.process.output.stderr,
  });
  return server.start();
}
