import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { bet, PHONE, ROUNDS, sees, useCasino, WALL } from "./table-support.ts";

/** Notes, at every change of the page, how many cards are up and all that could tell the result. */
function recordScreens(page) {
  return page.evaluate(() => {
    const text = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent).join();
    window.screens = [];
    new MutationObserver(() => {
      window.screens.push({
        round: text(".strip-round"),
        up: document.querySelectorAll('.hand .card[data-face="up"]').length,
        tells: {
          marks: document.querySelectorAll(".road g, [data-outcome], .your-result, .seat .net, .winners .net").length,
          money: text('.tray-balance, [data-count="rounds"], .display-leaders .gain'),
          words: /wins|You win/.test(text(".call, [aria-live]")),
        },
      });
    }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  });
}

describe.skipIf(!CHROMIUM)("showing the cards", () => {
  const casino = useCasino({ isLively: true });

  async function withStake(spec, options = {}) {
    const table = await casino.table(spec);
    await table.openBetting();
    const { page } = await casino.seat(table, "Ann", { device: PHONE, ...options });
    await bet(page, 100, "banker");
    await table.staked("banker", 10_000);
    return { table, page };
  }

  it("gives nothing away before the last card is up, though the dealer is already in the next round", async () => {
    const { table, page } = await withStake();
    const wall = await casino.visit(`/tables/${table.id}/display`, { device: WALL });
    await wall.locator(".qr-code").waitFor();
    await Promise.all([page, wall].map(recordScreens));
    await table.deal(ROUNDS.sixCards);
    await table.openBetting();
    for (const screen of [page, wall]) {
      await sees(screen, ".strip-round", "Round 2");
      const screens = (await screen.evaluate(() => window.screens)).filter(({ round }) => round.endsWith("Round 1"));
      const early = screens.filter(({ up }) => up < 6);
      expect(early.map(({ up }) => up)).toContain(5);
      // A wall has no count of rounds until a shoe's first result.
      const money = screen === page ? "Balance 9,900" : "";
      for (const { tells } of early) expect(tells).toEqual({ marks: 0, money, words: false });
      expect(screens.at(-1)).toMatchObject({ up: 6, tells: { words: true } });
    }
    await sees(page, ".tray-balance", "10,095");
    await sees(wall, ".display-leaders", "Ann+95");
  });

  it("moves nothing from phase to phase, and lays a third card sideways", async () => {
    const { table, page } = await withStake({ variant: "golden-frog" });
    const boxes = () =>
      page
        .locator(".spot, .hand-place, .call, .tray-chips, .seat")
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const whileBetting = await boxes();
    await table.deal(ROUNDS.sixCards);
    await sees(page, ".your-result", "You break even");
    expect(await boxes()).toEqual(whileBetting);
    const third = page.locator('[data-position="P3"] .card');
    await expect.poll(() => third.boundingBox().then(({ width, height }) => width / height)).toBeGreaterThan(1);
  });

  it.each([
    ["no-preference", ["deal", "fly"]],
    ["reduce", []],
  ])("with motion set to %s, animates %j", async (reducedMotion, expected) => {
    const { table, page } = await withStake({}, { reducedMotion });
    await page.evaluate(() => {
      window.moved = new Set();
      addEventListener("animationstart", (event) => window.moved.add(event.animationName));
      addEventListener("transitionstart", (event) => window.moved.add(event.propertyName));
    });
    await table.deal(ROUNDS.banker);
    await sees(page, ".your-result", "You win 95");
    const moved = () => page.evaluate(() => [...window.moved]);
    await expect.poll(moved).toEqual(expected.length > 0 ? expect.arrayContaining(expected) : []);
  });

  it("makes sounds until they are switched off", async () => {
    const prepare = (page) =>
      page.addInitScript(() => {
        const { start } = OscillatorNode.prototype;
        window.tones = 0;
        OscillatorNode.prototype.start = function (...when) {
          window.tones++;
          start.apply(this, when);
        };
      });
    const { table, page } = await withStake({}, { prepare });
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByLabel("Sounds").uncheck();
    const tones = await page.evaluate(() => window.tones);
    expect(tones).toBeGreaterThan(0);
    await table.deal(ROUNDS.banker);
    await sees(page, ".your-result", "You win");
    expect(await page.evaluate(() => window.tones)).toBe(tones);
  });
});
