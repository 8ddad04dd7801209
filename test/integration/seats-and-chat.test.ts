import { expect, it } from "vitest";
import { codeOf, eventually, openWithDealer, START, seatPlayer, stockClient, watch } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

onEachStore("people", (site) => {
  it("makes a guest from a name in any script, and says what is wrong with a bad one", async () => {
    const { status, body } = await site.server.call("POST", "/api/players", { body: { name: "  李雷  مريم " } });
    expect([status, body]).toMatchObject([201, { name: "李雷 مريم", balance: START }]);
    expect(await site.other.me(body)).toMatchObject({ id: body.id, balance: START });
    expect(await site.server.call("POST", "/api/players", { body: { name: " " } })).toMatchObject({
      status: 400,
      body: { error: { code: "invalid", message: "name: must not be blank" } },
    });
    for (const bearer of [undefined, "nonsense", `${body.id}.`, body.id]) {
      expect((await site.server.call("GET", "/api/me", { bearer })).status).toBe(401);
    }
  });

  it("keeps a seat and slip through a sleep, and gives the server's time for the countdown", async () => {
    const dealer = await openWithDealer(site.server, { mode: "auto", timing: { bettingMs: 600_000 } });
    await seatPlayer(site.server, dealer.table);
    const ann = await seatPlayer(site.server, dealer.table);
    await ann.bet({ banker: 500 });
    ann.socket.close();
    await dealer.until(({ seating }) => seating[1]?.away);
    const woken = await stockClient(site.other, ann.player);
    const before = Date.now();
    const { you, view, serverTime } = await woken.join(dealer.table, "player");
    expect(you).toMatchObject({ seat: 2, bets: { banker: 500 }, balance: START - 500 });
    expect([serverTime >= before, serverTime <= Date.now(), view.deadline]).toEqual([true, true, dealer.view.deadline]);
    await dealer.until(({ seating }) => !seating[1].away);
  });

  it("frees an absent player's seat after the hold, but not with stakes down", async () => {
    const dealer = await openWithDealer(site.server, { seats: 2, timing: { seatHoldMs: 0 } });
    const [idle, staked] = [await seatPlayer(site.server, dealer.table), await seatPlayer(site.other, dealer.table)];
    const third = await stockClient(site.server, await site.server.newPlayer());
    expect((await third.join(dealer.table, "player")).error.message).toBe(
      "Every seat is taken; you can watch until one is free",
    );
    await staked.bet({ banker: 500 });
    staked.socket.close();
    await dealer.until(({ seating }) => seating[1]?.away);
    idle.socket.close();
    expect((await dealer.until(({ crowd }) => crowd.seated === 1)).seating).toMatchObject([{ id: staked.player.id }]);
    expect((await third.join(dealer.table, "player")).you.seat).toBe(1);
    await dealer.advanceTo("settlement");
    await dealer.until(({ seating }) => seating.every(({ seat }) => seat !== 2));
  });

  it("keeps a player's seat and slip when another tab of theirs stops watching, even twice", async () => {
    const { table } = await openWithDealer(site.server);
    const ann = await seatPlayer(site.server, table);
    await ann.bet({ tie: 500 });
    const tab = await stockClient(site.other, ann.player);
    await tab.join(table, "spectator");
    await tab.join("dealer", "player");
    for (const left of [table, "dealer", table])
      expect(codeOf(await tab.ask("table:leave", { table: left }))).toBe("ok");
    expect((await ann.join(table, "player")).you).toMatchObject({ seat: 1, bets: { tie: 500 } });
  });

  it("frees a seat from a connection that never joined its table, whatever else that has watched", async () => {
    const { table } = await openWithDealer(site.server);
    const ann = await seatPlayer(site.server, table);
    await ann.bet({ tie: 500 });
    ann.socket.close();
    const tab = await stockClient(site.other, ann.player);
    await tab.join("dealer", "spectator");
    for (const left of ["dealer", table]) await tab.ask("table:leave", { table: left });
    expect((await tab.join(table, "player")).you.bets).toEqual({});
  });

  it("lets the dealer list everyone and free a seat", async () => {
    const dealer = await openWithDealer(site.server, { seats: null });
    const ann = await seatPlayer(site.other, dealer.table);
    await ann.bet({ tie: 500 });
    expect((await dealer.ask("dealer:roster", { table: dealer.table })).roster).toMatchObject([
      { id: ann.player.id, seat: 1, bets: { tie: 500 } },
    ]);
    await dealer.send("dealer:freeSeat", { player: ann.player.id });
    await eventually(() =>
      expect(ann.heard("you:update").at(-1)).toMatchObject({ seat: null, bets: {}, balance: START }),
    );
    expect(codeOf(await ann.bet({ tie: 500 }))).toBe("not-seated");
  });

  it("tops up one who is out of chips, once, and not one whose chips are on the table", async () => {
    const dealer = await openWithDealer(site.server, { shoe: "physical", limits: { max: START } });
    const ann = await seatPlayer(site.server, dealer.table);
    const topUp = () =>
      site.other.call("POST", "/api/me/top-up", { bearer: ann.player.token, body: { table: dealer.table } });
    expect((await topUp()).body.error.code).toBe("top-up-not-needed");
    await ann.bet({ player: START });
    expect((await topUp()).body.error.code).toBe("top-up-not-needed");
    await dealer.enter("2S 9H 3S KH");
    await dealer.advance();
    await site.server.admin("PATCH", "/api/admin/settings", { topUps: false });
    expect((await topUp()).body.error.code).toBe("top-ups-off");
    await site.server.admin("PATCH", "/api/admin/settings", { topUps: true });
    expect((await Promise.all([topUp(), topUp(), topUp()])).map(({ status }) => status).sort()).toEqual([
      200, 409, 409,
    ]);
    expect(await site.server.me(ann.player)).toMatchObject({ balance: START, net: -START });
    await eventually(() => expect(ann.heard("you:update").at(-1).balance).toBe(START));
  });

  it("moves an identity to another device by a link that works once", async () => {
    const ann = await site.server.newPlayer("Ann");
    const { code } = await site.server.ok("POST", "/api/me/link", { bearer: ann.token });
    const claim = (body) => site.other.call("POST", "/api/claims", { body });
    expect((await claim({ code: `${ann.id}.guess` })).body.error.code).toBe("bad-link");
    const claims = await Promise.all([claim({ code }), claim({ code })]);
    expect(claims.map(({ status }) => status).sort()).toEqual([200, 401]);
    for (const device of [ann, claims.find(({ status }) => status === 200).body])
      expect((await site.server.me(device)).id).toBe(ann.id);
  });

  it("pages through history, and downloads it with formulas kept as text", async () => {
    const dealer = await openWithDealer(site.server, { name: '@SUM(A1), "high"', shoe: "physical" });
    const ann = await seatPlayer(site.server, dealer.table, await site.server.newPlayer("=1+1"));
    for (const [round, bets] of [{ banker: 1900 }, { player: 500 }, { tie: 500 }].entries()) {
      await ann.until((view) => view.round === round + 1);
      await ann.bet(bets);
      await dealer.enter("2S 9H 3S KH");
      await dealer.advanceTo("betting");
    }
    const get = (path) => site.other.ok("GET", `/api/me/history${path}`, { bearer: ann.player.token });
    const first = await get("?limit=2");
    expect(first.items.map(({ round, balance }) => [round, balance])).toEqual([
      [3, START + 805],
      [2, START + 1305],
    ]);
    expect(await get(`?limit=2&before=${first.next}`)).toMatchObject({
      next: null,
      items: [{ round: 1, settlement: { commission: 95 } }],
    });
    const rows = (await site.other.ok("GET", "/api/rooms/main/me/statement.csv", { bearer: ann.player.token }))
      .split("\r\n")
      .map((row) => row.replace(/^"[\dTZ:.-]+",/, ""));
    expect(rows.slice(2, 4)).toEqual([
      `"'=1+1","round",18.05,10018.05,"'@SUM(A1), ""high""",1,1,"2S 3S","9H KH","banker","Banker: 19",19,37.05,0.95,""`,
      `"'=1+1","round",-5,10013.05,"'@SUM(A1), ""high""",1,2,"2S 3S","9H KH","banker","Player: 5",5,0,0,""`,
    ]);
  });

  it("passes chat on as it was typed, and lets the dealer mute a player or the table", async () => {
    const dealer = await openWithDealer(site.server);
    const [ann, bob] = [await seatPlayer(site.server, dealer.table), await seatPlayer(site.other, dealer.table)];
    const spectator = await watch(site.other, dealer.table);
    const say = async (who, text) => codeOf(await who.send("chat:send", { text }));
    expect([
      await say(ann, "<b>hi</b>"),
      await say(bob, "spam"),
      await say(bob, "x".repeat(201)),
      await say(spectator, "hi"),
    ]).toEqual(["ok", "ok", "invalid", "not-seated"]);
    await dealer.send("dealer:mute", { player: bob.player.id, muted: true });
    expect(await say(bob, "more")).toBe("muted");
    expect((await spectator.until(({ muted }) => muted.length === 1)).chat).toMatchObject([
      { text: "<b>hi</b>", from: { id: ann.player.id } },
    ]);
    await dealer.send("dealer:mute", { muted: true });
    expect(await say(ann, "hello?")).toBe("muted");
  });
});
