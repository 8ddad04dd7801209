import { setTimeout as sleep } from "node:timers/promises";
import { COMMIT_WITHIN_MS } from "../../../server/src/table/exchange.ts";
import { deadlineOf } from "../../../server/src/table/timing.ts";
import { cleanUp } from "../../support/processes.ts";
import { startRedis } from "../../support/redis.ts";
import { percentile } from "../report.ts";
import { many, startOurs, until } from "../servers.ts";
import { noteExchanges } from "../shares.ts";
import { sideOf, spreadOver } from "./round.ts";

const CROWD = 10_000;

/** Notes how late each deadline fired. The next deadline tells the server's time, however busy this process is. */
function noteLateness(dealer, lateness) {
  dealer.onFrame = ({ events }) => {
    const { view } = dealer;
    const next = events.find(({ type }) => type === "phaseChanged");
    const asked = events.find(({ type }) => type === "sharesAsked");
    if (asked && view.deadline) lateness.push(asked.sharesDue.until - COMMIT_WITHIN_MS - view.deadline);
    else if (next && view.deadline) lateness.push(next.deadline - deadlineOf(view, next.phase, 0) - view.deadline);
  };
}

async function timed(latencies, work) {
  const startedAt = performance.now();
  await work();
  latencies.push(performance.now() - startedAt);
}

/** From the dealer's confirmation until every bettor has their payout. */
async function timeSettling(ours, players, onceSeated = async () => {}) {
  const dealer = await ours.openTable({ shoe: "physical" });
  const { id: table } = dealer.view;
  const bettors = await ours.seat(table, players);
  await onceSeated();
  const times = [];
  for (let repeat = 0; repeat < 3; repeat++) {
    await dealer.advanceTo("betting");
    await many(bettors.length, (index) => bettors[index].bet(dealer.view.round, { [sideOf(index)]: 500 }));
    await dealer.advance();
    for (const [position, card] of Object.entries({ P1: "2S", B1: "9H", P2: "3S", B2: "KH" })) {
      await dealer.ask("dealer:card", { id: position, table, round: dealer.view.round, position, card });
    }
    await until(() => dealer.view.due === null);
    let paid = 0;
    for (const bettor of bettors) bettor.onEvent = (payload) => payload.includes('"settlement":{') && paid++;
    await sleep(500);
    await timed(times, () => Promise.all([dealer.advance(), until(() => paid === bettors.length)]));
  }
  for (const bettor of bettors) bettor.close();
  return percentile(times, 0.5);
}

export async function settling(report) {
  for (const store of ["SQLite", "Redis"]) {
    const ours = await startOurs(store);
    const players = await ours.newPlayers(CROWD);
    report.add(`Settling 1,000 slips, ms: ${store}`, await timeSettling(ours, players.slice(0, CROWD / 10)));
    report.add(`Settling 10,000 slips, ms: ${store}`, await timeSettling(ours, players));
    report.ratio(
      `Settling 10,000 ÷ 1,000, ${store}`,
      `Settling 10,000 slips, ms: ${store}`,
      `Settling 1,000 slips, ms: ${store}`,
    );
    await cleanUp();
  }
}

/** The owner settles for its own 10,000 sockets while a second node stands ready to take the table. */
export async function busy(report) {
  const redis = (await startRedis()).url;
  const owner = await startOurs("SQLite", { redis });
  const players = await owner.newPlayers(CROWD);
  let other = null;
  const ms = await timeSettling(owner, players, async () => {
    other = await startOurs("SQLite", { redis });
  });
  const takeovers = [owner, other].flatMap(
    ({ process }) => process.output.stderr.match(/table taken over|store lost/g) ?? [],
  );
  report.add("Settling 10,000 slips beside a second node, ms", ms);
  report.add("Tables lost by mistake meanwhile", takeovers.length);
  await cleanUp();
}

const SPECTATORS = 18_000;

/** On Redis, which can count the reads. */
export async function spectators(report) {
  const redis = await startRedis();
  const ours = await startOurs("SQLite", { redis: redis.url });
  const dealer = await ours.openTable();
  await redis.command("CONFIG", "SET", "slowlog-log-slower-than", "0", "slowlog-max-len", "200000");
  let told = 0;
  const onEvent = (payload) => payload.includes("phaseChanged") && told++;
  await many(SPECTATORS, () => ours.join(dealer.view.id, "spectator", { onEvent }));
  const commands = (await redis.command("SLOWLOG", "GET", "-1")).map(([, , , words]) => words);
  const reads = commands.filter(([name, key]) => name === "HGET" && key.endsWith("docs:views"));
  const times = [];
  await timed(times, () => Promise.all([dealer.advance(), until(() => told === SPECTATORS)]));
  report.add("18,000 spectators: reads of the table as they join", reads.length);
  report.add("18,000 spectators: the last has a frame after, ms", times[0]);
  report.add("18,000 spectators: MiB resident", (await ours.memory()).rss / 2 ** 20);
  await cleanUp();
}

/** 10,000 players at one table run by the clock: all bet in one round, then all reconnect at once. */
export async function crowd(report) {
  const ours = await startOurs();
  const players = await ours.newPlayers(CROWD);
  const dealer = await ours.openTable({ timing: { bettingMs: 12_000, cardMs: 1_000, resultMs: 1_000 } });
  const { id: table } = dealer.view;
  const clients = await ours.seatSharing(table, players);
  const [acks, lateness, exchanges] = [[], [], []];
  noteLateness(dealer, lateness);
  noteExchanges(dealer, exchanges);
  await dealer.ask("dealer:mode", { id: "clock", table, round: 1, mode: "auto" });
  await until(() => dealer.view.phase === "betting");
  await spreadOver(10_000, CROWD, (index) => timed(acks, () => clients[index].bet(1, { [sideOf(index)]: 500 })));
  await until(() => dealer.view.round === 2);
  report.add("10,000 at one table: bet acknowledged, p99 ms", percentile(acks, 0.99));
  report.add("10,000 at one table: deadline late by at most, ms", Math.max(...lateness.splice(0)));
  report.add("10,000 at one table: close to cards, ms", exchanges[0].ms);
  report.add("10,000 at one table: shares of 16 that counted", exchanges[0].counted);
  report.add("10,000 at one table: MiB resident", (await ours.memory()).rss / 2 ** 20);

  // So that deadlines fall due while they come back.
  await until(() => dealer.view.deadline - Date.now() < 1_000);
  for (const client of clients) client.close();
  const joins = [];
  await Promise.all(players.map((player) => timed(joins, () => ours.join(table, "player", player))));
  await until(() => lateness.length > 0);
  report.add("10,000 reconnecting: all back after, ms", Math.max(...joins));
  report.add("10,000 reconnecting: deadline late by at most, ms", Math.max(...lateness));
  await cleanUp();
}

const TABLES = 1_000;
const SEATED = 7;

/** 1,000 rooms on one node, each with a full Mini table, each player betting once a round, for two rounds. */
export async function tables(report) {
  const ours = await startOurs();
  const [acks, lateness, exchanges] = [[], [], []];
  let late = 0;
  const opened = await many(TABLES, async () => {
    const room = await ours.admin("POST", "/api/rooms", { name: "Room" });
    const table = await ours.admin("POST", `/api/rooms/${room.id}/tables`, { name: "Mini", mode: "dealer" });
    const dealer = await ours.deal(table.id);
    return { dealer, players: await ours.seatSharing(dealer.view.id, await ours.newPlayers(SEATED)) };
  });
  const [startedAt, cpuBefore] = [performance.now(), await ours.cpuMs()];
  await spreadOver(10_000, TABLES, async (index) => {
    const { dealer, players } = opened[index];
    noteLateness(dealer, lateness);
    noteExchanges(dealer, exchanges);
    await dealer.ask("dealer:mode", { id: "clock", table: dealer.view.id, round: 1, mode: "auto" });
    for (const round of [1, 2]) {
      while (dealer.view.round < round || dealer.view.phase !== "betting") await sleep(200);
      await spreadOver(10_000, SEATED, (seat) =>
        timed(acks, () => players[seat].bet(round, { [sideOf(seat)]: 500 }).catch(() => late++)),
      );
    }
  });
  report.add("1,000 rooms: bet acknowledged, p99 ms", percentile(acks, 0.99));
  report.add("1,000 rooms: bets that came too late", late);
  report.add("1,000 rooms: deadline late by, p99 ms", percentile(lateness, 0.99));
  report.add(
    "1,000 rooms: close to cards, p99 ms",
    percentile(
      exchanges.map(({ ms }) => ms),
      0.99,
    ),
  );
  const whole = exchanges.filter(({ counted }) => counted === SEATED);
  report.add("1,000 rooms: rounds in which all seven shares counted, %", (100 * whole.length) / exchanges.length);
  report.add("1,000 rooms: share of one core", ((await ours.cpuMs()) - cpuBefore) / (performance.now() - startedAt));
  await cleanUp();
}
