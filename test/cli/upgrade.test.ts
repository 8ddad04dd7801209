import { createReadStream } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import { audit } from "../../server/src/rooms/audit/audit.ts";
import { backupText, restoreBackup } from "../../server/src/store/backup.ts";
import { openStore } from "../../server/src/store/open.ts";
import { upgrade, upgradeMark } from "../../server/src/store/upgrade/upgrade.ts";
import { tokenOf, writeLongEvening } from "../support/format-1.ts";
import { BIN, baccarat, cleanUp, launchNode, onCleanUp, ROOT, tempDir } from "../support/processes.ts";
import { REDIS_SERVER, startRedis } from "../support/redis.ts";
import { releasedBin } from "../support/release.ts";
import { startServer } from "../support/server.ts";
import { flagsOf } from "../support/server-calls.ts";
import { sumOf } from "../support/statement-archive.ts";
import { codeOf, eventually, joined, openWithDealer, START, seatPlayer, stockClient } from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";

const BACKUP = join(ROOT, "test/fixtures/format-1/backup.jsonl");
const RELEASED = releasedBin();
const PLAYER_WINS = "9S 2H KS 3H";

afterEach(cleanUp);

const released = (args) => baccarat(args, { bin: RELEASED });

/** All that a store holds, in an order that does not depend on its kind. */
async function rowsOf(store) {
  let text = "";
  for await (const part of backupText(store)) text += part;
  return text.split("\n").slice(1, -2).sort();
}

it("gives a Classic table that the released build stored its squeeze, from the round in flight", async () => {
  const old = await startServer({ bin: RELEASED });
  const { table, key } = await openWithDealer(old, { variant: "classic" });
  const { player, bet } = await seatPlayer(old, table);
  await bet({ banker: 500 });
  await old.stop("SIGKILL");

  const server = await startServer(old.location);
  expect(await server.view("mini")).toMatchObject({ squeeze: null, dealWhenReady: false });
  await seatPlayer(server, table, player);
  const dealer = await server.connect(table, "dealer", { key });
  await dealer.until(({ crowd }) => crowd.players === 1 && crowd.dealers === 1);
  await dealer.advance();
  expect((await server.view(table)).squeeze).toMatchObject({ player: null, banker: player.id, turned: ["P1", "P2"] });
});

for (const kind of ["SQLite", "Redis"]) {
  describe.skipIf(kind === "Redis" && !REDIS_SERVER)(`the upgrade from format 1, on ${kind}`, () => {
    const newLocation = async () => (kind === "Redis" ? { redis: (await startRedis()).url } : { data: tempDir() });
    const writtenByRelease = async (backup) => {
      const location = await newLocation();
      expect(await released(["import", backup, ...flagsOf(location)])).toMatchObject({ code: 0 });
      return location;
    };

    it("carries over what the released build wrote, with its round in flight", async () => {
      const location = await newLocation();
      const old = await startServer({ ...location, bin: RELEASED });
      const dealer = await openWithDealer(old, { shoe: "physical", limits: { max: START } });
      const [ann, bob, gone] = [await seatPlayer(old, dealer.table), await old.newPlayer("Bob"), await old.newPlayer()];
      const bearer = ann.player.token;
      await ann.bet({ banker: START });
      await dealer.enter(PLAYER_WINS);
      await dealer.advance();
      await old.ok("POST", "/api/me/top-up", { bearer });
      const grant = [`/api/admin/players/${ann.player.id}/grants`, { amount: 5_000, id: "once" }];
      await old.admin("POST", ...grant);
      await old.admin("DELETE", `/api/admin/players/${gone.id}`);
      const link = await old.ok("POST", "/api/me/link", { bearer: bob.token });
      await dealer.advanceTo("betting");
      await ann.until(({ round }) => round === 2);
      const slip = ann.command({ bets: { player: 2_000 }, rev: 1 });
      const answer = await ann.ask("bet:set", slip);
      await dealer.enter("9S 2H");
      const read = (server) =>
        Promise.all([
          server.ok("GET", "/api/me/history", { bearer }),
          ...["players", "log", "settings"].map((route) => server.admin("GET", `/api/admin/${route}`)),
          ...["leaderboard", `tables/${dealer.table}/shoes/1`].map((route) => server.ok("GET", `/api/${route}`)),
          server.ok("GET", "/api/tables").then((tables) => {
            const ids = tables.map(({ id }) => id);
            // A table with a seat taken may now come first.
            return [ids.includes(dealer.table), ids.filter((id) => id !== dealer.table)];
          }),
        ]);
      const before = await read(old);
      await old.stop("SIGKILL");

      const server = await startServer(location);
      expect(await read(server)).toEqual(before);
      expect(await server.ok("GET", "/api/me/stakes", { bearer })).toMatchObject([
        { table: dealer.table, staked: 2_000 },
      ]);
      expect(await (await seatPlayer(server, dealer.table, ann.player)).ask("bet:set", slip)).toEqual(answer);
      expect((await server.ok("POST", "/api/claims", { body: { code: link.code } })).id).toBe(bob.id);
      expect((await server.call("GET", "/api/me", { bearer: gone.token })).status).toBe(401);
      await server.admin("POST", ...grant);
      const back = await joined(await stockClient(server), dealer.table, "dealer", dealer.key);
      await back.send("dealer:card", { position: "P2", card: "KS" });
      await back.send("dealer:card", { position: "B2", card: "3H" });
      await back.send("dealer:advance", { phase: "dealing" });
      const { items } = await server.ok("GET", "/api/rooms/main/me/statement", { bearer });
      expect(items.map(({ kind, amount, total }) => [kind, amount, total])).toEqual([
        ["round", 2_000, START + 7_000],
        ["grant", 5_000, START + 5_000],
        ["rebuy", START, START],
        ["round", -START, 0],
        ["welcome", START, START],
      ]);
      expect(await server.ok("GET", "/api/rooms/main/me", { bearer })).toMatchObject({ rank: 2, rebuys: 1 });
      await expectAuditToPass(server);
      await server.stop("SIGTERM");
      expect((await released(["serve", "--port", "0", ...flagsOf(location)])).stderr).toMatch(/from a newer version/);
    });

    it("is not begun by audit, export or a refused import, which leave the store to the released build", async () => {
      const flags = flagsOf(await writtenByRelease(BACKUP));
      const lines = ({ stdout }) => stdout.split("\n").slice(0, -2).sort();
      const [before, verdict] = [await released(["export", ...flags]), await released(["audit", ...flags])];
      expect(await baccarat(["audit", ...flags])).toEqual({ ...verdict, code: 0 });
      expect(lines(await baccarat(["export", ...flags]))).toEqual(lines(before));
      expect((await baccarat(["import", BACKUP, ...flags])).stderr).toMatch(/not empty/);
      expect(lines(await released(["export", ...flags]))).toEqual(lines(before));
    });

    it("comes to the same store whichever of its writes it dies before", async () => {
      const backup = join(tempDir(), "evening.jsonl");
      await writeLongEvening(backup, { guests: 220, slips: 1_500, tables: 2 });
      const redis = kind === "Redis" ? await startRedis([]) : null;
      const results = [];
      for (let diesAt = 0, hasDied = true; hasDied; diesAt++) {
        await redis?.command("FLUSHALL");
        const store = await openStore({ data: tempDir(), redis: redis?.url, redisMayLoseData: true }, "write");
        await restoreBackup(store, createReadStream(backup), "evening");
        const commit = store.storage.commit.bind(store.storage);
        let writes = 0;
        store.storage.commit = (...args) => (writes++ < diesAt ? commit(...args) : Promise.reject(new Error("killed")));
        hasDied = await upgrade(store, () => {}).then(
          () => false,
          ({ message }) => message === "killed",
        );
        store.storage.commit = commit;
        await upgrade(store, () => {});
        results.push({
          rows: await rowsOf(store),
          standings: await store.storage.standings("main", 1, "", 999),
          left: [
            await store.storage.contents("format-1").collections(),
            await store.storage.contents("format-1").logs(),
          ],
        });
        if (!hasDied) expect(await audit(store)).toMatchObject({ slips: 1_500, problems: [] });
        await store.close();
      }
      expect([results.length > 15, results.at(-1).left]).toEqual([true, [[], []]]);
      for (const result of results) expect(result).toEqual(results.at(-1));
    });

    it("goes on after kill -9, and keeps readers out meanwhile", async () => {
      const backup = join(tempDir(), "evening.jsonl");
      await writeLongEvening(backup, { guests: 500, slips: 40_000 });
      const location = await writtenByRelease(backup);
      const first = launchNode([BIN, "serve", "--port", "0", ...flagsOf(location)]);
      await first.printed(/upgrading the store/, "stderr");
      const isRefused = (error) => /upgrade of this store has not finished/.test(error.message);
      await eventually(async () =>
        expect(await openStore(location, "read").then((store) => store.close(), isRefused)).toBe(true),
      );
      await first.stop("SIGKILL");
      expect((await baccarat(["audit", ...flagsOf(location)])).stderr).toMatch(/^error: The upgrade .*\n$/);

      // Nodes that share a Redis are usually started together.
      const [server] = await Promise.all([startServer(location), location.redis && startServer(location)]);
      const bearer = tokenOf(0);
      const csv = await server.ok("GET", "/api/rooms/main/me/statement.csv", { bearer });
      const rows = csv.trim().split("\r\n").slice(1);
      const amounts = rows.map((row) => ({ amount: Math.round(100 * row.split(",")[3]) }));
      expect([rows.length, sumOf(amounts)]).toEqual([801, (await server.me({ token: bearer })).balance]);
      expect((await baccarat(["audit", ...flagsOf(location)])).stdout).toMatch(/40000 paid slips.*\nAll agree/);
    });
  });
}

it("plays out the stakes of a table that nobody comes back to", async () => {
  const data = tempDir();
  const old = await startServer({ data, bin: RELEASED });
  const { id } = await old.newTable({ timing: { bettingMs: 2_000, cardMs: 0, resultMs: 0 } });
  const ann = await seatPlayer(old, id);
  await ann.until(({ phase }) => phase === "betting");
  expect(codeOf(await ann.bet({ banker: 500 }))).toBe("ok");
  await old.stop("SIGKILL");
  const server = await startServer({ data });
  await eventually(async () =>
    expect((await server.ok("GET", "/api/me/history", { bearer: ann.player.token })).items).toHaveLength(1),
  );
});

describe.skipIf(!REDIS_SERVER)("a node of format 1 on the same Redis", () => {
  it("holds the upgrade off while it runs, and plays on", async () => {
    const { url } = await startRedis();
    const old = await startServer({ redis: url, bin: RELEASED });
    const ann = await seatPlayer(old, (await openWithDealer(old)).table);
    expect(await baccarat(["serve", "--port", "0", "--redis", url])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/error: A node of an older version is still running.*\n$/),
    });
    expect(codeOf(await ann.bet({ banker: 500 }))).toBe("ok");
  });

  it("leaves a store that two new nodes can open in the same moment", async () => {
    const { url } = await startRedis();
    await released(["import", BACKUP, "--redis", url]);
    const [first, second] = [await openStore({ redis: url }, "write"), await openStore({ redis: url }, "write")];
    for (const store of [first, second]) onCleanUp(() => store.close());
    await first.beginUpgrade(upgradeMark(1));
    expect(await second.storage.get("format-1", [["house", "importing"]])).toEqual([null]);
    await Promise.all([first, second].map((store) => upgrade(store, () => {})));
    expect([await rowsOf(second), (await audit(first)).problems]).toEqual([await rowsOf(first), []]);
  });

  it("can write nothing when it wakes after the upgrade", async () => {
    const redis = await startRedis();
    const old = await startServer({ redis: redis.url, bin: RELEASED });
    const { table } = await openWithDealer(old);
    const ann = await seatPlayer(old, table);
    old.process.child.kill("SIGSTOP");
    const late = ann.askOnce("bet:set", ann.command({ bets: { banker: 500 } }));
    const server = await startServer({ redis: redis.url });
    const oldKeys = async () => (await redis.command("KEYS", "baccarat:[^{]*")).sort();
    const before = await oldKeys();
    old.process.child.kill("SIGCONT");

    expect(codeOf(await late)).toBe("unavailable");
    const writes = [
      ["POST", "/api/players", { name: "Late" }],
      ["POST", "/api/tables", { name: "Late" }],
      ["PATCH", "/api/admin/settings", { topUps: false }],
      ["POST", `/api/admin/players/${ann.player.id}/grants`, { amount: 100 }],
      ["DELETE", `/api/admin/players/${ann.player.id}`],
    ];
    for (const [method, path, body] of writes)
      expect((await old.call(method, path, { bearer: old.adminKey, body })).status).toBe(503);
    await eventually(async () => expect((await old.call("GET", "/readyz")).status).toBe(503));
    expect(await oldKeys()).toEqual(before);
    expect(await server.me(ann.player)).toMatchObject({ balance: START, staked: 0 });
    await expectAuditToPass(server);
  });
});
