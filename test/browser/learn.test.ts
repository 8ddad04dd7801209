import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { button, expectNoSideScroll, textOf } from "./staff-support.ts";
import { expectAccessible, PHONE, useCasino } from "./table-support.ts";

const VALUES = { Ace: 1, 10: 0, Jack: 0, Queen: 0, King: 0 };
const BANKER_DRAWS = { 3: "012345679", 4: "234567", 5: "4567", 6: "67", 7: "" };

/** Works out the question on screen from its cards alone. */
async function readQuestion(page) {
  const question = await page
    .getByText(/draw or stand\?$/)
    .and(page.locator("p"))
    .innerText();
  const [player, banker] = await Promise.all(
    ["player", "banker"].map(async (side) => {
      const cards = page.locator(`.hand[data-side=${side}] .card`);
      const ranks = await cards.evaluateAll((all) => all.map((card) => card.ariaLabel.split(" ")[0]));
      const [first, second, third] = ranks.map((rank) => VALUES[rank] ?? Number(rank));
      return { total: (first + second) % 10, third };
    }),
  );
  if (Math.max(player.total, banker.total) >= 8) return { cell: "natural", draws: false };
  if (question.includes("Player")) return { cell: `P${player.total}`, draws: player.total <= 5 };
  const draws =
    player.third === undefined ? banker.total <= 5 : (BANKER_DRAWS[banker.total]?.includes(player.third) ?? true);
  return { cell: `B${banker.total}/${player.third}`, draws };
}

describe.skipIf(!CHROMIUM)("the trainer", () => {
  const casino = useCasino();

  it("deals the cell that is picked and lights it, by pointer or arrow key", async () => {
    const page = await casino.visit("/learn");
    const lit = page.locator('.chart [aria-current="true"]');
    await page.getByRole("radio", { name: "Banker has 3 and stands against Player's 8" }).check();
    await textOf(page.getByRole("status")).toContain("On 3, Banker draws only against 0, 1, 2, 3, 4, 5, 6, 7, 9.");
    expect(await page.locator("[data-position=P3] .card").getAttribute("aria-label")).toMatch(/^8 of/);
    await page.keyboard.press("ArrowRight");
    await textOf(lit).toBe("D Banker has 3 and draws against Player's 9");
    await expectAccessible(page);
  });

  it("drills by keyboard with no server, explains a miss, and comes back to it", async () => {
    const page = await casino.visit("/learn");
    await page.evaluate(() => {
      let state = 7;
      Math.random = () => {
        state = (state * 48271) % 2147483647;
        return state / 2147483647;
      };
    });
    await button(page, "Test me").waitFor();
    await page.context().setOffline(true);
    await button(page, "Test me").press("Enter");
    const missed = await readQuestion(page);
    expect(await page.locator(".chart [data-answer]").count()).toBe(0);
    await page.keyboard.press(missed.draws ? "s" : "d");
    await textOf(page.getByRole("status")).toMatch(
      missed.draws ? /^Not this time\..* and draws/ : /^Not this time\..* and stands/,
    );
    expect(await page.locator('.chart [aria-current="true"][data-missed="true"]').count()).toBe(1);

    const asked = [];
    while (asked.filter((cell) => cell === missed.cell).length < 2 && asked.length < 15) {
      await page.keyboard.press("Enter");
      const { cell, draws } = await readQuestion(page);
      asked.push(cell);
      await page.keyboard.press(draws ? "d" : "s");
      await textOf(page.getByRole("status")).toMatch(/^Right\./);
    }
    expect(asked.filter((cell) => cell === missed.cell)).toHaveLength(2);
    const score = `${asked.length} of ${asked.length + 1} right ${asked.length} in a row Start over`;
    await textOf(page.locator(".learn-score")).toBe(score);

    await page.context().setOffline(false);
    await page.reload();
    await button(page, "Test me").click();
    await textOf(page.locator(".learn-score")).toBe(score);
  });

  it("fits a phone, in Chinese", async () => {
    const page = await casino.visit("/learn", { device: PHONE, locale: "zh-CN" });
    await button(page, "考考我").tap();
    await button(page, "不补").waitFor();
    await expectAccessible(page);
    await button(page, "不补").tap();
    await textOf(page.getByRole("status")).toMatch(/答[对错]了。.*补牌/);
    await expectNoSideScroll(page);
    await expectAccessible(page);
  });
});
