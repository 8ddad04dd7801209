import { describe, expect, it } from "vitest";
import { cellOf } from "../../client/src/pages/learn/drill.ts";
import { decisionsOf } from "../../shared/src/index.ts";
import { CHROMIUM } from "../support/browser.ts";
import { button, expectNoSideScroll, textOf } from "./staff-support.ts";
import { expectAccessible, PHONE, useCasino } from "./table-support.ts";
import { drawsOf, readFelt, takeTime } from "./trainer-driver.ts";

async function readQuestion(page) {
  const felt = await readFelt(page);
  await takeTime(page);
  const side = felt.words.includes("Does Player") ? "player" : "banker";
  return { cell: cellOf(decisionsOf(felt)[side]).id, draws: drawsOf(felt)[side] };
}

describe.skipIf(!CHROMIUM)("the trainer", () => {
  const casino = useCasino();

  it("deals the cell that is picked and lights it, by pointer or arrow key", async () => {
    const page = await casino.visit("/learn/draw");
    const lit = page.locator('.chart [aria-current="true"]');
    await page.getByRole("radio", { name: "Banker has 3 and stands against Player's 8" }).check();
    await textOf(page.getByRole("status")).toContain("On 3, Banker draws only against 0, 1, 2, 3, 4, 5, 6, 7, 9.");
    expect(await page.locator("[data-position=P3] .card").getAttribute("aria-label")).toMatch(/^8 of/);
    await page.keyboard.press("ArrowRight");
    await textOf(lit).toBe("D Banker has 3 and draws against Player's 9");
    await expectAccessible(page);
  });

  it("drills by keyboard with no server, explains a miss, and comes back to it", async () => {
    const page = await casino.visit("/learn/draw");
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
    const page = await casino.visit("/learn/draw", { device: PHONE, locale: "zh-CN" });
    await button(page, "考考我").tap();
    await button(page, "不补").waitFor();
    await expectAccessible(page);
    await button(page, "不补").tap();
    await textOf(page.getByRole("status")).toMatch(/答[对错]了。.*补牌/);
    await expectNoSideScroll(page);
    await expectAccessible(page);
  });
});
