import assert from "node:assert/strict";
import { pino } from "pino";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { ClusterNode } from "../../server/src/cluster/node.ts";
import { audit } from "../../server/src/house/audit.ts";
import { readView } from "../../server/src/house/tables.ts";
import { Limits } from "../../server/src/limits.ts";
import { historyOf, PLAYERS, tableChannel } from "../../server/src/store/layout.ts";
import { Journal, playerAccount } from "../../server/src/store/ledger.ts";
import { SqliteStore } from "../../server/src/store/sqlite.ts";
import { ACCOUNTS, parseAccount } from "../../server/src/store/store.ts";
import { commitOf } from "../../server/src/store/table-store.ts";
import { openingDraft } from "../../server/src/table/drive.ts";
import { Telemetry } from "../../server/src/telemetry.ts";
import { applyEvent, applyFrame, cardsAreProven, DECK, POSITIONS } from "../../shared/src/index.ts";
import { Eyewitness } from "../support/eyewitness.ts";
import { seededRandom } from "../support/random.ts";
import { faultyLink } from "./faulty-store.ts";

const SEEDS = process.env.SIMULATION_SEEDS?.split(",") ?? ["1", "2", "34"];
const STEPS = 2_000;
/** A lease, and time to load the table again. */
const RECOVERY_MS = 5_000;
// Small, so that players run short while betting at several tables.
const START = 20_000;
const PLAYER_IDS = ["ann", "bob", "cy", "di", "ed"];
const timing = { bettingMs: 900, cardMs: 100, resultMs: 100, dealerAwayMs: 500, seatHoldMs: 86_400_000 };
const TABLES = {
  auto: { name: "auto", decks: 1, timing },
  dealer: { name: "dealer", mode: "dealer", variant: "golden-frog", decks: 1, timing },
  physical: { name: "physical", shoe: "physical", variant: "classic", seats: null, timing },
};

beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
});
afterEach(() => {
  vi.useRealTimers();
});

/** Two real nodes on one real store, with a fake clock and a faulty link between them. */
async function openWorld(seed) {
  const random = seededRandom(seed);
  const store = SqliteStore.inMemory();
  const world = {
    random,
    store,
    witness: new Eyewitness(),
    views: {},
    counts: {},
    bugs: [],
    nodes: [],
    calmFrom: 0,
    left: new Set(),
  };
  world.tally = (name) => {
    world.counts[name] = (world.counts[name] ?? 0) + 1;
  };
  const log = pino({ level: "error" }, { write: (line) => line.includes("store lost") || world.bugs.push(line) });
  world.startNode = (slot) => {
    const link = faultyLink(store, random, world.tally);
    const context = { store: link.store, telemetry: new Telemetry(log), newSeed: random.hex, limits: new Limits(40) };
    world.nodes[slot] = Object.assign(new ClusterNode(random.hex().slice(0, 8), context), { link });
    world.nodes[slot].start().catch(() => {});
  };
  for (const [id, spec] of Object.entries(TABLES)) {
    await store.commit(commitOf(openingDraft(id, spec, "key", { now: 0, newSeed: random.hex })));
    world.views[id] = await readView(store, id);
    await store.subscribe(tableChannel(id), (json) => {
      const frame = JSON.parse(json);
      let view = world.views[id];
      world.views[id] = applyFrame(view, frame);
      // Event by event, since one frame can hold a correction and the end of its round.
      for (const event of frame.events) {
        world.tally(event.type);
        view = applyEvent(view, event);
        world.witness.saw(id, view.round, view.hands, view.corrections);
      }
    });
  }
  for (const id of PLAYER_IDS)
    await store.commit(new Journal(0).record("welcome", id, START).addTo({ put: [[PLAYERS, id, "{}"]] }));
  for (const slot of [0, 1]) world.startNode(slot);
  return world;
}

/** Sends through either node. Guarantee 4: while the store is well, no mix of commands keeps one from its answer. */
function send(world, table, request, then = () => {}) {
  const sentAt = Date.now();
  world.random
    .pick(world.nodes)
    .ask(table, request)
    .then((answer) => {
      world.tally(answer.ok ? "ok" : answer.error.code);
      if (sentAt > world.calmFrom)
        assert.notEqual(answer.error?.code, "unavailable", "refused while the store was well");
      then(answer);
    })
    .catch((error) => world.bugs.push(error));
}

function actAsPlayer(world, view, step) {
  const { random, witness } = world;
  const player = random.pick(PLAYER_IDS);
  if (!view.seating.some(({ id }) => id === player))
    return send(world, view.id, { name: "sit", person: { id: player, name: player } });
  if (random.chance(0.02)) {
    // It may take effect as late as its answer, and takes back whatever slip is standing then.
    const leave = () => {
      for (let round = view.round; round <= world.views[view.id].round + 1; round++)
        world.left.add(`${player} ${view.id} ${round}`);
    };
    return send(world, view.id, { name: "stand", player }, leave);
  }
  const envelope = { id: `c${step}`, table: view.id, round: view.round - Number(random.chance(0.05)) };
  if (view.phase === "shuffling")
    return send(world, view.id, { name: "shoe:cut", player, payload: { ...envelope, cut: random.hex() } });
  const chosen = view.offers.filter(() => random.chance(0.25));
  const bets = Object.fromEntries(
    chosen.map(({ bet }) => [bet, random.chance(0.03) ? 50 : random.between(5, 60) * 100]),
  );
  const slip = witness.sent(player, view.id, envelope.round, step, bets);
  const request = { name: "bet:set", player, payload: { ...envelope, bets, rev: step } };
  const attempt = () =>
    send(world, view.id, request, (answer) => {
      witness.answered(slip, answer);
      const again = answer.ok ? 0.2 : answer.error.code === "unavailable" ? 0.8 : 0;
      if (random.chance(again)) setTimeout(attempt, random.between(0, 400));
    });
  setTimeout(attempt, random.between(0, 60));
}

function actAsDealer(world, view, step) {
  const { random } = world;
  const card = random.pick(DECK);
  const [name, fields] = random.chance(0.8)
    ? view.due
      ? ["dealer:card", { position: view.due, card }]
      : ["dealer:advance", { phase: view.phase, step: view.step }]
    : random.pick([
        ["dealer:card", { position: random.pick(POSITIONS), card }],
        ["dealer:card", { position: random.pick(POSITIONS), card }],
        ["dealer:card", { position: random.pick(POSITIONS), card }],
        ["dealer:void", { reason: "simulated" }],
        ["dealer:pause", { paused: random.chance(0.3) }],
        ["dealer:extend", { byMs: 200 }],
        ["dealer:endShoe", {}],
      ]);
  const request = { name, staff: "host", payload: { id: `c${step}`, table: view.id, round: view.round, ...fields } };
  for (let copies = random.pick([1, 1, 2]); copies > 0; copies--) send(world, view.id, request);
}

function causeFault(world) {
  const { random } = world;
  const slot = random.between(0, 1);
  const node = world.nodes[slot];
  const kind = random.pick(["kill", "redeploy", "freeze", "flaky", "flaky", "flaky"]);
  const lastsMs = random.between(500, 4_500);
  world.tally(kind);
  world.calmFrom = Math.max(world.calmFrom, Date.now() + lastsMs + RECOVERY_MS);
  if (kind === "freeze") node.link.frozenUntil = Date.now() + lastsMs;
  else if (kind === "flaky") {
    node.link.faultRate = 0.25;
    setTimeout(() => Object.assign(node.link, { faultRate: 0 }), lastsMs);
  } else {
    node.link.isDead = kind === "kill";
    node.stop().then(() => Object.assign(node.link, { isDead: true }));
    world.startNode(slot);
  }
}

async function checkEveryStep(world) {
  const accounts = [...(await world.store.all(ACCOUNTS))].map(([name, stored]) => [name, parseAccount(stored).balance]);
  assert.equal(
    accounts.reduce((sum, [, balance]) => sum + balance, 0),
    0,
    "the ledger must sum to zero",
  );
  assert.deepEqual(
    accounts.filter(([name, balance]) => name !== "house" && balance < 0),
    [],
  );
  for (const [id, view] of Object.entries(world.views)) {
    assert.deepEqual(view, await readView(world.store, id), "a follower must hold a newcomer's view");
    if (Date.now() > world.calmFrom) assert.ok((view.deadline ?? Infinity) > Date.now() - 50, "a deadline is overdue");
  }
  assert.deepEqual(world.bugs, []);
}

function reportPresence(world, dealers) {
  const presence = { players: PLAYER_IDS.length, spectators: 0, dealers, playerIds: PLAYER_IDS };
  for (const table of Object.keys(TABLES)) world.nodes[0].ask(table, { name: "presence", presence });
}

/** Closes each table, dealing on until it can be closed, so that no stakes are left down. */
async function finish(world) {
  await vi.advanceTimersByTimeAsync(Math.max(0, world.calmFrom - Date.now()) + 1);
  for (const id of Object.keys(TABLES)) world.nodes[0].ask(id, { name: "close" });
  for (let step = STEPS; Object.values(world.views).some(({ closed }) => !closed); step++) {
    assert.ok(step < STEPS + 200, "a table would not close");
    for (const view of Object.values(world.views)) if (!view.closed) actAsDealer(world, view, step);
    await vi.advanceTimersByTimeAsync(300);
  }
}

it.each(SEEDS)("keeps the four guarantees through random commands and faults, seed %s", async (seed) => {
  const world = await openWorld(seed);
  const { random, store, witness } = world;
  await vi.advanceTimersByTimeAsync(1_000);
  for (let step = 1; step < STEPS; step++) {
    const view = world.views[random.pick(["auto", "dealer", "physical", "physical"])];
    if (step % 20 === 1) reportPresence(world, Number(random.chance(0.7)));
    // Faults come in spells, with calm between them in which nothing may go wrong.
    if (step % 700 < 300 && random.chance(0.02)) causeFault(world);
    else if (random.chance(0.003) && view.shoe === "virtual")
      send(world, view.id, { name: "change", change: { decks: random.between(1, 2) } });
    else if (random.chance(view.phase === "betting" ? 0.85 : 0.15)) actAsPlayer(world, view, step);
    else actAsDealer(world, view, step);
    await vi.advanceTimersByTimeAsync(random.pick([0, 0, 5, 40, 200]));
    await checkEveryStep(world);
    if (step % 10 === 0) assert.notEqual(cardsAreProven(view), false);
  }
  await finish(world);
  await checkEveryStep(world);

  for (const player of PLAYER_IDS) {
    const history = (await store.slice(historyOf(player), 0, STEPS)).map((line) => JSON.parse(line));
    const net = witness.checkHistory(
      player,
      history,
      (table) => world.views[table].offers,
      (key) => world.left.has(key),
    );
    const [account] = await store.get([ACCOUNTS, playerAccount(player)]);
    expect(parseAccount(account)).toMatchObject({ balance: START + net, staked: 0, net });
  }
  expect((await audit(store)).problems).toEqual([]);
  // A run that never met these would prove little.
  const met = [
    "roundSettled",
    "roundVoided",
    "cardCorrected",
    "shoeEnded",
    "insufficient-chips",
    "unavailable",
    "replyLost",
    "commitFailed",
  ];
  expect(met.filter((name) => !world.counts[name])).toEqual([]);
});
