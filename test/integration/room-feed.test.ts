import { afterEach, expect, it, vi } from "vitest";
import { HostPresence } from "../../server/src/rooms/host-presence.ts";
import { StoreUnavailable } from "../../server/src/store/store.ts";
import { applyLobbyUpdate } from "../../shared/src/index.ts";
import { openRoom, playRound } from "../support/rooms.ts";
import { codeOf, eventually, stockClient } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

afterEach(() => vi.restoreAllMocks());

onEachStore("a room's feed", (site) => {
  async function visit(room, { token, ...asked } = {}) {
    const client = await stockClient(site.other, { token });
    expect(codeOf(await client.ask("lobby:watch", { room: room.id, ...asked }))).toBe("ok");
    const seen = () => Object.assign({}, ...client.heard("lobby:room"));
    return Object.assign(client, {
      seen,
      tables: () => client.heard("lobby:update").reduce(applyLobbyUpdate, null).tables,
      notices: () => client.heard("lobby:room").flatMap(({ changed = [] }) => changed),
      sees: (parts) => eventually(() => expect(seen()).toMatchObject(parts)),
    });
  }

  it("pushes what the routes give, through a round, a contest, a draw and the room's closing", async () => {
    const room = await openRoom(site.server);
    const [wall, brief] = [await visit(room), await visit(room, { brief: true })];
    const isCurrent = () =>
      eventually(async () => {
        const { tables, isHost, serverTime: _, ...info } = await room.get("");
        const { info: pushed, standings } = wall.seen();
        expect([wall.tables(), pushed, standings]).toEqual([tables, info, await room.get("/standings?limit=20")]);
        expect(brief.seen()).toMatchObject({ info, isHost, tableCount: tables.length });
      });
    const dealer = await room.dealer();
    const ann = await room.seat(dealer, "Ann");
    await room.host("PATCH", "", { name: "Gala" });
    await room.host("POST", "/contests", { rounds: 2 });
    await playRound(dealer, [ann, { player: 1_000 }]);
    await isCurrent();
    expect(wall.seen().standings.items).toMatchObject([{ name: "Ann", net: 1_000 }]);
    await playRound(dealer, [ann, { player: 1_000 }]);
    await wall.sees({ result: { state: "ended" } });
    await room.host("POST", "/contests/1/draws", {});
    await brief.sees({ result: await room.get("/contests/1?limit=50") });
    await isCurrent();
    expect([brief.heard("lobby:update"), brief.seen().standings]).toEqual([[], undefined]);
    expect(wall.notices()).not.toContain("host");
    await room.host("DELETE", "");
    await wall.sees({ isClosed: true });
    expect(codeOf(await wall.ask("lobby:watch", { room: room.id }))).toBe("not-found");
  });

  it("shows only the door to whoever is kept out, until they are let in", async () => {
    const room = await openRoom(site.server);
    const dealer = await room.dealer();
    const ann = await room.seat(dealer, "Ann");
    const { wallKey } = await room.host("GET", "/settings");
    const bob = await site.server.newPlayer("Bob");
    const [stranger, guest, wall] = [
      await visit(room, { token: bob.token }),
      await visit(room, { token: ann.player.token }),
      await visit(room, { key: wallKey }),
    ];
    await room.host("PATCH", "", { door: "locked" });
    const late = await visit(room, { key: "wrong" });
    await playRound(dealer, [ann, { player: 1_000 }]);
    for (const each of [guest, wall]) await each.sees({ standings: { items: [{ net: 1_000 }] } });
    const door = await room.get("");
    expect(late.received.filter(([name]) => name !== "answer")).toEqual([["lobby:room", { door }]]);
    expect(stranger.received.at(-1)).toEqual(["lobby:room", { door }]);
    expect([stranger.tables()[0].results, stranger.seen().standings.items[0].net]).toEqual([[], 0]);

    await room.host("POST", "/wall-key");
    await wall.sees({ door });
    const [card] = await room.host("POST", "/cards", { names: ["Bob"] });
    expect(await room.tries(bob, "POST", "/claims", { code: card.code })).toBe("ok");
    await eventually(() => expect(stranger.tables()[0].results).toHaveLength(1));
    await eventually(() => expect(stranger.notices()).toContain("own"));

    const screen = await visit(room, { key: ann.player.token });
    await room.host("DELETE", `/guests/${screen.seen().standings.items[0].id}`);
    await screen.sees({ door });
    await eventually(() => expect(guest.socket.connected).toBe(false));
    await room.host("PATCH", "", { door: "open" });
    await late.sees({ info: { door: "open" } });
  });

  it("counts the host's own pages as the host being there, and no wall or admin", async () => {
    const rooms = await Promise.all([1, 2, 3].map(() => openRoom(site.server)));
    const [byToken, byKey, left] = rooms;
    const note = vi.spyOn(HostPresence.prototype, "note");
    for (const key of [left.maker.token, site.server.adminKey]) await visit(left, { key });
    await visit(byToken, { token: byToken.maker.token });
    await visit(byKey, { key: byKey.hostKey, brief: true });
    const counts = () => rooms.map(({ id }) => note.mock.calls.filter(([room]) => room.id === id).length);
    // Once as they come, and again by the timer.
    await eventually(() => expect(counts()).toEqual([2, 2, 0]));
  });

  it("says that it is not current while the room cannot be read, and then starts afresh", async () => {
    const room = await openRoom(site.server);
    const wall = await visit(room);
    const away = vi.spyOn(HostPresence.prototype, "playOnAt").mockRejectedValue(new StoreUnavailable("away"));
    await room.host("PATCH", "", { name: "Gala" });
    await eventually(() => expect(wall.heard("lobby:status")).toEqual([{ available: false }]));
    await room.newTable();
    away.mockRestore();
    await eventually(() => expect(wall.heard("lobby:status").at(-1)).toEqual({ available: true }));
    expect([wall.seen().info.name, wall.tables().length]).toEqual(["Gala", 1]);
  });

  it("says nothing of anyone's figures in the secret rounds, not even that they have changed", async () => {
    const room = await openRoom(site.server);
    const dealer = await room.dealer();
    const ann = await room.seat(dealer, "Ann");
    await room.host("POST", "/contests", { rounds: 3, secretRounds: 3 });
    await playRound(dealer, [ann, { player: 1_000 }]);
    const [wall, host] = [await visit(room), await visit(room, { key: room.hostKey, brief: true })];
    await wall.sees({ info: { contest: { roundsPlayed: 1, frozen: true } } });
    await playRound(dealer, [ann, { player: 2_000 }]);
    await wall.sees({ info: { contest: { roundsPlayed: 2 } } });
    const { id } = wall.seen().standings.items[0];
    const [heard, hostHeard] = [wall.notices().length, host.notices().length];
    await room.host("POST", `/guests/${id}/grants`, { amount: 500, id: "gift" });
    await eventually(() => expect(host.notices().slice(hostHeard)).toContain("host"));
    await room.host("PATCH", "", { name: "Later" });
    await wall.sees({ info: { name: "Later" } });
    expect(wall.notices().slice(heard)).toEqual([]);
    const nets = wall.heard("lobby:room").flatMap(({ standings }) => standings?.items.map(({ net }) => net) ?? []);
    expect(nets).toEqual([0]);
  });
});
