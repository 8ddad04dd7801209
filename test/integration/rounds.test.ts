import { expect, it } from "vitest";
import { cardsAreProven, cardsInOrder, DECK, dealRound, resultOf, verifyShoe } from "../../shared/src/index.ts";
import { startServer } from "../support/server.ts";
import { codeOf, eventually, openWithDealer, START, seatPlayer, watch } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

const BRISK = { bettingMs: 60, cardMs: 10, resultMs: 10 };

onEachStore(
  "rounds from a virtual shoe",
  (site) => {
    const shoe = (table, number) => site.other.ok("GET", `/api/tables/${table}/shoes/${number}`);

    it("deals a one-deck shoe to its cut card, showing nobody an undealt card or a share before the result", async () => {
      const dealer = await openWithDealer(site.server, { decks: 1 }, "shuffling");
      const { table } = dealer;
      const ann = await seatPlayer(site.server, table);
      const spectator = await watch(site.other, table);

      const moments = [];
      const shown = new Set();
      do {
        await dealer.advance();
        const view = dealer.view;
        if (view.phase === "shuffling") break;
        if (view.phase === "betting")
          expect(codeOf(await dealer.send("dealer:card", { position: "P1", card: "AS" }))).toBe("virtual-shoe");
        expect(cardsAreProven(view)).toBe(view.phase === "settlement" ? true : null);
        for (const card of [view.currentShoe.burnCard, ...cardsInOrder(view.hands)]) shown.add(card);
        const pages = await Promise.all([
          site.other.view(table),
          shoe(table, 1),
          site.other.call("GET", `/api/tables/${table}/rounds/${view.round}`),
          site.other.admin("GET", "/api/admin/tables"),
          ann.join(table, "player"),
          dealer.ask("dealer:roster", { table }),
        ]);
        const logs = [site.server.process.output, site.other.process.output];
        moments.push({
          shown: new Set(shown),
          paid: view.result ? view.round : view.round - 1,
          text: JSON.stringify([pages, logs, ann.received, dealer.received, spectator.received]),
        });
      } while (dealer.view.currentShoe.number === 1);

      const record = await shoe(table, 1);
      expect([record.endedBy, verifyShoe(record)]).toEqual(["cutCard", { ok: true }]);
      for (const moment of moments) {
        const hidden = [
          ...DECK.flatMap((card) => (moment.shown.has(card) ? [] : `"${card}"`)),
          ...record.rounds.slice(moment.paid).flatMap(({ exchange, fixed }) => [exchange.shares[0].share, fixed.salt]),
        ];
        expect(hidden.filter((secret) => moment.text.includes(secret))).toEqual([]);
      }
      expect(dealer.view).toMatchObject({ round: record.roundCount + 1, currentShoe: { number: 2, results: [] } });
      expect(await shoe(table, 2)).toMatchObject({ burnCard: null, rounds: [] });
    });

    it("runs by the clock through only the phases that the cards call for, and followers hold a newcomer's view", async () => {
      const { id } = await site.server.newTable({ decks: 1, timing: BRISK });
      const spectator = await watch(site.other, id);
      await spectator.until(({ currentShoe }) => currentShoe.number >= 3);
      await site.server.admin("DELETE", `/api/tables/${id}`);
      await spectator.until(({ closed }) => closed);
      expect(spectator.view).toEqual(await site.server.view(id));

      const frames = spectator.heard("table:events");
      expect(frames.map(({ seq }) => seq)).toEqual(frames.map((_, index) => frames[0].seq + index));
      const { rounds } = await shoe(id, 1);
      const expected = rounds.flatMap(({ player, banker }) => [
        "betting",
        "dealing",
        ...(player[2] ? ["playerThirdCard"] : []),
        ...(banker[2] ? ["bankerThirdCard"] : []),
        "settlement",
      ]);
      expect(
        spectator
          .events("phaseChanged")
          .map(({ phase }) => phase)
          .slice(0, expected.length + 1),
      ).toEqual([...expected, "shuffling"]);
      const quietRound = frames.filter(
        ({ events }) => !events.every(({ type }) => type === "crowdChanged" || type === "deadlineChanged"),
      );
      expect(
        quietRound
          .slice(0, expected.length)
          .map(({ events }) => events.filter(({ type }) => type === "phaseChanged").length),
      ).toEqual(expected.map(() => 1));
      for (const round of rounds) expect(resultOf(dealRound(cardsInOrder(round))).winner).toBe(round.winner);
    });

    it("settles with everyone gone, rests, and wakes for a spectator", async () => {
      const { id } = await site.server.newTable({ timing: { ...BRISK, bettingMs: 2000 } });
      expect(await site.server.view(id)).toMatchObject({
        phase: "shuffling",
        deadline: null,
        crowd: { spectators: 0 },
      });
      const ann = await seatPlayer(site.server, id);
      await eventually(async () => expect(codeOf(await ann.bet({ banker: 1000 }))).toBe("ok"));
      ann.socket.close();
      const rested = await eventually(async () => {
        const view = await site.other.view(id);
        expect(view).toMatchObject({ phase: "settlement", deadline: null });
        return view;
      });
      const [{ winner }] = (await site.other.ok("GET", "/api/me/history", { bearer: ann.player.token })).items;
      expect((await site.other.me(ann.player)).balance).toBe(START + { banker: 950, player: -1000, tie: 0 }[winner]);
      const spectator = await watch(site.other, id);
      await spectator.until(({ round, phase }) => round > rested.round && phase === "betting");
    });

    it("advances once for two consoles, and for a double click", async () => {
      const dealer = await openWithDealer(site.server);
      const second = await watch(site.other, dealer.table);
      await second.join(dealer.table, "dealer", dealer.key);
      const click = dealer.command({ phase: "betting" });
      const answers = await Promise.all([
        dealer.ask("dealer:advance", click),
        second.send("dealer:advance", { phase: "betting" }),
      ]);
      expect(answers.map(codeOf).sort()).toEqual(["ok", "wrong-phase"]);
      expect(codeOf(await dealer.ask("dealer:advance", click))).toBe(codeOf(answers[0]));
      expect(codeOf(await dealer.send("dealer:advance", { phase: "dealing", step: 0 }))).toBe("stale-step");
      expect((await site.other.view(dealer.table)).phase).toBe("dealing");
    });

    it("voids before a card is shown, and never after", async () => {
      const dealer = await openWithDealer(site.server);
      const ann = await seatPlayer(site.server, dealer.table);
      await ann.bet({ banker: 1000 });
      const voiding = dealer.command({ reason: "Fire alarm" });
      expect([await dealer.ask("dealer:void", voiding), await dealer.ask("dealer:void", voiding)].map(codeOf)).toEqual([
        "ok",
        "ok",
      ]);
      expect(await site.other.view(dealer.table)).toMatchObject({
        round: 2,
        phase: "betting",
        lastVoid: { round: 1, reason: "Fire alarm" },
        stakes: { bettors: 0 },
      });
      expect((await site.other.me(ann.player)).balance).toBe(START);
      await dealer.until(({ round }) => round === 2);
      await dealer.advance();
      expect(codeOf(await dealer.send("dealer:void", { reason: "Bad luck" }))).toBe("cards-shown");
      await dealer.advanceTo("settlement");
      expect(codeOf(await dealer.send("dealer:void", { reason: "Bad luck" }))).toBe("wrong-phase");
      await dealer.send("dealer:endShoe");
      await dealer.advance();
      const record = await shoe(dealer.table, 1);
      expect([record.endedBy, record.rounds.length, verifyShoe(record)]).toEqual(["dealer", 2, { ok: true }]);
    });

    it("tells a player of stakes that a void returned, and starts no clock for the next round during a pause", async () => {
      const dealer = await openWithDealer(site.server, { mode: "auto", timing: { bettingMs: 600_000 } });
      const ann = await seatPlayer(site.other, dealer.table);
      await ann.bet({ banker: 1000 });
      await dealer.send("dealer:pause", { paused: true });
      await dealer.send("dealer:void", { reason: "Fire alarm" });
      await eventually(() =>
        expect(ann.heard("you:update").slice(-2)).toMatchObject([
          { round: 1, settlement: { paid: 1000, net: 0 } },
          { round: 2, settlement: null, balance: START },
        ]),
      );
      expect(await site.other.view(dealer.table)).toMatchObject({ round: 2, phase: "betting", deadline: null });
      await dealer.send("dealer:pause", { paused: false });
      await ann.until(({ round, deadline }) => round === 2 && deadline);
    });

    it("lets the dealer extend betting, pause, and switch between clock and hand", async () => {
      const dealer = await openWithDealer(site.server, { timing: { ...BRISK, bettingMs: 600_000 } });
      expect(codeOf(await dealer.send("dealer:extend", { byMs: 5000 }))).toBe("no-clock");
      await dealer.send("dealer:mode", { mode: "auto" });
      const { deadline } = await dealer.until((view) => view.deadline !== null);
      await dealer.send("dealer:extend", { byMs: 5000 });
      await dealer.until((view) => view.deadline === deadline + 5000);
      await dealer.send("dealer:pause", { paused: true });
      await dealer.advance();
      expect(await dealer.until((view) => view.deadline === null)).toMatchObject({
        phase: "settlement",
        round: 1,
        paused: true,
      });
      await dealer.send("dealer:pause", { paused: false });
      await dealer.until(({ round }) => round === 2);
      await dealer.send("dealer:mode", { mode: "dealer" });
      expect(await site.other.view(dealer.table)).toMatchObject({ phase: "betting", mode: "dealer", deadline: null });
    });

    it("plays out by the clock a round whose dealer has gone with stakes down, unless the dealer returns", async () => {
      const dealer = await openWithDealer(site.server, { timing: { ...BRISK, dealerAwayMs: 600_000 } });
      const ann = await seatPlayer(site.other, dealer.table);
      await ann.bet({ tie: 500 });
      dealer.socket.disconnect();
      expect((await ann.until(({ takeoverAt }) => takeoverAt)).takeoverAt).toBeGreaterThan(Date.now() + 500_000);
      dealer.socket.connect();
      expect(await ann.until(({ takeoverAt }) => !takeoverAt)).toMatchObject({ phase: "betting" });

      const gone = await openWithDealer(site.server, { timing: { ...BRISK, dealerAwayMs: 50 } });
      const bob = await seatPlayer(site.other, gone.table);
      await bob.bet({ tie: 500 });
      gone.socket.close();
      expect(await bob.until(({ result }) => result)).toMatchObject({
        round: 1,
        mode: "dealer",
        deadline: null,
        takeoverAt: null,
      });
    });
  },
  { start: startServer },
);
