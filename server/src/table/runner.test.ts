import { pino } from "pino";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createPlayer } from "../access/players.ts";
import { ClusterNode } from "../cluster/node.ts";
import { rateLimits } from "../limits.ts";
import { enterRoom } from "../rooms/guests.ts";
import { openTable } from "../rooms/tables.ts";
import { loadTable } from "../store/repositories/drafts.ts";
import { readView } from "../store/repositories/tables.ts";
import { readWallet } from "../store/repositories/wallets.ts";
import { SqliteStore } from "../store/sqlite/store.ts";
import { Telemetry } from "../telemetry.ts";
import { TableRunner } from "./runner.ts";

const BETTING_MS = 15_000;

beforeEach(() => void vi.useFakeTimers({ now: 1e12 }));
afterEach(() => void vi.useRealTimers());

/** A node on a store in memory, with Ann seated at a table whose betting has just opened. */
async function betting(timing) {
  const store = SqliteStore.inMemory();
  const { id } = await openTable(store, "main", {
    name: "T",
    timing: { bettingMs: BETTING_MS, resultMs: 0, ...timing },
  });
  const telemetry = new Telemetry(pino({ level: "silent" }));
  const context = { store, telemetry, newSeed: () => "0".repeat(64), limits: rateLimits(0) };
  const node = new ClusterNode("n", context);
  const ann = await createPlayer(store, "Ann");
  await enterRoom(store, "main", ann);
  const presence = { players: 1, spectators: 0, dealers: 0, guests: [ann.id] };
  void node.start().then(() => node.ask(id, { name: "sit", person: ann }));
  const reports = setInterval(() => node.ask(id, { name: "presence", presence }), 500);
  const goAway = () => {
    clearInterval(reports);
    void node.ask(id, { name: "presence", presence: { ...presence, players: 0, guests: [] } });
  };
  const isLoaded = async () => (await store.leases.heartbeat("onlooker", 0, 0)).owners.has(id);
  const view = () => readView(store, id);
  while ((await view()).phase !== "betting") await vi.advanceTimersByTimeAsync(100);
  const bet = (command, bets) =>
    node.ask(id, { name: "bet:set", guest: ann.id, payload: { id: command, table: id, round: 1, bets } });
  return { store, context, node, ann, view, bet, goAway, isLoaded };
}

it.each([-600_000, 600_000])(
  "keeps a round's time, and shows stakes, when the clock steps by %i ms",
  async (stepMs) => {
    const { node, view, bet } = await betting();
    const told = vi.fn();
    node.on("availability", told);
    vi.setSystemTime(Date.now() + stepMs);
    const answer = bet("a", { banker: 500 });
    await vi.advanceTimersByTimeAsync(5_000);
    const { deadline, stakes, crowd } = await view();
    expect([(await answer).ok, stakes.totals, crowd.players, told.mock.calls]).toEqual([
      true,
      { banker: 500 },
      1,
      [[true, expect.any(Function)]],
    ]);
    expect((deadline - Date.now()) / 1_000).toBeCloseTo((BETTING_MS - 5_000) / 1_000, 0);
    await vi.advanceTimersByTimeAsync(BETTING_MS - 5_000);
    expect((await view()).phase).toBe("dealing");
  },
);

it("refuses nothing by an old state, when its room has played on at another shard and come back", async () => {
  const { store, context, node, view } = await betting();
  const { id: table } = await view();
  const advance = (phase) => ({
    name: "dealer:advance",
    staff: "host",
    payload: { id: phase, table, round: 1, phase },
  });
  const elsewhere = new TableRunner(await loadTable(store, table), { table, fence: 1 }, context, node.clock, () => {});
  const answers = elsewhere.submit(advance("betting")).then(async (first) => {
    await elsewhere.stop(false);
    return [first, await node.ask(table, advance("dealing"))];
  });
  await vi.advanceTimersByTimeAsync(1_000);
  expect(await answers).toEqual([{ ok: true }, { ok: true }]);
});

it("answers a command that throws with an error of its own, and commits the rest of its batch once", async () => {
  const { store, ann, bet } = await betting();
  const answers = Promise.all([bet("a", { banker: 500 }), bet("b", null), bet("c", { banker: 700 })]);
  await vi.advanceTimersByTimeAsync(100);
  expect((await answers).map(({ balance, error }) => error?.code ?? balance)).toEqual([999_500, "internal", 999_300]);
  expect(await readWallet(store, "main", ann.id)).toMatchObject({ balance: 999_300, staked: 700 });
});

it("is unloaded within ten seconds of being left, reads nothing meanwhile, and still ends its round and frees its seat", async () => {
  const { store, view, goAway, isLoaded } = await betting({ seatHoldMs: 60_000 });
  goAway();
  await vi.advanceTimersByTimeAsync(5_000);
  expect([await isLoaded(), (await view()).seating[0].away]).toEqual([false, true]);
  await vi.advanceTimersByTimeAsync(25_000);
  expect([await isLoaded(), (await view()).phase, (await view()).deadline]).toEqual([false, "settlement", null]);

  const calls = ["get", "commit"].map((method) => vi.spyOn(store.storage, method));
  await vi.advanceTimersByTimeAsync(28_000);
  expect(calls.map(({ mock }) => mock.calls.length)).toEqual([0, 0]);
  await vi.advanceTimersByTimeAsync(1_500);
  expect((await view()).seating).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(1_500);
  expect((await view()).seating).toEqual([]);
});

it("keeps a seat's hold running across a restart while it sleeps", async () => {
  const { context, node, view, goAway } = await betting({ seatHoldMs: 60_000 });
  goAway();
  await vi.advanceTimersByTimeAsync(40_000);
  void node.stop().then(() => new ClusterNode("next", context).start());
  await vi.advanceTimersByTimeAsync(21_000);
  expect((await view()).seating).toEqual([]);
});

it("stays loaded until the stakes of those who left are paid", async () => {
  const { store, ann, bet, goAway, isLoaded } = await betting();
  void bet("a", { banker: 500 });
  goAway();
  await vi.advanceTimersByTimeAsync(BETTING_MS - 1_000);
  expect(await isLoaded()).toBe(true);
  await vi.advanceTimersByTimeAsync(15_000);
  expect([await isLoaded(), (await readWallet(store, "main", ann.id)).staked]).toEqual([false, 0]);
});

it("does not make a round wait for a clock that was set back while it slept", async () => {
  const { view, bet, goAway } = await betting();
  goAway();
  await vi.advanceTimersByTimeAsync(5_000);
  vi.setSystemTime(Date.now() - 600_000);
  await vi.advanceTimersByTimeAsync(1_000);
  const answer = bet("a", { banker: 500 });
  await vi.advanceTimersByTimeAsync(BETTING_MS - 1_000);
  expect([(await answer).ok, (await view()).phase]).toEqual([true, "dealing"]);
});

it("loads a table again whose version has gone back, and ends its shoe", async () => {
  const { store, view, bet } = await betting();
  await store.storage.commit("main", { put: [["versions", (await view()).id, "1"]] });
  const answer = bet("a", { banker: 500 });
  await vi.advanceTimersByTimeAsync(1_000);
  expect(await answer).toMatchObject({ error: { code: "unavailable" } });
  expect(await view()).toMatchObject({ round: 2, lastVoid: { round: 1 }, currentShoe: { number: 2 } });
});
