import { expect, it } from "vitest";
import { openWithDealer, START, seatPlayer, watch } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

onEachStore("a physical shoe", (site) => {
  const open = (spec) => openWithDealer(site.server, { shoe: "physical", ...spec });

  it("takes only the card that is due, and pays nobody until the dealer confirms", async () => {
    const dealer = await open();
    const ann = await seatPlayer(site.other, dealer.table);
    await ann.bet({ player: 1000 });
    const enter = async (position, card, step) =>
      (await dealer.send("dealer:card", { position, card, step })).error?.message;
    expect(await enter("P1", "9S")).toBe("That cannot be done in the betting phase");
    await dealer.advance();
    expect(await enter("B1", "9S")).toBe("Banker's first card is not due");
    expect(await enter("P1", "1S")).toMatch(/^card: must be a rank/);
    expect(await enter("P1", "9S", dealer.view.step - 1)).toMatch(/moved on/);
    await dealer.enter("9s 2H 10♥");
    expect((await dealer.send("dealer:advance", { phase: "dealing" })).error.message).toBe(
      "Banker's second card is still due",
    );
    await dealer.enter("3H");
    expect(await enter("P3", "9S")).toBe("Player's third card is not due");
    expect(dealer.view).toMatchObject({
      phase: "dealing",
      due: null,
      result: null,
      hands: { player: ["9S", "TH"], banker: ["2H", "3H"] },
    });
    expect((await site.other.me(ann.player)).balance).toBe(START - 1000);
    await dealer.advance();
    expect((await site.other.me(ann.player)).balance).toBe(START + 1000);
    expect(await enter("P1", "2S")).toBe("That cannot be done in the settlement phase");
  });

  it("goes back after a correction, and tells the table", async () => {
    const dealer = await open();
    const spectator = await watch(site.other, dealer.table);
    await dealer.enter("2S 3H 3S KH 5D 9C");
    await dealer.card("P3", "8D", { reason: "Mistyped" });
    expect(dealer.view).toMatchObject({
      phase: "playerThirdCard",
      due: null,
      result: null,
      corrections: [{ position: "P3", card: "8D", dropped: ["B3"], reason: "Mistyped" }],
    });
    await spectator.until(({ corrections }) => corrections.length === 1);
    expect(spectator.view.hands).toEqual(dealer.view.hands);
  });

  it("voids a round with cards out, leaving no mark on the roads, and keeps both in the history", async () => {
    const dealer = await open();
    const ann = await seatPlayer(site.server, dealer.table);
    await ann.bet({ banker: 1000, playerPair: 100 });
    await dealer.enter("2S 3H 3S KH 5D");
    await dealer.card("B1", "4H", { reason: "Misread" });
    await dealer.send("dealer:void", { reason: "Cards fell" });
    expect(await site.other.view(dealer.table)).toMatchObject({
      round: 2,
      phase: "betting",
      hands: { player: [] },
      currentShoe: { results: [] },
    });
    const kept = {
      round: 1,
      winner: null,
      voidReason: "Cards fell",
      corrections: [{ was: "3H", card: "4H", reason: "Misread" }],
    };
    const { items } = await site.other.ok("GET", "/api/me/history", { bearer: ann.player.token });
    expect(items).toMatchObject([{ ...kept, balance: START, settlement: { paid: 1100, net: 0 } }]);
    expect(await site.other.ok("GET", `/api/tables/${dealer.table}/shoes/1`)).toMatchObject({
      kind: "physical",
      rounds: [kept],
    });
  });

  it("warns of a card that the shoe has run out of, takes it, and ends the shoe only when told", async () => {
    const dealer = await open({ decks: 1 });
    for (let round = 1; round <= 14; round++) {
      await dealer.advanceTo("dealing");
      const { warning } = await dealer.card("P1", "9S");
      expect(warning?.code).toBe(round === 1 ? undefined : "card-exhausted");
      await dealer.enter("2H KS 3H");
      await dealer.advance();
    }
    expect(dealer.view.currentShoe).toMatchObject({ number: 1, lastRound: false, burnCard: null });
    expect(dealer.view.currentShoe).not.toHaveProperty("left");
    await dealer.send("dealer:endShoe");
    await dealer.advanceTo("dealing");
    expect([dealer.view.currentShoe.number, (await dealer.card("P1", "9S")).warning]).toEqual([2, undefined]);
  });

  it("closes betting by the clock in auto mode, but waits for the dealer with the cards", async () => {
    const dealer = await open({ mode: "auto", timing: { bettingMs: 200, cardMs: 0, resultMs: 0, dealerAwayMs: 0 } });
    await dealer.until(({ phase }) => phase === "dealing");
    await dealer.enter("9S 2H KS 3H");
    dealer.socket.close();
    const spectator = await watch(site.other, dealer.table);
    expect(await spectator.until(({ crowd }) => crowd.dealers === 0)).toMatchObject({
      phase: "dealing",
      deadline: null,
      takeoverAt: null,
    });
  });
});
