import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { startRedis } from "../support/redis.ts";
import { startCluster } from "../support/redis-cluster.ts";
import { openPlayedRoom } from "../support/shards.ts";
import { eventually } from "../support/stock-client.ts";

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

async function onCluster({ outageMs }) {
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
  /** Rooms in which a round is played only to see that it can be. Their slots stay where they are. */
  const witnesses = new Map();
  async function witnessOn(primary, nodes) {
    for (const [id, witness] of witnesses) if ((await cluster.shardOf(id))[0] === primary) return witness;
    const witness = await eventually(() => openPlayedRoom(cluster, nodes, primary));
    witnesses.set(witness.room.id, witness);
    return witness;
  }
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
    /** A primary and its replica, for longer than any lease or time-out. Every other shard must pay a round meanwhile. */
    async shardOutage({ random, nodes }) {
      const primaries = await cluster.primaries();
      const onEach = [];
      for (const primary of primaries) onEach.push(await witnessOn(primary, nodes));
      const [lost] = onEach.splice(random.between(0, primaries.length - 1), 1);
      const members = await cluster.shardOf(lost.room.id);
      await Promise.all(members.map((member) => member.stop("SIGKILL")));
      await sleep(random.between(...outageMs));
      await Promise.all(onEach.map((witness) => witness.play()));
      assert.deepEqual(
        [lost, ...onEach].map((witness) => witness.isToldAvailable()),
        [false, true, true],
      );
      for (const node of nodes) assert.deepEqual((await node.ok("GET", "/readyz")).degraded, { shards: 3, lost: 1 });
      for (const member of members) await member.start();
      await eventually(() => assert.ok(lost.isToldAvailable(), "a lost room did not come back"));
      await lost.play();
    },
    async failOverDuringMove({ random, rooms }) {
      let end = random.pick(["from", "to"]);
      await cluster.move(random.pick(["server", ...rooms]), async (ends) => {
        if (end) await cluster.failOver(ends[end]);
        end = null;
      });
    },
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
