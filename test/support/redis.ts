import { RedisClient } from "redis";
import { findProgram } from "../../scripts/programs.js";
import { freePort, launch, tempDir } from "./processes.ts";

export const REDIS_SERVER = findProgram("redis");

export const DURABLE = ["--appendonly", "yes", "--appendfsync", "always", "--save", ""];

/** `createClient` builds its class afresh for each new address, which is slow, and every command here connects anew. */
const newClient = RedisClient.factory({ RESP: 2 });

/** A real Redis on a free port, which keeps its data across `stop` and `start`. */
export async function startRedis(settings = DURABLE) {
  const port = await freePort();
  const args = ["--port", String(port), "--bind", "127.0.0.1", "--dir", tempDir(), ...settings];
  const redis = {
    port,
    url: `redis://127.0.0.1:${port}`,
    async start() {
      redis.process = launch(REDIS_SERVER, args);
      await redis.process.printed(/Ready to accept connections/);
      return redis;
    },
    stop: (signal) => redis.process.stop(signal),
    async command(...words) {
      const client = await newClient({ url: redis.url, RESP: 2, socket: { reconnectStrategy: false } })
        .on("error", () => {})
        .connect();
      try {
        return await client.sendCommand(words);
      } finally {
        client.destroy();
      }
    },
  };
  return redis.start();
}
