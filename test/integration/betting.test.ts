import { expect, it } from "vitest";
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
import { onEachStore } from "../support/stores.ts";

const BANKER_WINS = "2S 9H 3S KH";

onEachStore("betting", (site) => {
  const balanceOf = async (client) => (await site.other.me(client.player)).balance;

  it("replaces the whole slip, moving only the difference", async () => {
    const { table } = await openWithDealer(site.server);
    const ann = await seatPlayer(site.server, table);
    expect(ann.you).toMatchObject({ seat: 1, bets: {}, balance: START });
    expect(await ann.bet({ banker: 2500, tie: 500 })).toMatchObject({ ok: true, balance: START - 3000 });
    expect(await ann.bet({ player: 1000 })).toMatchObject({ balance: START - 1000 });
    const spectator = await watch(site.other, table);
    await spectator.until(({ stakes }) => stakes.totals.player === 1000);
    expect(spectator.view.stakes).toEqual({ totals: { player: 1000 }, bettors: 1, bySeat: { 1: { player: 1000 } } });
    expect(await ann.bet({})).toMatchObject({ balance: START });
    expect(await balanceOf(ann)).toBe(START);
  });

  it("refuses a wrong slip by its cause, and leaves the standing one", async () => {
    const { table } = await openWithDealer(site.server);
    const ann = await seatPlayer(site.server, table);
    await ann.bet({ tie: 500 });
    for (const [bets, code, message] of [
      [{ banker: 400 }, "outside-limits", "Banker takes 5 to 5,000 chips"],
      [{ banker: -500 }, "outside-limits", "Banker takes 5 to 5,000 chips"],
      [{ player: 500, playerPair: 50_100 }, "outside-limits", "Player Pair takes 1 to 500 chips"],
      [{ banker: 550 }, "whole-chips", "The stake on Banker must be whole chips, in hundredths: 500 is 5 chips"],
      [{ dragon7: 500 }, "bet-not-offered", "This table does not offer Dragon 7"],
      [{ constructor: 500 }, "bet-not-offered", expect.stringContaining('does not offer "constructor"')],
      [{ banker: "500" }, "invalid", "bets.banker: expected number, received string"],
      [
        { banker: 500_000, player: 500_000, tie: 500 },
        "insufficient-chips",
        "That slip needs 10,005 chips, and you have 10,000",
      ],
    ]) {
      expect((await ann.bet(bets)).error).toMatchObject({ code, message });
    }
    expect((await ann.join(table, "player")).you).toMatchObject({ bets: { tie: 500 }, balance: START - 500 });
  });

  it("refuses a bet made offline that arrives a round late", async () => {
    const dealer = await openWithDealer(site.server);
    const ann = await seatPlayer(site.server, dealer.table);
    ann.socket.disconnect();
    const late = ann.askOnce("bet:set", ann.command({ bets: { banker: 500 } }));
    await dealer.advanceTo("settlement");
    await dealer.advance();
    ann.socket.connect();
    expect((await late).error).toMatchObject({
      code: "wrong-round",
      message: "That was for round 1, and the table is on round 2",
    });
    expect(await balanceOf(ann)).toBe(START);
  });

  it("debits a repeated bet once, and lets the newer slip stand", async () => {
    const { table } = await openWithDealer(site.server);
    const ann = await seatPlayer(site.server, table);
    const first = ann.command({ bets: { banker: 1000, tie: 500 }, rev: 1 });
    const neverArrived = ann.command({ bets: { banker: 9000 }, rev: 2 });
    const [answer, twin] = await Promise.all([ann.ask("bet:set", first), ann.ask("bet:set", first)]);
    expect(twin).toEqual(answer);
    await ann.bet({ player: 700 }, { rev: 3 });
    expect(await ann.ask("bet:set", { ...first, bets: { tie: 500, banker: 1000 } })).toEqual(answer);
    expect(codeOf(await ann.ask("bet:set", neverArrived))).toBe("superseded");
    expect(codeOf(await ann.ask("bet:set", { ...first, bets: { banker: 2000 } }))).toBe("id-reused");
    expect((await ann.join(table, "player")).you).toMatchObject({
      bets: { player: 700 },
      rev: 3,
      balance: START - 700,
    });

    const bob = await seatPlayer(site.server, table);
    expect(await bob.ask("bet:set", first)).toMatchObject({ ok: true, balance: START - 1500 });
  });

  it("answers each of several slips in one commit with its own balance, and refuses only the one that overdraws", async () => {
    const { table } = await openWithDealer(site.server);
    const ann = await seatPlayer(site.server, table);
    const slips = [{ banker: 1000 }, { banker: 500_000, player: 500_000, tie: 500 }, { banker: 3000 }];
    const answers = await Promise.all(slips.map((bets, index) => ann.bet(bets, { rev: index + 1 })));
    expect(answers.map((answer) => answer.balance ?? codeOf(answer))).toEqual([
      START - 1000,
      "insufficient-chips",
      START - 3000,
    ]);
  });

  it("gives two tabs one seat and one slip", async () => {
    const dealer = await openWithDealer(site.server);
    const one = await seatPlayer(site.server, dealer.table);
    const two = await seatPlayer(site.other, dealer.table, one.player);
    expect(two.you.seat).toBe(one.you.seat);
    await one.bet({ banker: 500 });
    await two.bet({ player: 800 });
    for (const tab of [one, two]) {
      await eventually(() =>
        expect(tab.heard("you:update").at(-1)).toMatchObject({ bets: { player: 800 }, balance: START - 800 }),
      );
    }
    const { crowd, seating } = await dealer.until((view) => view.crowd.players === 2);
    expect([crowd.seated, seating.length]).toEqual([1, 1]);
  });

  it("answers everyone who bets at once, in few frames", async () => {
    const dealer = await openWithDealer(site.server, { seats: null });
    const crowd = await Promise.all(
      Array.from({ length: 100 }, (_, n) => seatPlayer(n % 2 ? site.server : site.other, dealer.table)),
    );
    expect(new Set(crowd.map(({ you }) => you.seat)).size).toBe(100);
    const answers = await Promise.all(crowd.map((player) => player.bet({ banker: 500 })));
    expect(answers.map(({ balance }) => balance)).toEqual(crowd.map(() => START - 500));
    const { stakes } = await dealer.until((view) => view.stakes.bettors === 100);
    expect(stakes).toEqual({ totals: { banker: 50_000 }, bettors: 100, bySeat: {} });
    expect(dealer.events("stakesChanged").length).toBeLessThan(20);
  });

  it("pays Banker stakes of 1, 19 and 21 exactly", async () => {
    const dealer = await openWithDealer(site.server, { shoe: "physical", limits: { min: 100 } });
    const players = [];
    for (const chips of [1, 19, 21]) {
      players.push(await seatPlayer(site.server, dealer.table));
      await players.at(-1).bet({ banker: chips * 100 });
    }
    await dealer.enter(BANKER_WINS);
    await dealer.advance();
    expect(await Promise.all(players.map(balanceOf))).toEqual([START + 95, START + 1805, START + 1995]);
    await eventually(() =>
      expect(players[1].heard("you:update").at(-1).settlement).toMatchObject({ net: 1805, commission: 95 }),
    );
    expect(dealer.view.payouts).toMatchObject({
      winners: 3,
      won: 3895,
      top: [{ net: 1995 }, { net: 1805 }, { net: 95 }],
    });
  });

  it("closes betting at the deal, and still pays one who leaves after it", async () => {
    const dealer = await openWithDealer(site.server, { shoe: "physical" });
    const [early, late] = [await seatPlayer(site.server, dealer.table), await seatPlayer(site.server, dealer.table)];
    for (const player of [early, late]) await player.bet({ banker: 1000 });
    await early.ask("table:leave", { table: dealer.table });
    expect(await balanceOf(early)).toBe(START);
    await dealer.enter(BANKER_WINS);
    expect(codeOf(await late.bet({}))).toBe("betting-closed");
    await late.ask("table:leave", { table: dealer.table });
    await dealer.advance();
    expect([await balanceOf(early), await balanceOf(late)]).toEqual([START, START + 950]);
  });

  it("cannot be overdrawn from two tables at once", async () => {
    const limits = { max: START };
    const dealers = [await openWithDealer(site.server, { limits }), await openWithDealer(site.other, { limits })];
    const here = await seatPlayer(site.server, dealers[0].table);
    const there = await seatPlayer(site.other, dealers[1].table, here.player);
    for (let attempt = 0; attempt < 20; attempt++) {
      const answers = await Promise.all([here, there].map((tab) => tab.bet({ banker: 600_000 })));
      expect(answers.map(codeOf).sort()).toEqual(["insufficient-chips", "ok"]);
      expect(await balanceOf(here)).toBe(400_000);
      await Promise.all([here, there].map((tab) => tab.bet({})));
    }
  });

  it("refuses commands from the wrong role, and one table's key at another", async () => {
    const dealer = await openWithDealer(site.server);
    const elsewhere = await openWithDealer(site.server);
    const ann = await seatPlayer(site.server, dealer.table);
    const spectator = await watch(site.server, dealer.table);
    const annWatching = await joined(await stockClient(site.server, ann.player), dealer.table, "spectator");
    const dealerCommands = {
      "dealer:advance": { phase: "betting" },
      "dealer:card": { position: "P1", card: "AS" },
      "dealer:void": { reason: "x" },
      "dealer:pause": { paused: true },
      "dealer:extend": { byMs: 1 },
      "dealer:mode": { mode: "auto" },
      "dealer:endShoe": {},
      "dealer:freeSeat": { player: ann.player.id },
      "dealer:mute": { muted: true },
      "dealer:roster": {},
    };
    for (const client of [spectator, ann, elsewhere]) {
      for (const [name, fields] of Object.entries(dealerCommands)) {
        expect(codeOf(await client.send(name, { ...fields, table: dealer.table }))).toBe("not-dealer");
      }
    }
    const stranger = await stockClient(site.server, await site.server.newPlayer());
    for (const client of [spectator, annWatching, dealer, stranger]) {
      expect(codeOf(await client.ask("bet:set", ann.command({ bets: { banker: 500 } })))).toBe("not-seated");
    }
    for (const key of [elsewhere.key, undefined, "", ann.player.token]) {
      expect(codeOf(await spectator.join(dealer.table, "dealer", key))).toBe("bad-key");
    }
    expect(codeOf(await spectator.join(dealer.table, "player"))).toBe("bad-token");
    await expect(stockClient(site.server, { token: `${ann.player.id}.wrong` })).rejects.toMatchObject({
      data: { code: "bad-token" },
    });
    expect(await site.server.view(dealer.table)).toMatchObject({
      phase: "betting",
      round: 1,
      paused: false,
      mode: "dealer",
    });
  });

  it("takes the next good command after malformed ones and ones with no callback", async () => {
    const { table } = await openWithDealer(site.server);
    const ann = await seatPlayer(site.server, table);
    for (const payload of [null, 7, "bet", [], {}, { table }, { ...ann.command(), bets: null }, Buffer.from("x")]) {
      ann.socket.emit("bet:set", payload);
      expect(codeOf(await ann.askOnce("bet:set", payload))).toBe("invalid");
    }
    expect(codeOf(await ann.askOnce("bet:set"))).toBe("invalid");
    for (const name of ["bet:place", "error", "__proto__", 5])
      expect(codeOf(await ann.askOnce(name, {}))).toBe("unknown-command");
    ann.socket.emit("bet:set", ann.command({ bets: { tie: 500 }, rev: 1 }));
    await eventually(() => expect(ann.heard("you:update").at(-1).bets).toEqual({ tie: 500 }));
    expect(await ann.bet({ banker: 600 }, { rev: 2 })).toMatchObject({ ok: true, balance: START - 600 });
  });

  it("takes a bet sent straight after a join that has not been answered yet", async () => {
    const dealer = await openWithDealer(site.server);
    const ann = await stockClient(site.server, await site.server.newPlayer());
    ann.socket.emit("table:join", { table: dealer.table, role: "player" });
    expect(codeOf(await ann.ask("bet:set", dealer.command({ bets: { tie: 500 } })))).toBe("ok");
  });
});
