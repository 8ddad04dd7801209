import { expect, it } from "vitest";
import { openRoom, playRound } from "../support/rooms.ts";
import { codeOf, eventually, joined, stockClient, watch } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

const signOuts = (client) => client.heard("you:signedOut").map(({ error }) => error.code);
const isSignedOut = (client, ...codes) => eventually(() => expect(signOuts(client)).toEqual(codes));

onEachStore("what a room hides", (site) => {
  async function evening(spec) {
    const room = await openRoom(site.server, spec);
    const dealer = await room.dealer();
    return { room, dealer, ann: await room.seat(dealer, "Ann"), bob: await room.seat(dealer, "Bob", site.other) };
  }
  const watchAs = async (table, { token, key }) =>
    joined(await stockClient(site.other, { token }), table, "spectator", key);

  async function answers(room, table, bearer) {
    const paths = ["/standings", "/contests", "/contests/1", "/contests/1/results.csv"].map(room.route);
    const codes = new Set();
    for (const path of [...paths, `/api/tables/${table}`, `/api/tables/${table}/shoes/1`]) {
      codes.add((await site.other.call("GET", path, { bearer })).body.error?.code ?? "ok");
    }
    codes.add(await room.tries(bearer, "POST", "/contests/1/results.csv", {}));
    return [...codes];
  }

  it.each([
    ["locked", "room-locked"],
    ["cards", "cards-only"],
  ])("shows a stranger or a removed guest only the door when it is %s", async (door, code) => {
    const { room, dealer, ann, bob } = await evening();
    const [other, stranger] = [await evening(), await site.server.newPlayer()];
    await room.host("POST", "/contests", {});
    await room.host("POST", "/contests/1/end");
    await room.host("DELETE", `/guests/${(await room.get("/me", bob.player)).id}`);
    await room.host("PATCH", "", { door });
    const { wallKey } = await room.host("GET", "/settings");
    const othersKeys = [other.room.hostKey, other.dealer.key, (await other.room.host("GET", "/settings")).wallKey];

    for (const bearer of [undefined, stranger.token, "wrong", ...othersKeys, bob.player.token]) {
      const refusal = bearer === bob.player.token ? "guest-removed" : code;
      expect(await answers(room, dealer.table, bearer)).toEqual([refusal]);
      expect(await site.other.ok("GET", `/api/rooms/${room.code}`, { bearer })).toEqual({
        id: room.id,
        name: "Club",
        logo: null,
        door,
        keptOut: true,
      });
    }
    const insiders = [ann.player.token, room.maker.token, room.hostKey, dealer.key, wallKey, site.server.adminKey];
    for (const bearer of insiders) {
      expect(await answers(room, dealer.table, bearer)).toEqual(["ok"]);
      expect(await site.other.ok("GET", room.route(""), { bearer })).toMatchObject({ code: room.code, tables: [{}] });
    }
  });

  it("lets a wall's key watch and do nothing else", async () => {
    const { room, dealer } = await evening();
    const { wallKey } = await room.host("GET", "/settings");
    expect([
      await room.tries(wallKey, "GET", "/guests"),
      await room.tries(wallKey, "PATCH", "", { door: "open" }),
      codeOf(await (await stockClient(site.other)).join(dealer.table, "dealer", wallKey)),
    ]).toEqual(["bad-key", "bad-key", "bad-key"]);
  });

  it("stops the frames of whoever is locked out, and of nobody else", async () => {
    const { room, dealer, ann } = await evening();
    const { wallKey } = await room.host("GET", "/settings");
    const strangers = [
      await watch(site.other, dealer.table),
      await watchAs(dealer.table, await site.server.newPlayer()),
    ];
    const insiders = [await watchAs(dealer.table, ann.player), await watchAs(dealer.table, { key: wallKey })];
    await room.host("PATCH", "", { door: "locked" });
    await ann.ask("table:react", { table: dealer.table, reaction: "clap" });
    await ann.send("chat:send", { text: "Between ourselves" });
    for (const each of insiders) await each.until(({ chat }) => chat.length === 1);
    expect(insiders.map((each) => each.heard("table:reaction").length)).toEqual([1, 1]);
    for (const each of strangers) {
      await isSignedOut(each, "room-locked");
      expect(codeOf(await each.join(dealer.table, "spectator"))).toBe("room-locked");
      expect(JSON.stringify(each.received)).not.toMatch(/Between ourselves|clap/);
    }
    expect(insiders.flatMap(signOuts)).toEqual([]);

    await room.host("PATCH", "", { door: "open" });
    await joined(strangers[0], dealer.table, "spectator");
    strangers[1].socket.close();
    await ann.send("chat:send", { text: "Welcome back" });
    await strangers[0].until(({ chat }) => chat.length === 2);
  });

  it("stops the frames of a guest who is removed, though they came to watch before they had entered", async () => {
    const { room, dealer } = await evening();
    const cy = await site.server.newPlayer("Cy");
    const watching = await watchAs(dealer.table, cy);
    const { id } = await site.server.ok("POST", room.route("/guests"), { bearer: cy.token });
    await room.host("DELETE", `/guests/${id}`);
    await isSignedOut(watching, "guest-removed");
  });

  it("stops the frames of a wall, a dealer and a host whose keys are replaced behind a shut door", async () => {
    const { room, dealer } = await evening();
    await room.host("PATCH", "", { door: "locked" });
    const { wallKey } = await room.host("GET", "/settings");
    const [wall, hostsWall] = [
      await watchAs(dealer.table, { key: wallKey }),
      await watchAs(dealer.table, { key: room.hostKey }),
    ];
    const renewed = await room.host("POST", "/wall-key");
    await isSignedOut(wall, "room-locked");
    expect([
      await room.tries(wallKey, "GET", "/standings"),
      await room.tries(renewed.wallKey, "GET", "/standings"),
    ]).toEqual(["room-locked", "ok"]);
    await site.server.ok("POST", `/api/tables/${dealer.table}/dealer-key`, { bearer: room.hostKey });
    await isSignedOut(dealer, "bad-key", "room-locked");
    await room.host("POST", "/host-key");
    await isSignedOut(hostsWall, "room-locked");
  });

  it("gives the host a new code, after which the old one finds nothing and cards and walls go on working", async () => {
    const { room, ann } = await evening();
    const [card] = await room.host("POST", "/cards", { names: ["Cy"] });
    await room.host("PATCH", "", { door: "locked" });
    const { wallKey } = await room.host("GET", "/settings");
    expect(await room.tries(ann.player, "POST", "/code")).toBe("bad-key");
    const { code } = await room.host("POST", "/code");
    const byCode = (typed) => site.other.call("GET", `/api/rooms/${typed}`, { bearer: wallKey });
    expect([(await byCode(room.code)).status, (await byCode(code)).body.code]).toEqual([404, code]);
    expect(await room.tries(await site.server.newPlayer(), "POST", "/claims", { code: card.code })).toBe("ok");
    await room.host("DELETE", "");
    expect((await byCode(code)).status).toBe(404);
  });

  it("keeps secret rounds from a host who plays, and makes what would give a balance away wait", async () => {
    const { room, dealer, ann, bob } = await evening({ startingBalance: 100_000 });
    await room.host("POST", "/contests", { rounds: 3, secretRounds: 2 });
    const { id } = await room.get("/me", bob.player);
    await room.host("POST", `/guests/${id}/grants`, { amount: 100, id: "early" });
    const { code } = await room.host("POST", `/guests/${id}/link`);
    await room.host("POST", "/cards", { names: ["Di"] });
    await playRound(dealer, [ann, { player: 1_000 }]);
    const read = () =>
      Promise.all(
        ["/guests", "/guests?find=bo", `/guests/${id}`, "/standings.csv"].map((path) => room.host("GET", path)),
      );
    const before = await read();

    await playRound(dealer, [bob, { player: 73_100 }]);
    const paid = await dealer.ask("dealer:roster", { table: dealer.table });
    await dealer.advanceTo("betting");
    await bob.until(({ round }) => round === 3);
    await bob.bet({ banker: 61_700 });
    await dealer.until(({ stakes }) => stakes.bettors === 1);
    const staked = await dealer.ask("dealer:roster", { table: dealer.table });
    const latecomer = await joined(await stockClient(site.other), dealer.table, "dealer", room.hostKey);
    expect(await read()).toEqual(before);
    expect(before[0].items.map(({ name, rank, net, balance, frozen }) => [name, rank, net, balance, frozen])).toEqual([
      ["Ann", 1, 1_000, 101_000, true],
      ["Bob", 2, 0, 100_100, true],
      ["Di", null, 0, 0, true],
    ]);
    const { items, next } = await room.host(
      "GET",
      `/guests?limit=1&before=${(await room.host("GET", "/guests?limit=2")).next}`,
    );
    expect([items[0].name, next]).toEqual(["Di", null]);
    for (const { roster } of [paid, staked]) {
      expect(roster.map(({ name, bets, settlement }) => [name, bets, settlement])).toEqual([
        ["Ann", {}, null],
        ["Bob", {}, null],
      ]);
    }
    const granted = await room.host("POST", `/guests/${id}/grants`, { amount: 200 });
    expect(granted.balance).toBe(100_100);
    expect(JSON.stringify([dealer.received, latecomer.received])).not.toMatch(/\b(73100|61700)\b/);

    const adminsLink = () =>
      site.other.call("POST", `/api/admin/players/${bob.player.id}/link`, { bearer: site.server.adminKey });
    const waiting = async () => [
      await room.tries(room.hostKey, "DELETE", `/guests/${id}/grants/early`),
      await room.tries(room.maker, "POST", "/claims", { code }),
      await room.tries(room.hostKey, "POST", `/guests/${id}/link`),
      (await adminsLink()).body.error?.code ?? "ok",
    ];
    expect(await waiting()).toEqual(Array(4).fill("secret-rounds"));
    await dealer.enter("9S 2H KS 3H");
    await dealer.advance();
    await dealer.until(({ contest }) => contest.state === "ended");
    expect(await room.host("GET", `/guests/${id}`)).toMatchObject({ net: 73_100 - 61_700 });
    expect(await waiting()).toEqual(Array(4).fill("ok"));
  });

  it("refuses a repeat of the request that opened a room once the room has been deleted", async () => {
    const { token: bearer } = await site.server.newPlayer();
    const request = { bearer, body: { name: "Den" }, headers: { "idempotency-key": crypto.randomUUID() } };
    const { id } = await site.server.ok("POST", "/api/rooms", request);
    await site.server.ok("DELETE", `/api/rooms/${id}`, { bearer });
    const { body } = await site.other.call("POST", "/api/rooms", request);
    expect(body.error).toMatchObject({ code: "id-reused", details: { kind: "closedRoom" } });
    expect((await site.other.call("GET", `/api/rooms/${id}`)).status).toBe(404);
  });
});
