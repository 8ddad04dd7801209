import { join } from "node:path";
import Database from "libsql";
import { afterEach, expect, it } from "vitest";
import {
  BYTES_A_DAY,
  BYTES_AT_ONCE,
  BYTES_KEPT_FOR_DEALERS,
  Costs,
  GUESTS_TABLES_AN_ADDRESS,
} from "../../server/src/costs/costs.ts";
import { BYTES, priceOfHeats } from "../../server/src/costs/prices.ts";
import { Visit } from "../../server/src/costs/visit.ts";
import { Payer } from "../../server/src/http/charges.ts";
import { makeCards } from "../../server/src/rooms/entry-cards.ts";
import { withStore } from "../../server/src/store/open.ts";
import { SqliteStore } from "../../server/src/store/sqlite/store.ts";
import { DAY_MS, MAX_NAME_LENGTH, MAX_SHARES, SHORTEST_PACE } from "../../shared/src/index.ts";
import { DraftedTable } from "../support/drafted-table.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp, tempDir } from "../support/processes.ts";
import { seededRandom } from "../support/random.ts";
import { openRoom } from "../support/rooms.ts";

afterEach(cleanUp);

const ROUNDS = 80;

function sizeOf(file) {
  const [pages, size] = ["page_count", "page_size"].map((name) => file.prepare(`PRAGMA ${name}`).raw().get()[0]);
  return pages * size;
}

it.each([
  ["nobody", 0, 0],
  ["7 shares", 7, 0],
  ["16 shares", 16, 0],
  ["7 shares and slips", 7, 7],
  ["one slip", 0, 1],
  ["30 slips", 0, 30],
])("charges for at least what a virtual round with %s adds to SQLite's file", async (_, sharers, bettors) => {
  const [data, random] = [tempDir(), seededRandom("prices")];
  const guests = Array.from({ length: Math.max(sharers, bettors) }, () => random.hex().slice(0, 16));
  const slips = Object.fromEntries(guests.slice(0, bettors).map((guest) => [guest, { bankerBonus: 500 }]));
  const names = Object.fromEntries(guests.map((guest) => [guest, "Guest"]));
  // One deck, so that a round has the largest part of a shoe to pay for, and an id as long as one in a room.
  const table = new DraftedTable("t".repeat(33), { decks: 1, seats: null }, names, {
    now: Date.now(),
    newSeed: random.hex,
  });
  const visit = new Visit(table.id);
  let charged = 0;
  table.onCommand = (name, payload, guest) => (charged += visit.priceOf(name, payload, guest));
  const [before, after] = await withStore({ data }, "write", async (store) => {
    const file = new Database(join(data, "baccarat.db"));
    const play = async (rounds) => {
      for (let round = 1; round <= rounds; round++) {
        table.play({ slips, awake: guests.slice(0, sharers) });
        if (guests.length === 0) charged += BYTES.round;
        if (round % 4 === 0) await table.save();
      }
      return { charged, stored: sizeOf(file) };
    };
    (await table.openIn(store)).begin();
    return [await play(8), await play(ROUNDS)];
  });
  expect(after.stored - before.stored).toBeLessThan(after.charged - before.charged);
});

it.each([
  [40, 20, { seats: 40, advance: 1, secretBets: 1 }],
  [8, 8, { seats: 2, advance: 1 }],
  [80, 1, { seats: 20, advance: 10 }],
])("charges for at least what a tournament of %i adds, in heats of %i rounds", async (guests, rounds, heats) => {
  const server = await embedServer();
  const room = await openRoom(server);
  const enter = async (name) =>
    server.ok("POST", room.route("/guests"), { bearer: (await server.newPlayer(name)).token });
  await Promise.all(Array.from({ length: guests }, () => enter("赌".repeat(MAX_NAME_LENGTH))));
  await room.newTable({ decks: 1, timing: { bettingMs: 1, cardMs: 0, resultMs: 0 } });
  const file = new Database(join(server.location.data, "baccarat.db"));
  const before = sizeOf(file);
  await room.host("POST", "/contests", { rounds, heats });
  await expect.poll(async () => (await room.get("")).contest.state).toBe("ended");
  expect(sizeOf(file) - before).toBeLessThan(guests * BYTES.contestant + priceOfHeats(guests, { rounds, heats }));
});

it("refuses a tournament that would cost its address most of a share", async () => {
  const store = SqliteStore.inMemory();
  await makeCards(store, "room", Array(2_000).fill(null));
  const terms = (rounds) => ({ rounds, heats: { seats: 2, advance: 1 } });
  const pay = (costs, rounds) => new Payer(store, costs, "address").payForContest("room", terms(rounds));
  await expect(pay(new Costs(), 100)).rejects.toMatchObject({ error: { details: { field: "rounds" } } });
  const costs = new Costs();
  costs.bytes.charge("address", 300e6);
  await expect(pay(costs, 50)).rejects.toMatchObject({ error: { details: { kind: "storage" } } });
  await pay(costs, 10);
});

it("gives 1,000 guests at a full room's tables over 450 rounds at once, with three changes of each slip", () => {
  const visit = new Visit("t");
  const priceOfRound = (round) => {
    const price = (name, guest) => visit.priceOf(name, { round, bets: { banker: 500 } }, `${guest}`);
    let bytes = 0;
    for (let slip = 0; slip < 3 * 84; slip++) bytes += price("bet:set", slip % 84);
    for (let guest = 0; guest < MAX_SHARES; guest++)
      bytes += price("share:commit", guest) + price("share:reveal", guest);
    return bytes;
  };
  // By the third, as many receipts are dropped as are made.
  expect(450 * 12 * [1, 2, 3].map(priceOfRound)[2]).toBeLessThan(BYTES_AT_ONCE - BYTES_KEPT_FOR_DEALERS);
});

it("lets an address watch as many guests' tables as it may, for ever", () => {
  const roundsADay = DAY_MS / (SHORTEST_PACE.bettingMs + SHORTEST_PACE.cardMs + SHORTEST_PACE.resultMs);
  expect(GUESTS_TABLES_AN_ADDRESS * roundsADay * BYTES.watching).toBeLessThan(BYTES_A_DAY);
});
