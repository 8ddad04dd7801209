import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { newMemberToken } from "../../server/src/access/member-tokens.ts";
import { signInMember } from "../../server/src/access/members.ts";
import { BYTES } from "../../server/src/costs/prices.ts";
import { grantChips } from "../../server/src/rooms/chips.ts";
import { openRoom as storeRoom } from "../../server/src/rooms/rooms.ts";
import { backupText, restoreBackup } from "../../server/src/store/backup.ts";
import { withStore } from "../../server/src/store/open.ts";
import { allOf } from "../../server/src/store/paging.ts";
import { everyGuestId, readGuest } from "../../server/src/store/repositories/guests.ts";
import { keepMembersKey, readPlayer } from "../../server/src/store/repositories/players.ts";
import { readWallet } from "../../server/src/store/repositories/wallets.ts";
import { eraseRoom } from "../../server/src/store/retention/erase.ts";
import { pruneStep } from "../../server/src/store/retention/prune.ts";
import { SqliteStore } from "../../server/src/store/sqlite/store.ts";
import { originIn, ownerOf } from "../../shared/src/index.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp, onCleanUp, tempDir } from "../support/processes.ts";
import { openRoom, playerWins } from "../support/rooms.ts";
import { sumOf } from "../support/statement-archive.ts";
import { codeOf, eventually, seatPlayer, stockClient } from "../support/stock-client.ts";
import { expectAuditToPass, onEachStore } from "../support/stores.ts";

const POINTS = { startingBalance: 0 };
const CLUB = "https://club.example";
const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));
const outcomeOf = ({ body: { error } }) => (error ? [error.code, error.details?.kind].filter(Boolean).join(" ") : "ok");
const rowsOf = ({ items }) => items.map(({ externalId, round, staked, net }) => [externalId, round, staked, net]);

let calls = 0;
const betBy = (server, { token }, table, round, bets, fields) =>
  server.call("POST", `/api/tables/${table}/bets`, {
    bearer: token,
    body: { id: `call ${++calls}`, round, bets, ...fields },
  });

async function openSite(server, settings, maker) {
  const room = await openRoom(server, settings, maker);
  const ask = (method, path, body, on = server) => on.call(method, room.route(path), { bearer: room.hostKey, body });
  return Object.assign(room, {
    ask,
    member: (externalId, name = "Member") => room.host("PUT", `/members/${encodeURIComponent(externalId)}`, { name }),
    move: (member, amount, id, on) => ask("POST", `/guests/${member.id}/grants`, { amount, id }, on),
    results: async (after = "", wait = 0, on) =>
      (await ask("GET", `/results?after=${after}&wait=${wait}`, undefined, on)).body,
    /** Stakes each `[member, bets]` in the next round, and lets Player win. */
    async play(dealer, ...slips) {
      await dealer.advanceTo("betting");
      for (const [member, bets] of slips) {
        expect(outcomeOf(await betBy(server, member, dealer.table, dealer.view.round, bets))).toBe("ok");
      }
      await playerWins(dealer);
    },
  });
}

/** SQLite has one writer, so there the test borrows the server's. */
async function start(options) {
  const open = vi.spyOn(SqliteStore, "open");
  const server = await embedServer(options);
  const own = await open.mock.results[0]?.value;
  open.mockRestore();
  return Object.assign(server, { write: (work) => (own ? work(own) : withStore(server.location, "write", work)) });
}

onEachStore("a site", aSite, { start });

function aSite(site) {
  it("has one guest for each of its ids, on any node and however many sign them in at once", async () => {
    const room = await openSite(site.server, { door: "members" });
    const ids = [
      "0",
      "42",
      "042",
      "a+b@club.example",
      "A+B@club.example",
      "a/b?c#d %2F",
      "赌客🎲",
      "__proto__",
      "x".repeat(256),
    ];
    const put = (id, on) => room.ask("PUT", `/members/${encodeURIComponent(id)}`, { name: "Ann" }, on);
    const guests = new Set();
    for (const id of ids) {
      const answers = await times(4, async (index) => (await put(id, index % 2 ? site.other : site.server)).body);
      for (const { id: guest, token } of answers) {
        guests.add(guest);
        expect(await site.other.ok("GET", room.route("/me"), { bearer: token })).toMatchObject({
          id: guest,
          balance: 1e6,
        });
      }
      expect((await room.host("GET", `/guests/${answers[0].id}`)).externalId).toBe(id);
    }
    expect([guests.size, (await room.host("GET", "/guests")).items.length]).toEqual([ids.length, ids.length]);
    expect((await put("x".repeat(257))).body.error.details).toMatchObject({ field: "externalId", limit: 256 });
    expect(await room.tries(await site.server.newPlayer(), "POST", "/guests")).toBe("members-only");

    const [ann, dealer] = [await room.member(ids[3], "Ann"), await room.dealer()];
    await seatPlayer(site.other, dealer.table, ann);
    await room.member(ids[3], "Anna");
    await dealer.until(({ seating }) => seating[0]?.name === "Anna");
    expect(JSON.stringify([dealer.received, await room.get("/standings", ann)])).not.toContain("club.example");
  });

  it("moves points in and out once for each id, from the hand alone, and through the ledger", async () => {
    const room = await openSite(site.server, POINTS);
    const [ann, dealer] = [await room.member(1), await room.dealer()];
    const repeat = async (amount, id) =>
      new Set(
        (await times(8, (index) => room.move(ann, amount, id, index % 2 ? site.other : site.server))).map(outcomeOf),
      );
    expect(await repeat(1_025, "in")).toEqual(new Set(["ok"]));
    await betBy(site.server, ann, dealer.table, 1, { player: 500 });
    expect((await room.move(ann, -526, "out")).body.error).toEqual({
      code: "insufficient-chips",
      message: "That takes out 5.26 chips, and the guest has 5.25 in hand",
      details: { kind: "out", needed: 526, available: 525 },
    });
    expect(await repeat(-525, "out")).toEqual(new Set(["ok"]));
    expect([await room.move(ann, 525, "out"), await room.move(ann, 0, "none")].map(outcomeOf)).toEqual([
      "id-reused grant",
      "invalid",
    ]);
    await playerWins(dealer);
    const rivals = (await times(4, (index) => room.move(ann, -600, `rival ${index}`))).map(outcomeOf);
    expect(rivals.filter((outcome) => outcome === "ok")).toHaveLength(1);
    expect(
      (await room.get("/me/statement", ann)).items.map(({ kind, amount, total }) => [kind, amount, total]),
    ).toEqual([
      ["takeBack", -600, 400],
      ["round", 500, 1_000],
      ["takeBack", -525, 500],
      ["grant", 1_025, 1_025],
      ["welcome", 0, 0],
    ]);
    expect(await room.get("/me/statement.csv", ann)).toContain('"taken back",-5.25,5,');
    // One who has been shut out still has their points to take home.
    await room.host("DELETE", `/guests/${ann.id}`);
    expect((await room.move(ann, -400, "last")).body).toMatchObject({ balance: 0, net: 500 });
  });

  it("follows results that sum to the statements, through a void and a correction, on either node", async () => {
    const room = await openSite(site.server, POINTS);
    const [ann, bob, dealer] = [await room.member("ann"), await room.member("bob"), await room.dealer()];
    for (const member of [ann, bob]) await room.move(member, 2_000, "in");
    const start = await room.results("", 0.01);
    const waiting = room.results(start.next, 30, site.other);
    await room.play(dealer, [ann, { player: 1_000 }], [bob, { banker: 500 }]);
    const first = await waiting;
    expect([start.items, rowsOf(first)]).toEqual([
      [],
      [
        ["ann", 1, 1_000, 1_000],
        ["bob", 1, 500, -500],
      ],
    ]);

    // The house bears what Ann has taken home.
    await room.move(ann, -2_500, "out");
    await dealer.send("dealer:correct", { cards: ["2S", "9H", "KS", "KH"] });
    await dealer.until(({ repaid }) => repaid === 1);
    await dealer.advanceTo("betting");
    await betBy(site.other, bob, dealer.table, 2, { tie: 500 });
    await dealer.send("dealer:void", { reason: "Misdeal" });
    const second = await room.results(first.next);
    expect(second.items).toMatchObject([
      { guest: ann.id, table: dealer.table, round: 1, staked: 0, net: -500, correction: true },
      { guest: bob.id, round: 1, staked: 0, net: 975, correction: true },
    ]);
    expect(await room.results(second.next, 0, site.other)).toEqual({ items: [], next: second.next });
    const { items } = await room.results();
    for (const member of [ann, bob]) {
      const played = (await room.get("/me/statement", member)).items.filter(({ kind }) => !/grant|takeBack/.test(kind));
      expect(sumOf(items.filter(({ guest }) => guest === member.id).map(({ net }) => ({ amount: net })))).toBe(
        sumOf(played),
      );
    }
    expect((await room.results("7")).error.details.field).toBe("after");
  });

  it("is told when results are pruned or undone, and where to go on with nothing repeated", async () => {
    const room = await openSite(site.server);
    const [ann, dealer] = [await room.member("ann"), await room.dealer()];
    const cursors = [(await room.results()).next];
    const play = async () => {
      await room.play(dealer, [ann, { player: 500 }]);
      cursors.push((await room.results(cursors.at(-1))).next);
    };
    const prune = (cutoff) =>
      site.server.write(async (store) => {
        while (await pruneStep(store, room.id, cutoff));
      });
    await play();
    await play();
    await prune((await room.results(cursors[1])).items[0].at);
    const refused = await room.ask("GET", `/results?after=${cursors[0]}`);
    expect([refused.status, outcomeOf(refused)]).toEqual([410, "cursor-pruned pruned"]);
    for (const after of ["", cursors[1], refused.body.error.details.next]) {
      expect(rowsOf(await room.results(after))).toEqual([["ann", 2, 500, 500]]);
    }

    const backup = [];
    await withStore(site.server.location, "read", async (store) => {
      for await (const text of backupText(store)) backup.push(Buffer.from(text));
      expect(backup.join("")).not.toContain(await keepMembersKey(store));
    });
    await play();
    const data = tempDir();
    await withStore({ data }, "write", (store) => restoreBackup(store, backup, "backup"));
    const restored = await embedServer({ data });
    const read = (after) => room.results(after, 0, restored);
    expect(outcomeOf(await restored.call("GET", room.route("/me"), { bearer: ann.token }))).toBe("bad-token");
    const again = (await room.ask("PUT", "/members/ann", { name: "Ann" }, restored)).body;
    expect([again.id, (await read(cursors[2])).items]).toEqual([ann.id, []]);
    const { details } = (await read(cursors[3])).error;
    expect([details.kind, (await read(details.next)).items]).toEqual(["restored", []]);
    // The same once the restored log has grown past the cursor.
    const timing = { bettingMs: 60_000, cardMs: 0, resultMs: 0 };
    const { id } = (await room.ask("POST", "/tables", { name: "T", dealWhenReady: true, timing }, restored)).body;
    await eventually(async () =>
      expect(outcomeOf(await betBy(restored, again, id, 1, { tie: 500 }, { ready: true }))).toBe("ok"),
    );
    expect((await room.results(details.next, 30, restored)).items).toMatchObject([{ table: id, round: 1 }]);
    expect((await read(cursors[3])).error.details).toEqual(details);

    await prune(Date.now() + 1);
    expect((await room.results(cursors[3])).items).toEqual([]);
    await play();
    expect(rowsOf(await room.results(cursors[3]))).toEqual([["ann", 4, 500, 500]]);
  });
}

describe("on one server", () => {
  let server = null;
  beforeAll(async () => {
    server = await embedServer();
  });
  afterAll(async () => {
    await expectAuditToPass(server).finally(cleanUp);
  });

  it("a member is nobody outside their room, and cannot be parted from their site", async () => {
    const [room, other] = [await openSite(server), await openSite(server)];
    const [ann, namesake] = [await room.member(1), await other.member(1)];
    const player = ownerOf(ann.token);
    expect(ownerOf(namesake.token)).not.toBe(player);
    const [{ code }] = await room.host("POST", "/cards", { count: 1 });
    const ask = async (bearer, method, path, body) => outcomeOf(await server.call(method, path, { bearer, body }));
    expect([
      await ask(ann.token, "GET", "/api/me"),
      await ask(ann.token, "POST", other.route("/guests")),
      outcomeOf(await betBy(server, ann, "mini", 1, {})),
      await ask(`${player}.${namesake.token.split(".")[1]}`, "GET", room.route("/me")),
      await ask(ann.token, "PATCH", room.route("/me"), { name: "Other" }),
      await ask(ann.token, "POST", room.route("/claims"), { code }),
      await ask(room.hostKey, "POST", room.route(`/guests/${ann.id}/link`)),
      await ask(room.hostKey, "POST", room.route("/host"), { guest: ann.id }),
      await ask(server.adminKey, "POST", `/api/admin/players/${player}/link`),
      await ask(server.adminKey, "DELETE", `/api/admin/players/${player}`),
      await ask(server.adminKey, "POST", `/api/admin/players/${player}/grants`, { amount: 100 }),
    ]).toEqual([...Array(3).fill("bad-token otherRoom"), "bad-token", ...Array(6).fill("is-member"), "not-found"]);
    expect(codeOf(await (await stockClient(server, ann)).join("mini", "player"))).toBe("other-room");
    expect(JSON.stringify(await server.admin("GET", "/api/admin/players"))).not.toContain(player);
  });

  it("a token expires, on an open socket too, and the next one carries on", async () => {
    const room = await openSite(server);
    const dealer = await room.dealer();
    const fresh = await room.member(1);
    expect(Math.round((fresh.expiresAt - Date.now()) / 3_600_000)).toBe(12);
    const old = await withStore(server.location, "read", (store) => newMemberToken(store, ownerOf(fresh.token), 2_500));
    const client = await seatPlayer(server, dealer.table, old);
    const [spectator, inLobby] = [await stockClient(server, old), await stockClient(server, old)];
    expect(codeOf(await spectator.join(dealer.table, "spectator"))).toBe("ok");
    expect(codeOf(await inLobby.ask("lobby:watch", { room: room.id }))).toBe("ok");
    const expired = { code: "bad-token", message: expect.stringContaining("run out"), details: { kind: "expired" } };
    for (const each of [client, spectator, inLobby]) {
      await eventually(() => expect(each.socket.connected).toBe(false));
      expect(each.heard("you:signedOut")).toMatchObject([{ error: expired }]);
    }
    await expect(stockClient(server, old)).rejects.toMatchObject({ data: expired });
    expect((await betBy(server, old, dealer.table, 1, {})).body.error).toMatchObject(expired);
    expect((await seatPlayer(server, dealer.table, fresh)).you.seat).toBe(1);
  });

  it("a member's token is refused as a socket's key, where it would never expire", async () => {
    const room = await openSite(server, { door: "members" });
    const [ann, { id: table }] = [await room.member(1), await room.newTable()];
    const watch = async (client, key) =>
      [await client.join(table, "spectator", key), await client.ask("lobby:watch", { room: room.id, key })].map(
        (body) => outcomeOf({ body }),
      );
    const stranger = await stockClient(server);
    expect(await watch(stranger, ` ${ann.token}`)).toEqual(Array(2).fill("bad-key memberToken"));
    expect(stranger.received.filter(([name]) => name !== "answer")).toEqual([]);
    expect(await watch(await stockClient(server, ann), ann.token)).toEqual(["ok", "ok"]);
    expect(await watch(stranger, room.maker.token)).toEqual(["ok", "ok"]);
  });

  it("nothing else wipes or mints points, and other rooms' grants are as they were", async () => {
    const [room, usual] = [await openSite(server, POINTS), await openSite(server)];
    const [ann, bob, dealer] = [await room.member(1), await usual.member(1), await room.dealer()];
    expect([await room.tries(ann, "POST", "/me/top-up"), (await room.get("")).topUps]).toEqual(["top-ups-off", false]);
    await room.move(ann, 500, "in");
    await betBy(server, ann, dealer.table, 1, { banker: 500 });
    expect(
      [
        await room.ask("POST", "/contests", {}),
        await room.ask("DELETE", `/guests/${ann.id}/grants/in`),
        await room.ask("PATCH", "", { name: "Other", startingBalance: 100 }),
      ].map(outcomeOf),
    ).toEqual(["room-of-points contest", "room-of-points takeBack", "room-of-points held"]);
    expect(await room.get("")).toMatchObject({ name: "Club", startingBalance: 0 });
    await betBy(server, ann, dealer.table, 1, {});
    await room.move(ann, -500, "out");
    expect(
      [await room.ask("PATCH", "", { startingBalance: 100 }), await room.move(ann, -500, "out")].map(outcomeOf),
    ).toEqual(["ok", "ok"]);

    await usual.move(bob, 100, "used");
    const ruleOf = async (asked) => (await asked).body.error.details.rule;
    const rules = [-100, 0, 150, 1e10, 1.5].map((amount) => ruleOf(usual.move(bob, amount, "used")));
    rules.push(...[-100, 150].map((startingBalance) => ruleOf(usual.ask("PATCH", "", { startingBalance }))));
    expect(await Promise.all(rules)).toEqual([
      "minChips",
      "minChips",
      "wholeChips",
      "maxChips",
      "form",
      "minChips",
      "wholeChips",
    ]);
    await usual.host("POST", "/contests", {});
    expect(outcomeOf(await usual.ask("PATCH", "", POINTS))).toBe("contest-on");
    await usual.host("POST", "/contests/1/end");
    expect((await usual.ask("PATCH", "", POINTS)).body.error.message).toContain("has held a contest");
  });

  it("a secret round is held back until its contest ends, and a replaced key hears nothing", async () => {
    const room = await openSite(server);
    const [ann, dealer] = [await room.member("ann"), await room.dealer()];
    await room.host("POST", "/contests", { rounds: 3, secretRounds: 2 });
    await room.play(dealer, [ann, { player: 500 }]);
    const open = await room.results();
    const stale = room.results(open.next, 30);
    await room.play(dealer, [ann, { player: 600 }]);
    expect([await room.results(), (await room.results(open.next)).items]).toEqual([open, []]);
    Object.assign(room, await room.host("POST", "/host-key"));
    const waiting = room.results(open.next, 30);
    await room.host("POST", "/contests/1/end");
    expect([rowsOf(await waiting), (await stale).error.code]).toEqual([[["ann", 2, 600, 600]], "bad-key"]);
  });

  it("a call wakes a table, keeps it dealing for seatHoldMs, and then lets it rest", async () => {
    const room = await openSite(server);
    const timing = { bettingMs: 400, cardMs: 0, resultMs: 50, seatHoldMs: 1_500 };
    const [ann, { id }] = [await room.member(1), await room.newTable({ timing })];
    const until = (fields) =>
      eventually(async () => {
        const view = await server.view(id);
        expect(view).toMatchObject(fields);
        return view;
      });
    expect(outcomeOf(await betBy(server, ann, id, 1, { tie: 500 }))).toBe("betting-closed");
    await until({ crowd: { players: 1 }, seating: [{ id: ann.id }], round: 2 });
    // What has been paid for cannot be lengthened.
    const hold = (seatHoldMs) => server.admin("PATCH", `/api/tables/${id}`, { timing: { ...timing, seatHoldMs } });
    await hold(600_000);
    await until({ crowd: { players: 0 } });
    await hold(1_500);
    const { round } = await until({ phase: "settlement", deadline: null, seating: [] });
    expect(outcomeOf(await betBy(server, ann, id, round + 1, { tie: 500 }))).toBe("ok");
  });

  it("a call is taken once, though the table has since filled, and Ready waits only for one who says it", async () => {
    const room = await openSite(server);
    const [ann, bob] = [await room.member(1), await room.member(2)];
    const small = await room.dealer({ seats: 1 });
    const first = await betBy(server, ann, small.table, 1, { tie: 500 }, { id: "once" });
    expect(outcomeOf(await betBy(server, bob, small.table, 1, { tie: 500 }))).toBe("table-full");
    await small.send("dealer:freeSeat", { player: ann.id });
    await betBy(server, bob, small.table, 1, { tie: 500 });
    expect((await betBy(server, ann, small.table, 1, { tie: 500 }, { id: "once" })).body).toEqual(first.body);
    expect(await room.get("/me", ann)).toMatchObject({ balance: 1e6, staked: 0 });

    const dealer = await room.dealer({ dealWhenReady: true });
    const person = await room.seat(dealer, "Person");
    await betBy(server, ann, dealer.table, 1, { tie: 500 });
    expect(outcomeOf(await betBy(server, bob, dealer.table, 0, {}, { ready: true }))).toBe("wrong-round");
    await person.send("bet:ready");
    const { seating, phase } = await dealer.until((view) => view.seating[0].ready && view.seating.length === 3);
    expect([phase, seating.map(({ idle }) => !!idle)]).toEqual(["betting", [false, true, false]]);
    await betBy(server, bob, dealer.table, 1, { tie: 500 }, { ready: true });
    await dealer.until((view) => view.phase === "dealing");
  });

  it("calls take their turns in a heat, and a forfeit is among the results", async () => {
    const room = await openSite(server);
    const [members, dealer] = [[await room.member(1), await room.member(2)], await room.dealer()];
    await room.host("POST", "/contests", { rounds: 2, heats: { seats: 7, advance: 1, inTurn: true } });
    const { heat, turn, round } = await dealer.until((view) => view.turn);
    const [first, second] = heat.seats[turn - 1].id === members[0].id ? members : members.toReversed();
    const bet = async (member, bets) =>
      outcomeOf(await betBy(server, member, dealer.table, round, bets, { ready: true }));
    expect([
      await bet(await room.member(3), { player: 500 }),
      await bet(second, { player: 500 }),
      await bet(first, { player: 700 }),
      await bet(second, {}),
    ]).toEqual(["not-in-heat", "not-your-turn", "ok", "ok"]);
    await playerWins(dealer);
    expect((await room.results()).items).toMatchObject([
      { guest: first.id, round, net: 700 },
      { guest: second.id, round, staked: 0, net: -500, forfeit: true },
    ]);
  });

  it("only a room's origins may call it from a page, and they can read its errors", async () => {
    const theme = { felt: " #0B5D3B" };
    const [room, other] = [
      await openSite(server, { origins: ["Club.example/play", CLUB], theme }),
      await openSite(server),
    ];
    const { id } = await room.newTable();
    expect(await room.get("")).toMatchObject({ origins: [CLUB], theme: { felt: "#0b5d3b" } });
    const from = async (origin, method, path) => {
      const { status, headers } = await server.call(method, path, {
        headers: { origin, "access-control-request-method": "POST" },
      });
      return [status, headers.get("access-control-allow-origin")];
    };
    expect([
      await from(CLUB, "OPTIONS", `/api/tables/${id}/bets`),
      await from(CLUB, "POST", `/api/tables/${id}/bets`),
      await from(CLUB, "GET", room.route("/standings")),
      await from(`${CLUB}.test`, "OPTIONS", room.route("/me")),
      await from(CLUB, "GET", other.route("/standings")),
      await from(CLUB, "GET", "/api/kept-players"),
      await from("null", "GET", `/api/tables/${id}/embedding?origin=null`),
      await from(CLUB, "GET", `/api/tables/${id}/embedding?origin=${CLUB}`),
    ]).toEqual([
      [204, CLUB],
      [401, CLUB],
      [200, CLUB],
      [204, null],
      [200, null],
      [200, null],
      [403, "*"],
      [200, CLUB],
    ]);
    expect((await room.ask("PATCH", "", { origins: [CLUB, "*"] })).body.error.details.field).toBe("origins.1");
  });

  it("the admin can keep embedding to their own rooms", async () => {
    const strict = await embedServer({ embedding: "admin" });
    const [guests, admins] = [await openSite(strict), await openSite(strict, { ...POINTS, origins: [CLUB] }, null)];
    const answers = [await guests.ask("PUT", "/members/1", { name: "Ann" })];
    for (const body of [POINTS, { origins: [CLUB] }, { door: "members" }]) {
      answers.push(await guests.ask("PATCH", "", body));
      answers.push(
        await strict.call("POST", "/api/rooms", { bearer: guests.maker.token, body: { name: "R", ...body } }),
      );
    }
    expect(new Set(answers.map(outcomeOf))).toEqual(new Set(["embedding-off"]));
    expect(outcomeOf(await admins.move(await admins.member(1), 1, "in"))).toBe("ok");
  });
});

describe("between the store's steps", () => {
  const node = { ask: async () => ({ ok: true }) };
  const signIn = (store, room, id, name) => signInMember({ store, node }, room, id, { name }, async () => {});
  /** The same store, with `before` run ahead of each call of that method. */
  const interrupted = (store, method, before) => ({
    messages: store.messages,
    storage: new Proxy(store.storage, {
      get:
        (storage, name) =>
        async (...args) => {
          if (name === method) await before();
          return storage[name](...args);
        },
    }),
  });

  it("a sign-in or a renaming that was killed before any of its commits is put right by the next", async () => {
    const store = SqliteStore.inMemory();
    const { id: room } = await storeRoom(store, { name: "Club" });
    let commits = 0;
    for (let isWhole = false; !isWhole; commits++) {
      isWhole = true;
      for (const name of ["Ann", "Renamed"]) {
        let left = commits;
        const dying = interrupted(store, "commit", () => left-- > 0 || Promise.reject(new Error("killed")));
        await signIn(dying, room, `${commits}`, name).catch(() => (isWhole = false));
        const { id, token } = await signIn(store, room, `${commits}`, "Ann");
        const names = [await readPlayer(store, ownerOf(token)), await readGuest(store, room, id)].map(
          (each) => each.name,
        );
        expect([names, (await readWallet(store, room, id)).balance]).toEqual([["Ann", "Ann"], 1e6]);
      }
    }
    expect(commits).toBeGreaterThan(3);
    expect(await allOf(everyGuestId(store, room))).toHaveLength(commits);
  });

  it("members are erased with their room", async () => {
    const store = SqliteStore.inMemory();
    const { id: room } = await storeRoom(store, { name: "Club" });
    const { token } = await signIn(store, room, "1", "Ann");
    await eraseRoom(store, room);
    expect(await readPlayer(store, ownerOf(token))).toBeNull();
  });

  it("a withdrawal whose twin lands before any of its reads is made once, and not called short", async () => {
    const store = SqliteStore.inMemory();
    const { id: room } = await storeRoom(store, { name: "Club", ...POINTS });
    const { id } = await signIn(store, room, "1", "Ann");
    for (let twinAt = 1; twinAt <= 7; twinAt++) {
      const withdraw = (from) => grantChips(from, room, id, -100, `out ${twinAt}`);
      await grantChips(store, room, id, 100, `in ${twinAt}`);
      let reads = 0;
      await withdraw(interrupted(store, "get", () => ++reads === twinAt && withdraw(store)));
      expect((await readWallet(store, room, id)).balance).toBe(0);
    }
  });
});

describe("under the default limits, one address", () => {
  afterEach(cleanUp);

  it("signs in and bets for 520 viewers, and reads their round in pages", async () => {
    const server = await embedServer({ rateLimit: 40 });
    const room = await openSite(server);
    const dealer = await room.dealer({ seats: null });
    const outcomes = await times(40, async (worker) => {
      const own = [];
      for (let viewer = worker; viewer < 520; viewer += 40) {
        own.push(outcomeOf(await betBy(server, await room.member(viewer), dealer.table, 1, { player: 500 })));
      }
      return own;
    });
    expect(new Set(outcomes.flat())).toEqual(new Set(["ok"]));
    await playerWins(dealer);
    const first = await room.results();
    const second = await room.results(first.next);
    const viewers = new Set([...first.items, ...second.items].map(({ externalId }) => externalId));
    expect([first.items.length, second.items.length, viewers.size]).toEqual([500, 20, 520]);
    await expectAuditToPass(server);
  });

  it("keeps 24 guests' tables dealing and 16 polls open at most, and pays for its members and calls", async () => {
    const server = await embedServer({ rateLimit: 40 });
    const seats = [];
    let room = null;
    for (let rooms = 0; rooms < 3; rooms++) {
      room = await openSite(server);
      const member = await room.member(1);
      const open = () => server.admin("POST", room.route("/tables"), { name: "T", mode: "dealer" });
      seats.push(...(await times(9, async () => [member, (await open()).id])));
    }
    const outcomes = await Promise.all(seats.map(async (seat) => outcomeOf(await betBy(server, ...seat, 1, {}))));
    expect(outcomes.filter((outcome) => outcome === "rate-limited tables")).toHaveLength(3);
    const polls = (await times(17, () => room.ask("GET", "/results?wait=1"))).map(outcomeOf);
    expect(polls.filter((outcome) => outcome !== "ok")).toEqual(["rate-limited downloads"]);

    const { seat } = BYTES;
    onCleanUp(() => Object.assign(BYTES, { seat }));
    BYTES.seat = 495e6;
    const member = await room.member(2);
    const refused = [
      await room.ask("PUT", "/members/3", { name: "Ann" }),
      await room.move(member, 100, "in"),
      await betBy(server, ...seats[outcomes.indexOf("betting-closed")], 1, {}),
    ];
    expect(refused.map(outcomeOf)).toEqual(Array(3).fill("rate-limited storage"));
  });
});

it.each([
  [" HTTPS://Club.Example:443/play?x#y ", CLUB],
  ["club.example:8443", `${CLUB}:8443`],
  ["ｃｌｕｂ．example", CLUB],
  ["bücher.example", "https://xn--bcher-kva.example"],
  ["localhost:4000", "http://localhost:4000"],
  ["192.168.1.5:4000/", "http://192.168.1.5:4000"],
  ...["", "*", "null", "*.club.example", "https:/club.example", "https//club.example", "ann@club.example"]
    .concat("file:///a.html", "https://a.example/ https://b.example", "https://a.example;b")
    .map((typed) => [typed, null]),
])("reads %j as the origin %s", (typed, origin) => {
  expect(originIn(typed)).toBe(origin);
});
