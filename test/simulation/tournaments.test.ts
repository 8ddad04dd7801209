import assert from "node:assert/strict";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createPlayer } from "../../server/src/access/players.ts";
import { audit } from "../../server/src/rooms/audit/audit.ts";
import { grantChips } from "../../server/src/rooms/chips.ts";
import { startContest } from "../../server/src/rooms/contest/contests.ts";
import { seatLatecomer, startHeat, withdrawPlayer } from "../../server/src/rooms/contest/entrants.ts";
import { readStages } from "../../server/src/rooms/contest/tournament.ts";
import { enterRoom } from "../../server/src/rooms/guests.ts";
import { openRoom } from "../../server/src/rooms/rooms.ts";
import { openTable } from "../../server/src/rooms/tables.ts";
import { allOf } from "../../server/src/store/paging.ts";
import { readContest, wholeSnapshot } from "../../server/src/store/repositories/contests.ts";
import { readHeats } from "../../server/src/store/repositories/heats.ts";
import { readDue } from "../../server/src/store/repositories/rooms.ts";
import { readOpenTables, readView, readViews } from "../../server/src/store/repositories/tables.ts";
import { readWallets } from "../../server/src/store/repositories/wallets.ts";
import { pruneStep } from "../../server/src/store/retention/prune.ts";
import { SqliteStore } from "../../server/src/store/sqlite/store.ts";
import { StoreUnavailable } from "../../server/src/store/store.ts";
import { cardsInOrder, DECK, dealRound, isHeatOn, nextMove, Refusal } from "../../shared/src/index.ts";
import { seededRandom } from "../support/random.ts";
import { statementOf, sumOf } from "../support/statement-archive.ts";
import { checkTournament } from "../support/tournament-rules.ts";
import { killNode, settled, startNode } from "./nodes.ts";

// The draws and the lots come from the seed too.
const seeds = vi.hoisted(() => ({ next: null }));
vi.mock("../../server/src/secrets.ts", async (original) => ({
  ...(await original()),
  newSeed: () => seeds.next(),
  newId: () => seeds.next().slice(0, 16),
}));

const SEEDS = (process.env.SIMULATION_SEEDS ?? "1").split(",").map(Number);
const START = 3_000;
const TIMING = { bettingMs: 700, cardMs: 50, resultMs: 300 };
const MOST_STEPS = 6_000;

beforeEach(() => void vi.useFakeTimers({ now: 1e12 }));
afterEach(() => void vi.useRealTimers());

/** Notes what each commit that lands says of heats, and holds every frame to the secrecy of bets. */
function observe(store, bugs) {
  const seen = { paid: new Map(), met: new Set() };
  const { commit } = store.storage;
  store.storage.commit = async (partition, change) => {
    const result = await commit(partition, change);
    const docIn = (name) => JSON.parse(change.put?.find(([collection]) => collection === name)?.[2] ?? "null");
    const view = result.outcome === "done" && docIn("views");
    if (!view) return result;
    const { heat, stakes } = view;
    for (const { type } of docIn("frames").events) if (heat) seen.met.add(type);
    const isOpen = view.phase === "betting" && !view.sharesDue;
    if (isOpen && stakes.secretSeats) {
      seen.met.add("secret");
      const shown = Object.values(stakes.bySeat).flatMap(Object.values);
      const [byTotals, bySeats] = [Object.values(stakes.totals), shown].map((all) => all.reduce((a, b) => a + b, 0));
      if (byTotals !== bySeats || stakes.secretSeats.some((seat) => stakes.bySeat[seat])) bugs.push(["leak", view]);
    }
    if (isHeatOn(heat) && !isOpen && !view.result && view.phase !== "shuffling" && docIn("secrets")?.heatRound) {
      seen.paid.set(`${view.id} ${view.round}`, { heat: `${heat.stage} ${heat.number}` });
    }
    const round = seen.paid.get(`${view.id} ${view.round}`);
    if (round && view.result) round.isPaid = true;
    return result;
  };
  return seen;
}

async function openClub(entrants, seed) {
  const [store, random, bugs] = [SqliteStore.inMemory(), seededRandom(`${entrants} ${seed}`), []];
  seeds.next = seededRandom(`draws ${entrants} ${seed}`).hex;
  const { id: room } = await openRoom(store, { name: "Club", startingBalance: START }, undefined, "club");
  const ids = [];
  for (let count = 0; count < entrants + 3; count++) {
    ids.push((await enterRoom(store, room, await createPlayer(store, `Guest ${count}`, false, `${count}`))).id);
    if (random.chance(0.5)) await grantChips(store, room, ids.at(-1), 700, "uneven");
  }
  const nodes = [startNode(store, random, bugs), startNode(store, random, bugs)];
  return { store, random, bugs, room, ids, nodes, late: ids.slice(entrants), seen: observe(store, bugs), commands: 0 };
}

function specOf(random) {
  const kind = random.pick([{}, {}, {}, { mode: "dealer" }, { shoe: "physical" }, { shoe: "physical", mode: "auto" }]);
  return {
    name: "T",
    decks: 1,
    timing: TIMING,
    seats: random.pick([2, 7, null]),
    dealWhenReady: random.chance(0.5),
    ...kind,
  };
}

/** One moment of a table's dealer and players. The first player's phone is asleep. */
function playAt(club, view) {
  const { random, nodes } = club;
  const { id: table, round, phase, step, heat } = view;
  const ask = (request) => random.pick(nodes).node.ask(table, request);
  const act = (name, sender, fields) =>
    ask({ name, ...sender, payload: { id: `${club.commands++}`, table, round, ...fields } });
  const deal = (name, fields) => act(name, { staff: "host" }, fields);
  const playing = isHeatOn(heat) ? heat.seats.filter(({ isPlaying }) => isPlaying) : [];
  const isDealt = view.mode === "dealer" || view.shoe === "physical";
  const guests = isDealt || round % 4 > 0 ? playing.slice(1).map(({ id }) => id) : [];
  if (random.chance(0.3)) {
    const presence = { players: guests.length, spectators: 0, dealers: Number(isDealt), guests };
    nodes[0].node.ask(table, { name: "presence", presence });
  }
  if (playing.length === 0) return;
  const move = nextMove(view);
  for (const { id: guest, seat, balance } of move === "closeBetting" ? playing : []) {
    if (!guests.includes(guest) || !random.chance(view.turn === undefined ? 0.4 : view.turn === seat ? 0.9 : 0.02))
      continue;
    const stake = random.pick([500, 500, 1_000, Math.floor(balance / 100) * 100]);
    const bets = { [random.pick(["player", "player", "banker", "tie"])]: stake };
    act("bet:set", { guest }, { bets, secret: random.chance(0.2) });
    if (random.chance(0.1)) ask({ name: "stand", guest });
    else if (random.chance(0.8)) act("bet:ready", { guest });
  }
  const anyCards = () => cardsInOrder(dealRound(Array.from({ length: 6 }, () => random.pick(DECK))));
  if (view.paused || random.chance(0.005)) deal("dealer:pause", { paused: !view.paused });
  else if (random.chance(0.02)) deal("dealer:void", { reason: "Misdeal" });
  else if (move === "enter")
    deal("dealer:card", { position: view.due, card: random.pick(["8S", "9H", "KD", "KC", "3S"]), step });
  else if (view.correctable && random.chance(0.4)) deal("dealer:correct", { cards: anyCards(), step });
  else if (isDealt && view.deadline === null && (move !== "closeBetting" || random.chance(0.4))) {
    deal("dealer:advance", { phase, step });
  }
}

/** One moment of the host, the nodes and the store. Nothing that fails here is tried again. */
async function disturb(club, contest, views) {
  const { store, random, room, nodes, bugs, late } = club;
  const { link, node } = random.pick(nodes);
  const aside = (work) =>
    void work.catch((error) => error instanceof Refusal || error instanceof StoreUnavailable || bugs.push(error));
  if (random.chance(0.02)) {
    const slot = random.between(0, 1);
    const victim = nodes[slot];
    let commits = random.between(0, 3);
    // At a commit, so that it falls between the two halves of a step.
    victim.link.onCommit = () => {
      if (commits-- > 0 || victim.link.isDead) return;
      killNode(victim);
      nodes[slot] = startNode(store, random, bugs);
      club.seen.met.add("kill");
    };
  }
  if (random.chance(0.02)) {
    link.faultRate = 0.25;
    setTimeout(() => Object.assign(link, { faultRate: 0 }), 1_000);
  }
  const table = random.pick(views)?.id;
  if (table && random.chance(0.01)) node.ask(table, { name: "close" });
  if (table && random.chance(0.02)) {
    const change = random.pick([
      { seats: 2 },
      { limits: { min: random.pick([500, 1_000]) } },
      { mode: "auto" },
      { decks: 2 },
    ]);
    node.ask(table, { name: "change", change });
  }
  if (views.length < club.tables && random.chance(0.2)) {
    aside(openTable(link.store, room, specOf(random), random.hex(), club.tables, contest.number));
  }
  if (late.length > 0 && random.chance(0.3)) aside(seatLatecomer(link.store, room, contest.number, late.pop()));
  if (!random.chance(0.3)) return;
  const heats = await readHeats(store, room, contest.number, contest.stage.number);
  for (const heat of contest.heats.hostStarts ? heats.filter(({ state }) => state === "waiting").slice(0, 3) : []) {
    aside(startHeat(link.store, room, heat));
  }
  const leaver = random.pick(random.pick(heats).seats);
  // Those in the first seats stay, so that somebody is left to win.
  if (leaver?.seat > 1 && leaver.isPlaying && random.chance(0.1)) {
    aside(withdrawPlayer(link.store, room, contest.number, leaver.id));
  }
}

async function checkStacks({ store, room }, views) {
  for (const { id } of views) {
    const { heat, seq } = await readView(store, id);
    if (!isHeatOn(heat)) continue;
    const wallets = await readWallets(
      store,
      room,
      heat.seats.map((seat) => seat.id),
    );
    if ((await readView(store, id)).seq !== seq) continue;
    assert.deepEqual(
      wallets.map(({ balance, staked }) => balance + staked),
      heat.seats.map(({ balance }) => balance),
    );
  }
}

const SIZES = [
  [2, 1, { seats: 7, advance: 2, inTurn: true, secretBets: 1 }],
  [3, 2, { seats: 2, advance: 1 }],
  [7, 1, { seats: 7, advance: 1, secretBets: 2, hostStarts: true }],
  [9, 2, { seats: 4, advance: 2, inTurn: true, secretBets: 2 }],
  [23, 3, { seats: 5, advance: 2, inTurn: true, hostStarts: true }],
  [40, 2, { seats: 7, advance: 2, secretBets: 1 }],
  [200, 6, { seats: 12, advance: 3, secretBets: 1 }],
];
const met = new Set();

it.each(SEEDS.flatMap((seed) => SIZES.map(([entrants, ...rest]) => [entrants, seed, ...rest])))(
  "plays a tournament of %i to one winner, whatever goes wrong, seed %i",
  async (entrants, seed, tables, heats) => {
    const club = Object.assign(await openClub(entrants, seed), { tables });
    const { store, random, room, ids, bugs, seen } = club;
    await openTable(store, room, specOf(random), "first");
    await settled(startContest(store, room, { rounds: 3, heats, leaveOut: [...club.late] }));
    let contest = await readContest(store, room);
    for (let step = 0; contest.state !== "ended"; step++, contest = await readContest(store, room)) {
      const views = await readViews(store, room, await readOpenTables(store, room));
      assert.deepEqual(bugs, []);
      if (step === MOST_STEPS) assert.fail(`It has stuck: ${JSON.stringify({ contest, views })}`);
      await checkStacks(club, views);
      await disturb(club, contest, views);
      for (const view of views) playAt(club, view);
      await vi.advanceTimersByTimeAsync(random.pick([30, 150, 300]));
    }
    await vi.advanceTimersByTimeAsync(15_000);

    const stages = await readStages(store, room, contest);
    const last = checkTournament({ ...contest, stages, standings: await allOf(wholeSnapshot(store, room, 1)) });
    const wallets = await readWallets(store, room, ids);
    for (const [index, id] of ids.entries()) {
      const { balance, staked, net } = wallets[index];
      const summed = sumOf(await statementOf(store, room, id));
      // One who went on, and withdrew as the next stage was being levelled, keeps the stack of their last heat.
      const seat = last.get(id);
      const chips = !seat || (seat.withdrawn && balance === START) ? START : seat.balance;
      assert.deepEqual(
        { balance, staked, net, summed },
        { balance: chips, staked: 0, net: chips - START, summed: chips },
      );
    }
    for (const { stage, number, roundsPlayed, tiedAfter, lots, seats } of stages.flatMap((each) => each.heats)) {
      const paid = [...seen.paid.values()].filter(({ heat, isPaid }) => isPaid && heat === `${stage} ${number}`);
      assert.equal(roundsPlayed, paid.length, `heat ${number} of stage ${stage} miscounted its rounds`);
      const happened = {
        tieBreak: tiedAfter,
        lots,
        withdrawal: seats.some(({ withdrawn }) => withdrawn),
        bust: seats.some(({ outAfter }) => outAfter),
        latecomer: ids.slice(entrants).some((id) => last.has(id)),
      };
      for (const [name, has] of Object.entries(happened)) if (has) met.add(name);
    }
    for (const each of seen.met) met.add(each);
    const open = await readViews(store, room, await readOpenTables(store, room));
    expect(open.length).toBeLessThanOrEqual(1);
    for (const view of open) expect(view.contest).toEqual(contest);
    expect([bugs, (await settled(audit(store))).problems, await readDue(store, "server", Date.now(), "", 9)]).toEqual([
      [],
      [],
      [],
    ]);
    while (await pruneStep(store, room, (contest.startedAt + contest.endedAt) / 2));
    expect((await settled(audit(store))).problems).toEqual([]);
    club.nodes.forEach(killNode);
  },
);

it("has met everything that it claims to", () => {
  const events = ["roundVoided", "roundCorrected", "tableClosed", "settingsChanged", "turnChanged"];
  const others = ["kill", "secret", "tieBreak", "withdrawal", "bust", "latecomer"];
  expect([...events, ...others].filter((each) => !met.has(each))).toEqual([]);
});
