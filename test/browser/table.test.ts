import { explainDecision, formatChips, handTotal, unopenedIn } from "@baccarat/shared";
import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { takeStep } from "./staff-support.ts";
import { bet, counts, DESKTOP, expectAccessible, PHONE, sees, spot, useCasino } from "./table-support.ts";

/** What 100 on Banker and 25 on Player come to, in hundredths, with the words that each player sees. */
const OUTCOMES = {
  banker: { ann: [9_500, "You win 95 after 5 commission"], bo: [-2_500, "You lose 25"] },
  player: { ann: [-10_000, "You lose 100"], bo: [2_500, "You win 25"] },
  tie: { ann: [0, "You break even"], bo: [0, "You break even"] },
};

describe.skipIf(!CHROMIUM)("a shared table", () => {
  const casino = useCasino({ isLively: true });

  async function sitDown(name, device) {
    const page = await casino.visit("/", { device });
    await page.getByLabel("Your name").fill(name);
    await page.getByRole("button", { name: "Get chips" }).click();
    await sees(page, ".lobby-guest", "10,000 chips");
    await page.getByRole("link", { name: "Play at Friday table" }).click();
    await page.locator(".tray").waitFor();
    return page;
  }

  it("shows two players, a spectator and a dealer the same rounds, and each their own part", async () => {
    const { id, dealerKey } = await casino.server.newTable({ name: "Friday table", mode: "dealer" });
    const players = { ann: await sitDown("Ann", PHONE), bo: await sitDown("Бо", DESKTOP) };
    const { ann, bo } = players;
    const spectator = await casino.visit(`/tables/${id}`, { device: PHONE });
    const everyone = [ann, bo, spectator];
    const allSee = (selector, expected) => Promise.all(everyone.map((page) => sees(page, selector, expected)));
    await allSee(".stage", "Waiting for a dealer");
    const dealer = await casino.visit(`/tables/${id}/dealer#key=${dealerKey}`);
    const balances = { ann: 1_000_000, bo: 1_000_000 };

    for (const opening of ["Open betting", "Start the next round"]) {
      await takeStep(dealer, opening);
      await bet(ann, 100, "banker");
      await bet(bo, 25, "player");
      await allSee(".spots-main .spot-crowd b", "20% | 0% | 80%");
      await allSee(".seat:has(bdi)", /100.*Ann \| 25.*Бо/);
      await sees(dealer, "main", /Ann.*Бо/);
      await counts(spectator, ".tray, .spot-stake", 0);
      await sees(ann, `${spot("banker")} .spot-stake`, "100");
      await counts(bo, `${spot("banker")} .spot-stake`, 0);

      await takeStep(dealer, "Close betting and deal");
      await expect.poll(() => casino.server.view(id)).toMatchObject({ phase: "dealing" });
      if ((await casino.server.view(id)).decisions.player.draws) await takeStep(dealer, "Draw Player's third card");
      if ((await casino.server.view(id)).decisions.banker.draws) await takeStep(dealer, "Draw Banker's third card");
      await takeStep(dealer, "Pay the bets");

      const { hands, decisions, result, exchange, seating } = await casino.server.view(id);
      await allSee(".call-headline", { banker: "Banker wins", player: "Player wins", tie: "Tie at" }[result.winner]);
      await allSee(".hand-total", `${handTotal(hands.player)} | ${handTotal(hands.banker)}`);
      await allSee(".reasons p", `${explainDecision(decisions.player)} | ${explainDecision(decisions.banker)}`);
      // On a slow machine a page can be late with its share.
      const listed = exchange.shares.map(({ guest }) => seating.find(({ id }) => id === guest)?.name);
      for (const [index, name] of ["Ann", "Бо", "nobody"].entries()) {
        const words = listed.includes(name) ? "Cards verified" : "Cards checked";
        await sees(everyone[index], ".proof", unopenedIn(exchange).length > 0 ? "a number was left out" : words);
      }
      const cardsOn = (page) => page.locator(".hand .card").evaluateAll((cards) => cards.map((card) => card.ariaLabel));
      const dealt = await cardsOn(dealer);
      expect(dealt).toHaveLength(hands.player.length + hands.banker.length);
      for (const page of everyone) expect(await cardsOn(page)).toEqual(dealt);
      for (const [name, [net, words]] of Object.entries(OUTCOMES[result.winner])) {
        balances[name] += net;
        await sees(players[name], ".your-result", words);
        await sees(players[name], ".tray-balance b", new RegExp(`^${formatChips(balances[name])}$`));
      }
      await counts(spectator, ".your-result", 0);
    }

    await allSee('[data-count="rounds"]', "2");
    await ann.reload();
    await sees(ann, '.seat[data-seat="1"][data-you="true"]', "Ann");
    await sees(ann, ".tray-balance b", formatChips(balances.ann));
    for (const page of everyone) await expectAccessible(page);
  });

  it("wakes a resting table for a spectator, and keeps showing results when the clock outruns the cards", async () => {
    const { id } = await casino.server.newTable({ timing: { bettingMs: 200, cardMs: 50, resultMs: 50 } });
    const page = await casino.visit(`/tables/${id}`, { device: PHONE });
    const roundsSeen = new Set();
    const noteResult = async () => {
      const [round] = await page.locator(".table-felt:has(.call-headline[data-side]) .strip-round").allTextContents();
      return round ? roundsSeen.add(round).size : roundsSeen.size;
    };
    await expect.poll(noteResult, { timeout: 60_000 }).toBeGreaterThanOrEqual(2);
  });
});
