import { text } from "node:stream/consumers";
import { afterEach, describe, expect, it } from "vitest";
import { dismissBots, seatBots } from "../../server/src/bots/bots.ts";
import { backupText } from "../../server/src/store/backup.ts";
import { withStore } from "../../server/src/store/open.ts";
import { cardsInOrder, heldHand, PEEL_GAP_MS } from "../../shared/src/index.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { codeOf, eventually, joined, openWithDealer, seatPlayer, stockClient, watch } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

const NEVER_MS = 600_000;

const turn = (client, position) => client.send("card:turn", { position });
const peel = (client, position, amount = 0.5) =>
  client.ask("card:peel", { table: client.view.id, position, edge: "left", amount });
const react = (client, reaction = "clap") => client.ask("table:react", { table: client.view.id, reaction });

/** The first four cards are dealt. Ann holds Player's, and Bob, on the other node if there is one, Banker's. */
async function squeezing({ server, other = server }, spec) {
  const dealer = await openWithDealer(server, { squeeze: true, ...spec });
  const seat = async (on, name) => seatPlayer(on, dealer.table, await on.newPlayer(name));
  const [ann, bob] = [await seat(server, "Ann"), await seat(other, "Bob")];
  await ann.bet({ player: 900, banker: 500 });
  await bob.bet({ banker: 600 });
  await dealer.until(({ crowd }) => crowd.players === 2);
  await dealer.advance();
  return { dealer, ann, bob };
}

onEachStore("the squeeze", (site) => {
  it("lets each holder turn their own cards, Player's first, and goes on the moment all are turned", async () => {
    const { dealer, ann, bob } = await squeezing(site, { timing: { cardMs: NEVER_MS, resultMs: NEVER_MS } });
    const wall = await watch(site.other, dealer.table);
    expect(wall.view.squeeze).toMatchObject({
      player: ann.player.id,
      banker: bob.player.id,
      turned: [],
      people: [{ name: "Ann" }, { name: "Bob" }],
    });
    const refused = [await turn(bob, "P1"), await turn(bob, "B1"), await turn(ann, "B1"), await turn(ann, "P3")];
    expect(new Set(refused.map(codeOf))).toEqual(new Set(["not-your-card"]));
    await dealer.send("dealer:mode", { mode: "auto" });

    const command = ann.command({ position: "P2" });
    const repeats = [await ann.ask("card:turn", command), await ann.ask("card:turn", command), await turn(ann, "P2")];
    expect(repeats.map(codeOf)).toEqual(["ok", "ok", "ok"]);
    expect((await site.other.view(dealer.table)).squeeze.turned).toEqual(["P2"]);
    while (!wall.view.result) {
      const { side, positions } = heldHand(wall.view);
      expect(codeOf(await turn(side === "player" ? ann : bob, positions[0]))).toBe("ok");
      await wall.until((view) => view.squeeze.turned.includes(positions[0]) && (view.result || heldHand(view)));
    }
    expect(wall.view.squeeze.turned).toHaveLength(cardsInOrder(wall.view.hands).length);
    await dealer.advanceTo("settlement");
    await dealer.advance();
    expect(dealer.view.squeeze).toEqual({ player: null, banker: null, turned: [], people: [] });
  });

  it("passes on a holder's peels to every node, at a bounded rate and with the last, and stores none", async () => {
    const { dealer, ann, bob } = await squeezing(site);
    const watchers = [dealer, await watch(site.other, dealer.table)];
    // Only one node can be polled. Such a client has a backlog between any two polls.
    if (site.server === site.other) {
      watchers.push(
        await joined(await stockClient(site.server, { transports: ["polling"] }), dealer.table, "spectator"),
      );
    }
    const refused = [await peel(bob, "P1"), await peel(bob, "B1"), await peel(watchers[1], "P1")];
    expect(refused.map(codeOf)).toEqual(["not-your-card", "not-your-card", "not-seated"]);
    expect((await peel(ann, "P1", 1.5)).error).toMatchObject({ code: "invalid", details: { field: "amount" } });

    // Whichever node owns the table, one of the two holders is on the other.
    for (const [holder, ...positions] of [
      [ann, "P1", "P2"],
      [bob, "B1", "B2"],
    ]) {
      const [position] = positions;
      const startedAt = performance.now();
      for (let step = 1; step <= 100; step++) await peel(holder, position, step / 101);
      for (const each of watchers) {
        const heard = () => each.heard("table:peel").filter((peel) => peel.position === position);
        const last = { table: dealer.table, position, edge: "left", amount: 100 / 101 };
        await eventually(() => expect(heard().at(-1)).toEqual(last));
        expect(heard().length).toBeLessThanOrEqual(2 + (performance.now() - startedAt) / PEEL_GAP_MS);
      }
      for (const each of positions) await turn(holder, each);
    }

    expect(codeOf(await react(bob, "cheer"))).toBe("ok");
    const cheer = { table: dealer.table, guest: bob.player.id, name: "Bob", reaction: "cheer" };
    for (const each of watchers) await eventually(() => expect(each.heard("table:reaction")).toEqual([cheer]));
    const backup = await withStore(site.server.location, "read", (store) => text(backupText(store)));
    expect(backup).toContain(dealer.table);
    expect(backup).not.toMatch(new RegExp(`${100 / 101}|cheer|table:peel`));
  });
});

describe("on one server", () => {
  afterEach(cleanUp);

  it("a holder is not waited for who hands back, leaves, declines, drops out or runs out of time", async () => {
    const server = await embedServer();
    const ways = [
      (ann) => ann.send("card:handBack"),
      (ann, table) => ann.ask("table:leave", { table }),
      (ann, table) => ann.ask("table:join", { table, role: "player", holdsCards: false }),
      (ann, table) => ann.ask("table:attend", { table, looking: false }),
      (ann) => ann.socket.close(),
      (_ann, _table, dealer) => dealer.send("dealer:mode", { mode: "auto" }),
    ];
    const goes = async (way) => {
      const { dealer, ann, bob } = await squeezing({ server }, { timing: { cardMs: 100 } });
      await way(ann, dealer.table, dealer);
      const next = await eventually(() => dealer.events("squeezeChanged")[1].squeeze);
      expect(next, String(way)).toMatchObject({ player: null, banker: bob.player.id, turned: ["P1", "P2"] });
    };
    await Promise.all(ways.map(goes));
  });

  it("a bot, or a player who declines, is passed over for a smaller stake", async () => {
    const server = await embedServer();
    const dealer = await openWithDealer(server, { variant: "classic" });
    const { table } = dealer;
    const shy = await seatPlayer(server, table);
    await shy.ask("table:join", { table, role: "player", holdsCards: false });
    const bot = await seatPlayer(
      server,
      table,
      await server.ok("POST", "/api/players", { body: { name: "B", bot: true } }),
    );
    const ann = await seatPlayer(server, table);
    for (const each of [shy, bot]) await each.bet({ player: 900, banker: 900 });
    await ann.bet({ banker: 500 });
    await dealer.until(({ crowd }) => crowd.players === 3);
    await dealer.advance();
    expect(dealer.view.squeeze).toMatchObject({ player: null, banker: ann.player.id, turned: ["P1", "P2"] });
    expect(codeOf(await shy.send("card:handBack"))).toBe("not-your-card");
  });

  it("a change of the setting waits for the round, and real cards have no squeeze", async () => {
    const server = await embedServer();
    const { dealer, ann } = await squeezing({ server });
    const change = (body) => server.admin("PATCH", `/api/tables/${dealer.table}`, body);
    await change({ squeeze: false });
    expect(codeOf(await turn(ann, "P1"))).toBe("ok");
    await dealer.advanceTo("betting");
    expect(dealer.view.squeeze).toBeNull();
    await dealer.advanceTo("settlement");
    await change({ squeeze: true });
    await dealer.until(({ squeeze }) => squeeze);
    await change({ shoe: "physical" });
    expect(await dealer.until(({ shoe }) => shoe === "physical")).toMatchObject({ squeeze: null });
  });

  it("muting covers reactions, and only the few that there are get through", async () => {
    const server = await embedServer();
    const { dealer, ann, bob } = await squeezing({ server });
    await dealer.send("dealer:mute", { player: ann.player.id, muted: true });
    expect([await react(ann), await react(bob, "<b>"), await react(dealer), await react(bob)].map(codeOf)).toEqual([
      "muted",
      "invalid",
      "not-seated",
      "ok",
    ]);
    await dealer.send("dealer:mute", { muted: true });
    expect(codeOf(await react(bob))).toBe("muted");
    await dealer.until(({ chatMuted }) => chatMuted);
    expect(dealer.heard("table:reaction")).toMatchObject([{ name: "Bob" }]);
  });

  it("our bots are ready when a person is, with their bets down, and never before", async () => {
    const server = await embedServer();
    const timing = { bettingMs: NEVER_MS, cardMs: 300, resultMs: 0 };
    const { id: table } = await server.newTable({ dealWhenReady: true, timing });
    const bots = await seatBots({ url: server.url, count: 2, table });
    const ann = await seatPlayer(server, table);
    for (const round of [1, 2, 3]) {
      const view = await ann.until((view) => view.phase === "betting" && view.round === round);
      expect(view.seating.filter(({ ready }) => ready)).toEqual([]);
      await ann.send("bet:ready");
      await ann.until((view) => view.round > round);
    }
    expect(ann.events("roundSettled").map(({ payouts }) => payouts.top.length)).toEqual([2, 2, 2]);
    await dismissBots(bots);
    for (const bot of bots) bot.close();
  });
});
