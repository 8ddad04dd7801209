import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { COMMANDS, ROUTES } from "../../shared/src/contract/index.ts";
import { cleanUp, ROOT } from "../support/processes.ts";
import { openRoom, playRound } from "../support/rooms.ts";
import { startServer } from "../support/server.ts";
import { codeOf, eventually, joined, openWithDealer, START, seatPlayer, stockClient } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

const signedOutAs = (client, code) =>
  eventually(() => expect(client.heard("you:signedOut")).toMatchObject([{ error: { code } }]));
const joins = async (server, who, ...as) => codeOf(await (await stockClient(server, who)).join(...as));

onEachStore("a private room", (site) => {
  it("keeps its guests' names off the public leaderboard until they play in public", async () => {
    const { server } = site;
    const listed = async () => (await server.ok("GET", "/api/leaderboard")).map(({ name }) => name).sort();
    const dealer = await openWithDealer(server, { shoe: "physical" });
    const regular = await seatPlayer(server, dealer.table, await server.newPlayer("Regular"));
    await playRound(dealer, [regular, { player: 500 }]);
    const [room, friend] = [await openRoom(server), await server.newPlayer("Friend")];
    for (const player of [friend, regular.player]) await room.tries(player, "POST", "/guests");
    const refused = await server.newPlayer("Refused");
    expect(await room.tries(refused, "POST", "/claims", { code: "a.b" })).toBe("bad-link");
    expect(await listed()).toEqual(["Regular"]);
    await playRound(dealer, [await seatPlayer(server, dealer.table, friend), { player: 500 }]);
    expect(await listed()).toEqual(["Friend", "Regular"]);
  });

  it("gives its guests no wallet in the public lobby, whose routes answer for them all the same", async () => {
    const { server, other } = site;
    const [room, player] = [await openRoom(server), await server.newPlayer("Privat")];
    const { id, token: bearer } = player;
    const entryIn = async (path) => {
      const list = await other.admin("GET", `/api/${path}`);
      return (list.items ?? list).find((each) => each.id === id);
    };
    await room.tries(player, "POST", "/guests");
    const shown = { id, name: "Private", balance: START, staked: 0, net: 0 };
    expect(await server.ok("PATCH", "/api/me", { bearer, body: { name: "Private" } })).toMatchObject(shown);
    expect(await other.me(player)).toMatchObject({ ...shown, rank: null });
    expect(await other.admin("GET", `/api/admin/players/${id}`)).toMatchObject(shown);
    expect(await entryIn("admin/players")).toMatchObject(shown);
    expect((await other.ok("GET", "/api/rooms/main/me/statement", { bearer })).items).toEqual([]);
    expect(await entryIn("rooms/main/guests")).toBeUndefined();

    await server.admin("POST", `/api/admin/players/${id}/grants`, { amount: 700 });
    expect(await entryIn("rooms/main/guests")).toMatchObject({ balance: START + 700, rank: null });
    expect(await entryIn("leaderboard")).toBeUndefined();
  });

  it("leaves its guests for the admin to find, remove and bring back", async () => {
    const { server, other } = site;
    const room = await openRoom(server);
    const [inside, both] = [await server.newPlayer("Hermit Ann"), await server.newPlayer("Hermit Bob")];
    await room.tries(inside, "POST", "/guests");
    await server.ok("POST", "/api/rooms/main/guests", { bearer: both.token });
    const find = async (query = "") => (await other.admin("GET", `/api/rooms/main/guests?find=hermit${query}`)).items;
    expect(await find()).toMatchObject([
      { id: both.id, rank: expect.any(Number) },
      { id: inside.id, name: "Hermit Ann", rank: null, removed: false },
    ]);
    expect(await find("&limit=1")).toMatchObject([{ id: both.id }]);
    expect((await room.host("GET", "/guests?find=hermit")).items).toMatchObject([{ name: "Hermit Ann" }]);

    await server.admin("DELETE", `/api/admin/players/${inside.id}`);
    expect((await find())[1]).toMatchObject({ id: inside.id, removed: true });
    const body = await server.admin("POST", `/api/admin/players/${inside.id}/link`);
    expect(await room.get("/me", await server.ok("POST", "/api/claims", { body }))).toMatchObject({ balance: START });
    expect((await find())[1]).toMatchObject({ id: inside.id, removed: false });
  });

  it("is found by its code as people type it, is listed only for its own players, and opens once for one key", async () => {
    const { server, other } = site;
    const [maker, friend] = [await server.newPlayer(), await server.newPlayer()];
    const request = { bearer: maker.token, body: { name: " Den " }, headers: { "idempotency-key": "b".repeat(32) } };
    const [room, again] = await Promise.all([server, other].map((each) => each.ok("POST", "/api/rooms", request)));
    expect([again, room.code]).toEqual([room, expect.stringMatching(/^[^0O1IL]{6}$/)]);
    const wide = [...room.code].map((each) => String.fromCharCode(each.charCodeAt(0) + 0xfee0)).join("");
    for (const typed of [room.code.toLowerCase(), ` ${room.code.replace(/.../, "$&- ")}\n`, wide]) {
      expect(await other.ok("GET", `/api/rooms/${encodeURIComponent(typed)}`)).toMatchObject({
        id: room.id,
        name: "Den",
        tables: [],
        contest: null,
      });
    }
    const roomsOf = ({ token }) => server.ok("GET", "/api/me/rooms", { bearer: token });
    expect(await roomsOf(friend)).toEqual([]);
    await other.ok("POST", `/api/rooms/${room.code}/guests`, { bearer: friend.token });
    expect([await roomsOf(maker), await roomsOf(friend)]).toMatchObject([
      [{ id: room.id, isHost: true }],
      [{ isHost: false }],
    ]);
  });

  it("lets a locked door keep out all but its guests and staff", async () => {
    const room = await openRoom(site.server);
    const dealer = await room.dealer();
    const ann = await room.seat(dealer, "Ann");
    await room.host("PATCH", "", { door: "locked" });
    const stranger = await site.server.newPlayer();
    const tries = (who, ...as) => joins(site.other, who, dealer.table, ...as);
    expect([
      await tries(stranger, "player"),
      await tries({}, "spectator"),
      await room.tries(stranger, "POST", "/guests"),
    ]).toEqual(Array(3).fill("room-locked"));
    const admitted = [
      [ann.player, "player"],
      [ann.player, "spectator"],
      [{}, "spectator", dealer.key],
      [room.maker, "dealer"],
      [room.maker, "player"],
    ];
    for (const as of admitted) expect(await tries(...as)).toBe("ok");
  });

  it("admits one guest for each entry card, under the host's name for them, and reprints only unused codes", async () => {
    const { server } = site;
    const room = await openRoom(server, { door: "cards", startingBalance: 70_000 }, null);
    const [annCard, bobCard] = await room.host("POST", "/cards", { names: ["Ann Lee", "Bob"] });
    const [blank] = await room.host("POST", "/cards", { count: 1 });
    const [ann, bob, cy] = await Promise.all(["annie", "bob", "Cy"].map(server.newPlayer));
    const claims = (who, { code }) => room.tries(who, "POST", "/claims", { code });
    expect([await room.tries(ann, "POST", "/guests"), (await room.host("GET", "/standings")).items]).toEqual([
      "cards-only",
      [],
    ]);
    expect([await claims(ann, annCard), await claims(ann, annCard), await claims(bob, annCard)]).toEqual([
      "ok",
      "ok",
      "card-used",
    ]);
    const reprinted = await room.host("POST", "/cards/reprint");
    expect(reprinted).toMatchObject([{ id: bobCard.id }, { id: blank.id, name: "№ 3", unnamed: true }]);
    expect([await claims(ann, annCard), await claims(bob, bobCard), await claims(cy, reprinted[1])]).toEqual([
      "ok",
      "bad-link",
      "ok",
    ]);
    await server.ok("PATCH", "/api/me", { bearer: ann.token, body: { name: "Annie" } });
    const listed = (await room.host("GET", "/guests")).items.map(({ name, rank, balance }) => [name, rank, balance]);
    expect(listed).toEqual([
      ["Ann Lee", 1, 70_000],
      ["Cy", 1, 70_000],
      ["Bob", null, 0],
    ]);
  });

  it("lets the host mend a card's name, and its guest change it, at their seat too", async () => {
    const { server, other } = site;
    const room = await openRoom(server);
    const dealer = await room.dealer();
    const [card] = await room.host("POST", "/cards", { names: ["An Lee"] });
    const ann = await server.newPlayer("An Lee");
    await room.tries(ann, "POST", "/claims", { code: card.code });
    const seat = await seatPlayer(other, dealer.table, ann);
    const seatedAs = (name) => seat.until(({ seating }) => seating.some((each) => each.name === name));
    const route = `/guests/${card.id}`;
    for (const _ of [1, 2])
      expect(await room.host("PATCH", route, { name: " Ann  Lee" })).toMatchObject({ name: "Ann Lee", hasCard: true });
    await seatedAs("Ann Lee");
    const { items: log } = await room.host("GET", "/log");
    expect(log.filter(({ player }) => player === card.id)).toMatchObject([
      { by: "host", details: { name: "Ann Lee" } },
    ]);

    expect(await room.tries(ann, "PATCH", "/me", { name: "Annie" })).toBe("ok");
    await seatedAs("Annie");
    expect((await room.host("GET", "/standings")).items).toMatchObject([{ name: "Annie" }]);
    const bob = await room.seat(dealer, "Bob");
    expect([
      await room.tries(ann, "PATCH", route, { name: "Boss" }),
      await room.tries(room.hostKey, "PATCH", route, { name: " " }),
      await room.tries(room.hostKey, "PATCH", `/guests/${(await room.get("/me", bob.player)).id}`, { name: "Rob" }),
      await room.tries(await server.newPlayer(), "PATCH", "/me", { name: "Stranger" }),
    ]).toEqual(["bad-key", "invalid", "not-found", "not-found"]);
  });

  it("gives a lost guest to another player, once, and cuts the former one off", async () => {
    const room = await openRoom(site.server, { startingBalance: 50_000 });
    const dealer = await room.dealer();
    const [ann, bob, fresh] = [
      await room.seat(dealer, "Ann", site.other),
      await room.seat(dealer, "Bob"),
      await room.seat(dealer, "Ann"),
    ];
    await playRound(dealer, [ann, { player: 500 }], [bob, { banker: 500 }]);
    const { id } = await room.get("/me", ann.player);
    const link = await room.host("POST", `/guests/${id}/link`);
    const claims = ({ player }) => room.tries(player, "POST", "/claims", link);
    expect([await claims(bob), await claims(fresh), await claims(fresh), await claims(ann)]).toEqual([
      "already-playing",
      "ok",
      "bad-link",
      "bad-link",
    ]);
    expect((await site.server.call("POST", "/api/claims", { body: link })).status).toBe(401);
    await signedOutAs(ann, "guest-moved");
    expect(await room.get("/me", fresh.player)).toMatchObject({ id, balance: 50_500, rank: 1 });
    expect([await room.tries(ann.player, "GET", "/me"), (await room.host("GET", "/guests")).items.length]).toEqual([
      "not-found",
      2,
    ]);
    // Its socket comes back by itself, as the restored guest.
    await eventually(() => expect(fresh.you.balance).toBe(50_500));
  });

  it("keeps a guest whom the host removed out until the host restores them, whatever the admin does to their player", async () => {
    const { server } = site;
    const room = await openRoom(server);
    const dealer = await room.dealer();
    const ann = await room.seat(dealer, "Ann", site.other);
    await ann.bet({ tie: 500 });
    const { id } = await room.get("/me", ann.player);
    await room.host("DELETE", `/guests/${id}`);
    await signedOutAs(ann, "guest-removed");
    await server.ok("POST", "/api/claims", {
      body: await server.admin("POST", `/api/admin/players/${ann.player.id}/link`),
    });
    expect([
      await joins(server, ann.player, dealer.table, "player"),
      await joins(server, ann.player, "mini", "spectator"),
    ]).toEqual(["guest-removed", "ok"]);
    expect((await room.get("/standings")).items).toEqual([]);
    await room.host("POST", `/guests/${id}/restore`);
    expect((await seatPlayer(server, dealer.table, ann.player)).you).toMatchObject({ balance: 1_000_000, bets: {} });
  });

  it("signs out a console whose host key has been replaced", async () => {
    const room = await openRoom(site.server);
    const { id } = await room.newTable({ mode: "dealer" });
    const [old, maker] = [
      await joined(await stockClient(site.other), id, "dealer", room.hostKey),
      await joined(await stockClient(site.other), id, "dealer", room.maker.token),
    ];
    const { hostKey } = await site.server.ok("POST", room.route("/host-key"), { bearer: room.maker.token });
    expect(codeOf(await old.send("dealer:pause", { paused: true }))).toMatch(/bad-key|not-dealer/);
    await signedOutAs(old, "bad-key");
    expect([
      await room.tries(room.hostKey, "GET", "/log"),
      await room.tries(hostKey, "GET", "/log"),
      codeOf(await maker.send("dealer:pause", { paused: true })),
    ]).toEqual(["bad-key", "ok", "ok"]);
  });

  it("takes a picture as its logo, and nothing else", async () => {
    const room = await openRoom(site.server);
    const put = (body) =>
      fetch(site.server.url + room.route("/logo"), {
        method: "PUT",
        body,
        headers: { authorization: `Bearer ${room.hostKey}` },
      });
    const png = readFileSync(join(ROOT, "docs/images/phone.png"));
    const answers = [
      await put("<svg onload='alert(1)'/>"),
      await put(Buffer.concat([png, Buffer.alloc(600_000)])),
      await put(png),
    ];
    expect(answers.map(({ status }) => status)).toEqual([400, 413, 200]);
    const logo = await fetch(site.other.url + (await room.get("")).logo);
    expect([logo.headers.get("content-type"), png.equals(Buffer.from(await logo.arrayBuffer()))]).toEqual([
      "image/png",
      true,
    ]);
  });

  it("is listed for the admin, who can close it with stakes down", async () => {
    const { server } = site;
    const [room, kept] = [await openRoom(server), await openRoom(server, {}, null)];
    const ann = await room.seat(await room.dealer(), "Ann", site.other);
    await ann.bet({ tie: 500 });
    const listed = (await server.admin("GET", "/api/admin/rooms?limit=200")).items.slice(-2);
    expect(listed.map(({ id, isGuests, deleteAt }) => [id, isGuests, deleteAt])).toEqual([
      [room.id, true, null],
      [kept.id, false, null],
    ]);
    await server.admin("DELETE", room.route(""));
    await ann.until(({ closed }) => closed);
    expect([
      await room.tries(null, "GET", ""),
      await server.ok("GET", "/api/me/rooms", { bearer: ann.player.token }),
    ]).toEqual(["not-found", []]);
    await eventually(async () => expect((await server.call("GET", `/api/tables/${ann.view.id}`)).status).toBe(404));
  });
});

/** Each route for these callers, short paths included, as `[method, path]`. */
function routesFor(...callers) {
  return Object.entries(ROUTES).flatMap(([name, { who, shortPath }]) => {
    const [method, path] = name.split(" ");
    const paths = [path, who === "host" && shortPath].filter(Boolean);
    return callers.includes(who) ? paths.map((each) => [method, each]) : [];
  });
}

onEachStore("the seal of a room", (site) => {
  async function twoRooms() {
    const [room, elsewhere] = [await openRoom(site.server), await openRoom(site.server)];
    const [dealer, theirDealer] = [await room.dealer({ dealWhenReady: true }), await elsewhere.dealer()];
    const [ann, guest, removed] = [
      await room.seat(dealer, "Ann"),
      await room.seat(dealer, "Guest"),
      await room.seat(dealer, "Removed"),
    ];
    await elsewhere.seat(theirDealer, "Zed");
    await room.host("DELETE", `/guests/${(await room.get("/me", removed.player)).id}`);
    await room.host("POST", "/contests", {});
    await ann.bet({ tie: 500 });
    const { id } = await room.get("/me", ann.player);
    await room.host("POST", `/guests/${id}/grants`, { amount: 100, id: "g" });
    const books = () =>
      Promise.all(["/guests", "/log", "/settings", "/contests"].map((path) => room.host("GET", path)));
    const fill = (path, inRoom = room.id) =>
      `/api${path.replace(":room", inRoom).replace(":guest", id).replace(":number", "1").replace(":table", dealer.table).replace(":player", ann.player.id).replace(":grant", "g")}`;
    return { room, elsewhere, dealer, theirDealer, guest, removed, books, fill };
  }
  const BODY = { amount: 100, name: "X", round: 1, reason: "X", code: "X" };
  const send = async (method, path, bearer) => {
    const { body } = await site.other.call(method, path, {
      bearer,
      body: method === "GET" ? undefined : method === "PATCH" ? { name: "X" } : BODY,
    });
    return body.error?.code ?? "ok";
  };

  it("holds on every route of a host or the admin", async () => {
    const { room, elsewhere, dealer, guest, removed, books, fill } = await twoRooms();
    const before = await books();
    const routes = routesFor("host", "admin");
    const outsiders = [
      elsewhere.hostKey,
      elsewhere.maker.token,
      guest.player.token,
      removed.player.token,
      dealer.key,
      `${room.maker.id}.forged`,
      undefined,
    ];
    const admitted = [];
    for (const [method, path] of routes) {
      const isAdmins = !/:room|:table/.test(path);
      for (const bearer of [...outsiders, ...(isAdmins ? [room.hostKey, room.maker.token] : [])]) {
        if ((await send(method, fill(path), bearer)) !== "bad-key") admitted.push([method, path, bearer]);
      }
      // Nor does another room's host reach this room's guest through their own, or anything of main's.
      if (path.includes("/guests/:guest"))
        expect(await send(method, fill(path, elsewhere.id), elsewhere.hostKey)).toBe("not-found");
      if (path.includes(":room")) expect(await send(method, fill(path, "main"), room.hostKey)).toBe("bad-key");
    }
    expect([routes.length > 35, admitted, await books()]).toEqual([true, [], before]);
  });

  it("holds on every route of a guest", async () => {
    const { room, elsewhere, removed, books, fill } = await twoRooms();
    const before = await books();
    const routes = routesFor("guest");
    for (const [method, path] of routes) {
      const codes = [];
      for (const bearer of [elsewhere.maker.token, removed.player.token, elsewhere.hostKey, room.hostKey])
        codes.push(await send(method, fill(path), bearer));
      expect([path, codes]).toEqual([path, ["not-found", "guest-removed", "bad-token", "bad-token"]]);
    }
    const [theirs] = await elsewhere.host("POST", "/cards", { count: 1 });
    for (const path of ["/claims", "/claims/preview"])
      expect(await room.tries(elsewhere.maker, "POST", path, theirs)).toBe("bad-link");
    expect([routes.length, await room.tries(removed.player, "POST", "/guests"), await books()]).toEqual([
      11,
      "guest-removed",
      before,
    ]);
    const [own] = await room.host("POST", "/cards", { count: 1 });
    expect(await room.tries(removed.player, "POST", "/claims", own)).toBe("guest-removed");
  });

  it("holds for every command", async () => {
    const { room, elsewhere, dealer, theirDealer, guest, removed, books } = await twoRooms();
    const before = await books();
    const { table } = dealer;
    const fields = {
      table,
      round: 1,
      bets: { tie: 500 },
      commitment: "a".repeat(64),
      share: "a".repeat(32),
      text: "X",
      phase: "betting",
      position: "P1",
      card: "AS",
      cards: [],
      reason: "X",
      paused: true,
      byMs: 1,
      mode: "auto",
      player: "X",
      muted: true,
      key: elsewhere.hostKey,
      source: "X",
      status: "live",
      edge: "top",
      amount: 0.5,
      reaction: "clap",
    };
    const commands = Object.keys(COMMANDS).filter((name) => COMMANDS[name].who !== "anyone");
    const theirHost = await joined(await stockClient(site.other, elsewhere.maker), theirDealer.table, "dealer");
    const outsiders = [
      theirHost,
      await stockClient(site.other, elsewhere.maker),
      await stockClient(site.other, removed.player),
    ];
    const taken = [];
    for (const name of commands) {
      for (const client of [...outsiders, ...(name.startsWith("dealer:") ? [guest] : [])]) {
        const code = codeOf(await client.ask(name, { ...fields, id: name }));
        const refusals =
          name === "video:publish" ? ["bad-key"] : ["other-room", "not-seated", "not-dealer", "guest-removed"];
        if (!refusals.includes(code)) taken.push([name, code]);
      }
    }
    for (const key of [elsewhere.hostKey, elsewhere.maker.token, theirDealer.key, guest.player.token, undefined]) {
      expect(await joins(site.other, elsewhere.maker, table, "dealer", key)).toBe("bad-key");
    }
    expect([
      await joins(site.other, room.maker, "mini", "dealer", room.hostKey),
      await joins(site.other, removed.player, table, "spectator"),
    ]).toEqual(["bad-key", "guest-removed"]);
    expect([commands.length > 12, taken, await books()]).toEqual([true, [], before]);
  });

  it("gives the public lobby no contest, door, card, guest link or end", async () => {
    const { id } = await site.server.newPlayer();
    const asks = [
      ["POST", "/contests", {}],
      ["PATCH", "", { door: "locked" }],
      ["POST", "/cards", { count: 1 }],
      ["POST", `/guests/${id}/link`],
      ["DELETE", ""],
    ];
    for (const [method, path, body] of asks) {
      const answer = await site.server.call(method, `/api/rooms/main${path}`, { bearer: site.server.adminKey, body });
      expect(answer.body.error.code).toBe("not-in-main");
    }
  });
});

describe("the bounds on rooms", () => {
  afterAll(cleanUp);

  it("limit wrong codes but never a link, the rooms of an address, and the tables of a room", async () => {
    const server = await startServer({ rateLimit: null });
    const room = await openRoom(server);
    const statuses = async (count, send) =>
      (await Promise.all(Array.from({ length: count }, send))).map(({ status }) => status).sort();
    const split = (allowed, refused, status, refusal) => [
      ...Array(allowed).fill(status),
      ...Array(refused).fill(refusal),
    ];
    expect(await statuses(12, (_, index) => server.call("GET", `/api/rooms/ZZZZZ${index}`))).toEqual(
      split(10, 2, 404, 429),
    );
    expect([(await server.call("GET", `/api/rooms/${room.code}`)).status, await room.tries(null, "GET", "")]).toEqual([
      429,
      "ok",
    ]);
    const body = { name: "More" };
    expect(
      await statuses(14, () => server.call("POST", room.route("/tables"), { bearer: room.hostKey, body })),
    ).toEqual(split(12, 2, 201, 409));
    expect(await statuses(21, () => server.call("POST", "/api/rooms", { bearer: room.maker.token, body }))).toEqual(
      split(19, 2, 201, 429),
    );
    await server.admin("POST", "/api/rooms", body);
  });

  it("leave rooms to the admin with --rooms admin", async () => {
    const server = await startServer({ args: ["--rooms", "admin"] });
    await expect(openRoom(server)).rejects.toThrow(/403.*rooms-off/);
    expect([(await openRoom(server, {}, null)).code.length, (await server.ok("GET", "/api/info")).rooms]).toEqual([
      6,
      "admin",
    ]);
  });
});
