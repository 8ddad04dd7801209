import { setTimeout as pause } from "node:timers/promises";
import { badLinkTo } from "./bad-link.ts";
import { freePort } from "./processes.ts";
import { DURABLE, startRedis } from "./redis.ts";

const SLOTS = 16_384;
const QUICK_TO_SYNC = ["--repl-diskless-sync-delay", "0", "--repl-ping-replica-period", "1"];

async function until(condition, what) {
  let cause: unknown;
  const failed = (error) => {
    cause = error;
  };
  for (const giveUpAt = Date.now() + 60_000; !(await condition().catch(failed)); await pause(150))
    if (Date.now() > giveUpAt) throw new Error(`Gave up waiting until ${what}`, { cause });
}

const isInStep = async (replica) => /master_link_status:up/.test(await replica.command("INFO", "replication"));

/** A primary whose replica copies it over a link that the test can break. Nothing fails over by itself. */
export async function startReplicated() {
  const primary = await startRedis([...DURABLE, ...QUICK_TO_SYNC]);
  const copying = await badLinkTo(primary);
  const replica = await startRedis([...DURABLE, ...QUICK_TO_SYNC, "--replicaof", "127.0.0.1", String(copying.port)]);
  await until(() => isInStep(replica), "the replica is in step");
  // A replica says so up to a second before its primary starts to send it writes.
  await primary.command("SET", "probe", "sent");
  await until(async () => (await replica.command("GET", "probe")) === "sent", "the replica is sent writes");
  await primary.command("DEL", "probe");
  return { primary, replica, copying };
}

/** A real Redis Cluster of three shards. With `isRelayed`, clients and replicas reach each node by its `link`. */
export async function startCluster({ replicas = 0, isRelayed = false } = {}) {
  const nodes = [];
  for (let count = 0; count < 3 * (1 + replicas); count++) {
    const bus = await freePort();
    const timeoutMs = replicas > 0 ? 1_500 : 15_000;
    const settings = `--cluster-enabled yes --cluster-port ${bus} --cluster-node-timeout ${timeoutMs} --cluster-replica-validity-factor 0 --cluster-allow-replica-migration no --cluster-require-full-coverage no`;
    const target = {};
    const link = isRelayed && (await badLinkTo(target));
    const announced = link ? ["--cluster-announce-port", String(link.port)] : [];
    const node = await startRedis([...DURABLE, ...QUICK_TO_SYNC, ...settings.split(" "), ...announced]);
    target.port = node.port;
    nodes.push(Object.assign(node, { bus, link, id: await node.command("CLUSTER", "MYID") }));
  }
  for (const [place, node] of nodes.entries()) {
    await node.command("CLUSTER", "SET-CONFIG-EPOCH", String(place + 1));
    const [from, to] = [place, place + 1].map((edge) => Math.floor((edge * SLOTS) / 3));
    if (place < 3) await node.command("CLUSTER", "ADDSLOTSRANGE", String(from), String(to - 1));
  }
  for (const [place, node] of nodes.entries())
    for (const other of nodes.slice(0, place))
      await node.command("CLUSTER", "MEET", "127.0.0.1", String(other.port), String(other.bus));
  for (const [place, node] of nodes.slice(3).entries())
    await until(() => node.command("CLUSTER", "REPLICATE", nodes[place % 3].id), "a replica knows its primary");

  const isPrimary = async (node) => (await node.command("ROLE"))[0] === "master";
  const membersWith = (node) => nodes.filter((_, place) => place % 3 === nodes.indexOf(node) % 3);
  /** The primary of a node's shard. A busy machine can cause a failover at any time. */
  async function primaryBeside(node) {
    const leading = [];
    for (const member of membersWith(node)) if (!(await isInStep(member))) leading.push(member);
    if (leading.length !== 1) throw new Error(await node.command("CLUSTER", "NODES"));
    return leading[0];
  }
  const slotOf = (room) => Promise.any(nodes.map((node) => node.command("CLUSTER", "KEYSLOT", room)));
  const cluster = {
    nodes,
    urls: nodes
      .slice(0, 3)
      .map(({ url }) => url)
      .join(),
    primaries: async () =>
      (await Promise.all(nodes.map(async (node) => ((await isPrimary(node).catch(() => false)) ? [node] : [])))).flat(),
    /** The primary of a room, or of `server`, and its replicas. */
    async shardOf(room) {
      const slot = await slotOf(room);
      const ranges = await Promise.any(nodes.map((node) => node.command("CLUSTER", "SLOTS")));
      const [, , ...members] = ranges.find(([from, to]) => from <= slot && slot <= to);
      return members.map(([, , id]) => nodes.find((node) => node.id === id));
    },
    /** Every node is up, agrees on who holds what, and is in step. */
    healthy: () =>
      until(async () => {
        const views = await Promise.all(
          nodes.map(async (node) => {
            const isWell =
              /cluster_state:ok/.test(await node.command("CLUSTER", "INFO")) &&
              ((await isPrimary(node)) || (await isInStep(node)));
            const known = await node.command("CLUSTER", "NODES");
            const roles = known
              .trim()
              .split("\n")
              .map((line) => line.split(" "))
              .map(([id, , , primary, , , , , ...slots]) => [id, primary, slots].join());
            return (
              isWell &&
              !/fail|handshake/.test(known) &&
              roles.filter((role) => !role.includes(",-,")).length === 3 * replicas &&
              roles.sort().join()
            );
          }),
        );
        return views.every((view) => view && view === views[0]);
      }, "the cluster is healthy"),
    /**
     * Moves a room's slot to another shard as redis-cli does, a few keys at a time, whichever node is each shard's
     * primary by then. `betweenBatches` is given the two.
     */
    async move(room, betweenBatches = async () => {}) {
      const slot = String(await slotOf(room));
      const [[first], primaries] = [await cluster.shardOf(room), await cluster.primaries()];
      const next = primaries[(primaries.indexOf(first) + 1) % primaries.length];
      let [from, to, keys] = [first, next, []];
      const moveSome = async () => {
        [from, to] = await Promise.all([first, next].map(primaryBeside));
        // While it imports a slot, a primary does not hear who else has come to hold it.
        await to.command("CLUSTER", "SETSLOT", slot, "NODE", from.id);
        await to.command("CLUSTER", "SETSLOT", slot, "IMPORTING", from.id);
        await from.command("CLUSTER", "SETSLOT", slot, "MIGRATING", to.id);
        keys = await from.command("CLUSTER", "GETKEYSINSLOT", slot, "10");
        const migrate = ["MIGRATE", "127.0.0.1", String(to.port), "", "0", "10000", "REPLACE", "KEYS"];
        return keys.length === 0 || from.command(...migrate, ...keys);
      };
      for (await until(moveSome, "keys move"); keys.length > 0; await until(moveSome, "keys move"))
        await betweenBatches({ from, to });
      for (const node of new Set([to, from, ...(await cluster.primaries())]))
        await node.command("CLUSTER", "SETSLOT", slot, "NODE", to.id);
    },
    /** Kills a primary whose replica has all that it does, and brings it back as a replica. Returns the new primary. */
    async failOver(primary) {
      const replica = membersWith(primary).find((member) => member !== primary);
      const offsetOf = async (node) =>
        Number(/master_repl_offset:(\d+)/.exec(await node.command("INFO", "replication"))[1]);
      const offset = await offsetOf(primary);
      await until(async () => (await offsetOf(replica)) >= offset, "a replica has caught up");
      await primary.stop("SIGKILL");
      await until(() => isPrimary(replica), "a replica is promoted");
      await primary.start();
      await until(async () => {
        // Redis 7.0 sometimes leaves one that was moving a slot as a primary of none.
        if (/myself,master .* connected( \[.*)?$/m.test(await primary.command("CLUSTER", "NODES"))) {
          await primary.command("FLUSHALL");
          await primary.command("CLUSTER", "REPLICATE", replica.id);
        }
        return primaryBeside(primary);
      }, "the shard has one primary, and its replica is in step");
      return primaryBeside(primary);
    },
  };
  await cluster.healthy();
  return cluster;
}
