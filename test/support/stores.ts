import { afterAll, beforeAll, describe, expect } from "vitest";
import { baccarat, cleanUp } from "./processes.ts";
import { REDIS_SERVER, startRedis } from "./redis.ts";
import { startCluster } from "./redis-cluster.ts";
import { startServer } from "./server.ts";

export async function expectAuditToPass(server) {
  const { code, stderr } = await baccarat(["audit", ...server.storeFlags]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
}

/**
 * Runs a suite on SQLite, on Redis and on a Redis Cluster, and audits the store afterwards. On Redis a second node shares the tables
 * unless `alone` is set, so about half of the commands travel between nodes.
 */
export function onEachStore(title, suite, { alone = false, ...options } = {}) {
  for (const kind of ["SQLite", "Redis", "Redis Cluster"]) {
    describe.skipIf(kind !== "SQLite" && !REDIS_SERVER)(`${title}, on ${kind}`, () => {
      const site = {};
      beforeAll(async () => {
        const redis = kind === "Redis" ? (await startRedis()).url : undefined;
        const cluster = kind === "Redis Cluster" ? (await startCluster()).urls : undefined;
        site.server = await startServer({ redis, cluster, ...options });
        site.other = kind !== "SQLite" && !alone ? await startServer({ redis, cluster, ...options }) : site.server;
      });
      afterAll(async () => {
        try {
          await expectAuditToPass(site.server);
          expect(site.server.process.output.stderr + site.other.process.output.stderr).not.toContain('"level":50');
        } finally {
          await cleanUp();
        }
      });
      suite(site);
    });
  }
}
