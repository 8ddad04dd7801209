import assert from "node:assert/strict";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createPlayer } from "../../server/src/access/players.ts";
import { audit } from "../../server/src/rooms/audit/audit.ts";
import { grantChips, takeBackGrant, topUp } from "../../server/src/rooms/chips.ts";
import { endContest, startContest } from "../../server/src/rooms/contest/contests.ts";
import { enterRoom } from "../../server/src/rooms/guests.ts";
import { openRoom } from "../../server/src/rooms/rooms.ts";
import { readStatement } from "../../server/src/rooms/statement.ts";
import { openTable } from "../../server/src/rooms/tables.ts";
import { readContest, readEndedContests, wholeSnapshot } from "../../server/src/store/repositories/contests.ts";
import { readHistory } from "../../server/src/store/repositories/histories.ts";
import { readDue } from "../../server/src/store/repositories/rooms.ts";
import { readView } from "../../server/src/store/repositories/tables.ts";
import { readWallet } from "../../server/src/store/repositories/wallets.ts";
import { pruneStep } from "../../server/src/store/retention/prune.ts";
import { SqliteStore } from "../../server/src/store/sqlite/store.ts";
import { cardsInOrder, DECK, dealRound, ranker } from "../../shared/src/index.ts";
import { seededRandom } from "../support/random.ts";
import { statementOf } from "../support/statement-archive.ts";
import { killNode, settled, startNode } from "./nodes.ts";

const SEEDS = (process.env.SIMULATION_SEEDS ?? "1,2,3").split(",").map(Number);
const STEPS = 1_500;
const START = 5_000;
const TIMING = { bettingMs: 700, cardMs: 100, resultMs: 200 };

beforeEach(() => void vi.useFakeTimers({ now: 1e12 }));
afterEach(() => void vi.useRealTimers());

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
        killNode(nodes[slot]);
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
      const { value: sheet } = await wholeSnapshot(store, room, number).next();
      const byId = (rows) => Object.fromEntries(rows.map(({ id, rank, net, rebuys }) => [id, { rank, net, rebuys }]));
      expect(byId(sheet)).toEqual(byId(expected.sort((a, b) => b.net - a.net).map(ranker())));
      // A slip that was sent after the end can be taken only by the next contest, after a wait for its table.
      const nextStart = contests[number]?.startedAt ?? Infinity;
      expect(accepted.filter((at) => at > Math.max(startedAt, endsAt) && at < nextStart - 6_000)).toEqual([]);
    }
    for (const table of tables) expect((await readView(store, table)).contest).toEqual(last);
    expect([bugs, (await settled(audit(store))).problems, await readDue(store, "server", Date.now(), "", 10)]).toEqual([
      [],
      [],
      [],
    ]);
    expect([contests.length > 5, accepted.length > 100]).toEqual([true, true]);

    while (await pruneStep(store, room, contests[3].startedAt));
    expect((await settled(audit(store))).problems).toEqual([]);
    expect((await wholeSnapshot(store, room, 1).next()).value).toHaveLength(ids.length);
  },
);

it.each(SEEDS)("keeps the books right through corrected payments, kills and pruning, seed %i", async (seed) => {
  const [store, random, bugs] = [SqliteStore.inMemory(), seededRandom(seed), []];
  const { id: room } = await openRoom(store, { name: "Club", startingBalance: START }, undefined, "club");
  const { id: table } = await openTable(store, room, { name: "T", shoe: "physical" }, "real");
  const { id: other } = await openTable(store, room, { name: "U", shoe: "physical" }, "other");
  const guests = [];
  for (const name of ["Ann", "Bob", "Cy"]) guests.push(await enterRoom(store, room, await createPlayer(store, name)));
  let [running, commands] = [startNode(store, random, bugs), 0];
  const ask = async (at, request) => {
    for (;;) {
      if (random.chance(0.03)) {
        running.link.isDead = true;
        running = startNode(store, random, bugs);
      }
      running.link.faultRate = 0.02;
      const answer = await settled(running.node.ask(at, request));
      if (answer.ok || answer.error.code !== "unavailable") return answer;
      await vi.advanceTimersByTimeAsync(250);
    }
  };
  const act = async (at, name, fields, sender = { staff: "host" }) => {
    const { round, phase } = await readView(store, at);
    return ask(at, { name, ...sender, payload: { id: `c${commands++}`, table: at, round, phase, ...fields } });
  };
  const bet = async (at, { id, name }, bets) => {
    await ask(at, { name: "sit", person: { id, name } });
    return act(at, "bet:set", { bets }, { guest: id });
  };
  const randomCards = () => cardsInOrder(dealRound(Array.from({ length: 6 }, () => random.pick(DECK))));

  await act(other, "dealer:advance");
  for (let round = 1; round <= 12; round++) {
    await act(table, "dealer:advance");
    for (const guest of guests) {
      await settled(grantChips(store, room, guest.id, 1_000, `${round}`));
      await bet(table, guest, { [random.pick(["player", "banker", "tie"])]: 1_000 });
    }
    for (const card of randomCards()) {
      while (!(await readView(store, table)).due) await act(table, "dealer:advance");
      await act(table, "dealer:card", { position: (await readView(store, table)).due, card });
    }
    await act(table, "dealer:advance");
    // Ann puts all that she has on another table, so she has nothing to give back.
    await bet(other, guests[0], {
      player: Math.floor((await readWallet(store, room, guests[0].id)).balance / 100) * 100,
    });
    for (let times = random.between(1, 2); times > 0; times--) {
      expect(await act(table, "dealer:correct", { cards: randomCards() })).toEqual({ ok: true });
    }
    await bet(other, guests[0], {});
  }

  const kinds = new Set();
  for (const { id } of guests) {
    const wallet = await readWallet(store, room, id);
    const { items } = await readHistory(store, room, id, { limit: 100 });
    expect(items.reduce((net, { settlement }) => net + settlement.net, 0)).toBe(wallet.net);
    for (const { kind } of (await readStatement(store, room, id, { limit: 200 })).items) kinds.add(kind);
  }
  expect([...kinds]).toEqual(expect.arrayContaining(["correction", "forgiven"]));
  expect([bugs, (await settled(audit(store))).problems]).toEqual([[], []]);

  const [[key, stored]] = (await store.storage.range(room, "sorted:correctedRounds", { limit: 99 })).slice(-1);
  const record = JSON.parse(stored);
  const forged = record.winner === "tie" ? ["9S", "2H", "KS", "KH"] : ["9S", "9H", "KS", "KH"];
  const forge = (text) => store.storage.commit(room, { put: [["sorted:correctedRounds", key, text]] });
  await forge(JSON.stringify({ ...record, ...dealRound(forged) }));
  expect((await settled(audit(store))).problems.join()).toMatch(/round 12.*its corrections moved/);
  await forge(stored);

  const { items } = await readStatement(store, room, guests[1].id, { limit: 200 });
  for (const { at } of items.reverse()) {
    while (await pruneStep(store, room, at));
    expect((await settled(audit(store))).problems).toEqual([]);
  }
});
