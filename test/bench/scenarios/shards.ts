import { setTimeout as sleep } from "node:timers/promises";
import { cleanUp, freePort } from "../../support/processes.ts";
import { DURABLE, startRedis } from "../../support/redis.ts";
import { many, startOurs } from "../servers.ts";
import { spreadOver } from "./round.ts";

const SLOTS = 16_384;
/** Ids are random, so the fullest of six shards has about 0.185 of so many rooms, and not a sixth. */
const ROOMS = 600;
const [SEATED, BETS_EACH, EVERY_MS] = [2, 5, 2_000];

/** Primaries alone, with equal shares of the slots. */
async function startShards(count) {
  const shards = await many(count, async (place) => {
    const bus = String(await freePort());
    const shard = await startRedis([...DURABLE, "--cluster-enabled", "yes", "--cluster-port", bus]);
    const [from, to] = [place, place + 1].map((edge) => Math.floor((edge * SLOTS) / count));
    await shard.command("CLUSTER", "SET-CONFIG-EPOCH", String(place + 1));
    await shard.command("CLUSTER", "ADDSLOTSRANGE", String(from), String(to - 1));
    return Object.assign(shard, { bus });
  });
  for (const [place, shard] of shards.entries())
    for (const { port, bus } of shards.slice(0, place))
      await shard.command("CLUSTER", "MEET", "127.0.0.1", String(port), bus);
  for (const shard of shards) while (!/cluster_state:ok/.test(await shard.command("CLUSTER", "INFO"))) await sleep(100);
  return shards;
}

/** Those that scripts call count too. */
async function commandsOf(shard) {
  return Number(/^total_commands_processed:(\d+)/m.exec(await shard.command("INFO", "stats"))[1]);
}

async function measure(report, count) {
  const shards = await startShards(count);
  const ours = await startOurs("SQLite", { cluster: shards.map(({ url }) => url).join() });
  const rooms = await many(ROOMS, async () => {
    const room = await ours.admin("POST", "/api/rooms", { name: "Room" });
    const { id } = await ours.admin("POST", `/api/rooms/${room.id}/tables`, { name: "Mini", mode: "dealer" });
    const players = await ours.seat(id, await ours.newPlayers(SEATED));
    await (await ours.deal(id)).advanceTo("betting");
    return players;
  });
  const players = rooms.flat();
  const before = await Promise.all(shards.map(commandsOf));
  // At one pace on both clusters, since some commands go by the clock.
  await spreadOver(BETS_EACH * EVERY_MS, BETS_EACH * players.length, (index) =>
    players[index % players.length].bet(1, { banker: 500 + 100 * Math.floor(index / players.length) }),
  );
  const commands = (await Promise.all(shards.map(commandsOf))).map((after, place) => after - before[place]);
  const name = `The busiest shard's commands for ${BETS_EACH * players.length} bets, of ${count}`;
  report.add(name, Math.max(...commands));
  await cleanUp();
  return name;
}

/** The same bets, in 600 rooms on one node, on a Redis Cluster of one shard and on one of six. */
export async function shards(report) {
  const [one, six] = [await measure(report, 1), await measure(report, 6)];
  report.ratio("The busiest shard's commands, at 6 shards ÷ 1 (target: at most 0.2)", six, one);
}
