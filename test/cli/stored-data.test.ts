import { copyFileSync, createReadStream, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { afterEach, describe, expect, it } from "vitest";
import { audit } from "../../server/src/rooms/audit/audit.ts";
import { requireGuest } from "../../server/src/rooms/guests.ts";
import { readRank } from "../../server/src/rooms/standings.ts";
import { restoreBackup } from "../../server/src/store/backup.ts";
import { withStore } from "../../server/src/store/open.ts";
import { prefixOf } from "../../server/src/store/redis/scripts.ts";
import { readView } from "../../server/src/store/repositories/tables.ts";
import { upgrade } from "../../server/src/store/upgrade/upgrade.ts";
import { verifyShoe } from "../../shared/src/index.ts";
import { clockFrom, finishClub, readClub } from "../support/club.ts";
import { finishEvening, readEvening } from "../support/evening.ts";
import { BIN, baccarat, cleanUp, launch, ROOT, tempDir } from "../support/processes.ts";
import { DURABLE, REDIS_SERVER, startRedis } from "../support/redis.ts";
import { startCluster } from "../support/redis-cluster.ts";
import { releasedBin } from "../support/release.ts";
import { finishSeason, readSeason } from "../support/season.ts";
import { startServer } from "../support/server.ts";
import { eventually } from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";

// Written by the release that defined format 1. They must open whole in every later one, so never write them again.
const FIXTURES = join(ROOT, "test/fixtures/format-1");
const BACKUP = join(FIXTURES, "backup.jsonl");
const written = JSON.parse(readFileSync(join(FIXTURES, "expected.json"), "utf8"));

/** A view no longer has a proof or commitments, which stay in the shoe's record. A seeded shoe ends with its round. */
function asUpgraded({ proof: _proof, currentShoe: { seedCommitment: _seed, orderCommitment, ...shoe }, ...view }) {
  return { ...view, currentShoe: { ...shoe, lastRound: shoe.lastRound || (!!orderCommitment && !view.closed) } };
}
const expected = { ...written, evening: { ...written.evening, views: written.evening.views.map(asUpgraded) } };

/** The shoe that was in play ends after its round, and its record verifies by the commitments that were shown. */
async function expectSeededShoeToEnd(server) {
  const [{ id, currentShoe }] = written.evening.views;
  const dealer = await server.connect(id, "dealer", { key: written.keys.dealerKey });
  await dealer.advance();
  const record = await server.ok("GET", `/api/tables/${id}/shoes/${currentShoe.number}`);
  const { seedCommitment, orderCommitment, burnCard } = currentShoe;
  expect([record.algorithm, verifyShoe(record, { seedCommitment, orderCommitment, burnCard })]).toEqual([
    "sha256-merkle-1",
    { ok: true },
  ]);
  const next = await server.ok("GET", `/api/tables/${id}/shoes/${currentShoe.number + 1}`);
  expect(next.algorithm).toBe("sha256-shares-1");
}

afterEach(cleanUp);

function copyOfDatabase(fixtures = FIXTURES) {
  const data = tempDir();
  copyFileSync(join(fixtures, "baccarat.db"), join(data, "baccarat.db"));
  return data;
}

async function expectWhole(location) {
  const server = await startServer(location);
  expect(await readEvening(server, expected.keys)).toMatchObject(expected.evening);
  expect(await finishEvening(server, expected.keys)).toMatchObject({
    ...expected.finish,
    repeated: expected.keys.slip.answer,
  });
  await expectSeededShoeToEnd(server);
  await expectAuditToPass(server);
}

async function succeed(args, options) {
  const result = await baccarat(args, options);
  expect([result.code, result.stderr]).toEqual([0, ""]);
  return result.stdout;
}

describe("format 1", () => {
  it("opens whole as a database, and its round goes on", () => expectWhole({ data: copyOfDatabase() }));

  it("opens whole as a backup", async () => {
    const data = join(tempDir(), "new");
    await succeed(["import", BACKUP, "--data", data]);
    await expectWhole({ data });
  });

  it.skipIf(!REDIS_SERVER)("opens whole as a Redis that the released build has filled", async () => {
    const redis = (await startRedis()).url;
    await baccarat(["import", BACKUP, "--redis", redis], { bin: releasedBin() });
    await expectWhole({ redis });
  });

  it.skipIf(!REDIS_SERVER)("opens whole as a backup, on a Redis Cluster", async () => {
    const cluster = (await startCluster()).urls;
    await succeed(["import", BACKUP, "--redis-cluster", cluster]);
    await expectWhole({ cluster });
  });
});

describe("format 2", () => {
  const fixtures = join(ROOT, "test/fixtures/format-2");
  const { writtenAt, keys, club, finish } = JSON.parse(readFileSync(join(fixtures, "expected.json"), "utf8"));

  /** Format 2 gave every player a wallet in the public lobby, and kept a room's guests out of its standings. */
  async function expectHiddenWallets(server) {
    const hidden = ["Host", "Gone", "Lei"].map((name) => ({ name, balance: 200_000, balanceVersion: 1, rank: null }));
    const { items } = await server.admin("GET", "/api/rooms/main/guests");
    expect(items).toMatchObject([{ name: "Bob", rank: 1 }, { name: "Ann 李", rank: 2 }, ...hidden]);
    const ranked = [{ name: "Bob" }, { name: "Ann 李" }];
    expect(await server.ok("GET", "/api/leaderboard")).toMatchObject(ranked);
    const [bearer] = keys.tokens;
    expect(await server.ok("GET", "/api/me", { bearer })).toMatchObject(hidden[0]);
    expect((await server.ok("GET", "/api/rooms/main/me/statement", { bearer })).items).toMatchObject([
      { kind: "welcome", amount: 200_000, total: 200_000 },
    ]);
    expect((await server.ok("GET", "/api/rooms/main/standings")).items).toMatchObject(ranked);
  }

  async function expectWholeWithRoom(location) {
    const server = await startServer({ ...location, ...clockFrom(writtenAt) });
    await expectHiddenWallets(server);
    // The public lobby has also met the room's players since.
    const { players, ...evening } = expected.evening;
    expect(await readEvening(server, expected.keys)).toMatchObject({
      ...evening,
      players: expect.arrayContaining(players),
    });
    // The round is a secret one, so the host's routes withhold the guests' figures. No room has a time to go by default.
    const guests = club.guests.map(({ id, name, removed, grants }) => ({ id, name, removed, grants }));
    const read = await readClub(server, keys);
    expect(read).toMatchObject({
      ...club,
      view: asUpgraded(club.view),
      guests: expect.any(Array),
      settings: { ...club.settings, deleteAt: null },
    });
    expect(read["contests/1"].roomName).toBe(club.room.name);
    expect(guests.map(({ id }) => read.guests.find((each) => each.id === id))).toMatchObject(guests);
    const figuresOf = async (store, { id }) =>
      readRank(store, club.room.id, await requireGuest(store, club.room.id, id));
    expect(
      await withStore(server.location, "read", (store) => Promise.all(guests.map((guest) => figuresOf(store, guest)))),
    ).toEqual(club.guests.map(({ grants, ...figures }) => figures));
    expect(await finishClub(server, keys)).toMatchObject({ ...finish, repeated: keys.slip.answer });
    const { token } = await server.newPlayer("Host");
    const [card] = await server.ok("POST", `/api/rooms/${keys.code}/cards`, {
      bearer: keys.hostKey,
      body: { count: 1 },
    });
    await server.ok("POST", `/api/rooms/${keys.code}/claims`, { bearer: token, body: { code: card.code } });
    await server.ok("POST", `/api/rooms/${keys.code}/contests`, { bearer: keys.hostKey, body: {} });
    const { items } = await server.ok("GET", `/api/rooms/${keys.code}/standings`, { bearer: token });
    expect(items.filter(({ namesake }) => namesake).map(({ name }) => name)).toEqual(["Host", "Host"]);
    await expectAuditToPass(server);
  }

  it("opens whole as a database, and its round and contest go on", () =>
    expectWholeWithRoom({ data: copyOfDatabase(fixtures) }));

  it("opens whole as a backup", async () => {
    const data = tempDir();
    await succeed(["import", join(fixtures, "backup.jsonl"), "--data", data]);
    await expectWholeWithRoom({ data });
  });

  it.skipIf(!REDIS_SERVER)("opens whole as a Redis, once its old node has stopped", async () => {
    const redis = await startRedis();
    const backup = createReadStream(join(fixtures, "backup.jsonl"));
    await withStore({ redis: redis.url }, "write", async (store) => {
      await restoreBackup(store, backup, "backup");
      await store.storage.commit("server", { put: [["settings", "upgrading", null]] });
    });
    await redis.command("SET", "baccarat:format", "2");
    const leaseEndsAt = Date.now() + 1_500;
    await redis.command("HSET", `${prefixOf("server")}nodes`, "old", String(leaseEndsAt));
    await withStore({ redis: redis.url }, "write", (store) => upgrade(store, () => {}));
    expect([Date.now() >= leaseEndsAt, await redis.command("GET", "baccarat:format")]).toEqual([true, "3"]);
    await expectWholeWithRoom({ redis: redis.url });
  });

  it.skipIf(!REDIS_SERVER)("opens whole as a Redis Cluster, whose leases were all on one shard", async () => {
    const cluster = await startCluster();
    const backup = createReadStream(join(fixtures, "backup.jsonl"));
    const location = { redisCluster: cluster.urls };
    const send = async (partition, ...words) => (await cluster.shardOf(partition))[0].command(...words);
    await withStore(location, "write", async (store) => {
      await restoreBackup(store, backup, "backup");
      await store.storage.commit("server", { put: [["settings", "upgrading", null]] });
      for (const shard of store.shards.names) await send(shard, "DEL", `${prefixOf(shard)}due`);
    });
    const [table, room] = [expected.evening.views[0].id, "main"];
    await send("baccarat:format", "SET", "baccarat:format", "2");
    await send("server", "ZADD", `${prefixOf("server")}due`, "0", table);
    await send(room, "HSET", `${prefixOf(room)}fences`, table, "5000");
    await expectWholeWithRoom({ cluster: cluster.urls });
    await eventually(async () => {
      expect(await send("server", "ZSCORE", `${prefixOf("server")}due`, table)).toBeNull();
      expect(Number(await send(room, "HGET", `${prefixOf(room)}fences`, table))).toBeGreaterThan(5_000);
    });
  });

  it("opens whole after an upgrade that was killed before any of its commits", async () => {
    const data = copyOfDatabase(fixtures);
    let kills = 0;
    for (let isDone = false; !isDone; kills++) {
      isDone = await withStore({ data }, "write", (store) => {
        const commit = store.storage.commit.bind(store.storage);
        let left = kills;
        store.storage.commit = (...args) => (left-- > 0 ? commit(...args) : Promise.reject(new Error("killed")));
        return upgrade(store, () => {}).then(
          () => true,
          () => false,
        );
      });
    }
    expect([kills > 5, await withStore({ data }, "read", (store) => store.format)]).toEqual([true, 3]);
    await expectWholeWithRoom({ data });
  });

  it("learns whether the settings that were pending need a new shoe", async () => {
    const view = await withStore({ data: copyOfDatabase(fixtures) }, "write", async (store) => {
      const room = club.room.id;
      const refs = ["views", "secrets"].map((collection) => [collection, keys.table]);
      const [old, secrets] = (await store.storage.get(room, refs)).map((doc) => JSON.parse(doc));
      const docs = [
        { ...old, pending: "settings" },
        { ...secrets, nextSpec: { ...secrets.spec, decks: 6 } },
      ];
      await store.storage.commit(room, { put: refs.map((ref, index) => [...ref, JSON.stringify(docs[index])]) });
      await upgrade(store, () => {});
      return readView(store, keys.table);
    });
    expect(view).toMatchObject({ pending: "settings", newShoePending: true });
  });

  it.skipIf(!REDIS_SERVER)("opens whole as a backup, on Redis", async () => {
    const redis = (await startRedis()).url;
    await succeed(["import", join(fixtures, "backup.jsonl"), "--redis", redis]);
    await expectWholeWithRoom({ redis });
  });
});

describe("format 3", () => {
  const fixtures = join(ROOT, "test/fixtures/format-3");
  const expectedOf = (folder) => JSON.parse(readFileSync(join(fixtures, folder, "expected.json"), "utf8"));
  const [{ writtenAt, keys, club, clubFinish, season, finish }, earlier] = [".", "../format-2"].map(expectedOf);

  async function expectWholeSeason(location) {
    const server = await startServer({ ...location, ...clockFrom(writtenAt) });
    expect(await readClub(server, earlier.keys)).toMatchObject(club);
    expect(await readSeason(server, keys)).toMatchObject(season);
    expect(verifyShoe(season.shoe)).toEqual({ ok: true });
    expect(await finishClub(server, earlier.keys)).toMatchObject(clubFinish);
    expect(await finishSeason(server, keys)).toMatchObject({ ...finish, repeated: keys.cup.slip.answer });
    await expectAuditToPass(server);
  }

  it("opens whole as a database, and its squeeze and tournament go on", () =>
    expectWholeSeason({ data: copyOfDatabase(fixtures) }));

  it("opens whole as a backup", async () => {
    const data = tempDir();
    await succeed(["import", join(fixtures, "backup.jsonl"), "--data", data]);
    await expectWholeSeason({ data });
  });

  it.skipIf(!REDIS_SERVER)("opens whole as a backup, on a Redis Cluster", async () => {
    const cluster = (await startCluster()).urls;
    await succeed(["import", join(fixtures, "backup.jsonl"), "--redis-cluster", cluster]);
    await expectWholeSeason({ cluster });
  });
});

describe("export and import", () => {
  it.skipIf(!REDIS_SERVER)("move a running installation from SQLite to Redis and back", async () => {
    const source = await startServer({ data: copyOfDatabase() });
    const redis = (await startRedis()).url;
    const [file, data] = [join(tempDir(), "backup.jsonl"), tempDir()];
    await succeed(["export", file, ...source.storeFlags]);
    await succeed(["import", file, "--redis", redis]);
    expect((await baccarat(["import", file, "--redis", redis])).stderr).toMatch(/not empty/);
    await succeed(["import", "--data", data], { input: await succeed(["export", "--redis", redis]) });
    await expectWhole({ redis });
    await expectWhole({ data });
  });

  it.skipIf(!REDIS_SERVER)("read from a replica, as the audit does", async () => {
    const primary = await startRedis([...DURABLE, "--repl-diskless-sync-delay", "0"]);
    await succeed(["import", BACKUP, "--redis", primary.url]);
    const replica = await startRedis(["--replicaof", "127.0.0.1", String(primary.port)]);
    await replica.process.printed(/sync: Finished with success/);
    const read = async ({ url }) => [
      (await succeed(["export", "--redis", url])).split("\n").slice(0, -2).sort(),
      await succeed(["audit", "--redis", url]),
    ];
    expect(await read(replica)).toEqual(await read(primary));
  });

  it("take a backup that Windows has saved again", async () => {
    const file = join(tempDir(), "backup.jsonl");
    writeFileSync(file, `\ufeff${readFileSync(BACKUP, "utf8").replaceAll("\n", "\r\n")}\r\n`);
    expect(await succeed(["import", file, "--data", tempDir()])).toMatch(/^Imported \d+ records/);
  });

  it.each([
    ["cut in a line", (text) => text.slice(0, 5000), /cut short or damaged at line \d+/],
    ["cut at a line end", (text) => text.slice(0, text.lastIndexOf('{"rows"')), /cut short: it ends at line \d+/],
    ["edited", (text) => text.replace("Bob", "Rob"), /do not match its checksum/],
    ["newer", (text) => text.replace('"format":1', '"format":4'), /from a newer version/],
    ["empty", () => "", /is empty/],
    ["one endless line", () => "x".repeat(40 * 2 ** 20), /^error: .* a line of over 32 MiB\n$/],
    ["something else", () => "name,chips\n", /not a Baccarat Table backup/],
  ])("refuse a backup that is %s, and make nothing", async (_, spoil, message) => {
    const [file, data] = [join(tempDir(), "backup.jsonl"), join(tempDir(), "new")];
    writeFileSync(file, spoil(readFileSync(BACKUP, "utf8")));
    expect(await baccarat(["import", file, "--data", data])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(message),
    });
    expect(existsSync(data)).toBe(false);
  });

  it("refuse piped input at its first wrong line, without waiting for its end, and leave no copy of it", async () => {
    const temp = tempDir();
    const { child, exited, output } = launch(process.execPath, [BIN, "import", "--data", tempDir()], {
      env: { TMPDIR: temp },
    });
    child.stdin.write("name,chips\n");
    expect([await exited, output.stderr]).toEqual([1, "error: The input is not a Baccarat Table backup\n"]);
    expect(readdirSync(temp)).toEqual([]);
  });

  it("refuse a store that is not empty, and leave it as it was", async () => {
    const data = copyOfDatabase();
    const before = await succeed(["export", "--data", data]);
    expect(await baccarat(["import", BACKUP, "--data", data])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/not empty/),
    });
    expect(await succeed(["export", "--data", data])).toBe(before);
  });

  it("name a file or a store that is not there", async () => {
    const missing = join(tempDir(), "missing");
    expect((await baccarat(["import", missing, "--data", tempDir()])).stderr).toMatch(/^error: .*no such file.*\n$/);
    for (const command of ["export", "audit"])
      expect((await baccarat([command, "--data", missing])).stderr).toMatch(/no Baccarat Table data in/);
  });
});

describe.each([1, 2])("the audit of format %i", (format) => {
  const [room, guest] = format === 1 ? ["", "player"] : ["/main/", "guest"];
  const inLog = (log, from, to) =>
    `UPDATE logs SET value = replace(value, '${from}', '${to}') WHERE log LIKE '${room}${log}'`;
  const addToAccount = (name, amount) =>
    `UPDATE docs SET value = json_set(value, '$[0]', (value ->> 0) + ${amount}) WHERE collection = '${room}accounts' AND key = '${name}'`;
  const ann = `${guest}:${expected.keys.tokens[0].split(".")[0]}`;
  const inStatements = [
    [
      "a grant that is missing from a statement",
      `DELETE FROM logs WHERE log LIKE '${room}credits:%' AND n = 1`,
      /its statement sums to/,
    ],
  ];

  it.each([
    ["a balance", addToAccount(ann, 1), /its balance is .* and the ledger gives[\s\S]*sum to 0.01/],
    [
      "chips moved outside the ledger",
      `${addToAccount(ann, 100)}; ${addToAccount("house", -100)}`,
      /Account house: its balance/,
    ],
    [
      "a payout in the ledger",
      inLog("ledger", ",1805,", ",1900,"),
      /the ledger has .* 19 won, and the slip gives .* 18.05 won/,
    ],
    ["a win booked to another round", inLog("ledger", ",1805,", ",1805,9"), /round 9\d+, .* no slip accounts for/],
    [
      "a payout in the history",
      inLog("history:%", '"paid":3705', '"paid":3800'),
      /the history pays 38, and the cards pay 37.05/,
    ],
    ["a winner", inLog("rounds:%", '"winner":"banker"', '"winner":"player"'), /do not follow the rules/],
    [
      "a seed",
      `UPDATE docs SET value = replace(value, '"seed":"', '"seed":"0') WHERE collection LIKE '${room}shoes:%'`,
      /not the one that the server committed to/,
    ],
    ["a lost slip", `DELETE FROM docs WHERE collection LIKE '${room}slips:%'`, /chips that no slip accounts for/],
    [
      "a slip paid twice",
      `INSERT INTO logs SELECT log, max(n) + 1, value FROM logs WHERE log LIKE '${room}history:%' GROUP BY log HAVING max(n) > 3`,
      /the ledger has 0 held, 0 lost and 0 won/,
    ],
    ...(format === 1 ? [] : inStatements),
  ])("catches %s", async (_, plant, message) => {
    const data = copyOfDatabase();
    if (format === 2) await withStore({ data }, "write", (store) => upgrade(store, () => {}));
    new Database(join(data, "baccarat.db")).exec(plant);
    expect((await withStore({ data }, "read", audit)).problems.join("\n")).toMatch(message);
  });
});

it("ends a failed audit with its problems and code 1", async () => {
  const data = copyOfDatabase();
  new Database(join(data, "baccarat.db")).exec("DELETE FROM docs WHERE collection LIKE 'slips:%'");
  expect(await baccarat(["audit", "--data", data])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/chips that no slip accounts for[\s\S]*The audit failed, with \d+ problem/),
  });
});
