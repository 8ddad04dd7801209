import { expect, it } from "vitest";
import { settleSlip, showdownOf } from "../../shared/src/index.ts";
import { baccarat } from "../support/processes.ts";
import { newKey, repeatable } from "../support/repeatable.ts";
import { ADMIN_KEY, startServer } from "../support/server.ts";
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

    it("leaves a squeezed hand with its holder, and the same cards turned", async () => {
      const dealer = await openWithDealer(site.server, { squeeze: true });
      const ann = await seatPlayer(site.server, dealer.table);
      await ann.bet({ player: 500 });
      await dealer.until(({ crowd }) => crowd.players === 1);
      await dealer.advance();
      await ann.send("card:turn", { position: "P2" });
      const { hands } = dealer.view;
      await site.server.restart();
      await eventually(() => expect(ann.socket.connected).toBe(true));
      const { view } = await ann.join(dealer.table, "player");
      expect(view).toMatchObject({ hands, squeeze: { player: ann.player.id, turned: ["P2"] } });
      expect((await ann.send("card:turn", { position: "P1" })).ok).toBe(true);
      await ann.until(({ squeeze }) => squeeze.turned.length === 4);
      for (const client of [dealer, ann]) client.socket.close();
    });

    it("closes betting exactly once, whether it ends before the deadline or after", async () => {
      const cardMs = 600_000;
      const tables = [];
      for (const bettingMs of [12_000, 2_500]) {
        const dealer = await openWithDealer(site.server, { timing: { bettingMs, cardMs } });
        const ann = await seatPlayer(site.server, dealer.table);
        expect((await ann.bet(SLIP)).ok).toBe(true);
        await dealer.send("dealer:mode", { mode: "auto" });
        const { deadline, step } = await ann.until((view) => view.deadline);
        tables.push({ ann, deadline, step });
      }
      await site.server.stop();
      await eventually(() => expect(Date.now()).toBeGreaterThan(tables[1].deadline));
      await site.server.start();
      const views = [];
      for (const { ann, deadline, step } of tables) {
        const view = await ann.until(({ phase }) => phase !== "betting");
        expect(view).toMatchObject({ round: 1, phase: "dealing", step: step + 5, stakes: { totals: SLIP } });
        expect(view.deadline - cardMs).toBeGreaterThanOrEqual(deadline);
        views.push(view);
      }

      await site.server.restart();
      for (const view of views)
        expect(await site.server.view(view.id)).toMatchObject({ ...roundOf(view), deadline: view.deadline });
    });

    it("leaves requests with an Idempotency-Key their first answers, from a store that holds neither key nor secret", async () => {
      const keys = [newKey(), newKey(), newKey()];
      const link = await site.server.ok("POST", "/api/me/link", { bearer: (await site.server.newPlayer()).token });
      const sends = [
        repeatable("/api/players", { name: "Kept" }, { key: keys[0] }),
        repeatable("/api/claims", link, { key: keys[1] }),
        repeatable("/api/tables", { name: "Kept" }, { bearer: ADMIN_KEY, key: keys[2] }),
      ];
      const sendAll = () => Promise.all(sends.map(async (send) => (await send(site.server)).body));
      const first = await sendAll();
      await site.server.restart("SIGKILL");
      await eventually(() => site.server.ok("GET", "/readyz"));
      expect(await sendAll()).toEqual(first);
      const { stdout } = await baccarat(["export", ...site.server.storeFlags]);
      expect(stdout).toContain(first[0].id);
      for (const secret of [...keys, first[0].token, first[1].token, first[2].dealerKey]) {
        expect(stdout).not.toContain(secret);
      }
    });
  },
  { alone: true, start: startServer },
);
