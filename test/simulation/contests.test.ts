import assert from "node:assert/strict";
import { pino } from "pino";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createPlayer } from "../../server/src/access/players.ts";
import { ClusterNode } from "../../server/src/cluster/node.ts";
import { RateLimits } from "../../server/src/limits.ts";
import { audit } from "../../server/src/rooms/audit/audit.ts";
import { grantChips, takeBackGrant, topUp } from "../../server/src/rooms/chips.ts";
import { endContest, startContest } from "../../server/src/rooms/contest/contests.ts";
import { enterRoom } from "../../server/src/rooms/guests.ts";
import { openRoom } from "../../server/src/rooms/rooms.ts";
import { openTable } from "../../server/src/rooms/tables.ts";
import { Upkeep } from "../../server/src/rooms/upkeep.ts";
import { readContest, readEndedContests, wholeSheet } from "../../server/src/store/repositories/contests.ts";
import { readDue } from "../../server/src/store/repositories/rooms.ts";
import { readView } from "../../server/src/store/repositories/tables.ts";
import { pruneStep } from "../../server/src/store/retention/prune.ts";
import { SqliteStore } from "../../server/src/store/sqlite/store.ts";
import { Telemetry } from "../../server/src/telemetry.ts";
import { ranker } from "../../shared/src/index.ts";
import { statementOf } from "../support/archivist.ts";
import { seededRandom } from "../support/random.ts";
import { faultyLink } from "./faulty-store.ts";

const SEEDS = (process.env.SIMULATION_SEEDS ?? "1,2,3").split(",").map(Number);
const STEPS = 1_500;
const START = 5_000;
const TIMING = { bettingMs: 700, cardMs: 100, resultMs: 200 };

beforeEach(() => void vi.useFakeTimers({ now: 1e12 }));
afterEach(() => void vi.useRealTimers());

function startNode(store, random, bugs) {
  const link = faultyLink(store, random, () => {});
  const log = pino({ level: "error" }, { write: (line) => link.isDead || /store lost/.test(line) || bugs.push(line) });
  const context = { store: link.store, telemetry: new Telemetry(log), newSeed: random.hex, limits: new RateLimits(0) };
  const node = new ClusterNode(random.hex().slice(0, 8), context);
  node.start().catch(() => {});
  return { node, link, upkeep: new Upkeep({ store: link.store, node }, log) };
}

/** Lets the fake clock run until work that waits on it is done. */
async function settled(work) {
  let isDone = false;
  const result = work.finally(() => {
    isDone = true;
  });
  while (!isDone) await vi.advanceTimersByTimeAsync(10);
  return result;
}

it.each(SEEDS.flatMap((seed) => [1, 3].map((tables) => [tables, seed])))(
  "keeps every contest's results equal to its statements at %i tables, through kills and a failing store, seed %i",
  async (tableCount, seed) => {
    const [store, random, bugs] = [SqliteStore.inMemory(), seededRandom(seed), []];
    const { id: room } = await openRoom(store, { name: "Club", startingBalance: START, rebuys: 2 }, undefined, "club");
    const [tables, guests] = [[], []];
    for (let count = 0; count < tableCount; count++) {
      tables.push((await openTable(store, room, { name: "T", timing: TIMING, dealWhenReady: true }, `${count}`)).id);
    }
    for (const name of ["Ann", "Bob", "Cy", "Di"])
      guests.push(await enterRoom(store, room, await createPlayer(store, name, false, name)));
    const nodes = [startNode(store, random, bugs), startNode(store, random, bugs)];
    const ids = guests.map(({ id }) => id);
    const accepted = [];

    for (let step = 1; step < STEPS; step++) {
      const { node, link } = random.pick(nodes);
      const [table, guest, contest] = [random.pick(tables), random.pick(guests), await readContest(store, room)];
      const payload = { id: `${step}`, table, round: (await readView(store, table)).round };
      const aside = (work) => void work.catch(() => {});
      if (step % 10 === 1) {
        const presence = { players: ids.length, spectators: 0, dealers: 0, guests: ids };
        for (const each of tables) node.ask(each, { name: "presence", presence });
      }
      if (random.chance(0.006)) {
        const slot = random.between(0, 1);
        nodes[slot].link.isDead = true;
        aside(Promise.all([nodes[slot].upkeep.stop(), nodes[slot].node.stop()]));
        nodes[slot] = startNode(store, random, bugs);
      } else if (random.chance(0.01)) {
        link.faultRate = 0.25;
        setTimeout(() => Object.assign(link, { faultRate: 0 }), 1_000);
      } else if ((!contest || contest.state === "ended") && random.chance(0.2)) {
        const byRounds = tableCount === 1 && random.chance(0.7) && { rounds: 4, secretRounds: random.between(0, 4) };
        const terms = {
          minRounds: random.between(0, 2),
          ...(byRounds || { endsAt: Date.now() + random.between(500, 8_000) }),
        };
        aside(startContest(link.store, room, terms));
      } else if (contest && random.chance(0.003)) aside(endContest(link.store, room, contest.number));
      else if (random.chance(0.1)) aside(topUp(link.store, room, guest.id));
      else if (random.chance(0.02)) {
        aside(
          grantChips(link.store, room, guest.id, 2_000, `${step}`).then(() =>
            takeBackGrant(link.store, room, guest.id, `${step}`),
          ),
        );
      } else if (random.chance(0.2)) node.ask(table, { name: "sit", person: { id: guest.id, name: guest.name } });
      else if (random.chance(0.3)) node.ask(table, { name: "bet:ready", guest: guest.id, payload });
      else {
        const bets = { [random.pick(["player", "banker", "tie"])]: random.between(5, 25) * 100 };
        const sentAt = Date.now();
        node
          .ask(table, { name: "bet:set", guest: guest.id, payload: { ...payload, bets } })
          .then(({ ok }) => ok && accepted.push(sentAt));
      }
      await vi.advanceTimersByTimeAsync(random.pick([0, 20, 200]));
    }
    await settled(endContest(store, room, (await readContest(store, room)).number));
    await vi.advanceTimersByTimeAsync(20_000);

    const last = await readContest(store, room);
    const contests = await readEndedContests(
      store,
      room,
      Array.from({ length: last.number }, (_, index) => index + 1),
    );
    const statements = await Promise.all(ids.map((id) => settled(statementOf(store, room, id))));
    for (const { number, startedAt, endedAt, endsAt = endedAt, minRounds, rounds, roundsPlayed } of contests) {
      const expected = statements.map((lines, index) => {
        const resets = lines.flatMap(({ kind }, place) => (kind === "reset" ? [place] : []));
        const own = lines.slice(resets[number - 1], resets[number]);
        const played = own.filter(({ kind }) => kind === "round");
        assert.deepEqual(
          [resets.length, own[0].total],
          [last.number, START],
          "everyone starts each contest level, once",
        );
        assert.ok(played.every(({ at }) => at <= endedAt) && played.length <= (rounds ? roundsPlayed : Infinity));
        const net = played.reduce((sum, { amount }) => sum + amount, 0);
        const rebuys = own.filter(({ kind }) => kind === "rebuy").length;
        return { id: ids[index], net, rebuys, roundsToRank: Math.max(0, minRounds - played.length) };
      });
      const { value: sheet } = await wholeSheet(store, room, number).next();
      const byId = (rows) => Object.fromEntries(rows.map(({ id, rank, net, rebuys }) => [id, { rank, net, rebuys }]));
      expect(byId(sheet)).toEqual(byId(expected.sort((a, b) => b.net - a.net).map(ranker())));
      // A slip that was sent after the end can be taken only by the next contest, after a wait for its table.
      const nextStart = contests[number]?.startedAt ?? Infinity;
      expect(accepted.filter((at) => at > Math.max(startedAt, endsAt) && at < nextStart - 6_000)).toEqual([]);
    }
    for (const table of tables) expect((await readView(store, table)).contest).toEqual(last);
    expect([bugs, (await settled(audit(store))).problems, await readDue(store, Date.now(), "", 10)]).toEqual([
      [],
      [],
      [],
    ]);
    expect([contests.length > 5, accepted.length > 100]).toEqual([true, true]);

    while (await pruneStep(store, room, contests[3].startedAt));
    expect((await settled(audit(store))).problems).toEqual([]);
    expect((await wholeSheet(store, room, 1).next()).value).toHaveLength(ids.length);
  },
);
