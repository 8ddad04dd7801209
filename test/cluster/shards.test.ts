import { afterEach, describe, expect, it } from "vitest";
import { withStore } from "../../server/src/store/open.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { REDIS_SERVER } from "../support/redis.ts";
import { startCluster } from "../support/redis-cluster.ts";
import { startServer } from "../support/server.ts";
import { openPlayedRoom } from "../support/shards.ts";
import { codeOf, eventually, joined, START, seatPlayer, stockClient } from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";

afterEach(cleanUp);

async function expectHealth(node, lost) {
  const answers = [{ ok: true }, ...[1, 2].map((each) => ({ ok: true, degraded: { shards: 3, lost: each } }))];
  await eventually(async () => {
    const { status, body } = await node.call("GET", "/readyz");
    expect(lost === 3 ? status : [status, body]).toEqual(lost === 3 ? 503 : [200, answers[lost]]);
    expect(await node.admin("GET", "/metrics")).toMatch(
      new RegExp(`^baccarat_shards 3$[^]*^baccarat_shards_lost ${lost}$`, "m"),
    );
  });
}

describe.skipIf(!REDIS_SERVER)("a shard that is lost", () => {
  it("takes only its own rooms with it, whichever it is, and they come back by themselves", async () => {
    const cluster = await startCluster();
    const nodes = [await embedServer({ cluster: cluster.urls }), await embedServer({ cluster: cluster.urls })];
    const rooms = [];
    for (const shard of cluster.nodes) {
      const played = await openPlayedRoom(cluster, nodes, shard);
      await played.ann.ask("lobby:watch", { room: played.room.id });
      rooms.push(played);
    }
    for (const [index, shard] of cluster.nodes.entries()) {
      const [lost, healthy] = [rooms[index], rooms.filter((_, other) => other !== index)];
      const statuses = () => healthy.map(({ ann }) => [...ann.heard("table:status"), ...ann.heard("lobby:status")]);
      const before = statuses();
      // A frozen one answers nothing, where a killed one refuses at once.
      if (index === 0) shard.process.child.kill("SIGSTOP");
      else await shard.stop("SIGKILL");
      await Promise.all(nodes.map((node) => expectHealth(node, 1)));
      for (const played of healthy) await played.play();
      expect(statuses()).toEqual(before);
      expect([lost.isToldAvailable(), lost.ann.heard("lobby:status").at(-1)]).toEqual([false, { available: false }]);
      expect(codeOf(await lost.ann.askOnce("chat:send", lost.ann.command({ text: "Hello?" })))).toBe("unavailable");

      if (index === 0) shard.process.child.kill("SIGCONT");
      else await shard.start();
      await eventually(() => expect(lost.isToldAvailable()).toBe(true));
      await lost.play();
      await Promise.all(nodes.map((node) => expectHealth(node, 0)));
    }
    await expectAuditToPass(nodes[0]);
    await Promise.all(cluster.nodes.map((shard) => shard.stop("SIGKILL")));
    await expectHealth(nodes[0], 3);
  });

  it("and held the players leaves the other rooms their hosts, contests and phones, and no key that was replaced", async () => {
    const cluster = await startCluster();
    const [owner, other] = [await startServer({ cluster: cluster.urls }), await embedServer({ cluster: cluster.urls })];
    const [players] = await cluster.shardOf("server");
    const played = await openPlayedRoom(
      cluster,
      [other],
      cluster.nodes.find((shard) => shard !== players),
    );
    const { room, dealer, ann } = played;
    const [oldKey, bob] = [room.hostKey, await room.seat(dealer, "Bob")];
    await room.host("POST", "/contests", { rounds: 2 });
    room.hostKey = (await owner.admin("POST", room.route("/host-key"))).hostKey;
    await owner.admin("DELETE", `/api/admin/players/${bob.player.id}`);
    await eventually(() => expect(bob.socket.connected).toBe(false));
    await eventually(async () => expect((await room.get("")).contest.state).toBe("running"));

    await players.stop("SIGKILL");
    await expectHealth(other, 1);
    await played.play();
    await owner.stop("SIGKILL");
    ann.socket.close();
    played.ann = await seatPlayer(other, dealer.table, ann.player);
    const host = await joined(await stockClient(other), dealer.table, "dealer", room.hostKey);
    expect(codeOf(await host.send("dealer:advance", { phase: "settlement" }))).toBe("ok");
    await dealer.until(({ phase }) => phase === "betting");
    await played.play();
    const results = await eventually(async () => {
      const contest = await room.get("/contests/1");
      expect(contest.state).toBe("ended");
      return contest;
    });
    expect([results.roomName, results.standings[0]]).toEqual([
      "Club",
      expect.objectContaining({ name: "Ann", net: 1_000 }),
    ]);
    expect([await room.tries(oldKey, "GET", "/guests"), await room.tries(bob.player, "GET", "/me")]).toEqual([
      "bad-key",
      "bad-token",
    ]);
    expect((await other.call("POST", "/api/players", { body: { name: "Cy" } })).status).toBe(503);
  });

  it("stays among a player's rooms, and takes none of the others from the list", async () => {
    const cluster = await startCluster();
    const node = await embedServer({ cluster: cluster.urls });
    const [[players], ann] = [await cluster.shardOf("server"), await node.newPlayer("Ann")];
    for (const shard of cluster.nodes) {
      const { room } = await openPlayedRoom(cluster, [node], shard);
      await node.ok("POST", room.route("/guests"), { bearer: ann.token });
    }
    const listed = await node.ok("GET", "/api/me/rooms", { bearer: ann.token });
    await cluster.nodes.find((shard) => shard !== players).stop("SIGKILL");
    await expectHealth(node, 1);
    expect([listed.length, await node.ok("GET", "/api/me/rooms", { bearer: ann.token })]).toEqual([3, listed]);
  });

  it("does not keep a node from starting, if it has only rooms", async () => {
    const cluster = await startCluster();
    await embedServer({ cluster: cluster.urls });
    const needed = await Promise.all(["server", "main", "baccarat:format"].map(cluster.shardOf));
    await cluster.nodes.find((shard) => !needed.flat().includes(shard)).stop("SIGKILL");
    await expectHealth(await embedServer({ cluster: cluster.urls }), 1);
  });

  it("would stop them all by Redis's own default, which a node warns of", async () => {
    const cluster = await startCluster();
    await cluster.nodes[1].command("CONFIG", "SET", "cluster-require-full-coverage", "yes");
    expect(await withStore({ redisCluster: cluster.urls }, "write", ({ warnings }) => warnings)).toEqual([
      expect.stringContaining('set "cluster-require-full-coverage no"'),
    ]);
  });
});

describe.skipIf(!REDIS_SERVER)("a slot that moves", () => {
  it("has no command run on half of its room after a failover, and holds up no other room", async () => {
    const cluster = await startCluster({ replicas: 1 });
    const node = await embedServer({ cluster: cluster.urls });
    const moving = await openPlayedRoom(cluster, [node]);
    const staying = await openPlayedRoom(cluster, [node], (await cluster.shardOf(moving.room.id))[0]);
    await moving.play();
    let batches = 0;
    await cluster.move(moving.room.id, async (ends) => {
      if (batches++ > 0) return;
      const source = await cluster.failOver(ends.from);
      await staying.play();
      const slot = String(await source.command("CLUSTER", "KEYSLOT", moving.room.id));
      const keysLeft = () => source.command("CLUSTER", "GETKEYSINSLOT", slot, "100").then((keys) => keys.sort());
      const left = await keysLeft();
      expect(await moving.room.tries(moving.ann.player, "GET", "/me")).toBe("unavailable");
      await eventually(() => expect([moving.isToldAvailable(), staying.isToldAvailable()]).toEqual([false, true]));
      expect([left.length > 0, await keysLeft()]).toEqual([true, left]);
    });
    await eventually(() => expect(moving.isToldAvailable()).toBe(true));
    await moving.play();
    await expectAuditToPass(node);
  });

  it("while no node runs loses no table that has stakes to play out, and no contest's end", async () => {
    const cluster = await startCluster();
    const node = await startServer({ cluster: cluster.urls });
    const [players] = await cluster.shardOf("server");
    const { room } = await openPlayedRoom(
      cluster,
      [node],
      cluster.nodes.find((shard) => shard !== players),
    );
    const { id: table } = await room.newTable({ timing: { bettingMs: 600_000 } });
    const ann = await room.seat({ table }, "Ann");
    await room.host("POST", "/contests", { endsAt: Date.now() + 600_000 });
    await ann.until(({ phase, contest }) => phase === "betting" && contest?.state === "running");
    expect((await ann.bet({ tie: 500 })).balance).toBe(START - 500);
    await room.host("PATCH", "/contests/1", { endsAt: Date.now() + 3_000 });
    ann.socket.close();
    await node.stop("SIGKILL");
    const location = { redisCluster: cluster.urls };
    const shard = await withStore(location, "read", ({ shards }) => shards.of(room.id));
    await cluster.move(shard);
    await cluster.healthy();
    expect(await withStore(location, "read", ({ shards }) => shards.of(room.id))).not.toBe(shard);

    const next = await embedServer({ cluster: cluster.urls });
    await eventually(async () => expect((await next.admin("GET", room.route("/contests/1"))).state).toBe("ended"));
    expect((await next.ok("GET", room.route("/me"), { bearer: ann.player.token })).staked).toBe(0);
    await expectAuditToPass(next);
  });
});
