import { join } from "node:path";
import Database from "libsql";
import { afterEach, expect, it } from "vitest";
import {
  BYTES_A_DAY,
  BYTES_AT_ONCE,
  BYTES_KEPT_FOR_DEALERS,
  GUESTS_TABLES_AN_ADDRESS,
} from "../../server/src/costs/costs.ts";
import { BYTES } from "../../server/src/costs/prices.ts";
import { Visit } from "../../server/src/costs/visit.ts";
import { withStore } from "../../server/src/store/open.ts";
import { DAY_MS, MAX_SHARES, SHORTEST_PACE } from "../../shared/src/index.ts";
import { DraftedTable } from "../support/drafted-table.ts";
import { cleanUp, tempDir } from "../support/processes.ts";
import { seededRandom } from "../support/random.ts";

afterEach(cleanUp);

const ROUNDS = 80;

it.each([
  ["nobody", 0, 0],
  ["7 shares", 7, 0],
  ["16 shares", 16, 0],
  ["7 shares and slips", 7, 7],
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
      const [pages, size] = ["page_count", "page_size"].map((name) => file.prepare(`PRAGMA ${name}`).raw().get()[0]);
      return { charged, stored: pages * size };
    };
    (await table.openIn(store)).begin();
    return [await play(8), await play(ROUNDS)];
  });
  expect(after.stored - before.stored).toBeLessThan(after.charged - before.charged);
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
