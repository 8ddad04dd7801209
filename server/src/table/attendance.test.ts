import { pino } from "pino";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { ClusterNode } from "../cluster/node.ts";
import { rateLimits } from "../limits.ts";
import { enterRoom } from "../rooms/guests.ts";
import { openTable } from "../rooms/tables.ts";
import { addPlayer } from "../store/repositories/players.ts";
import { readView } from "../store/repositories/tables.ts";
import { SqliteStore } from "../store/sqlite/store.ts";
import { Telemetry } from "../telemetry.ts";

beforeEach(() => void vi.useFakeTimers({ now: 1e12 }));
afterEach(() => void vi.useRealTimers());

const wait = (ms) => vi.advanceTimersByTimeAsync(ms);

/** A dealer's table on a node of its own, with betting open and Ann and Bob seated and looking. */
async function friends(spec) {
  const store = SqliteStore.inMemory();
  const { id } = await openTable(store, "main", { name: "T", mode: "dealer", ...spec });
  const telemetry = new Telemetry(pino({ level: "silent" }));
  const node = new ClusterNode("n", { store, telemetry, newSeed: () => "0".repeat(64), limits: rateLimits(0) });
  let presence = { players: 2, spectators: 0, dealers: 1, guests: ["ann", "bob"] };
  let commands = 0;
  const report = () => void node.ask(id, { name: "presence", presence });
  /** Leaves time for the frame of seating that may follow. */
  const ask = async (request) => {
    const answer = node.ask(id, request);
    await wait(600);
    return answer;
  };
  const table = {
    view: () => readView(store, id),
    sit: (guest) => ask({ name: "sit", person: { id: guest, name: guest } }),
    stand: (guest) => ask({ name: "stand", guest }),
    async act(sender, name, fields) {
      const { round, phase } = await table.view();
      const payload = { id: `${commands++}`, table: id, round, phase, ...fields };
      return ask({ name, payload, ...(sender === "host" ? { staff: sender } : { guest: sender }) });
    },
    advance: () => table.act("host", "dealer:advance"),
    async nextRound() {
      do await table.advance();
      while ((await table.view()).phase !== "betting");
    },
    present(change, forMs = 600) {
      presence = { ...presence, ...change };
      report();
      return wait(forMs);
    },
  };
  void node.start();
  for (const guest of presence.guests) {
    await addPlayer(store, { id: guest, name: guest });
    await enterRoom(store, "main", { id: guest, name: guest });
    await table.sit(guest);
  }
  setInterval(report, 500);
  await table.present({});
  await table.nextRound();
  return table;
}

describe("Ready", () => {
  /** Ann says that she is ready. Either the cards come, or the seating names whom she waits for. */
  async function awaited(table) {
    await table.act("ann", "bet:ready");
    const { phase, seating } = await table.view();
    return phase === "betting" ? seating.find(({ ready, away, idle }) => !ready && !away && !idle)?.id : "nobody";
  }
  async function awaitedInRounds(table, count) {
    const names = [];
    for (let round = 0; round < count; round++) {
      names.push(await awaited(table));
      await table.nextRound();
    }
    return names;
  }
  async function withIdleBob() {
    const table = await friends({ dealWhenReady: true });
    expect(await awaitedInRounds(table, 3)).toEqual(["bob", "bob", "nobody"]);
    expect((await table.view()).seating.map(({ idle }) => idle)).toEqual([undefined, true]);
    return table;
  }

  it("deals at once to somebody alone", async () => {
    const table = await friends({ dealWhenReady: true });
    await table.stand("bob");
    expect(await awaitedInRounds(table, 3)).toEqual(["nobody", "nobody", "nobody"]);
  });

  it.each([
    ["bets", (table) => table.act("bob", "bet:set", { bets: { tie: 500 } })],
    ["sits down again", (table) => table.stand("bob").then(() => table.sit("bob"))],
    [
      "comes back to the page",
      (table) => table.present({ notLooking: ["bob"] }).then(() => table.present({ notLooking: [] })),
    ],
  ])("waits for an idle player who %s, in that round and the next", async (_, act) => {
    const table = await withIdleBob();
    await act(table);
    expect((await table.view()).seating[1].idle).toBeUndefined();
    expect(await awaitedInRounds(table, 3)).toEqual(["bob", "bob", "nobody"]);
  });

  it("waits in the next round for one whose bet came too late", async () => {
    const table = await withIdleBob();
    await awaited(table);
    expect((await table.act("bob", "bet:set", { bets: { tie: 500 } })).error.code).toBe("betting-closed");
    await table.nextRound();
    expect(await awaitedInRounds(table, 2)).toEqual(["bob", "nobody"]);
  });
});

describe("the biggest stake", () => {
  const holderAt = async (table) => (await table.view()).squeeze.player;
  async function staked() {
    const table = await friends({ squeeze: true });
    await table.act("ann", "bet:set", { bets: { player: 900 } });
    await table.act("bob", "bet:set", { bets: { player: 500 } });
    return table;
  }
  const GONE = [
    ["has no connection", { guests: ["bob"] }],
    ["is not looking", { notLooking: ["ann"] }],
  ];

  it.each([...GONE, ["declines", { declining: ["ann"] }]])("is passed over if its owner %s", async (_, presence) => {
    const table = await staked();
    await table.present(presence);
    await table.advance();
    expect(await holderAt(table)).toBe("bob");
  });

  it.each(GONE)("keeps its hand while its owner %s for a moment, but not for long", async (_, presence) => {
    const table = await staked();
    await table.advance();
    await table.present(presence, 3_500);
    await table.present({ guests: ["ann", "bob"], notLooking: [] }, 10_000);
    await table.present(presence, 3_500);
    expect(await holderAt(table)).toBe("ann");
    await wait(1_000);
    expect((await table.view()).squeeze).toMatchObject({ player: null, turned: { length: 4 } });
  });

  it("gives up its hand at once if its owner declines", async () => {
    const table = await staked();
    await table.advance();
    await table.present({ declining: ["ann"] }, 300);
    expect(await holderAt(table)).toBeNull();
  });
});
