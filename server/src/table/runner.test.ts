import { pino } from "pino";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { ClusterNode } from "../cluster/node.ts";
import { createPlayer, readProfile } from "../house/players.ts";
import { openTable, readView } from "../house/tables.ts";
import { Limits } from "../limits.ts";
import { SqliteStore } from "../store/sqlite.ts";
import { Telemetry } from "../telemetry.ts";

const BETTING_MS = 15_000;

beforeEach(() => void vi.useFakeTimers({ now: 1e12 }));
afterEach(() => void vi.useRealTimers());

/** A node on a store in memory, with Ann seated at a table whose betting has just opened. */
async function betting() {
  const store = SqliteStore.inMemory();
  const { id } = await openTable(store, { name: "T", timing: { bettingMs: BETTING_MS, resultMs: 0 } });
  const telemetry = new Telemetry(pino({ level: "silent" }));
  const node = new ClusterNode("n", { store, telemetry, newSeed: () => "0".repeat(64), limits: new Limits(0) });
  const ann = await createPlayer(store, "Ann");
  const presence = { players: 1, spectators: 0, dealers: 0, playerIds: [ann.id] };
  void node.start().then(() => node.ask(id, { name: "sit", person: ann }));
  setInterval(() => node.ask(id, { name: "presence", presence }), 500);
  const view = () => readView(store, id);
  while ((await view()).phase !== "betting") await vi.advanceTimersByTimeAsync(100);
  const bet = (command, bets) =>
    node.ask(id, { name: "bet:set", player: ann.id, payload: { id: command, table: id, round: 1, bets } });
  return { store, node, ann, view, bet };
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
      [[true]],
    ]);
    expect((deadline - Date.now()) / 1_000).toBeCloseTo((BETTING_MS - 5_000) / 1_000, 0);
    await vi.advanceTimersByTimeAsync(BETTING_MS - 5_000);
    expect((await view()).phase).toBe("dealing");
  },
);

it("answers a command that throws with an error of its own, and commits the rest of its batch once", async () => {
  const { store, ann, bet } = await betting();
  const answers = Promise.all([bet("a", { banker: 500 }), bet("b", null), bet("c", { banker: 700 })]);
  await vi.advanceTimersByTimeAsync(100);
  expect((await answers).map(({ balance, error }) => error?.code ?? balance)).toEqual([999_500, "internal", 999_300]);
  expect(await readProfile(store, ann)).toMatchObject({ balance: 999_300, staked: 700 });
});
