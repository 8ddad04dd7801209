import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { pino } from "pino";
import { once } from "../../server/src/once.ts";
import { startServer } from "../../server/src/server.ts";
import { onCleanUp, ROOT, tempDir } from "./processes.ts";
import { ADMIN_KEY, withCalls } from "./server-calls.ts";

/**
 * A whole server in this process, with a real port and store, which spares loading and warming up another Node.
 * A test that kills, freezes or configures its server needs a process of its own, from `server.ts`.
 */
export async function embedServer({ redis, cluster, data = tempDir(), rateLimit = 0, ...options } = {}) {
  const location = { data, redis, redisCluster: cluster };
  const logged = [];
  const running = await startServer({
    ...location,
    port: 0,
    host: "127.0.0.1",
    rateLimit,
    trustProxy: [],
    rooms: "anyone",
    adminKey: ADMIN_KEY,
    serveArguments: [],
    webRoot: join(ROOT, "dist/web"),
    writerScript: pathToFileURL(join(ROOT, "dist/node/sqlite-writer.js")),
    log: pino({ base: null }, { write: (line) => logged.push(line) }),
    ...options,
  });
  const stop = once(running.stop);
  onCleanUp(stop);
  const url = running.localUrl;
  return withCalls({ location, url, port: Number(new URL(url).port), stop, log: () => logged.join("") });
}
