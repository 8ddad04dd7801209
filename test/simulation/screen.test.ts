import { isDeepStrictEqual } from "node:util";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { grantChips } from "../../server/src/rooms/chips.ts";
import { readYou } from "../../server/src/rooms/table-reads.ts";
import { readHistory } from "../../server/src/store/repositories/histories.ts";
import { BETS, slipTotal } from "../../shared/src/index.ts";
import { slipOf } from "../../shared/src/rules/settlement.ts";
import { openCasino, TABLE } from "./casino.ts";
import { changedRooms } from "./changed-rooms.ts";
import { naivePage, todaysPage } from "./pages.ts";

const opening = vi.hoisted(() => ({ network: null }));
vi.mock("socket.io-client", () => ({ io: (...args) => opening.network.io(...args) }));

const SEEDS = process.env.SIMULATION_SEEDS?.split(",") ?? ["1", "2", "3"];
const STEPS = 4_000;
const TIMING = { bettingMs: 5_000, cardMs: 400, resultMs: 1_200, seatHoldMs: 86_400_000 };
const FAULTS = ["down", "slow", "deaf", "reload", "silent", "store", "deaf", "void"];
/** Long enough to reconnect, catch up and read the history. */
const SETTLING_MS = 16_000;

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

function openTab({ random, store, networkOf }, openPage, player) {
  const network = networkOf(player);
  const readPage = (before) =>
    network.fetch(() => readHistory(store, "main", player, { before: before ?? undefined, limit: 2 }));
  const tab = { player, network, told: new Set(), calmFrom: 0, faults: random.between(0, 7), storage: {} };
  tab.load = () => {
    opening.network = network;
    tab.page = openPage({ table: TABLE, token: player, tab: tab.storage, readHistory: readPage });
  };
  tab.load();
  return tab;
}

function tap({ random }, { page: { slip, connection } }) {
  if (connection.state.view?.phase !== "betting") return;
  if (random.chance(0.55))
    slip.add(random.pick(["banker", "player", "tie", "playerPair"]), random.pick([100, 500, 2_500]));
  else slip[random.pick(["undo", "undo", "clear", "clear", "repeat", "double"])]();
}

function causeFault({ random, nodes: [{ node, link }], met }, tab, round) {
  const kind = FAULTS[tab.faults++ % FAULTS.length];
  const lastsMs = random.pick([300, 2_000, 5_000, 9_000, 25_000]);
  met.add(kind);
  tab.calmFrom = Date.now() + lastsMs;
  const until = (mend) => setTimeout(mend, lastsMs);
  if (kind === "void") {
    void node.ask(TABLE, {
      name: "dealer:void",
      staff: "host",
      payload: { id: random.hex(), table: TABLE, round, reason: "Test" },
    });
  } else if (kind === "store") {
    link.faultRate = 0.15;
    until(() => Object.assign(link, { faultRate: 0 }));
  } else if (kind === "slow") {
    tab.network.delayMs = 900;
    until(() => Object.assign(tab.network, { delayMs: 20 }));
  } else if (kind === "reload") {
    // A last slip is held up on the old page's link, and may arrive when the new page has joined and cannot hear.
    tab.network.holdUp(1_500);
    tab.page.slip.add("banker", 500);
    tab.page.connection.close();
    tab.page = null;
    setTimeout(tab.load, random.pick([100, 100, lastsMs]));
    setTimeout(() => tab.network.set("deaf"), 1_000);
    setTimeout(() => tab.network.set("up"), 2_000);
    tab.calmFrom += 2_000;
  } else {
    tab.network.set(kind);
    until(() => tab.network.set("up"));
  }
}

/** The ledger's slip and net for each round of a player's. */
async function readLedger({ store, pasts }, player) {
  const { view, you } = await readYou(store, TABLE, player);
  // A history grows only as a phase or a round ends.
  const step = `${view.round} ${view.step}`;
  if (pasts[player]?.step !== step) {
    const history = (await readHistory(store, "main", player, { limit: STEPS })).items.reverse();
    const rounds = new Map(
      history.map(({ round, settlement, winner }) => [
        round,
        { played: slipOf(settlement), net: settlement.net, isVoid: !winner },
      ]),
    );
    pasts[player] = { step, history, rounds };
  }
  const { history, rounds } = pasts[player];
  const of = (round) => rounds.get(round) ?? (round === you.round ? { played: you.bets } : { played: {}, net: 0 });
  return { view, history, of };
}

/** `isAlone` says that no other tab can have changed the slip unheard, so the felt must be right even offline. */
function findUntruths(casino, tab, ledger, isAlone) {
  const { round, stakes, marks, rounds } = tab.page.says();
  const { played } = ledger.of(round);
  const untruths = [];
  for (const bet of isAlone && round > 0 ? BETS : []) {
    const isTrue = marks[bet] ? (played[bet] ?? 0) <= stakes[bet] : played[bet] === stakes[bet];
    if (marks[bet]) casino.met.add(marks[bet]);
    if (!isTrue) untruths.push({ kind: "felt", round, bet, shown: stakes[bet], mark: marks[bet], ledger: played[bet] });
  }
  for (const said of rounds) {
    const truth = ledger.of(said.round);
    const isTrue = isDeepStrictEqual(said.played, truth.played) && (said.net === undefined || said.net === truth.net);
    if (!isTrue) untruths.push({ kind: "statement", said, truth });
    if (said.net !== undefined) tab.told.add(said.round);
    casino.met.add(said.kind);
  }
  casino.met.add(tab.page.connection.state.fairness.verdict);
  const { failures } = tab.page.connection.state.fairness;
  untruths.push(...failures.map((failure) => ({ kind: "accusation", ...failure })));
  // The table's own notice tells of a void.
  tab.told.add(tab.page.connection.state.view?.lastVoid?.round);
  return untruths.map((each) => ({ ...each, player: tab.player, at: Date.now() }));
}

/** Ann plays in one tab and Bob in two. Returns whatever a page said that the ledger does not bear out. */
async function play(seed, openPage) {
  const casino = { ...(await openCasino(seed, { timing: TIMING }, ["ann", "bob"])), pasts: {} };
  const { random } = casino;
  const tabs = ["ann", "bob", "bob"].map((player) => openTab(casino, openPage, player));
  const untruths = [];
  const changed = changedRooms(casino.store).add("main");
  let ledgers = null;
  const look = async (isAtRest) => {
    if (changed.delete("main"))
      ledgers = { ann: await readLedger(casino, "ann"), bob: await readLedger(casino, "bob") };
    for (const tab of tabs)
      if (tab.page) untruths.push(...findUntruths(casino, tab, ledgers[tab.player], isAtRest || tab.player === "ann"));
  };
  const wait = async (ms) => {
    for (let left = ms; left > 0; left -= 200) {
      await vi.advanceTimersByTimeAsync(Math.min(left, 200));
      await look();
    }
  };
  await wait(3_000);
  for (let step = 0; step < STEPS; step++) {
    const tab = random.pick([...tabs, tabs[0]]);
    await look();
    const { ann } = ledgers;
    if (step % 200 === 0) await grantChips(casino.store, "main", tab.player, 50_000, `${step}`);
    // Often before a round's first chip, which is the only way for a whole bet to miss it.
    const isEmpty = slipTotal(ann.of(ann.view.round).played) === 0;
    if (tab.page && random.chance(isEmpty ? 0.3 : 0.03) && Date.now() > tab.calmFrom)
      causeFault(casino, tab, ann.view.round);
    else if (tab.page) tap(casino, tab);
    await wait(random.pick([0, 0, 10, 60, 200, 600]));
  }
  await wait(Math.max(...tabs.map(({ calmFrom }) => calmFrom - Date.now()), 0) + 2 * SETTLING_MS);
  await look(true);
  for (const tab of tabs) {
    const untold = ledgers[tab.player].history.filter(({ round }) => !tab.told.has(round));
    untruths.push(...untold.map(({ round }) => ({ kind: "silence", player: tab.player, round })));
    for (const round of tab.page.connection.state.fairness.withoutCards) {
      untruths.push({ kind: "counted", player: tab.player, round });
    }
    if (Object.keys(tab.page.says().marks).length > 0) untruths.push({ kind: "stuck", player: tab.player });
  }
  return { untruths, met: casino.met, rounds: ledgers.ann.history.length };
}

it.each(SEEDS)("says of each stake what the ledger says, or that it does not know yet, seed %s", async (seed) => {
  const { untruths, met, rounds } = await play(seed, todaysPage);
  expect(untruths.slice(0, 3)).toEqual([]);
  // A run that never met these would prove little.
  const needed = [
    "down",
    "silent",
    "deaf",
    "slow",
    "reload",
    "unconfirmed",
    "removing",
    "short",
    "played",
    "notPlayed",
    "verified",
  ];
  expect(needed.filter((each) => !met.has(each))).toEqual([]);
  expect(rounds).toBeGreaterThan(20);
});

it("catches a naive page in a wrong felt, a wrong statement and an untold result", async () => {
  const { untruths } = await play("1", naivePage);
  expect([...new Set(untruths.map(({ kind }) => kind))]).toEqual(
    expect.arrayContaining(["felt", "statement", "silence"]),
  );
});
