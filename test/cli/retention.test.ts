import { createReadStream } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import { audit } from "../../server/src/rooms/audit/audit.ts";
import { readStatement } from "../../server/src/rooms/statement.ts";
import { backupText, restoreBackup } from "../../server/src/store/backup.ts";
import { openStore } from "../../server/src/store/open.ts";
import { pruneStep } from "../../server/src/store/retention/prune.ts";
import { upgrade } from "../../server/src/store/upgrade/upgrade.ts";
import { guestId, tableId, tokenOf, writeLongEvening } from "../support/format-1.ts";
import { baccarat, cleanUp, onCleanUp, tempDir } from "../support/processes.ts";
import { REDIS_SERVER, startRedis } from "../support/redis.ts";
import { startServer } from "../support/server.ts";
import { flagsOf } from "../support/server-calls.ts";
import { statementOf, sumOf } from "../support/statement-archive.ts";
import { eventually, openWithDealer, seatPlayer } from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";

afterEach(cleanUp);

async function eveningOf(size) {
  const backup = join(tempDir(), "evening.jsonl");
  await writeLongEvening(backup, size);
  return backup;
}

for (const kind of ["SQLite", "Redis"]) {
  describe.skipIf(kind === "Redis" && !REDIS_SERVER)(`pruning, on ${kind}`, () => {
    const newLocation = async () => (kind === "Redis" ? { redis: (await startRedis()).url } : { data: tempDir() });
    const restore = async (bytes) => {
      const store = await openStore(await newLocation(), "write");
      onCleanUp(() => store.close());
      await restoreBackup(store, bytes, "evening");
      await upgrade(store, () => {});
      return store;
    };

    it("leaves balances, standings, statements and the audit right after every step, inside a crowd's round too", async () => {
      const store = await restore(createReadStream(await eveningOf({ guests: 300, slips: 1_200, slipsARound: 300 })));
      const standings = () => store.storage.standings("main", 1, "", 999);
      const [before, whole] = [await standings(), await statementOf(store, "main", guestId(0))];
      const lastRound = whole.at(-1);
      let steps = 0;
      for (; await pruneStep(store, "main", lastRound.at); steps++) {
        expect([await standings(), (await audit(store)).problems]).toEqual([before, []]);
        for (const guest of [guestId(0), guestId(299)]) {
          const lines = await statementOf(store, "main", guest);
          expect((await readStatement(store, "main", guest, { limit: 9 })).items).toEqual(lines.toReversed());
          expect(sumOf(lines)).toBe(before.find(({ name }) => name.endsWith(guest)).account.balance);
        }
      }
      expect(steps).toBeGreaterThan(10);
      const { at, total } = whole.at(-2);
      const pruned = [{ kind: "broughtForward", at, amount: total, total }, lastRound];
      expect(await statementOf(store, "main", guestId(0))).toEqual(pruned);

      const copy = await restore(
        (async function* () {
          for await (const text of backupText(store)) yield Buffer.from(text);
        })(),
      );
      expect([await statementOf(copy, "main", guestId(0)), (await audit(copy)).problems]).toEqual([pruned, []]);
      const key = `guest:${guestId(0)}`;
      const checkpoint = JSON.parse((await copy.storage.get("main", [["checkpoints", key]]))[0]);
      await copy.storage.commit("main", {
        put: [["checkpoints", key, JSON.stringify({ ...checkpoint, balance: total + 100 })]],
      });
      expect((await audit(copy)).problems.join()).toMatch(/its balance is .* and the ledger gives/);
    });

    it("drops nothing without --keep-days, and with it only what is older, while a table plays", async () => {
      const location = await newLocation();
      await baccarat(["import", await eveningOf({ guests: 50, slips: 10_000 }), ...flagsOf(location)]);
      const bearer = tokenOf(0);
      const shoe = (server, number) => server.call("GET", `/api/tables/${tableId(0)}/shoes/${number}`);
      const keeping = await startServer(location);
      const standings = await keeping.admin("GET", "/api/admin/players");
      expect([
        (await shoe(keeping, 1)).status,
        (await keeping.ok("GET", "/api/me/history?limit=200", { bearer })).items.length,
      ]).toEqual([200, 200]);
      await keeping.stop("SIGTERM");

      const server = await startServer({ ...location, env: { BACCARAT_KEEP_DAYS: "30" } });
      const dealer = await openWithDealer(server);
      await (await seatPlayer(server, dealer.table, { token: bearer })).bet({ banker: 500 });
      await dealer.send("dealer:void", { reason: "Test" });
      await eventually(async () =>
        expect((await shoe(server, 2)).body.error?.details).toEqual({ what: "shoe", kind: "pruned" }),
      );
      expect([(await shoe(server, 3)).status, (await shoe(server, 4)).body.error.details]).toEqual([
        200,
        { what: "shoe" },
      ]);
      expect(await server.ok("GET", "/api/me/history", { bearer })).toMatchObject({
        items: [{ voidReason: "Test" }],
        next: null,
        prunedThrough: 401,
      });
      const chips = (list) => list.map(({ id, balance, net }) => [id, balance, net]);
      expect(chips(await server.admin("GET", "/api/admin/players"))).toEqual(chips(standings));
      await expectAuditToPass(server);
    });
  });
}

it.each(["0", "-1", "a week", "1,5"])("refuses --keep-days %s, since it would drop the wrong things", async (days) => {
  expect(await baccarat(["serve", `--keep-days=${days}`, "--data", tempDir()])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/It takes a number of days above 0/),
  });
});
