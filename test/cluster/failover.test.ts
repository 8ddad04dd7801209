import { once } from "node:events";
import { join } from "node:path";
import { createServer } from "node:tls";
import { afterEach, describe, expect, it } from "vitest";
import { openStore } from "../../server/src/store/open.ts";
import { badLinkTo } from "../support/bad-link.ts";
import { embedServer } from "../support/embedded-server.ts";
import { baccarat, cleanUp, onCleanUp, tempDir } from "../support/processes.ts";
import { REDIS_SERVER, startRedis } from "../support/redis.ts";
import { startCluster, startReplicated } from "../support/redis-cluster.ts";
import { openRoom, playRound } from "../support/rooms.ts";
import { startServer } from "../support/server.ts";
import { codeOf, eventually, openWithDealer, START, seatPlayer, watch } from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";

afterEach(cleanUp);

const ONE_REPLICA = ["--redis-replicas", "1"];

describe.skipIf(!REDIS_SERVER)("a primary with a replica", () => {
  async function behindAnEndpoint() {
    const pair = await startReplicated();
    const target = { port: pair.primary.port };
    const endpoint = await badLinkTo(target);
    const server = await startServer({ redis: `redis://127.0.0.1:${endpoint.port}` });
    const dealer = await openWithDealer(server);
    const ann = await seatPlayer(server, dealer.table);
    /** Connections that are open stay with the old primary, which now answers READONLY. */
    const failOver = async () => {
      await pair.replica.command("REPLICAOF", "NO", "ONE");
      target.port = pair.replica.port;
      await pair.primary.command("REPLICAOF", "127.0.0.1", String(pair.replica.port));
    };
    return { ...pair, server, dealer, ann, failOver };
  }

  it("is followed to the new primary when the endpoint moves", async () => {
    const { primary, server, dealer, ann, failOver } = await behindAnEndpoint();
    await eventually(async () =>
      expect(await primary.command("INFO", "replication")).toMatch(/offset=(\d+),[\s\S]*master_repl_offset:\1\b/),
    );
    await failOver();
    expect(await ann.bet({ tie: 500 })).toMatchObject({ ok: true, balance: START - 500 });
    await dealer.until(({ stakes }) => stakes.bettors === 1);
    await expectAuditToPass(server);
  });

  it("acknowledges no bet and shows no card that the replica lacks, and loses none that it acknowledged", async () => {
    const { primary, copying, server, dealer, ann, failOver } = await behindAnEndpoint();
    const page = await server.connect(dealer.table, "spectator");
    expect(codeOf(await ann.bet({ banker: 1_000 }))).toBe("ok");
    const stored = async () => JSON.parse(await primary.command("HGET", "baccarat:{main}:docs:views", dealer.table));

    copying.goSilent();
    const [closing, raise] = [dealer.command({ phase: "betting" }), ann.command({ bets: { banker: 9_000 } })];
    const answers = await Promise.all([ann.askOnce("bet:set", raise), dealer.askOnce("dealer:advance", closing)]);
    expect(answers.map(codeOf)).toEqual(["unavailable", "unavailable"]);
    await eventually(() => expect(page.state.status).toBe("unavailable"));
    expect((await server.call("GET", `/api/tables/${dealer.table}`)).status).toBe(503);
    expect((await server.call("GET", "/readyz")).status).toBe(503);
    expect([ann, dealer].flatMap((each) => each.events("cardsDealt"))).toEqual([]);
    expect(JSON.stringify(ann.received)).not.toContain('"banker":9000');

    await failOver();
    await page.until(({ phase }) => phase === "betting");
    expect((await server.me(ann.player)).balance).toBe(START - 1_000);
    await dealer.advanceTo("settlement");
    expect((await page.until(({ result }) => result)).hands).toEqual(dealer.view.hands);
    await eventually(async () => expect((await stored()).phase).toBe("settlement"));
    await expectAuditToPass(server);
  });

  it("tells pages of a commit that was copied too late to be announced", async () => {
    const { copying, server, dealer } = await behindAnEndpoint();
    const page = await server.connect(dealer.table, "spectator");
    copying.delay(600);
    const closing = dealer.command({ phase: "betting" });
    expect(codeOf(await dealer.askOnce("dealer:advance", closing))).toBe("unavailable");
    copying.mend();
    expect(codeOf(await dealer.ask("dealer:advance", closing))).toBe("ok");
    expect((await page.until(({ phase }) => phase === "dealing")).hands.player).toHaveLength(2);
  });
});

describe.skipIf(!REDIS_SERVER)("a Redis Cluster", () => {
  it("spreads rooms over its shards, plays on while their slots move, and is copied out and in", async () => {
    const cluster = await startCluster();
    const server = await embedServer({ cluster: cluster.urls });
    const rooms = [];
    for (const shards = new Set(); shards.size < 3; ) {
      rooms.push(await openRoom(server));
      shards.add((await cluster.shardOf(rooms.at(-1).id))[0]);
    }
    const [room] = rooms;
    const dealer = await room.dealer();
    const ann = await room.seat(dealer, "Ann");
    let [isMoving, rounds] = [true, 0];
    const playing = (async () => {
      for (; isMoving || rounds < 3; rounds++) await playRound(dealer, [ann, { player: 500 }]);
    })();
    for (const name of [room.id, "server", room.id, "main", room.id]) {
      const [before] = await cluster.shardOf(name);
      await cluster.move(name, () => server.call("GET", "/healthz"));
      await cluster.healthy();
      expect((await cluster.shardOf(name))[0]).not.toBe(before);
    }
    isMoving = false;
    await playing;
    const balanceAt = async (node) => (await node.ok("GET", room.route("/me"), { bearer: ann.player.token })).balance;
    expect(await balanceAt(server)).toBe(START + 500 * rounds);
    await expectAuditToPass(server);

    const [file, other] = [join(tempDir(), "backup"), await startCluster()];
    for (const args of [
      ["export", file, ...server.storeFlags],
      ["import", file, "--redis-cluster", other.urls],
    ])
      expect(await baccarat(args)).toMatchObject({ code: 0 });
    const restored = await embedServer({ cluster: other.urls });
    expect(await balanceAt(restored)).toBe(START + 500 * rounds);
    await expectAuditToPass(restored);
  });

  it.each(["main", "server"])("goes on with the same round when the primary of %s is killed", async (partition) => {
    const cluster = await startCluster({ replicas: 1 });
    const server = await startServer({ cluster: cluster.urls });
    const dealer = await openWithDealer(server);
    const [ann, page] = [await seatPlayer(server, dealer.table), await server.connect(dealer.table, "spectator")];
    await ann.bet({ tie: 500 });
    await dealer.advance();
    const { hands } = dealer.view;
    const [primary, replica] = await cluster.shardOf(partition);
    await primary.stop("SIGKILL");
    await eventually(async () => expect((await replica.command("ROLE"))[0]).toBe("master"));
    // The new primary has no replica yet, which stops its own rooms and no others.
    const hello = ann.command({ text: "Hello?" });
    if (partition === "main") expect(codeOf(await ann.askOnce("chat:send", hello))).toBe("unavailable");
    else expect(codeOf(await ann.ask("chat:send", hello))).toBe("ok");
    await primary.start();
    await dealer.advanceTo("settlement");
    const view = await page.until(({ result }) => result);
    expect([view.hands.player.slice(0, 2), view.hands.banker.slice(0, 2)]).toEqual([hands.player, hands.banker]);
    expect((await server.me(ann.player)).balance).toBe(START + (view.result.winner === "tie" ? 4_000 : -500));
    await expectAuditToPass(server);
  });

  it("is reached again after a time in which no node served a slot, as happens in a failover", async () => {
    const cluster = await startCluster();
    const store = await openStore({ redisCluster: cluster.urls }, "write");
    onCleanUp(() => store.close());
    const read = () => store.storage.get("room", [["views", "none"]]);
    const [primary] = await cluster.shardOf("room");
    const slot = String(await primary.command("CLUSTER", "KEYSLOT", "room"));

    for (const node of cluster.nodes) await node.command("CLUSTER", "DELSLOTS", slot);
    await eventually(() => expect(read()).rejects.toThrow("no node serves one of the cluster's slots"));
    await primary.command("CLUSTER", "ADDSLOTS", slot);
    await cluster.healthy();
    await eventually(async () => expect(await read()).toEqual([null]));
  });

  it("brings a page back when its room's shard returns later than the node's own", async () => {
    const cluster = await startCluster({ isRelayed: true });
    const server = await embedServer({ cluster: cluster.urls });
    const dealer = await openWithDealer(server);
    const page = await server.connect(dealer.table, "spectator");
    const [[own], [rooms]] = [await cluster.shardOf("server"), await cluster.shardOf("main")];
    expect(rooms).not.toBe(own);
    // A commit that the cut caught would keep the node down too, until it could load the table again.
    await page.until(({ crowd }) => crowd.spectators === 1 && crowd.dealers === 1);
    const regained = () => server.log().split("store regained").length;
    const before = regained();

    for (const { link } of [own, rooms]) link.cut();
    await eventually(() => expect(page.state.status).toBe("unavailable"));
    own.link.mend();
    await eventually(() => expect(regained()).toBeGreaterThan(before));
    expect((await server.call("GET", `/api/tables/${dealer.table}`)).status).toBe(503);
    rooms.link.mend();
    await eventually(() => expect(page.state.status).toBe("live"));
    await dealer.advanceTo("settlement");
    expect((await page.until(({ result }) => result)).hands).toEqual(dealer.view.hands);
  });

  it("is told apart from a single Redis, in one line", async () => {
    const [cluster, single] = await Promise.all([startCluster(), startRedis()]);
    for (const [flags, message] of [
      [["--redis", cluster.nodes[0].url], "use --redis-cluster"],
      [["--redis-cluster", single.url], "cluster support disabled"],
      [["--redis", single.url, ...ONE_REPLICA], "only 0 of the 1 replicas"],
      [["--data", tempDir(), ...ONE_REPLICA], "needs --redis"],
    ]) {
      const { code, stderr } = await baccarat(["serve", "--port", "0", ...flags]);
      expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringContaining(message)]]);
    }
  });
});

describe.skipIf(!REDIS_SERVER)("a node's links to Redis", () => {
  it("take its lease with them when they close, but a node that is only busy keeps it", async () => {
    const { url } = await startRedis();
    const [killed, busy, staying] = await Promise.all([0, 1, 2].map(() => openStore({ redis: url }, "write")));
    onCleanUp(() => Promise.all([killed, busy, staying].map((each) => each.close())));
    const AN_HOUR = 3_600_000;
    await killed.leases.heartbeat("killed", AN_HOUR, 0, "server");
    await busy.leases.heartbeat("busy", AN_HOUR, 0, "server");
    await killed.leases.claim("mini", "killed");
    await killed.close();
    await expect
      .poll(async () => (await staying.leases.heartbeat("staying", AN_HOUR, 0, "server")).nodes.sort())
      .toEqual(["busy", "staying"]);
    expect(await staying.leases.claim("mini", "staying")).not.toBeNull();
  });

  it("give its tables up when only the subscriber goes silent, and it cannot make another", async () => {
    const redis = await startRedis();
    const target = { port: redis.port };
    const link = await badLinkTo(target);
    const deaf = await startServer({ redis: `redis://127.0.0.1:${link.port}` });
    const dealer = await openWithDealer(deaf);
    const other = await embedServer({ redis: redis.url });
    const ann = await seatPlayer(other, dealer.table);
    const unreachable = await badLinkTo(redis);
    unreachable.cut();
    target.port = unreachable.port;
    const [subscriber] = link.connections(/subscribe/i);
    subscriber.silence();
    await eventually(async () => expect((await deaf.call("GET", "/readyz")).status).toBe(503));
    expect(codeOf(await ann.bet({ tie: 500 }))).toBe("ok");
    expect(await redis.command("HLEN", "baccarat:{server}:nodes")).toBe(1);
    target.port = redis.port;
    await dealer.until(({ stakes }) => stakes.bettors === 1);
  });

  it.each(["--redis", "--redis-cluster"])("name the server to a TLS front, with %s", async (flag) => {
    const names = [];
    const SNICallback = (name, done) => done(new Error(String(names.push(name))));
    const front = createServer({ SNICallback }).listen(0, "localhost");
    onCleanUp(() => void front.close());
    await once(front, "listening");
    await baccarat(["audit", flag, `rediss://localhost:${front.address().port}`]);
    expect(names).toContain("localhost");
  });

  it("carry one read of a table for a whole crowd of spectators", async () => {
    const redis = await startRedis();
    const server = await embedServer({ redis: redis.url });
    const dealer = await openWithDealer(server);
    await watch(server, dealer.table);
    await dealer.advance();
    await redis.command("CONFIG", "SET", "slowlog-log-slower-than", "0", "slowlog-max-len", "100000");
    const crowd = await Promise.all(Array.from({ length: 100 }, () => watch(server, dealer.table)));
    const commands = (await redis.command("SLOWLOG", "GET", "-1")).map(([, , , words]) => words);
    expect(commands.filter(([name, key]) => name === "HGET" && key.endsWith("docs:views"))).toEqual([]);
    expect(commands.length).toBeGreaterThan(0);
    for (const { view } of crowd) expect(view.hands).toEqual(dealer.view.hands);
  });
});
