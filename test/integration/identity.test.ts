import { expect, it } from "vitest";
import { PLAYERS_KEPT } from "../../shared/src/index.ts";
import { codeOf, eventually, openWithDealer, START, seatPlayer, stockClient } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

onEachStore("who a player is", (site) => {
  const rename = ({ token }, name) => site.other.call("PATCH", "/api/me", { bearer: token, body: { name } });
  const keep = async (tokens, headers) =>
    (await site.server.call("PUT", "/api/kept-players", { body: { tokens }, headers })).headers.get("set-cookie");
  const keptBy = (setCookie) =>
    site.other.ok("GET", "/api/kept-players", { headers: { cookie: `other=1; ${setCookie.split(";")[0]}` } });

  it("renames a player at every table, in the payout of a slip already down, and in later chat", async () => {
    const [one, two] = [
      await openWithDealer(site.server, { shoe: "physical" }),
      await openWithDealer(site.server, { shoe: "physical" }),
    ];
    const player = await site.server.newPlayer("Anm");
    const [seated, left] = [
      await seatPlayer(site.server, one.table, player),
      await seatPlayer(site.server, two.table, player),
    ];
    await left.bet({ banker: 1000 });
    await two.enter("2S 9H 3S KH");
    await left.ask("table:leave", { table: two.table });

    expect(await rename(player, " Ann ")).toMatchObject({
      status: 200,
      body: { id: player.id, name: "Ann", balance: START - 1000, staked: 1000 },
    });
    await one.until(({ seating }) => seating[0]?.name === "Ann");
    await seated.send("chat:send", { text: "hi" });
    expect((await one.until(({ chat }) => chat.length === 1)).chat[0].from.name).toBe("Ann");
    await two.advance();
    expect(two.events("roundSettled")[0].payouts.top).toMatchObject([{ name: "Ann", net: 950 }]);
    expect(two.view.seating).toEqual([]);
    expect(await site.server.ok("GET", "/api/leaderboard")).toContainEqual({ id: player.id, name: "Ann", net: 950 });
  });

  it("seats a renamed player under the new name, from a connection made under the old", async () => {
    const dealer = await openWithDealer(site.server);
    const player = await site.server.newPlayer("Anm");
    const tab = await stockClient(site.server, player);
    await rename(player, "Ann");
    await tab.join(dealer.table, "player");
    expect((await dealer.until(({ seating }) => seating.length === 1)).seating[0].name).toBe("Ann");
  });

  it("refuses a rename to a blank name, or with no token", async () => {
    const ann = await site.server.newPlayer("Ann");
    expect((await rename(ann, "\u00ad")).body.error.details).toMatchObject({ field: "name", rule: "blank" });
    expect((await rename({ token: ann.id }, "Bob")).status).toBe(401);
    expect((await site.server.me(ann)).name).toBe("Ann");
  });

  it("says whose link it is without using it up, and only while it works", async () => {
    const ann = await site.server.newPlayer("Ann");
    const newLink = () => site.server.ok("POST", "/api/me/link", { bearer: ann.token });
    const preview = async (body) => (await site.other.call("POST", "/api/claims/preview", { body })).body;
    const [cancelled, link] = [await newLink(), await newLink()];
    for (let look = 0; look < 2; look++) expect(await preview(link)).toEqual({ id: ann.id, name: "Ann" });
    expect((await site.other.ok("POST", "/api/claims", { body: link })).id).toBe(ann.id);
    for (const dead of [cancelled, link, { code: `${ann.id}.guess` }, { code: "nobody" }]) {
      expect((await preview(dead)).error.code).toBe("bad-link");
    }
  });

  it("lists the tables that hold a player's chips, until they are paid", async () => {
    const dealer = await openWithDealer(site.server, { name: "High", listed: false });
    const ann = await seatPlayer(site.server, dealer.table);
    const stakes = () => site.other.ok("GET", "/api/me/stakes", { bearer: ann.player.token });
    const second = await openWithDealer(site.server, { name: "Low" });
    const elsewhere = await seatPlayer(site.server, second.table, ann.player);
    expect(await stakes()).toEqual([]);
    await ann.bet({ banker: 1000, tie: 500 });
    const high = { table: dealer.table, tableName: "High", staked: 1500 };
    expect(await stakes()).toEqual([high]);
    await elsewhere.bet({ player: 700 });
    await dealer.advance();
    await ann.ask("table:leave", { table: dealer.table });
    const low = { table: second.table, tableName: "Low", staked: 700 };
    expect(await stakes()).toEqual([high, low]);
    await dealer.advanceTo("settlement");
    expect(await stakes()).toEqual([low]);
    expect((await site.other.call("GET", "/api/me/stakes")).status).toBe(401);
  });

  it("holds the seat and slip of one who leaves with holdSeat, until they leave without", async () => {
    const dealer = await openWithDealer(site.server);
    const ann = await seatPlayer(site.other, dealer.table);
    await ann.bet({ tie: 500 });
    expect(codeOf(await ann.ask("table:leave", { table: dealer.table, holdSeat: true }))).toBe("ok");
    await dealer.until(({ seating, crowd }) => seating[0]?.away && crowd.players === 0);
    expect((await site.server.me(ann.player)).staked).toBe(500);
    await ann.ask("table:leave", { table: dealer.table });
    await dealer.until(({ seating }) => seating.length === 0);
    expect((await site.server.me(ann.player)).balance).toBe(START);
  });

  it("answers a ping from anyone, with or without a payload", async () => {
    const stranger = await stockClient(site.server);
    expect([await stranger.askOnce("link:ping"), await stranger.askOnce("link:ping", {})]).toEqual([
      { ok: true },
      { ok: true },
    ]);
  });

  it("tells a removed player so on an open socket, a new one and a request, but not a mistyped token", async () => {
    const ann = await seatPlayer(site.server, (await openWithDealer(site.server)).table);
    const errorFor = async (bearer) => (await site.other.call("GET", "/api/me", { bearer })).body.error;
    expect(await errorFor(`${ann.player.token}x`)).toEqual({ code: "bad-token", message: expect.any(String) });
    await site.other.admin("DELETE", `/api/admin/players/${ann.player.id}`);
    const error = { code: "bad-token", details: { kind: "removed" } };
    await eventually(() => expect(ann.heard("you:signedOut")).toMatchObject([{ error }]));
    await expect(stockClient(site.other, ann.player)).rejects.toMatchObject({ data: error });
    expect(await errorFor(ann.player.token)).toMatchObject(error);
  });

  it("tells one who is muted alone from a table that is muted", async () => {
    const dealer = await openWithDealer(site.server);
    const [ann, bob] = [await seatPlayer(site.server, dealer.table), await seatPlayer(site.other, dealer.table)];
    await dealer.send("dealer:mute", { player: bob.player.id, muted: true });
    await dealer.send("dealer:mute", { muted: true });
    const errors = await Promise.all(
      [ann, bob].map(async (who) => (await who.send("chat:send", { text: "hi" })).error),
    );
    expect(errors.map(({ code, details }) => [code, details])).toEqual([
      ["muted", undefined],
      ["muted", { kind: "you" }],
    ]);
  });

  it("keeps a browser's players in a cookie, in order, and gives back those that still work", async () => {
    const [ann, bob, cal] = await Promise.all(["Ann", "Bob", "Cal"].map((name) => site.server.newPlayer(name)));
    const cookie = await keep([cal.token, "\ud800;~", bob.token, "no.such", ann.token]);
    expect(cookie.split("; ")).toEqual(
      expect.arrayContaining(["HttpOnly", "SameSite=Strict", "Path=/api/kept-players", `Max-Age=${400 * 86_400}`]),
    );
    await site.server.admin("DELETE", `/api/admin/players/${bob.id}`);
    expect(await keptBy(cookie)).toEqual([cal, ann]);
    expect(await site.other.ok("GET", "/api/kept-players")).toEqual([]);
    expect(await keptBy("baccarat-players=%E0%A4~~.")).toEqual([]);
    expect(await keep([])).toMatch(/^baccarat-players=; Max-Age=0;/);
  });

  it("takes the cookie for a token on no other route", async () => {
    const [cookie] = (await keep([(await site.server.newPlayer()).token])).split(";");
    for (const route of ["GET /api/me", "POST /api/me/link"]) {
      expect((await site.server.call(...route.split(" "), { headers: { cookie } })).status).toBe(401);
    }
  });

  it("marks the cookie Secure over HTTPS, but not on a home network, where it would be dropped", async () => {
    const asked = [{ origin: "https://table.example" }, { "x-forwarded-proto": "https" }, { origin: "http://laptop" }];
    const cookies = await Promise.all(asked.map((headers) => keep(["a.b"], headers)));
    expect(cookies.map((cookie) => cookie.includes("; Secure"))).toEqual([true, true, false]);
  });

  it("keeps the cookie within what browsers store", async () => {
    const tokens = Array(PLAYERS_KEPT).fill("x".repeat(128));
    expect((await keep(tokens)).length).toBeLessThan(4096);
    const { body } = await site.server.call("PUT", "/api/kept-players", { body: { tokens: [...tokens, "x"] } });
    expect(body.error.details).toMatchObject({ field: "tokens", rule: "max", limit: PLAYERS_KEPT });
  });
});
