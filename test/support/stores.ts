import { afterAll, beforeAll, describe, expect } from "vitest";
import { audit } from "../../server/src/rooms/audit/audit.ts";
import { withStore } from "../../server/src/store/open.ts";
import { embedServer } from "./embedded-server.ts";
import { cleanUp } from "./processes.ts";
import { REDIS_SERVER, startRedis } from "./redis.ts";
import { startCluster } from "./redis-cluster.ts";

export async function expectAuditToPass({ location }) {
  expect(await withStore(location, "read", audit)).toMatchObject({ problems: [], problemCount: 0 });
}

/**
 * Runs a suite on SQLite, on Redis and on a Redis Cluster, and audits the store afterwards. On Redis a second node shares the tables
 * unless `alone` is set, so about half of the commands travel between nodes.
 */
export function onEachStore(title, suite, { alone = false, start = embedServer } = {}) {
  for (const kind of ["SQLite", "Redis", "Redis Cluster"]) {
    describe.skipIf(kind !== "SQLite" && !REDIS_SERVER)(`${title}, on ${kind}`, () => {
      const site = {};
      beforeAll(async () => {
        const redis = kind === "Redis" ? (await startRedis()).url : undefined;
        const cluster = kind === "Redis Cluster" ? (await startCluster()).urls : undefined;
        site.server = await start({ redis, cluster });
        site.other = kind !== "SQLite" && !alone ? await start({ redis, cluster }) : site.server;
      });
      afterAll(async () => {
        try {
          await expectAuditToPass(site.server);
          expect(site.server.log() + site.other.log()).not.toContain('"level":50');
        } finally {
          await cleanUp();
        }
      });
      suite(site);
    });
  }
}
