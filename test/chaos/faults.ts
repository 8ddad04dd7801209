import { setTimeout as sleep } from "node:timers/promises";
import { startRedis } from "../support/redis.ts";
import { startCluster } from "../support/redis-cluster.ts";

// Each fault ends with everything running again. The pauses are the faults themselves, not waits for a result.

async function freeze({ process: { child } }, random) {
  child.kill("SIGSTOP");
  await sleep(random.between(1000, 5000));
  child.kill("SIGCONT");
}

const NODE_FAULTS = {
  kill: ({ node }) => node.restart("SIGKILL"),
  redeploy: ({ node }) => node.restart("SIGTERM"),
  freeze: ({ node, random }) => freeze(node, random),
};

async function onOneRedis() {
  const redis = await startRedis();
  async function redisRestart({ random }) {
    await redis.stop("SIGKILL");
    await sleep(random.between(0, 1500));
    await redis.start();
  }
  return {
    location: { redis: redis.url },
    server: { redis: redis.url },
    args: [],
    faults: { ...NODE_FAULTS, redisRestart },
  };
}

async function onCluster() {
  const cluster = await startCluster({ replicas: 1, isRelayed: true });
  /** One connection: a node's commands, its subscriber, or a replica's copying. */
  const toOneLink =
    (harm) =>
    async ({ random }) => {
      const { link } = random.pick(await cluster.primaries());
      const kind = link.connections(random.pick([/evalsha/i, /evalsha/i, /subscribe/i, /psync/i]));
      await harm(random.pick(kind.length > 0 ? kind : link.connections()), random);
      link.mend();
    };
  const faults = {
    async killPrimary({ random }) {
      const primary = random.pick(await cluster.primaries());
      await primary.stop("SIGKILL");
      // Mostly for long enough that its replica is promoted.
      await sleep(random.between(1500, 5000));
      await primary.start();
    },
    freezePrimary: async ({ random }) => freeze(random.pick(await cluster.primaries()), random),
    moveSlot: ({ random, rooms }) => cluster.move(random.pick(["server", ...rooms])),
    cutLink: toOneLink((connection) => connection.cut()),
    slowLink: toOneLink(
      (connection, random) => connection.slow(random.between(50, 900)) && sleep(random.between(500, 2500)),
    ),
    silenceLink: toOneLink((connection, random) => connection.silence() && sleep(random.between(500, 3500))),
  };
  const thenHealed = Object.entries(faults).map(([name, fault]) => [
    name,
    (scene) => fault(scene).then(cluster.healthy),
  ]);
  return {
    // For the run's own readers, which must not note what a failover then takes back. The nodes have no flag.
    location: { redisCluster: cluster.urls, redisReplicas: 1 },
    server: { cluster: cluster.urls },
    args: [],
    faults: { ...NODE_FAULTS, ...Object.fromEntries(thenHealed) },
  };
}

/** Each starts a store, and gives the ways to reach it and the faults that it can have. */
export const GROUNDS = { redis: onOneRedis, cluster: onCluster };
