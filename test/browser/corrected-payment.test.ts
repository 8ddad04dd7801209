import { describe, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { accepted, bet, counts, photograph, ROUNDS, SHORT_PHONE, sees, useCasino, WALL } from "./table-support.ts";

/** Banker's 8 was a 5, which draws a king and loses to Player's 6. */
const CORRECTED = "KS 4C 6H AD KD";
const REPAID = "Round 1 was corrected and paid again.";

describe.skipIf(!CHROMIUM)("a round that is corrected after payment", () => {
  const casino = useCasino();
  const correct = (table, cards) => accepted(table.dealer.send("dealer:correct", { cards: cards.split(" ") }));

  async function winOnBanker() {
    const seated = await casino.seatOverLink({}, { device: SHORT_PHONE });
    await bet(seated.page, 100, "banker");
    await seated.table.staked("banker", 10_000);
    await seated.table.deal(ROUNDS.banker);
    await sees(seated.page, ".your-result", "You win 95");
    return seated;
  }

  it("is shown as it now stands at the table, among several and on the wall, and after a reload", async () => {
    const { table, page, guest } = await winOnBanker();
    const several = await casino.visit(`/several?tables=${table.id},mini,ez,classic`, { guest, device: SHORT_PHONE });
    const wall = await casino.visit(`/tables/${table.id}/display`, { device: WALL });
    await sees(several, ".tile-outcome", "You win 95");
    await sees(wall, ".call-headline", "Banker wins");
    await correct(table, CORRECTED);
    const told = `${REPAID} In place of the first result, you lose 100.`;
    for (const each of [page, several]) {
      await sees(each, ".alerts", told);
      await sees(each, ".tray-balance b", /^9,900$/);
      await sees(each, ".announcer", /Player wins 6 over 5.*You lose 100 Paid again/);
    }
    await sees(wall, ".alerts", REPAID);
    await sees(wall, ".call-headline", "Player wins 6 over 5");
    await counts(wall, '.hand .card[data-face="up"]', 5);
    await sees(wall, '[data-count="player"]', "1");
    for (const [name, each] of Object.entries({ page, several, wall })) await photograph(each, `paid-again-${name}`);
    await page.reload();
    await sees(page, ".alerts", told);
    await sees(page, ".your-result", "You lose 100 Paid again");
    await table.openBetting();
    await sees(page, ".call-headline", "Place your bets");
    await sees(page, ".alerts", told);
  });

  it("is told to one who saw the first payment and was cut off until the next round", async () => {
    const { table, link, page } = await winOnBanker();
    link.cut();
    await correct(table, CORRECTED);
    await table.dealer.until(({ repaid }) => repaid === 1);
    await table.openBetting();
    link.mend();
    await sees(page, ".alerts", `${REPAID} In place of the first result, you lose 100.`);
    await sees(page, ".tray-balance b", /^9,900$/);
  });
});
