import { cpSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { audit } from "../../server/src/rooms/audit/audit.ts";
import { backupText, restoreBackup } from "../../server/src/store/backup.ts";
import { openStore, withStore } from "../../server/src/store/open.ts";
import { pruneStep } from "../../server/src/store/retention/prune.ts";
import { replaceSlip } from "../../server/src/table/slips.ts";
import { slipsText } from "../../shared/src/index.ts";
import { DraftedTable } from "../support/drafted-table.ts";
import { baccarat, cleanUp, onCleanUp, tempDir } from "../support/processes.ts";
import { seededRandom } from "../support/random.ts";
import { REDIS_SERVER, startRedis } from "../support/redis.ts";

afterAll(cleanUp);

const [ANN, BOB] = ["a".repeat(16), "b".repeat(16)];
const NAMES = { [ANN]: "Ann", [BOB]: "Bob" };
const BOTH = { slips: { [ANN]: { player: 500 }, [BOB]: { banker: 1000, tie: 500 } } };

async function openTable(store, names) {
  const moment = { now: Date.now(), newSeed: seededRandom("audit").hex };
  const table = await new DraftedTable("t", { decks: 1, seats: null }, names, moment).openIn(store);
  return table.begin().save();
}

async function newStore(location) {
  const store = await openStore(location, "write");
  onCleanUp(() => store.close());
  return store;
}

describe("the audit of rounds drawn from shares", () => {
  const data = tempDir();
  /** One whole shoe, and round `last` of a shoe that is in play. */
  let last = 0;
  beforeAll(() =>
    withStore({ data }, "write", async (store) => {
      const table = await openTable(store, NAMES);
      const first = [BOTH, { ...BOTH, isVoid: true }, { ...BOTH, awake: [] }, { ...BOTH, late: BOB }];
      for (const round of first) await table.play(round).save();
      while (table.view.currentShoe.number === 1) await table.play({ awake: [ANN] }).save();
      last = table.view.round;
      await table.play(BOTH).bet(BOTH.slips).save();
    }),
  );

  it("says how many rounds had whose shares, and lists them when asked", async () => {
    const summary = [
      expect.stringMatching(new RegExp(`^Checked .* ${last} rounds, 10 paid slips and 1 finished shoes\\.$`)),
      `Rounds drawn with guests' shares: ${last - 3}. With the server's alone: 1. With a share left out: 1.`,
      "All agree.",
    ];
    const linesOf = async (...flags) => (await baccarat(["audit", "--data", data, ...flags])).stdout.trim().split("\n");
    expect(await linesOf()).toEqual(summary);
    const lines = (await linesOf("--rounds")).map((line) => line.replace(/, digest [0-9a-f]{16}/, ""));
    expect(lines.slice(0, 4)).toEqual([
      'Shoe 1 of table "t"',
      '  Round 1: the server, "Ann" #AAAA, "Bob" #BBBB',
      "  Round 3: the server alone",
      '  Round 4: the server, "Ann" #AAAA. Left out: "Bob" #BBBB',
    ]);
    expect(lines.slice(-5)).toEqual(['Shoe 2 of table "t"', expect.stringContaining(`Round ${last}:`), ...summary]);
  });

  const inLog = (log, from, to) =>
    `UPDATE logs SET value = replace(value, '${from}', '${to}') WHERE log LIKE '/main/${log}'`;
  const inLastRound = (path, value) =>
    `UPDATE logs SET value = json_set(value, '${path}', ${value}) WHERE log = '/main/rounds:t' AND n = (SELECT max(n) FROM logs WHERE log = '/main/rounds:t')`;

  async function problemsAfter(plant) {
    const copy = tempDir();
    cpSync(data, copy, { recursive: true });
    new Database(join(copy, "baccarat.db")).exec(plant);
    return (await withStore({ data: copy }, "read", audit)).problems;
  }

  it.each([
    [
      "a share changed in a shoe in play",
      inLastRound("$.exchange.shares[1].share", `'${"0".repeat(32)}'`),
      /shoe 2: A share of round/,
    ],
    ["a share dropped afterwards", inLastRound("$.exchange.shares[1].share", "NULL"), /shoe 2: The cards of round/],
    ["a round with no exchange", inLastRound("$.exchange", "NULL"), /shoe 2: Round \d+ has no shares/],
    [
      "a fixed slip that was changed",
      inLog("fixedSlips:t:2", "player=500", "banker=500"),
      /shoe 2: The slips of round \d+ are not the ones/,
    ],
    [
      "slips that are gone",
      "DELETE FROM logs WHERE log = '/main/fixedSlips:t:1'",
      /shoe 1: The slips of round 1 are missing/,
    ],
    [
      "a shoe's record that is gone",
      "DELETE FROM docs WHERE collection = '/main/shoes:t' AND key = '2'",
      /paid is player=500, and none was fixed/,
    ],
  ])("catches %s", async (_, plant, message) => {
    expect((await problemsAfter(plant)).join("\n")).toMatch(message);
  });

  // A server that has been altered keeps its ledger and its histories in step, so only the fixed slips can tell.
  describe.each([
    ["", () => {}],
    [
      ", after pruning",
      async (store) => {
        while (await pruneStep(store, "main", Infinity));
      },
    ],
  ])("on a server that cheats%s", (_, prune) => {
    it.each([
      [
        "pays another slip",
        { [ANN]: { banker: 500 } },
        { [ANN]: { player: 500 } },
        "the slip that was paid is banker=500, and player=500 was fixed",
      ],
      [
        "pays a slip that came late",
        { [ANN]: { tie: 500 } },
        {},
        "the slip that was paid is tie=500, and none was fixed",
      ],
      ["drops a slip", {}, { [ANN]: { tie: 500 } }, "the slip tie=500 was fixed, and never paid"],
    ])("catches one that %s", async (_, paid, fixed, message) => {
      const store = await newStore({ data: tempDir() });
      const table = await openTable(store, NAMES);
      await table.play(BOTH).save();
      await prune(store);
      const other = { [BOB]: { banker: 500 } };
      table.play({ slips: other });
      table.play({
        slips: { ...other, ...fixed },
        onDrawn: (draft) => replaceSlip(draft, draft.state.seats.get(ANN), paid[ANN] ?? {}),
      });
      table.draft.rounds.at(-1).fixed.slips = slipsText(Object.entries({ ...other, ...fixed }));
      await table.save();
      expect((await audit(store)).problems).toEqual([`Table t, round 3, player ${ANN}: ${message}`]);
    });
  });
});

for (const kind of ["SQLite", "Redis"]) {
  describe.skipIf(kind === "Redis" && !REDIS_SERVER)(`fixed slips, on ${kind}`, () => {
    const newLocation = async () => (kind === "Redis" ? { redis: (await startRedis()).url } : { data: tempDir() });
    const logsIn = async (store) =>
      (await store.storage.contents("main").logs()).filter((log) => /^fixed/.test(log)).sort();

    it("go into a backup, and are pruned with their shoe, with no false alarm at any step inside a crowd's round", async () => {
      const source = await newStore({ data: tempDir() });
      // More than a step of pruning takes.
      const guests = Array.from({ length: 230 }, (_, index) => `guest-${index}`);
      const table = await openTable(source, Object.fromEntries(guests.map((id) => [id, "Guest"])));
      const crowd = Object.fromEntries(guests.map((id) => [id, { banker: 500 }]));
      const few = { slips: { [guests[0]]: { tie: 500 } }, awake: guests.slice(0, 2) };
      await table.bet(crowd).save();
      await table.play({ awake: [] }).save();
      // One commit can hold several rounds.
      await table.play(few).play({ slips: crowd, awake: [] }).save();
      while (table.view.currentShoe.number === 1) await table.play(few).save();
      await table.play(few).save();
      const cutoff = table.moment.now;
      await table.play(few).save();

      const store = await newStore(await newLocation());
      const bytes = async function* () {
        for await (const text of backupText(source)) yield Buffer.from(text);
      };
      await restoreBackup(store, bytes(), "backup");
      expect([await audit(store), await logsIn(store)]).toEqual([
        await audit(source),
        ["fixedSlips:t:1", "fixedSlips:t:2"],
      ]);
      let steps = 0;
      for (; await pruneStep(store, "main", cutoff); steps++) expect((await audit(store)).problems).toEqual([]);
      expect([steps > 4, await logsIn(store), (await audit(store)).drawn.withGuests]).toEqual([
        true,
        ["fixedSlips:t:2"],
        2,
      ]);
    });
  });
}
