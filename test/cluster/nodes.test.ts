import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { openStore } from "../../server/src/store/open.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp, onCleanUp } from "../support/processes.ts";
import { REDIS_SERVER, startRedis } from "../support/redis.ts";
import { startServer } from "../support/server.ts";
import {
  codeOf,
  eventually,
  joined,
  openWithDealer,
  START,
  seatPlayer,
  stockClient,
  watch,
} from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";

describe.skipIf(!REDIS_SERVER)("two nodes on Redis", () => {
  let redis: object;
  let nodes: object[];
  beforeEach(async () => {
    redis = await startRedis();
  });
  /** Only a node that is a process can be killed or frozen. */
  async function startNodes(start) {
    nodes = await Promise.all([start({ redis: redis.url }), start({ redis: redis.url })]);
  }
  afterEach(cleanUp);

  const idOf = (node) => /"node":"(\w+)"/.exec(node.log())[1];
  const metric = async (node, name) =>
    Number(new RegExp(`^baccarat_${name} (\\d+)`, "m").exec(await node.admin("GET", "/metrics"))[1]);
  const evenlySpread = (tables) =>
    eventually(async () =>
      expect((await Promise.all(nodes.map((node) => metric(node, "tables_owned")))).sort()).toEqual(tables),
    );

  /** A round with a slip down and cards out, whose dealer is on the node that does not own it. */
  async function roundInPlay(spec, phase = "dealing") {
    const { table, key, socket } = await openWithDealer(nodes[0], spec);
    const ownerId = await redis.command("HGET", "baccarat:{server}:owners", table);
    const [owner, other] = idOf(nodes[0]) === ownerId ? nodes : nodes.toReversed();
    const dealer = await joined(await stockClient(other), table, "dealer", key);
    socket.close();
    const ann = await seatPlayer(owner, table);
    const slip = ann.command({ bets: { banker: 1000 }, rev: 1 });
    const answer = await ann.ask("bet:set", slip);
    const advance = async () => {
      const { step, phase: from } = dealer.view;
      expect(codeOf(await dealer.send("dealer:advance", { phase: from }))).toBe("ok");
      await dealer.until((view) => view.step > step);
    };
    if (phase === "dealing") await advance();
    const settle = async () => {
      while (dealer.view.phase !== "settlement") await advance();
      const due = START + { banker: 950, player: -1000, tie: 0 }[dealer.view.result.winner];
      expect((await other.me(ann.player)).balance).toBe(due);
      await expectAuditToPass(other);
    };
    return { table, owner, other, dealer, ann, slip, answer, advance, settle };
  }

  it("share the tables that are in use, and each hears only the tables that its clients are at", async () => {
    await startNodes(embedServer);
    await evenlySpread([0, 0]);
    const visitors = await Promise.all(
      ["mini", "classic", "golden-frog", "dealer"].map((table) => watch(nodes[0], table)),
    );
    await evenlySpread([2, 2]);
    for (const { socket } of visitors) socket.close();
    await evenlySpread([0, 0]);
    const listeners = async (table) =>
      (await redis.command("PUBSUB", "NUMSUB", `baccarat:db0:{main}:table:${table}`))[1];
    const spectators = [await watch(nodes[0], "mini"), await watch(nodes[0], "mini"), await watch(nodes[1], "mini")];
    expect([await listeners("mini"), await listeners("classic")]).toEqual([2, 0]);
    await spectators[0].until(({ crowd }) => crowd.spectators === 3);
    spectators[2].socket.close();
    await eventually(async () => expect(await listeners("mini")).toBe(1));
  });

  it.each(["SIGKILL", "SIGTERM"])("carry a round, seat, slip and balance on after the owner's %s", async (signal) => {
    await startNodes(startServer);
    const { table, owner, other, dealer, ann, slip, answer, settle } = await roundInPlay();
    const { hands } = dealer.view;
    await owner.stop(signal);
    const moved = await seatPlayer(other, table, ann.player);
    expect([moved.you, moved.view]).toMatchObject([
      { seat: 1, bets: { banker: 1000 }, balance: START - 1000 },
      { round: 1, hands },
    ]);
    expect(await moved.ask("bet:set", slip)).toEqual(answer);
    await settle();
    expect(dealer.view.hands.player.slice(0, 2)).toEqual(hands.player);
    // A handover gives the tables up, so nobody has to wait for a lease and take them.
    expect((await metric(other, "takeovers_total")) > 0).toBe(signal === "SIGKILL");
  });

  it("refuse the writes of an owner that wakes after its lease", async () => {
    await startNodes(startServer);
    const timing = { bettingMs: 3000, cardMs: 600_000 };
    const { table, owner, other, dealer, ann } = await roundInPlay({ timing }, "betting");
    await dealer.send("dealer:mode", { mode: "auto" });
    await dealer.until(({ deadline }) => deadline);
    owner.process.child.kill("SIGSTOP");
    const late = ann.askOnce("bet:set", ann.command({ bets: { player: 9000 }, rev: 2 }));
    const { hands, step } = await dealer.until(({ phase }) => phase === "dealing");
    // It wakes with a deadline overdue and a bet unread, and believes that betting is still open.
    owner.process.child.kill("SIGCONT");
    expect(["betting-closed", "unavailable"]).toContain(codeOf(await late));
    await owner.process.printed(/fenced/, "stderr");
    await evenlySpread([0, 1]);
    expect(await ann.until(({ phase }) => phase === "dealing")).toMatchObject({ hands, step });
    expect(await owner.view(table)).toMatchObject({ hands, step, stakes: { totals: { banker: 1000 } } });
    expect(dealer.events("phaseChanged").filter(({ phase }) => phase === "dealing")).toHaveLength(1);
    await expectAuditToPass(other);
  });

  it.each(["restarts", "freezes"])("acknowledge nothing while Redis %s, say so, and resume", async (fault) => {
    await startNodes(embedServer);
    const { table, owner, other, dealer, ann, settle } = await roundInPlay({}, "betting");
    if (fault === "restarts") await redis.stop("SIGKILL");
    else redis.process.child.kill("SIGSTOP");
    const same = ann.command({ bets: { banker: 1000 }, rev: 2 });
    expect(codeOf(await ann.askOnce("bet:set", same))).toBe("unavailable");
    expect(codeOf(await dealer.askOnce("dealer:pause", dealer.command({ paused: false })))).toBe("unavailable");
    for (const client of [ann, dealer])
      await eventually(() => expect(client.heard("table:status").at(-1)).toEqual({ table, available: false }));
    const statuses = (path) => Promise.all([owner, other].map(async (node) => (await node.call("GET", path)).status));
    expect([await statuses("/readyz"), await statuses("/healthz"), await statuses("/api/tables")]).toEqual([
      [503, 503],
      [200, 200],
      [503, 503],
    ]);

    // A player whose link drops meanwhile cannot be let in yet, and must keep trying.
    const attempts = [];
    ann.socket.io.on("open", () => attempts.push("open")).engine.close();
    await eventually(() => expect(attempts.length).toBeGreaterThan(1));

    if (fault === "restarts") await redis.start();
    else redis.process.child.kill("SIGCONT");
    expect(await ann.ask("bet:set", same)).toMatchObject({ ok: true, balance: START - 1000 });
    await eventually(() => expect(dealer.heard("table:status").at(-1).available).toBe(true));
    await eventually(async () => expect(await statuses("/readyz")).toEqual([200, 200]));
    await settle();
    await eventually(async () => expect(ann.view).toEqual(await other.view(table)));
  });

  it("ask for a rename again when the table's owner has stalled, and then show it there", async () => {
    await startNodes(startServer);
    const { owner, other, dealer, ann } = await roundInPlay({}, "betting");
    const rename = () => other.call("PATCH", "/api/me", { bearer: ann.player.token, body: { name: "Renamed" } });
    owner.process.child.kill("SIGSTOP");
    expect((await rename()).body.error.code).toBe("unavailable");
    await eventually(async () => expect((await rename()).status).toBe(200));
    await dealer.until(({ seating }) => seating[0].name === "Renamed");
  });

  it("catch up a client whose node missed the last frame before a quiet spell", async () => {
    await startNodes(startServer);
    const { table, owner, other, dealer } = await roundInPlay({}, "betting");
    const host = await joined(await stockClient(owner), table, "dealer", owner.adminKey);
    await dealer.until(({ crowd, stakes }) => crowd.dealers === 2 && stakes.bettors === 1);
    other.process.child.kill("SIGSTOP");
    await redis.command("CLIENT", "KILL", "TYPE", "pubsub");
    expect(codeOf(await host.send("dealer:advance", { phase: "betting" }))).toBe("ok");
    other.process.child.kill("SIGCONT");
    expect((await dealer.until(({ phase }) => phase === "dealing")).hands).toEqual((await owner.view(table)).hands);
  });

  it("ask again for a command that only a newer node knows, and change nothing", async () => {
    await startNodes(embedServer);
    const { table, owner, ann } = await roundInPlay({}, "betting");
    const replies = [];
    const newer = await openStore({ redis: redis.url }, "read");
    onCleanUp(() => newer.close());
    await newer.messages.subscribe("{server}:node:newer", (message) =>
      replies.push(...JSON.parse(message).envelopes.map(({ reply }) => codeOf(reply))),
    );
    const messages = [
      { name: "tip:send", guest: ann.player.id, payload: ann.command() },
      { name: "dealer:dance", staff: "host", payload: ann.command() },
      { name: "repaint" },
    ];
    const envelopes = messages.map((message, number) => ({ number, table, message }));
    await newer.messages.publish(`{server}:node:${idOf(owner)}`, JSON.stringify({ from: "newer", envelopes }));
    await eventually(() => expect(replies).toEqual(["unavailable", "unavailable", "unavailable"]));
    expect([(await owner.view(table)).chat, owner.log().includes("commit failed")]).toEqual([[], false]);
  });

  it("keep apart from another installation in another database of the same Redis", async () => {
    await startNodes(embedServer);
    const stranger = await embedServer({ redis: `${redis.url}/1` });
    const [ours, theirs] = [
      await watch(nodes[0], "dealer"),
      await joined(await stockClient(stranger), "dealer", "dealer", stranger.adminKey),
    ];
    await theirs.send("dealer:advance", { phase: "shuffling" });
    await theirs.until(({ phase }) => phase === "betting");
    await watch(nodes[1], "dealer");
    await ours.until(({ crowd }) => crowd.spectators === 2);
    expect(ours.events("phaseChanged")).toEqual([]);
  });
});
