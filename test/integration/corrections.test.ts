import { expect, it } from "vitest";
import { openRoom, playRound } from "../support/rooms.ts";
import { sumOf } from "../support/statement-archive.ts";
import { codeOf, eventually, seatPlayer, watch } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

const START = 100_000;
const BANKER_WINS = ["2S", "9H", "KS", "KH"];
const rows = ({ items }) => items.map(({ rank, name, net }) => [rank, name, net]);

onEachStore("correcting a paid round", (site) => {
  /** Player has won, with Ann's 100 on Player and Bob's 200 on Banker. */
  async function paid({ terms, table } = {}) {
    const room = await openRoom(site.server, { startingBalance: START });
    const dealer = await room.dealer(table);
    const [ann, bob] = [await room.seat(dealer, "Ann"), await room.seat(dealer, "Bob", site.other)];
    if (terms) await room.host("POST", "/contests", terms);
    await playRound(dealer, [ann, { player: 10_000 }], [bob, { banker: 20_000 }]);
    const correct = (cards, fields) => dealer.send("dealer:correct", { cards, ...fields });
    return { room, dealer, ann, bob, correct };
  }

  it("reverses the payment and makes it again, in every place that tells of it", async () => {
    const { room, dealer, ann, bob, correct } = await paid();
    const wall = await watch(site.other, dealer.table);
    const command = dealer.command({ cards: BANKER_WINS, reason: "Misread" });
    expect([await dealer.ask("dealer:correct", command), await dealer.ask("dealer:correct", command)]).toEqual([
      { ok: true },
      { ok: true },
    ]);
    const view = await wall.until(({ repaid }) => repaid === 1);
    expect(view).toMatchObject({
      hands: { player: ["2S", "KS"], banker: ["9H", "KH"] },
      result: { winner: "banker" },
      payouts: { top: [{ name: "Bob", net: 19_000 }, { net: -10_000 }] },
      currentShoe: { results: [{ winner: "banker" }] },
      corrections: [{ position: "P1", was: "9S", card: "2S", reason: "Misread", afterPayment: true }, {}, {}],
    });
    const { seq, crowd, seating, ...lasting } = view;
    expect(await site.server.view(dealer.table)).toMatchObject(lasting);
    await eventually(() =>
      expect(bob.heard("you:update").at(-1)).toMatchObject({ balance: START + 19_000, settlement: { net: 19_000 } }),
    );
    expect(rows(await room.get("/standings"))).toEqual([
      [1, "Bob", 19_000],
      [2, "Ann", -10_000],
    ]);
    const { items } = await room.get("/me/statement", ann.player);
    expect(items.map(({ kind, amount, total, winner }) => [kind, amount, total, winner])).toEqual([
      ["correction", -20_000, START - 10_000, "banker"],
      ["round", 10_000, START + 10_000, "player"],
      ["welcome", START, START, undefined],
    ]);
    expect((await room.get("/me/history", ann.player)).items).toMatchObject([
      { winner: "banker", repaid: 1, settlement: { net: -10_000 } },
    ]);
    expect((await room.get("/me/session", ann.player)).lines).toMatchObject([{ winner: "banker", amount: -10_000 }]);
    expect(await room.get("/me/statement.csv", ann.player)).toMatch(
      /"correction",-200,900,.*"banker".*P1 corrected from 9S to 2S/,
    );
    const record = await site.server.ok("GET", `/api/tables/${dealer.table}/shoes/1`);
    expect(record.rounds).toMatchObject([{ winner: "banker", player: ["2S", "KS"], repaid: 1 }]);
    expect((await room.host("GET", "/log")).items[0]).toMatchObject({ action: "dealer:correct" });

    expect(codeOf(await correct(["2S", "2H", "KS", "KH", "5D", "5C"]))).toBe("ok");
    expect(rows(await room.get("/standings")).map(([, , net]) => net)).toEqual([0, 0]);
    await dealer.until(({ repaid }) => repaid === 2);
    await dealer.advanceTo("betting");
    expect([dealer.view.repaid, codeOf(await correct(BANKER_WINS))]).toEqual([undefined, "wrong-phase"]);
  });

  it("has the house bear what a mistaken winner can no longer give back", async () => {
    const { room, ann, correct } = await paid();
    const elsewhere = await seatPlayer(site.server, (await room.dealer()).table, ann.player);
    await elsewhere.bet({ player: START + 4_000 });
    expect(codeOf(await correct(BANKER_WINS))).toBe("ok");
    expect(await room.get("/me", ann.player)).toMatchObject({ balance: 0, staked: START + 4_000, net: -10_000 });
    const { items } = await room.get("/me/statement", ann.player);
    expect([items.slice(0, 2).map(({ kind, amount }) => [kind, amount]), sumOf(items)]).toEqual([
      [
        ["correction", -20_000],
        ["forgiven", 14_000],
      ],
      START + 4_000,
    ]);
  });

  it("pays by the terms that the round was played with", async () => {
    const { room, dealer, bob, correct } = await paid();
    await site.server.ok("PATCH", `/api/tables/${dealer.table}`, { bearer: room.hostKey, body: { variant: "ez" } });
    await dealer.until(({ variant }) => variant === "ez");
    await correct(BANKER_WINS);
    expect((await room.get("/me", bob.player)).net).toBe(19_000);
  });

  it("takes only cards that make one whole round, and only from the dealer of real cards", async () => {
    const { room, ann, correct } = await paid();
    const virtual = await room.dealer({ shoe: "virtual" }, "settlement");
    const answers = [
      await correct(["2S", "2H", "KS", "KH"]),
      await correct([...BANKER_WINS, "4D"]),
      await correct(BANKER_WINS, { step: 0 }),
      await ann.send("dealer:correct", { cards: BANKER_WINS }),
      await virtual.send("dealer:correct", { cards: BANKER_WINS }),
    ];
    expect(answers.map(codeOf)).toEqual(["card-due", "invalid", "stale-step", "not-dealer", "virtual-shoe"]);
  });

  it("is refused for a round that ended a contest, or that came before one", async () => {
    const [last, earlier] = [await paid({ terms: { rounds: 1 } }), await paid()];
    await earlier.room.host("POST", "/contests", {});
    for (const { correct } of [last, earlier]) expect(codeOf(await correct(BANKER_WINS))).toBe("round-final");
  });

  it("counts the round once, and mends the standings that the secret rounds will show", async () => {
    const { room, correct } = await paid({ terms: { rounds: 2, secretRounds: 1 } });
    expect(rows(await room.get("/standings"))[0]).toEqual([1, "Ann", 10_000]);
    await correct(BANKER_WINS);
    expect(rows(await room.get("/standings"))[0]).toEqual([1, "Bob", 19_000]);
    expect((await room.get("")).contest).toMatchObject({ state: "running", roundsPlayed: 1, frozen: true });
  });
});
