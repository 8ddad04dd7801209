import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import { withStore } from "../../server/src/store/open.ts";
import { badLinkTo } from "../support/bad-link.ts";
import { embedServer } from "../support/embedded-server.ts";
import { baccarat, cleanUp, ROOT, tempDir } from "../support/processes.ts";
import { DURABLE, REDIS_SERVER, startRedis } from "../support/redis.ts";
import { startCluster, startReplicated } from "../support/redis-cluster.ts";
import { startServer } from "../support/server.ts";
import { codeOf, eventually, openWithDealer, START, seatPlayer, watch } from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";

afterEach(cleanUp);

const open = (location) => withStore(location, "write", (store) => store.warnings);
const readiness = (server, status) =>
  eventually(async () => expect((await server.call("GET", "/readyz")).status).toBe(status));
const logged = (server, pattern) => eventually(() => expect(server.log()).toMatch(pattern));

/** The address of a user whom a hosted Redis would give: no CONFIG, and by default no INFO. */
async function hostedUser(redis, ...rules) {
  await redis.command("ACL", "SETUSER", "hosted", "on", ">secret", "~*", "&*", "+@all", "-@dangerous", ...rules);
  return redis.url.replace("//", "//hosted:secret@");
}

describe.skipIf(!REDIS_SERVER)("a Redis that can lose writes", () => {
  it("is refused by serve and import in one line, with nothing written, unless the operator accepts it", async () => {
    const redis = await startRedis([]);
    const backup = join(ROOT, "test/fixtures/format-2/backup.jsonl");
    for (const [args, env] of [
      [["import", backup], {}],
      [["serve", "--port", "0"], { BACCARAT_REDIS_MAY_LOSE_DATA: "false" }],
    ]) {
      const { code, stderr } = await baccarat([...args, "--redis", redis.url], { env, timeout: 15_000 });
      expect([code, stderr]).toEqual([
        1,
        expect.stringMatching(/^error: .*"appendonly yes" and "appendfsync always".*--redis-may-lose-data\n$/),
      ]);
    }
    expect(await redis.command("DBSIZE")).toBe(0);
    expect((await baccarat(["import", backup, "--redis", redis.url, "--redis-may-lose-data"])).code).toBe(0);
    const server = await startServer({ redis: redis.url, env: { BACCARAT_REDIS_MAY_LOSE_DATA: "true" } });
    expect(server.log()).toContain("can lose writes");
  });

  it("is refused for each setting, by name", async () => {
    const redis = await startRedis();
    for (const [name, lossy, sound] of [
      ["appendfsync", "everysec", "always"],
      ["no-appendfsync-on-rewrite", "yes", "no"],
      ["maxmemory-policy", "allkeys-lru", "noeviction"],
      ["appendonly", "no", "yes"],
    ]) {
      expect(await open({ redis: redis.url })).toEqual([]);
      await redis.command("CONFIG", "SET", name, lossy);
      await expect(open({ redis: redis.url })).rejects.toThrow(`set "${name} ${sound}", or pass`);
      await redis.command("CONFIG", "SET", name, sound);
    }
  });

  it("is refused whichever of a cluster's primaries it is", async () => {
    const cluster = await startCluster();
    for (const node of cluster.nodes) {
      await node.command("CONFIG", "SET", "appendfsync", "everysec");
      await expect(open({ redisCluster: cluster.urls })).rejects.toThrow(`at 127.0.0.1:${node.port} can lose`);
      await node.command("CONFIG", "SET", "appendfsync", "always");
    }
  });

  it("gets no more bets if it becomes so under a running server, until it is mended", async () => {
    const redis = await startRedis();
    const server = await embedServer({ redis: redis.url });
    const ann = await seatPlayer(server, (await openWithDealer(server)).table);
    await redis.command("CONFIG", "SET", "appendfsync", "no");
    await logged(server, /appendfsync always/);
    expect(codeOf(await ann.askOnce("bet:set", ann.command({ bets: { tie: 500 } })))).toBe("unavailable");
    await redis.command("CONFIG", "SET", "appendfsync", "always");
    expect(codeOf(await ann.bet({ tie: 500 }))).toBe("ok");
  });

  it("is refused if it will say nothing of itself and has no replica", async () => {
    const redis = await hostedUser(await startRedis([]));
    await expect(open({ redis })).rejects.toThrow('give its user "+info +config|get", or pass --redis-may-lose-data');
    expect(await open({ redis, redisMayLoseData: true })).toEqual([expect.stringContaining("forbids CONFIG GET")]);
  });

  it("may do without a file only where it is hosted and its replica is waited for", async () => {
    const [{ primary }, alone] = await Promise.all([startReplicated(), startRedis([])]);
    await primary.command("CONFIG", "SET", "appendonly", "no");
    const redis = await hostedUser(primary, "+info");
    expect(await open({ redis })).toEqual([expect.stringContaining("could not be checked")]);
    for (const location of [
      { redis, redisReplicas: 0 },
      { redis: primary.url },
      { redis: await hostedUser(alone, "+info") },
    ])
      await expect(open(location)).rejects.toThrow('"appendonly yes"');
  });
});

describe.skipIf(!REDIS_SERVER)("a Redis user", () => {
  it("made by the manual's line can play, export and check the settings", async () => {
    const redis = await startRedis();
    const line = /^ACL SETUSER .*/m.exec(readFileSync(join(ROOT, "docs/redis.md"), "utf8"))[0].split(" ");
    await redis.command(...line);
    const url = redis.url.replace("//", `//${line[2]}:${line.find((word) => word.startsWith(">")).slice(1)}@`);
    const server = await embedServer({ redis: url });
    const ann = await seatPlayer(server, (await openWithDealer(server)).table);
    expect(codeOf(await ann.bet({ tie: 500 }))).toBe("ok");
    await expectAuditToPass(server);
    expect([await open({ redis: url }), await redis.command("ACL", "LOG")]).toEqual([[], []]);
  });

  it("who lacks the channels is told what to add", async () => {
    const redis = await hostedUser(await startRedis(), "resetchannels");
    await expect(open({ redis })).rejects.toThrow("give it &baccarat:*");
  });
});

describe.skipIf(!REDIS_SERVER)("replicas, with no flag", () => {
  it("are waited for though Redis forbids INFO", async () => {
    const { primary, copying } = await startReplicated();
    const server = await embedServer({ redis: await hostedUser(primary) });
    const ann = await seatPlayer(server, (await openWithDealer(server)).table);
    expect(codeOf(await ann.bet({ tie: 500 }))).toBe("ok");
    copying.goSilent();
    expect(codeOf(await ann.askOnce("bet:set", ann.command({ bets: { tie: 900 } })))).toBe("unavailable");
  });

  it("are waited for once they have joined, and are remembered after a failover and a restart", async () => {
    const primary = await startRedis([...DURABLE, "--repl-diskless-sync-delay", "0"]);
    const server = await embedServer({ redis: primary.url });
    const replica = await startRedis([...DURABLE, "--replicaof", "127.0.0.1", String(primary.port)]);
    await eventually(async () => expect(await replica.command("HVALS", "baccarat:{server}:replicas")).toEqual(["1"]));
    await replica.command("REPLICAOF", "NO", "ONE");
    await logged(server, /only 0 of the 1 replicas.*--redis-replicas/);
    await readiness(server, 503);
    await expect(open({ redis: replica.url })).rejects.toThrow(/only 0 of the 1 replicas.*--redis-replicas/);
    expect(await open({ redis: replica.url, redisReplicas: 0 })).toEqual([]);
  });

  it("are counted for each shard, and remembered by the replica that takes its primary's place", async () => {
    const cluster = await startCluster({ replicas: 1 });
    const write = (partition) =>
      withStore({ redisCluster: cluster.urls }, "write", ({ storage }) =>
        storage.commit(partition, { put: [["notes", "a", "1"]] }),
      );
    await write("server");
    const [primary, replica] = await cluster.shardOf("main");
    await primary.stop("SIGKILL");
    await eventually(async () => expect((await replica.command("ROLE"))[0]).toBe("master"));
    await eventually(() => expect(write("main")).rejects.toThrow("only 0 of the 1 replicas"));
    expect(await write("server")).toMatchObject({ outcome: "done" });
  });
});

describe.skipIf(!REDIS_SERVER)("a Redis that has lost data", () => {
  async function expectNewShoe(server, { table }, ann) {
    await (await watch(server, table)).until(({ currentShoe }) => currentShoe.number === 2);
    expect((await server.me(ann.player)).balance).toBe(START);
    const shoe = await server.ok("GET", `/api/tables/${table}/shoes/1`);
    expect(shoe).toMatchObject({
      endedBy: "host",
      rounds: [{ player: [], voidReason: expect.stringContaining("lost") }],
    });
    expect(server.log()).toContain("its shoe ends");
    await expectAuditToPass(server);
  }

  it("is not written to when it comes back empty, and is used again once its data is back", async () => {
    const redis = await startRedis();
    const server = await embedServer({ redis: redis.url });
    const ann = await seatPlayer(server, (await openWithDealer(server)).table);
    await ann.bet({ tie: 500 });
    const [[, folder], kept] = [await redis.command("CONFIG", "GET", "dir"), tempDir()];
    await redis.stop("SIGKILL");
    cpSync(folder, kept, { recursive: true });
    rmSync(join(folder, "appendonlydir"), { recursive: true });
    await redis.start();
    await logged(server, /come back empty/);
    await readiness(server, 503);
    expect((await server.call("POST", "/api/players", { body: { name: "Bob" } })).status).toBe(503);
    expect(await redis.command("DBSIZE")).toBe(0);

    await redis.stop("SIGKILL");
    cpSync(kept, folder, { recursive: true });
    await redis.start();
    expect(await ann.bet({ tie: 700 })).toMatchObject({ ok: true, balance: START - 700 });
  });

  it("stops every node when one shard is emptied", async () => {
    const cluster = await startCluster();
    const nodes = [await embedServer({ cluster: cluster.urls }), await embedServer({ cluster: cluster.urls })];
    await (await cluster.shardOf("main"))[0].command("FLUSHALL");
    await readiness(nodes[0], 503);
    for (const node of nodes) await logged(node, /come back older/);
    await readiness(nodes[1], 503);
  });

  it("stops a node when it comes back older, and after a restart the cards that were seen do not come again", async () => {
    const redis = await startRedis(["--save", ""]);
    const server = await startServer({ redis: redis.url, args: ["--redis-may-lose-data"] });
    const dealer = await openWithDealer(server);
    const ann = await seatPlayer(server, dealer.table);
    await ann.bet({ tie: 500 });
    await redis.command("SAVE");
    await dealer.advanceTo("settlement");
    await redis.stop("SIGKILL");
    await redis.start();
    await logged(server, /come back older/);
    await readiness(server, 503);
    expect(codeOf(await ann.askOnce("chat:send", ann.command({ text: "Hello?" })))).toBe("unavailable");
    await server.restart();
    await expectNewShoe(server, dealer, ann);
    await server.restart();
    await (await watch(server, dealer.table)).until(({ crowd }) => crowd.spectators > 0);
    expect([(await server.view(dealer.table)).currentShoe.number, server.log()]).toEqual([
      2,
      expect.not.stringContaining("its shoe ends"),
    ]);
  });

  it("goes on with a new shoe after a lagging replica's promotion, where the operator chose not to wait", async () => {
    const { primary, replica, copying } = await startReplicated();
    const target = { port: primary.port };
    const endpoint = await badLinkTo(target);
    const server = await startServer({ redis: `redis://127.0.0.1:${endpoint.port}`, args: ["--redis-replicas", "0"] });
    const dealer = await openWithDealer(server);
    const [ann, page] = [await seatPlayer(server, dealer.table), await server.connect(dealer.table, "spectator")];
    await ann.bet({ tie: 500 });
    await primary.command("WAIT", "1", "0");
    copying.goSilent();
    await dealer.advanceTo("settlement");
    await dealer.advance();
    await dealer.advanceTo("settlement");
    await primary.stop("SIGKILL");
    await replica.command("REPLICAOF", "NO", "ONE");
    target.port = replica.port;
    await logged(server, /come back older/);
    await readiness(server, 200);
    await expectNewShoe(server, dealer, ann);
    await eventually(() => expect(page.state.view.currentShoe.number).toBe(2));
  });
});
