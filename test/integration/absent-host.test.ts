import { afterEach, expect, it, vi } from "vitest";
import { HostPresence } from "../../server/src/rooms/host-presence.ts";
import { withStore } from "../../server/src/store/open.ts";
import { readHostSeenAt, readRoom } from "../../server/src/store/repositories/rooms.ts";
import { judgeHostsLater } from "../support/absent-host.ts";
import { openRoom, playRound } from "../support/rooms.ts";
import { codeOf, eventually, joined, seatPlayer, stockClient } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

afterEach(() => vi.restoreAllMocks());

onEachStore("a room whose host leaves", (site) => {
  const playOn = async ({ route }, { player, view }, after) => {
    const body = { table: view.id, after };
    const send = () => site.other.call("POST", route("/play-on"), { bearer: player.token, body });
    return eventually(async () => {
      const code = (await send()).body.error?.code ?? "ok";
      expect(code).not.toBe("unavailable");
      return code;
    });
  };
  async function afterContest(maker) {
    const room = await openRoom(site.server, { startingBalance: 50_000 }, maker);
    const dealer = await room.dealer();
    const [ann, bob] = [await room.seat(dealer, "Ann"), await room.seat(dealer, "Bob", site.other)];
    await room.host("POST", "/contests", { rounds: 1, minRounds: 1 });
    await playRound(dealer, [ann, { player: 500 }]);
    await ann.until(({ contest }) => contest.state === "ended");
    return { room, dealer, ann, bob };
  }

  it("lets a seated guest play again after two minutes, on the same terms, and do nothing else", async () => {
    const { room, ann, bob } = await afterContest();
    const onlooker = { player: await site.server.newPlayer(), view: ann.view };
    await room.tries(onlooker.player, "POST", "/guests");
    await room.host("PATCH", "", { startingBalance: 900 });
    expect([await playOn(room, ann, 1), (await room.get("")).playOnAt]).toEqual(["host-not-gone", null]);
    judgeHostsLater(100);
    const { playOnAt, serverTime } = await room.get("");
    expect([await playOn(room, ann, 1), playOnAt - serverTime <= 25_000]).toEqual(["host-not-gone", true]);
    // A node that has only just started goes by the same time.
    const afterRestart = async (store) => new HostPresence(store, { on() {} }).playOnAt(await readRoom(store, room.id));
    expect(await withStore(site.server.location, "read", afterRestart)).toBe(playOnAt);
    judgeHostsLater(126);
    expect([await playOn(room, onlooker, 1), await playOn(room, ann, 2)]).toEqual(["not-seated", "not-found"]);
    expect(await Promise.all([playOn(room, ann, 1), playOn(room, bob, 1)])).toEqual(["ok", "ok"]);
    expect(await playOn(room, ann, 2)).toBe("contest-on");
    const { contest } = await bob.until((view) => view.contest.state === "running");
    expect(contest).toMatchObject({ number: 2, rounds: 1, minRounds: 1, startingBalance: 50_000 });
    for (const path of ["/contests/2/end", "/contests/1/draws", "/host"]) {
      expect(await room.tries(ann.player, "POST", path)).toBe("bad-key");
    }
    expect((await room.host("GET", "/log")).items[0]).toMatchObject({ by: "guest", action: "contest:start" });
  });

  it("never does so in the admin's room, or while the host is at a table or on their page", async () => {
    const [left, admins] = [await afterContest(), await afterContest(null)];
    const [paged, seated] = [await afterContest(), await afterContest()];
    await seatPlayer(site.other, seated.dealer.table, seated.room.maker);
    const since = Date.now();
    const isSeen = async (store, { room }) => (await readHostSeenAt(store, room.id)) >= since;
    await withStore(site.server.location, "read", (store) =>
      eventually(async () => {
        await paged.room.host("GET", "/settings");
        await site.server.admin("GET", left.room.route("/settings"));
        expect(await Promise.all([paged, seated, left].map((each) => isSeen(store, each)))).toEqual([
          true,
          true,
          false,
        ]);
      }),
    );
    judgeHostsLater(600);
    expect(await playOn(admins.room, admins.ann, 1)).toBe("admins-room");
  });

  it("lets a guest set going a table that was left paused and dealt by hand, unless a dealer is there", async () => {
    const room = await openRoom(site.server);
    const dealer = await room.dealer({ shoe: "virtual" });
    const ann = await room.seat(dealer, "Ann");
    await dealer.send("dealer:pause", { paused: true });
    await ann.until(({ paused, crowd }) => paused && crowd.dealers === 1);
    judgeHostsLater(126);
    await playOn(room, ann);
    expect(await site.server.ok("GET", `/api/tables/${dealer.table}`)).toMatchObject({ paused: true, mode: "dealer" });
    dealer.socket.close();
    await eventually(async () => {
      await playOn(room, ann);
      expect(ann.view).toMatchObject({ paused: false, mode: "auto", deadline: expect.any(Number) });
    });
  });

  it("can be handed to a guest, and then none of the old host's keys works", async () => {
    const room = await openRoom(site.server);
    const dealer = await room.dealer();
    const [ann, bob] = [await room.seat(dealer, "Ann"), await room.seat(dealer, "Bob")];
    const oldConsole = await joined(await stockClient(site.other, room.maker), dealer.table, "dealer");
    const [{ id: annId }, { id: bobId }] = [await room.get("/me", ann.player), await room.get("/me", bob.player)];
    const [card] = await room.host("POST", "/cards", { count: 1 });
    const { wallKey } = await room.host("GET", "/settings");
    await room.host("DELETE", `/guests/${bobId}`);
    await room.host("PATCH", "", { door: "locked" });
    const handTo = (guest) => room.tries(room.maker, "POST", "/host", { guest });
    expect([await handTo(card.id), await handTo(bobId), await handTo(annId)]).toEqual(["unclaimed", "not-found", "ok"]);
    for (const old of [room.maker, room.hostKey, dealer.key, wallKey]) {
      expect(await room.tries(old, "GET", "/standings")).toBe("room-locked");
    }
    expect([await handTo(annId), (await room.get("", ann.player)).isHost]).toEqual(["bad-key", true]);
    expect(codeOf(await oldConsole.send("dealer:pause", { paused: true }))).toMatch(/bad-key|not-dealer/);
    expect((await room.get("/log", ann.player)).items[0]).toMatchObject({ action: "room:handOver", player: annId });
    const admins = await openRoom(site.server, {}, null);
    expect(await admins.tries(admins.hostKey, "POST", "/host", { guest: annId })).toBe("admins-room");
  });
});
