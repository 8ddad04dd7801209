import { expect, it } from "vitest";
import { settleSlip, showdownOf } from "../../shared/src/index.ts";
import { startServer } from "../support/server.ts";
import { eventually, openWithDealer, START, seatPlayer } from "../support/stock-client.ts";
import { onEachStore } from "../support/stores.ts";

const PHASES = ["shuffling", "betting", "dealing", "playerThirdCard", "bankerThirdCard", "settlement"];
const SLIP = { banker: 1900, tie: 500 };

const roundOf = ({ round, phase, step, hands, result, currentShoe }) => ({
  round,
  phase,
  step,
  hands,
  result,
  currentShoe,
});

onEachStore(
  "a restart",
  (site) => {
    /** A table stopped in the phase, with a slip down unless it is shuffling. */
    async function tableIn(phase) {
      const dealer = await openWithDealer(site.server, {}, "shuffling");
      const ann = await seatPlayer(site.server, dealer.table);
      const table = { dealer, ann, phase };
      while (dealer.view.phase !== phase) {
        await dealer.advance();
        if (dealer.view.phase !== "betting") continue;
        table.balanceBefore = (await site.server.me(ann.player)).balance;
        table.command = dealer.command({ bets: SLIP });
        table.answer = await ann.ask("bet:set", table.command);
      }
      return { ...table, before: roundOf(dealer.view) };
    }

    it.each(["SIGKILL", "SIGTERM"])("after %s goes on with the same round in every phase", async (signal) => {
      const tables = await Promise.all(PHASES.map(tableIn));
      await site.server.restart(signal);
      for (const { dealer, ann, phase, before, command, answer, balanceBefore } of tables) {
        await eventually(() => expect([dealer.socket.connected, ann.socket.connected]).toEqual([true, true]));
        const { view, you } = await ann.join(dealer.table, "player");
        expect(roundOf(view)).toEqual(before);
        expect(you).toMatchObject({ seat: 1, bets: phase === "shuffling" ? {} : SLIP });
        if (command) expect(await ann.ask("bet:set", command)).toEqual(answer);
        await dealer.join(dealer.table, "dealer", dealer.key);
        await dealer.advanceTo("settlement");
        const { hands, offers } = dealer.view;
        for (const side of ["player", "banker"])
          expect(hands[side].slice(0, before.hands[side].length)).toEqual(before.hands[side]);
        const due = command ? balanceBefore + settleSlip(SLIP, offers, showdownOf(hands)).net : START;
        expect((await site.server.me(ann.player)).balance).toBe(due);
        await site.server.admin("DELETE", `/api/tables/${dealer.table}`);
        for (const client of [dealer, ann]) client.socket.close();
      }
    });

    it.each(["before", "after"])("that ends %s the deadline closes betting exactly once", async (when) => {
      const timing = { bettingMs: when === "before" ? 9000 : 2500, cardMs: 600_000 };
      const dealer = await openWithDealer(site.server, { timing });
      const ann = await seatPlayer(site.server, dealer.table);
      expect((await ann.bet(SLIP)).ok).toBe(true);
      await dealer.send("dealer:mode", { mode: "auto" });
      const { deadline, step } = await ann.until((view) => view.deadline);
      await site.server.stop();
      if (when === "after") await eventually(() => expect(Date.now()).toBeGreaterThan(deadline));
      await site.server.start();
      const view = await ann.until(({ phase }) => phase !== "betting");
      expect(view).toMatchObject({ round: 1, phase: "dealing", step: step + 5, stakes: { totals: SLIP } });
      expect(view.deadline - timing.cardMs).toBeGreaterThanOrEqual(deadline);

      await site.server.restart();
      expect(await site.server.view(dealer.table)).toMatchObject({ ...roundOf(view), deadline: view.deadline });
    });
  },
  { alone: true, start: startServer },
);
