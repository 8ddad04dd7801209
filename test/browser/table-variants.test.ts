import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import {
  accepted,
  bet,
  counts,
  DESKTOP,
  expectAccessible,
  expectApart,
  PHONE,
  ROUNDS,
  SIDEWAYS,
  sees,
  spot,
  TABLET,
  useCasino,
} from "./table-support.ts";

/** For 5 chips on every spot: the cards, the spots that win, and the player's result, worked out from the pay tables. */
const VARIANTS = [
  ["mini", 7, ROUNDS.banker, ["bankerPair", "bankerBonus", "banker"], "You win 44.75 after 0.25 commission"],
  ["classic", 9, ROUNDS.banker, ["eitherPair", "bankerPair", "banker", "small"], "You win 67.25 after 0.25 commission"],
  ["golden-frog", 9, ROUNDS.player, ["naturalNineOverSeven", "player"], "You win 220"],
  ["ez", 5, ROUNDS.sixCards, ["dragon7"], "You win 185"],
  ["no-commission", 6, "KS 2C 5H 4D QC", ["lucky6", "banker"], "You win 42.50"],
];

describe.skipIf(!CHROMIUM)("the variants", () => {
  const casino = useCasino();
  const betsOf = (page, selector) => page.locator(selector).evaluateAll((all) => all.map(({ dataset }) => dataset.bet));

  it.each(VARIANTS)("plays %s with every one of its %i bets", async (variant, spots, cards, winners, result) => {
    const table = await casino.table({ variant, timing: { cardMs: 0 } });
    await table.openBetting();
    const { page } = await casino.seat(table, "Ann", { device: PHONE });
    const bets = await betsOf(page, ".spot");
    expect(bets).toHaveLength(spots);
    await bet(page, 5, ...bets);
    await table.staked(bets.at(-1), 500);
    await table.deal(cards);
    await sees(page, ".your-result", result);
    expect(await betsOf(page, '.spot[data-outcome="win"]')).toEqual(winners);
  });

  it.each([PHONE, SIDEWAYS, TABLET, DESKTOP])(
    "fits Golden Frog in $viewport.width×$viewport.height with no scrolling",
    async (device) => {
      const table = await casino.table({ variant: "golden-frog" });
      await table.openBetting();
      const { page } = await casino.seat(table, "Ann", { device });
      const { width, height } = device.viewport;
      expect(
        await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]),
      ).toEqual([width, height]);
      const boxes = (selector) =>
        page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
      for (const box of await boxes('.hand, .spot, .tray-chips, .tray-balance, [data-road="bigRoad"]')) {
        expect([box.width > 0, box.left >= 0, box.right <= width, box.bottom <= height]).toEqual([
          true,
          true,
          true,
          true,
        ]);
      }
      for (const box of await boxes(".spot")) expect(Math.min(box.width, box.height)).toBeGreaterThanOrEqual(44);
      for (const box of await boxes('.hand-place[data-position="P1"]')) expect(box.width).toBeGreaterThanOrEqual(66);
    },
  );

  it.each([
    ["draws", "5H KC 2S 5D 9C"],
    ["stands", "5H KC 2S 6D"],
  ])("hides no spot's name, reason or balance on a phone, when Banker %s after Player stood", async (_, cards) => {
    const table = await casino.table();
    await table.openBetting();
    const { page } = await casino.seat(table, "Ann", { device: PHONE });
    const box = (selector) => page.locator(selector).boundingBox();
    const bottomOf = ({ y, height }) => y + height;
    await bet(page, 5, "bankerBonus");
    await table.staked("bankerBonus", 500);
    const name = await box(`${spot("bankerBonus")} .spot-name`);
    expect(name.x + name.width).toBeLessThanOrEqual((await box(".spot-stake")).x + 1);

    await table.advance();
    await table.enter("P1", "4H");
    await table.enter("P1", "5H", "Mistyped");
    await accepted(table.dealer.send("dealer:pause", { paused: true }));
    await table.deal(cards.slice(3));
    await sees(page, ".reasons", "Player stood");
    await counts(page, ".alerts .notice", 2);
    expect(bottomOf(await box(".reasons"))).toBeLessThanOrEqual((await box(".spots")).y);
    await expectApart(page, ".alerts", ".tray-balance, .reasons, .hand");
  });

  it("prints a table's own pay, and gives its exact odds in the help", async () => {
    const table = await casino.table({ variant: "ez", pays: { tie: 900, panda8: 4000 } });
    const page = await casino.visit(`/tables/${table.id}`, { device: PHONE });
    await sees(page, spot("tie"), "9:1");
    await sees(page, spot("banker"), "3-card 7 pushes");
    await page.getByRole("button", { name: "Rules and odds" }).click();
    await sees(page, 'tbody[data-bet="tie"]', /House edge 4\.84%.*9:1.*9\.52%/);
    await sees(page, 'tbody[data-bet="banker"]', /House edge 1\.02%.*three-card 7 Push/);
    await sees(page, 'tbody[data-bet="panda8"]', "Bettors' edge");
    await counts(page, "tbody[data-bet]", 5);
    await expectAccessible(page);
  });
});
