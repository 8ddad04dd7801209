import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Link } from "../../client/src/connection/link.ts";
import { TableConnection } from "../../client/src/connection/table-connection.ts";
import { audit } from "../../server/src/rooms/audit/audit.ts";
import { SECRETS } from "../../server/src/store/layout.ts";
import { tableChannel } from "../../server/src/store/repositories/channels.ts";
import { readHistory } from "../../server/src/store/repositories/histories.ts";
import { readRounds } from "../../server/src/store/repositories/tables.ts";
import { digestOf, isBettingOpen, slipOf } from "../../shared/src/index.ts";
import { openCasino, TABLE } from "./casino.ts";
import { ORIGIN } from "./fake-browser.ts";

const opening = vi.hoisted(() => ({ network: null }));
vi.mock("socket.io-client", () => ({ io: (...args) => opening.network.io(...args) }));

const SEEDS = process.env.SIMULATION_SEEDS?.split(",") ?? ["1"];
const TIMING = { bettingMs: 600, cardMs: 50, resultMs: 300, seatHoldMs: 86_400_000 };
/** Each packet takes any time in this range, so a round trip takes 30 to 200 ms. */
const ORDINARY_LINK = { leastDelayMs: 15, delayMs: 100 };
const SEVEN = ["ann", "bob", "cy", "di", "ed", "flo", "gus"];
const THREE = SEVEN.slice(0, 3);

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

/** A phone that bets in every round, and keeps each round's last verdict and the slips that were acknowledged. */
function seatPhone({ networkOf, random }, player) {
  const network = Object.assign(networkOf(player), ORDINARY_LINK);
  opening.network = network;
  const options = { url: ORIGIN, table: TABLE, role: "player", token: player };
  const connection = new TableConnection(options, new Link({ ...options, pings: true }));
  const phone = { player, network, connection, verdicts: new Map(), slips: new Map() };
  let betIn = 0;
  connection.subscribe(({ view, fairness }) => {
    if (fairness.verdict) phone.verdicts.set(view.round, fairness.verdict);
    if (!view || !isBettingOpen(view) || view.round === betIn) return;
    betIn = view.round;
    const bets = { [random.pick(["banker", "player"])]: 500 };
    void connection.bet(bets).then(({ ok }) => ok && phone.slips.set(view.round, bets));
  });
  return phone;
}

/** Follows the stored frames. For each round it keeps who was asked, every list, and the wait from close to cards. */
async function openTable(seed, players, { nodes = 1, timing = TIMING } = {}) {
  const casino = await openCasino(seed, { timing }, players, nodes);
  const table = { ...casino, round: 1, rounds: new Map(), onEvent: () => {} };
  await casino.newChannels().subscribe(tableChannel(TABLE), (json) => {
    for (const event of JSON.parse(json).events) {
      if (event.type === "roundStarted") table.round = event.round;
      const { round } = table;
      if (!table.rounds.has(round)) table.rounds.set(round, { round, asked: [], digests: [] });
      const seen = table.rounds.get(round);
      if (event.type === "sharesAsked") {
        seen.asked = event.sharesDue.asked;
        seen.closedAt ??= Date.now();
      }
      if (event.type === "sharesListed") seen.digests.push(digestOf({ table: TABLE, round }, event.exchange));
      if (event.type === "cardsDealt") seen.waitMs ??= Date.now() - (seen.closedAt ?? Date.now());
      table.onEvent(event);
    }
  });
  table.phones = players.map((player) => seatPhone(casino, player));
  /** Plays out the round in hand and those after it, `count` in all, and returns them. */
  table.play = async (count) => {
    const [first, giveUpAt] = [table.round, Date.now() + count * 20_000];
    while (table.round < first + count) {
      if (Date.now() > giveUpAt) throw new Error(`Round ${table.round} does not end`);
      await vi.advanceTimersByTimeAsync(100);
    }
    return Array.from({ length: count }, (_, index) => table.rounds.get(first + index));
  };
  // The first round may close before everyone has sat down.
  await table.play(1);
  return table;
}

const verdictsIn = (rounds, phones) => rounds.map(({ round }) => phones.map(({ verdicts }) => verdicts.get(round)));
const isGreen = (verdicts) => verdicts.every((verdict) => verdict === "verified");
const countsOf = ({ connection }) => ({ ...connection.state.fairness, verdict: undefined });
const NOTHING_COUNTED = { unopened: [], withoutCards: [], failures: [] };

it.each(SEEDS)("gives all seven on an ordinary link a green shield in 99 rounds of 100, seed %s", async (seed) => {
  const { play, phones } = await openTable(seed, SEVEN);
  const rounds = await play(Number(process.env.SIMULATION_ROUNDS ?? 100));
  const green = verdictsIn(rounds, phones).filter(isGreen).length;
  expect(green / rounds.length).toBeGreaterThanOrEqual(0.99);
  expect(phones.flatMap((phone) => countsOf(phone).failures)).toEqual([]);
});

it("waits once for a phone that has gone silent, and asks it again when it answers", async () => {
  const { play, phones } = await openTable("silent", THREE);
  const [ann, ...others] = phones;
  ann.network.set("silent");
  const rounds = await play(6);
  expect(rounds.map(({ asked }) => asked.includes("ann"))).toEqual([true, false, false, false, false, false]);
  expect(Math.max(...rounds.map(({ waitMs }) => waitMs))).toBeLessThan(1_000);
  expect(verdictsIn(rounds, others).every(isGreen)).toBe(true);

  ann.network.set("up");
  await play(6);
  expect(verdictsIn(await play(2), phones).every(isGreen)).toBe(true);
  expect(phones.map(countsOf)).toEqual(phones.map(() => NOTHING_COUNTED));
});

it.each([
  ["commits", "share:commit", "verified", [0, 1, 3, 7, 15, 31]],
  ["reveals", "share:reveal", "unopened", [0, 2, 10, 26]],
])("asks ever less often a phone that offers and never %s, and again once it does", async (_, name, verdict, due) => {
  const { play, phones } = await openTable(name, THREE);
  const [ann, ...others] = phones;
  ann.network.withholds = name;
  const rounds = await play(32);
  const held = rounds.filter(({ asked }) => asked.includes("ann"));
  expect(held.map(({ round }) => round - rounds[0].round)).toEqual(due);
  expect(Math.max(...rounds.map(({ waitMs }) => waitMs))).toBeLessThan(1_000);
  expect(verdictsIn(rounds, others)).toEqual(
    rounds.map((each) => others.map(() => (held.includes(each) ? verdict : "verified"))),
  );
  const unopened = verdict === "unopened" ? held.map(({ round }) => round) : [];
  expect(others.map(countsOf)).toEqual(others.map(() => ({ ...NOTHING_COUNTED, unopened })));

  ann.network.withholds = null;
  await play(15);
  expect(verdictsIn(await play(2), phones).every(isGreen)).toBe(true);
});

const FAULTS = {
  kill: (table, owner) => table.replaceNode(owner, { isKilled: true }),
  handOver: (table, owner) => table.replaceNode(owner, { isKilled: false }),
  freeze: (_, { link }) => Object.assign(link, { frozenUntil: Date.now() + 4_000 }),
  failed: (_, { link }) => Object.assign(link, { nextFault: "failed" }),
  replyLost: (_, { link }) => Object.assign(link, { nextFault: "replyLost" }),
  landedLate: (_, { link }) => Object.assign(link, { nextFault: "landedLate" }),
};
const STEPS = ["close", "commitment", "list", "share", "cards"];

/** Which step of an exchange a commit stores, if any. */
function stepOf({ put = [] }) {
  const { exchange, drawn } = JSON.parse(put.find(([collection]) => collection === SECRETS)?.[2] ?? "{}");
  if (!exchange) return null;
  if (drawn) return "cards";
  const [commitments, shares] = [exchange.commitments, exchange.shares].map((each) => Object.keys(each).length);
  if (shares > 0) return shares === 1 ? "list" : "share";
  return commitments === 0 ? "close" : "commitment";
}

it.each(SEEDS.flatMap((seed) => Object.keys(FAULTS).map((fault) => [fault, seed])))(
  "loses no stake, keeps its list and accuses nobody, with a fault (%s) at each step of the exchange, seed %s",
  async (fault, seed) => {
    const table = await openTable(`${fault} ${seed}`, THREE, { nodes: 2 });
    const { play, phones, store, nodes } = table;
    // Shares wait for each other, and some are stored ahead of the rest only when another command comes between them.
    const { connection } = phones[0];
    connection.subscribe((_, events) => {
      if (events.some(({ type }) => type === "sharesAsked")) setTimeout(() => connection.send("share:offer", {}), 1);
    });
    for (const step of STEPS) {
      let hasStruck = false;
      for (const node of nodes) {
        node.link.onCommit = (commit) => {
          if (hasStruck || stepOf(commit) !== step) return;
          hasStruck = true;
          FAULTS[fault](table, node);
        };
      }
      // Until the fault has come, and those whom it left out are asked again.
      for (let rounds = 0, isOver = false; !isOver; rounds++) {
        expect(rounds, `all green again after a fault at the ${step}`).toBeLessThan(20);
        const isAfter = hasStruck;
        isOver = verdictsIn(await play(1), phones).every(isGreen) && isAfter;
      }
    }

    const records = await readRounds(store, TABLE, 1, table.round - 1);
    for (const { round, exchange } of records) {
      expect(table.rounds.get(round).digests).toEqual([digestOf({ table: TABLE, round }, exchange)]);
    }
    for (const phone of phones) {
      expect(countsOf(phone)).toMatchObject({ withoutCards: [], failures: [] });
      const { items } = await readHistory(store, "main", phone.player, { limit: 200 });
      const paid = new Map(items.map(({ round, settlement }) => [round, slipOf(settlement)]));
      const placed = [...phone.slips].filter(([round]) => round < table.round);
      expect(placed.map(([round]) => [round, paid.get(round)])).toEqual(placed);
    }
    expect((await audit(store)).problems).toEqual([]);
  },
);
