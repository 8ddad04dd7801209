import assert from "node:assert/strict";
import { pino } from "pino";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { ClusterNode } from "../../server/src/cluster/node.ts";
import { rateLimits } from "../../server/src/limits.ts";
import { audit } from "../../server/src/rooms/audit/audit.ts";
import { grantChips, topUp } from "../../server/src/rooms/chips.ts";
import { readResultsPage } from "../../server/src/rooms/results.ts";
import { startRetention } from "../../server/src/rooms/retention.ts";
import { openRoom } from "../../server/src/rooms/rooms.ts";
import { idOf } from "../../server/src/secrets.ts";
import { parseAccount } from "../../server/src/store/accounts.ts";
import { readDoc, SECRETS } from "../../server/src/store/layout.ts";
import { tableChannel } from "../../server/src/store/repositories/channels.ts";
import { saveDraft } from "../../server/src/store/repositories/drafts.ts";
import { RoomChange } from "../../server/src/store/repositories/room-change.ts";
import { changeSettings } from "../../server/src/store/repositories/rooms.ts";
import { readView } from "../../server/src/store/repositories/tables.ts";
import { readWallet } from "../../server/src/store/repositories/wallets.ts";
import { SqliteStore } from "../../server/src/store/sqlite/store.ts";
import { ACCOUNTS } from "../../server/src/store/store.ts";
import { openingDraft } from "../../server/src/table/drive.ts";
import { Telemetry } from "../../server/src/telemetry.ts";
import {
  applyEvent,
  applyFrame,
  cardsAreProven,
  commitToShare,
  DECK,
  digestOf,
  heldHand,
  MAIN,
  POSITIONS,
  roomOf,
  tableIdIn,
  unopenedIn,
  unturned,
} from "../../shared/src/index.ts";
import { ClientLog } from "../support/client-log.ts";
import { hostChanges, TABLE_SETTINGS } from "../support/host-changes.ts";
import { seededRandom } from "../support/random.ts";
import { StatementArchive, statementOf, sumOf } from "../support/statement-archive.ts";
import { changedRooms } from "./changed-rooms.ts";
import { faultyLink } from "./faulty-store.ts";

const SEEDS = process.env.SIMULATION_SEEDS?.split(",") ?? ["1", "2", "34"];
const STEPS = 3_000;
const KEEP_MS = 10_000;
/** A lease, and time to load the table again. */
const RECOVERY_MS = 5_000;
// Small, so that players run short while betting at several tables.
const START = 20_000;
const [CLUB, DEN] = ["club", "den"].map((attempt) => idOf(attempt, "room"));
const GUESTS = { [MAIN]: ["ann", "bob", "cy", "di", "ed"], [CLUB]: ["flo", "gus", "hal"], [DEN]: ["ivy", "jo"] };
const EVERY_GUEST = Object.entries(GUESTS).flatMap(([room, guests]) => guests.map((guest) => [room, guest]));
const DECLINING = "ed";
/** Its host keeps changing it. */
const CHANGED = tableIdIn(CLUB, "1".repeat(16));
/** It is deserted for spells, in mid-round too, and so sleeps. */
const DESERTED = tableIdIn(DEN, "2".repeat(16));
const timing = { bettingMs: 900, cardMs: 100, resultMs: 100, dealerAwayMs: 500, seatHoldMs: 86_400_000 };
const TABLES = {
  auto: { name: "auto", decks: 1, squeeze: true, timing },
  dealer: { name: "dealer", mode: "dealer", variant: "golden-frog", decks: 1, squeeze: true, timing },
  physical: { name: "physical", shoe: "physical", variant: "classic", seats: null, timing },
  [CHANGED]: { name: "changed", decks: 1, timing },
  [DESERTED]: { name: "deserted", decks: 1, squeeze: true, timing: { ...timing, bettingMs: 6_000, seatHoldMs: 9_000 } },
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
    changed: changedRooms(store),
    clientLog: new ClientLog(),
    views: {},
    counts: {},
    bugs: [],
    nodes: [],
    calmFrom: 0,
    left: new Set(),
    archive: new StatementArchive(store),
    nextChange: hostChanges(random),
    grants: [],
    results: [],
    cursors: {},
    shares: new Map(),
    digests: new Map(),
    silentAt: new Set(),
  };
  world.tally = (name) => {
    world.counts[name] = (world.counts[name] ?? 0) + 1;
  };
  const log = pino({ level: "error" }, { write: (line) => line.includes("store lost") || world.bugs.push(line) });
  world.startNode = (slot) => {
    const link = faultyLink(store, random, world.tally);
    const context = {
      store: link.store,
      telemetry: new Telemetry(log),
      newSeed: random.hex,
      limits: rateLimits(40),
    };
    const retention = startRetention(link.store, KEEP_MS / 86_400_000, log);
    world.nodes[slot] = Object.assign(new ClusterNode(random.hex().slice(0, 8), context), { link, retention });
    world.nodes[slot].start().catch(() => {});
  };
  for (const name of ["club", "den"]) await openRoom(store, { name, startingBalance: START }, undefined, name);
  for (const [id, spec] of Object.entries(TABLES)) {
    await saveDraft(store, openingDraft(id, spec, "key", { now: 0, newSeed: random.hex }));
    world.views[id] = await readView(store, id);
    await store.messages.subscribe(tableChannel(id), (json) => {
      const frame = JSON.parse(json);
      if (Array.isArray(frame)) return world.tally(frame[0]);
      let view = world.views[id];
      world.views[id] = applyFrame(view, frame);
      world.changed.add(roomOf(id));
      // Event by event, since one frame can hold a correction and the end of its round.
      for (const event of frame.events) {
        world.tally(event.type);
        const before = view;
        view = applyEvent(view, event);
        world.clientLog.saw(view);
        followExchange(world, view, event);
        followSqueeze(world, before, view, event);
      }
    });
  }
  for (const [room, id] of EVERY_GUEST) {
    const guest = { id, name: id, player: id, joinedAt: 0, rebuys: 0 };
    await new RoomChange(room).setGuest(null, guest).credit(id, "welcome", START).save(store);
    world.archive.follow(room, id);
  }
  setInterval(() => followResults(world).catch((error) => world.bugs.push(error)), 1_000);
  setInterval(() => world.archive.copy().catch((error) => world.bugs.push(error)), 1_000);
  for (const slot of [0, 1]) world.startNode(slot);
  return world;
}

/** As a site would, ahead of the pruning. */
async function followResults({ store, results, cursors }) {
  for (const room of Object.keys(GUESTS)) {
    const after = cursors[room];
    const { items, next } = await readResultsPage(store, room, after);
    if (cursors[room] === after) results.push(...items);
    cursors[room] = next;
  }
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
        assert.notEqual(answer.error?.code, "unavailable", `${request.name} refused while the store was well`);
      then(answer);
    })
    .catch((error) => world.bugs.push(error));
}

function actAsPlayer(world, view, step) {
  const { random, clientLog } = world;
  const player = random.pick(GUESTS[roomOf(view.id)]);
  if (!view.seating.some(({ id }) => id === player))
    return send(world, view.id, { name: "sit", person: { id: player, name: player } });
  if (random.chance(0.02)) {
    // It may take effect as late as its answer, and takes back whatever slip is standing then.
    const leave = () => {
      for (let round = view.round; round <= world.views[view.id].round + 1; round++)
        world.left.add(`${player} ${view.id} ${round}`);
    };
    return send(world, view.id, { name: "stand", guest: player }, leave);
  }
  const envelope = { id: `c${step}`, table: view.id, round: view.round - Number(random.chance(0.05)) };
  const chosen = view.offers.filter(() => random.chance(0.25));
  const bets = Object.fromEntries(
    chosen.map(({ bet }) => [bet, random.chance(0.03) ? 50 : random.between(5, 60) * 100]),
  );
  const slip = clientLog.sent(player, view.id, envelope.round, step, bets);
  const request = { name: "bet:set", guest: player, payload: { ...envelope, bets, rev: step } };
  const attempt = () =>
    send(world, view.id, request, (answer) => {
      clientLog.answered(slip, answer);
      const again = answer.ok ? 0.2 : answer.error.code === "unavailable" ? 0.8 : 0;
      if (random.chance(again)) setTimeout(attempt, random.between(0, 400));
    });
  setTimeout(attempt, random.between(0, 60));
}

/** The guests' devices answer each step of an exchange: mostly in time, sometimes twice, and sometimes never. */
function followExchange(world, { id: table, round, sharesDue, exchange, silent }, { type }) {
  const { random, shares, digests } = world;
  const answer = (guest, name, fields) => {
    const request = { name, guest, payload: { id: random.hex().slice(0, 12), table, round, ...fields } };
    for (let copies = random.pick([0, 1, 1, 1, 1, 1, 1, 1, 1, 2]); copies > 0; copies--)
      setTimeout(() => send(world, table, request), random.between(0, random.chance(0.05) ? 800 : 100));
  };
  if (type === "silenceChanged") for (const guest of silent) answer(guest, "share:offer");
  if (type === "sharesAsked" && !exchange) {
    for (const guest of sharesDue.asked) {
      const share = random.hex();
      const commitment = commitToShare({ table, round }, guest, share);
      shares.set(commitment, share);
      answer(guest, "share:commit", { commitment });
    }
  }
  if (type === "sharesListed") {
    if (digests.has(`${table} ${round}`)) world.bugs.push(`${table} listed round ${round} twice`);
    digests.set(`${table} ${round}`, digestOf({ table, round }, exchange));
    for (const { guest, commitment } of exchange.shares.slice(1))
      answer(guest, "share:reveal", { share: shares.get(commitment) });
  }
  if (type === "roundVoided" && exchange) world.bugs.push(`${table} voided round ${round} after its list`);
  if (type === "roundSettled" && exchange) {
    if (digests.get(`${table} ${round}`) !== digestOf({ table, round }, exchange))
      world.bugs.push(`${table} drew round ${round} from another list`);
    if (exchange.shares.length > 1) world.tally(unopenedIn(exchange).length > 0 ? "share left out" : "all shares in");
  }
}

/** A holder peels and turns their cards, hands them back, or does nothing. Somebody else tries too. */
function followSqueeze(world, before, view, { type }) {
  const { random } = world;
  const { id: table, round, squeeze } = view;
  const fault = (what) => world.bugs.push(`${table}, round ${round}: ${what}`);
  if (type === "phaseChanged" && unturned(view).length > 0 && view.phase !== "shuffling") fault("went on unturned");
  if (type === "squeezeChanged" && before.squeeze.turned.some((each, index) => squeeze.turned[index] !== each))
    fault("a card was turned back");
  const [held, heldBefore] = [heldHand(view), heldHand(before)];
  if (
    type === "squeezeChanged" &&
    heldBefore &&
    !squeeze[heldBefore.side] &&
    world.silentAt.delete(`${table} ${round}`)
  )
    world.tally("taken from a silent holder");
  if (!held || held.side === heldBefore?.side) return;
  const { id: guest } = held.holder;
  if (guest === DECLINING) fault("one who declines holds a hand");
  const act = (sender, name, fields, then) => {
    const request = { name, guest: sender, payload: { id: random.hex().slice(0, 12), table, round, ...fields } };
    for (let copies = random.pick([1, 1, 2]); copies > 0; copies--)
      setTimeout(() => send(world, table, request, ({ ok }) => ok && then()), random.between(0, 150));
  };
  const other = GUESTS[roomOf(table)].find((each) => each !== guest);
  act(other, "card:turn", { position: held.positions[0] }, () => fault("another's card was turned"));
  const does = random.pick(["turn", "turn", "hand back", "nothing", "nothing"]);
  if (does === "nothing") world.silentAt.add(`${table} ${round}`);
  if (does === "hand back") act(guest, "card:handBack", {}, () => world.tally("handed back"));
  for (const position of does === "turn" ? held.positions : []) {
    act(guest, "card:peel", { position, edge: "top", amount: 0.5 }, () => {});
    act(guest, "card:turn", { position }, () => world.tally("turned"));
  }
}

/** Guarantee 9, as far as a store can show it: until the list fixes every slip, it holds nothing that cards follow from. */
async function checkSecrets({ store }, view) {
  if (view.shoe !== "virtual" || view.exchange) return;
  // `paid` is a past round, from when the table had real cards.
  const { exchange, paid: _paid, ...lasting } = await readDoc(store, roomOf(view.id), SECRETS, view.id);
  assert.deepEqual(exchange?.shares, view.sharesDue && {}, "a share is stored before the list");
  const { burnCard: _shown, left: _unseen, ...shoe } = view.currentShoe;
  const stored = JSON.stringify([lasting, { ...view, currentShoe: shoe }]);
  assert.doesNotMatch(stored, /[0-9a-f]{32}|"[2-9TJQKA][SHDC]"/, "a secret or a card is stored before the list");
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

function changeTable(world) {
  const change = world.nextChange();
  send(world, CHANGED, { name: "change", change }, ({ ok }) => ok && world.tally(`changed ${Object.keys(change)}`));
}

/** A room's own settings, a rebuy, or a grant that is sent until it is answered. */
function actOnChips(world, step) {
  const { random } = world;
  const [room, guest] = random.pick(EVERY_GUEST);
  const store = () => random.pick(world.nodes).link.store;
  const grant = () => grantChips(store(), room, guest, step * 100, `${step}`).catch(() => setTimeout(grant, 300));
  const kind = random.pick(["settings", "rebuy", "rebuy", "rebuy", "grant"]);
  if (kind === "grant" && world.grants.push([room, guest, step * 100])) void grant();
  const change = { startingBalance: random.pick([START, 2 * START]), topUps: random.chance(0.8) };
  if (kind === "settings") changeSettings(store(), room, change).catch(() => {});
  if (kind === "rebuy") topUp(store(), room, guest).catch(() => {});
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
    node.retention.stop();
    node.stop().then(() => Object.assign(node.link, { isDead: true }));
    world.startNode(slot);
  }
}

async function checkEveryStep(world) {
  const rooms = Object.keys(GUESTS).filter((room) => world.changed.delete(room));
  for (const room of rooms) {
    const stored = await world.store.storage.all(room, ACCOUNTS);
    const accounts = [...stored].map(([name, account]) => [name, parseAccount(account).balance]);
    const isStranger = (name) => name.startsWith("guest:") && !GUESTS[room].includes(name.slice("guest:".length));
    assert.equal(
      accounts.reduce((sum, [, balance]) => sum + balance, 0),
      0,
      "each ledger must sum to zero",
    );
    assert.deepEqual(
      accounts.filter(([name, balance]) => isStranger(name) || (name !== "house" && balance < 0)),
      [],
    );
  }
  for (const [id, view] of Object.entries(world.views)) {
    if (rooms.includes(roomOf(id))) {
      assert.deepEqual(view, await readView(world.store, id), "a follower must hold a newcomer's view");
      await checkSecrets(world, view);
    }
    const dueAt = view.sharesDue?.until ?? view.deadline ?? Infinity;
    if (Date.now() > world.calmFrom) assert.ok(dueAt > Date.now() - 50, "a deadline is overdue");
  }
  assert.deepEqual(world.bugs, []);
}

const isDeserted = (table, step) => table === DESERTED && step % 500 > 150;

async function reportPresence(world, dealers, step) {
  for (const table of Object.keys(TABLES).filter((each) => !isDeserted(each, step))) {
    const guests = GUESTS[roomOf(table)];
    world.nodes[0].ask(table, {
      name: "presence",
      presence: {
        players: guests.length,
        spectators: 0,
        dealers,
        guests,
        sharing: guests.slice(1),
        declining: [DECLINING],
      },
    });
  }
  const { due } = await world.store.leases.heartbeat("onlooker", 0, Date.now());
  if (!due.includes(DESERTED) && world.views[DESERTED].seq > 1) world.tally("asleep");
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

it.each(SEEDS)(
  "keeps the guarantees in three rooms, through commands, changes, pruning and faults, seed %s",
  async (seed) => {
    const world = await openWorld(seed);
    const { random, store, clientLog, archive } = world;
    await vi.advanceTimersByTimeAsync(1_000);
    for (let step = 1; step < STEPS; step++) {
      const view =
        world.views[random.pick([...Object.keys(TABLES), "physical"].filter((each) => !isDeserted(each, step)))];
      if (step % 20 === 1) await reportPresence(world, Number(random.chance(0.7)), step);
      // Faults come in spells, with calm between them in which nothing may go wrong.
      if (step % 700 < 300 && random.chance(0.02)) causeFault(world);
      else if (view.id === CHANGED && random.chance(0.15)) changeTable(world);
      else if (random.chance(0.03)) actOnChips(world, step);
      else if (random.chance(0.003) && view.shoe === "virtual")
        send(world, view.id, { name: "change", change: { decks: random.between(1, 2) } });
      else if (random.chance(view.phase === "betting" ? 0.85 : 0.15)) actAsPlayer(world, view, step);
      else actAsDealer(world, view, step);
      await vi.advanceTimersByTimeAsync(random.pick([0, 0, 5, 40, 200]));
      await checkEveryStep(world);
      if (step % 50 === 0) assert.deepEqual((await audit(store)).problems, []);
      if (step % 10 === 0) assert.notEqual(cardsAreProven(view), false);
    }
    await finish(world);
    await checkEveryStep(world);

    await archive.copy();
    await followResults(world);
    for (const [room, guest] of EVERY_GUEST) {
      const paid = archive.history(room, guest).filter(({ winner }) => winner);
      expect(world.results.filter((item) => item.guest === guest)).toEqual(
        paid.map(({ table, round, at, settlement: { staked, net } }) => ({ guest, table, round, at, staked, net })),
      );
      const net = clientLog.checkHistory(guest, archive.history(room, guest), (key) => world.left.has(key));
      const balance = sumOf(archive.credits(room, guest)) + net;
      expect(await readWallet(store, room, guest)).toMatchObject({ balance, staked: 0, net });
      expect(sumOf(await statementOf(store, room, guest))).toBe(balance);
    }
    for (const [room, guest, amount] of world.grants) {
      expect(
        archive.credits(room, guest).filter((each) => each.kind === "grant" && each.amount === amount),
      ).toHaveLength(1);
    }
    expect(archive.linesPruned).toBeGreaterThan(100);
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
      "asleep",
      "all shares in",
      "share left out",
      "share-refused",
      "turned",
      "handed back",
      "taken from a silent holder",
      "not-your-card",
      "table:peel",
      ...TABLE_SETTINGS.map((setting) => `changed ${setting}`),
    ];
    expect(met.filter((name) => !world.counts[name])).toEqual([]);
  },
);
