import { expect, it } from "vitest";
import { faceOf } from "../../shared/src/index.ts";
import { openRoom, playRound } from "../support/rooms.ts";
import { seatPlayer } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

onEachStore("company", (site) => {
  it("gives a player one face in every room, and a new one to their seats and slips", async () => {
    const { server } = site;
    const ann = await server.newPlayer("Ann");
    const room = await openRoom(server);
    const dealer = await room.dealer();
    const seat = await seatPlayer(server, dealer.table, ann);
    await dealer.until(({ seating }) => seating[0]?.face === faceOf(ann));
    await seat.bet({ player: 500 });
    const change = (body) => server.call("PATCH", "/api/me", { bearer: ann.token, body });
    expect((await change({ face: "<img>" })).body.error).toMatchObject({ code: "invalid", details: { field: "face" } });
    const face = faceOf(ann) === "owl" ? "fox" : "owl";
    expect((await change({ face })).body).toMatchObject({ name: "Ann", face });
    expect((await change({ name: "Annie" })).body).toMatchObject({ name: "Annie", face });
    await dealer.until(({ seating }) => seating[0].name === "Annie");
    await playRound(dealer);
    const looks = [{ name: "Annie", face }];
    expect(dealer.view).toMatchObject({ seating: looks, payouts: { top: looks } });
    expect((await room.get("/standings")).items).toMatchObject(looks);
    expect((await room.get("")).tables[0].people).toEqual([{ id: dealer.view.seating[0].id, ...looks[0] }]);
  });

  it("tells a seated guest's evening, without a round that the reader has not seen or a secret one", async () => {
    const room = await openRoom(site.server);
    const dealer = await room.dealer();
    const [ann, bob] = [await room.seat(dealer, "Ann"), await room.seat(dealer, "Bob")];
    await dealer.until(({ seating }) => seating.length === 2);
    const [annsId, bobsId] = dealer.view.seating.map(({ id }) => id);
    const read = async (guest, query = "") =>
      (await site.other.call("GET", `/api/tables/${dealer.table}/evenings/${guest}${query}`)).body;
    await playRound(dealer, [ann, { player: 2_500 }], [bob, { player: 500 }]);
    await playRound(dealer, [ann, { banker: 10_000 }]);
    const whole = { rounds: 2, won: 1, net: -7_500, bestWin: 2_500, isCutShort: false, rank: 2 };
    expect([await read(annsId), await read(annsId, "?before=3")]).toEqual([whole, whole]);
    expect(await read(annsId, "?before=2")).toEqual({
      rounds: 1,
      won: 1,
      net: 2_500,
      bestWin: 2_500,
      isCutShort: false,
    });
    // He did not bet in it, but his rank would tell how it went.
    expect(await read(bobsId, "?before=2")).not.toHaveProperty("rank");
    expect((await read(annsId, "?before=x")).error.code).toBe("invalid");
    await bob.ask("table:leave", { table: dealer.table });
    expect((await read(bobsId)).error.code).toBe("not-found");

    await room.host("POST", "/contests", { rounds: 3, secretRounds: 2 });
    await playRound(dealer, [ann, { player: 500 }]);
    await playRound(dealer, [ann, { player: 700 }]);
    expect((await read(annsId)).error.code).toBe("secret-rounds");
    await playRound(dealer);
    await dealer.until(({ contest }) => contest.state === "ended");
    expect(await read(annsId)).toMatchObject({ rounds: 2, net: 1_200, rank: 1 });
  });
});
