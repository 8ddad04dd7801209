import { describe, expect, it } from "vitest";
import { formatChips, VARIANT_IDS } from "../../shared/src/index.ts";
import { simulate } from "../../shared/src/public.ts";
import { CHROMIUM } from "../support/browser.ts";
import { button, expectNoSideScroll, textOf } from "./staff-support.ts";
import {
  counts,
  expectAccessible,
  expectInSight,
  photograph,
  press,
  SHORT_PHONE,
  SMALL_PHONE,
  sees,
  useCasino,
} from "./table-support.ts";
import { answer, readFelt, rightMove, takeTime } from "./trainer-driver.ts";

const TOTALS = '.hand-total[data-empty="false"]';

function seedTheCards() {
  let state = 7;
  Math.random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

describe.skipIf(!CHROMIUM)("the dealer school", () => {
  const casino = useCasino();

  it("takes a beginner through four lessons on a phone, with a miss in each, and no server", async () => {
    const page = await casino.visit("/learn", {
      device: SHORT_PHONE,
      prepare: (each) => each.addInitScript(seedTheCards),
    });
    await page.getByRole("link", { name: /Count a hand/ }).click();
    await page.waitForLoadState("networkidle");
    await page.context().setOffline(true);
    for (const [lesson, explained] of Object.entries({
      count: /\d \+ \d.*=/,
      draw: /and (draws|stands)/,
      call: /You called “.*”, where “.*” was due/,
      pay: /5% is half of a tenth/,
    })) {
      if (lesson === "draw") await button(page, "Test me").press("Enter");
      await readFelt(page);
      await counts(page, TOTALS, ["draw", "pay"].includes(lesson) ? 2 : 0);
      await expectInSight(page.locator(".learn-answers"));
      await photograph(page, `school-${lesson}-asked`);
      await expectAccessible(page);
      if (lesson === "pay") {
        await page.getByLabel("Winnings").pressSequentially("1.225\n");
        await sees(page, '[role="alert"]', "at most two decimals");
        await sees(page, ".learn-score", "0 of 0 right");
      }
      await answer(page, false);
      await sees(page, ".learn-words", "Not this time");
      await sees(page, ".learn-words", explained);
      await sees(page, ".learn-score", "will come back");
      await photograph(page, `school-${lesson}-missed`);
      while ((await page.locator(".notice-good").count()) === 0) {
        await takeTime(page);
        await page.keyboard.press("Enter");
        await answer(page);
        await sees(page, ".learn-verdict", "Right.");
      }
      await expectNoSideScroll(page);
      await photograph(page, `school-${lesson}-passed`);
      await takeTime(page);
      await page.locator(".notice-good a").press("Enter");
    }
    await button(page, "Start the exam").waitFor();
    await page.context().setOffline(false);
    await page.goto(`${casino.origin}/learn`);
    await counts(page, ".school-parts .gain", 4);
    await photograph(page, "school-contents");
    await expectAccessible(page);
  });

  it("carries over the drill's saved score, and hides the totals from a student who is ready", async () => {
    const saved = JSON.stringify({ asked: 15, right: 12, streak: 3, owed: { "banker-4-1": 2 } });
    const prepare = (page) => page.addInitScript((text) => localStorage.setItem("baccarat.drill", text), saved);
    const page = await casino.visit("/learn", { prepare });
    await page.getByRole("progressbar", { name: "12 of 20 done" }).click();
    await counts(page, '.chart [data-missed="true"]', 1);
    await button(page, "Test me").press("Enter");
    await sees(page, ".learn-score", "12 of 15 right");
    await counts(page, TOTALS, 0);
    await photograph(page, "school-draw-laptop");
    await page.getByLabel("Show totals").check();
    await counts(page, TOTALS, 2);
  });

  it("sets a class one exam by its link, without hints, and prints the result", async () => {
    const teacher = await casino.visit("/learn/exam", { device: SMALL_PHONE });
    await teacher.getByLabel("Link to this paper").first().waitFor();
    expect(teacher.url()).toMatch(/exam\?seed=\d{6}$/);
    await photograph(teacher, "exam-cover");

    const page = await casino.visit("/learn/exam?seed=Class+4B", { device: SHORT_PHONE });
    await page.getByLabel("Name for the result").pressSequentially("<b>Mei</b>\n");
    const asked = [];
    for (let place = 1; place <= 24; place++) {
      await sees(page, ".exam-clock", `Question ${place} of 24`);
      if (place === 9) await page.reload();
      await readFelt(page);
      expect(
        await page.locator(`${TOTALS}, .learn-lines, .chart, .learn-verdict.gain, .learn-verdict.loss`).count(),
      ).toBe(0);
      if (place === 19) await photograph(page, "exam-question");
      asked.push(await answer(page, ![2, 6, 7, 16, 19].includes(place)));
    }
    await textOf(page.locator(".exam-result h2").first()).toBe("<b>Mei</b>");
    await textOf(page.locator(".exam-result table")).toMatch(
      /Count a hand 3 \/ 4 75% [\d.]+ s Draw or stand 8 \/ 10 80% .* 3 \/ 4 .* 5 \/ 6 .* All 19 \/ 24 79% [\d.]+ s/,
    );
    await counts(page, ".exam-misses > li", 5);
    await sees(page, '.exam-misses > li[value="6"]', /Your answer: (Draw|Stand).* has \d and/);
    await expectNoSideScroll(page);
    await photograph(page, "exam-result");
    await expectAccessible(page);
    await page.reload();
    await sees(page, ".exam-result", "19 / 24");
    await page.emulateMedia({ media: "print" });
    await page.setViewportSize({ width: 794, height: 1123 });
    await counts(page, "button:visible, a:visible", 0);
    await photograph(page, "exam-printed");
    await expectAccessible(page);
    await page.emulateMedia({ media: "screen" });
    await press(page, "Take it again");
    await button(page, "Start the exam").waitFor();
    await page.goto(`${casino.origin}/learn/pay`);
    await sees(page, ".learn-score", "1 miss will come back");

    const late = await casino.visit("/learn/exam?seed=class+4b", { prepare: (each) => each.clock.install() });
    await button(late, "Start the exam").press("Enter");
    expect([await answer(late), await answer(late)]).toEqual(asked.slice(0, 2));
    await late.clock.fastForward("08:01");
    await sees(late, ".exam-result", /time 8:00.*2 \/ 24.*Time ran out with 22 questions unanswered/);
  });

  it("takes a doubled, held or fumbled key in the exam as one answer, and types none into the next question", async () => {
    const page = await casino.visit("/learn/exam?seed=class+4b");
    await button(page, "Start the exam").press("Enter");
    const reaches = async (place, keys) => {
      await readFelt(page);
      await takeTime(page);
      await page.keyboard.type(keys);
      await sees(page, ".exam-clock", `Question ${place} of`);
    };
    for (const [done, keys] of ["88", "67", "8", "22", "dd", ..."ddddddddd", "44", "4", "4"].entries())
      await reaches(done + 2, keys);
    await takeTime(page);
    await page.keyboard.down("4");
    await takeTime(page);
    await page.keyboard.down("4");
    await sees(page, ".exam-clock", "Question 19 of");
    expect(await page.getByLabel("Winnings").inputValue()).toBe("");
    await page.keyboard.up("4");
    await reaches(20, "33.25\n\n");
    await counts(page, '[role="alert"]', 0);
  });

  it("takes a doubled press in a lesson as one call, and keeps the explanation", async () => {
    const saved = JSON.stringify({ asked: 1, right: 1, streak: 1, owed: {}, covered: 1 });
    const prepare = (page) => page.addInitScript((text) => localStorage.setItem("baccarat.drill.call", text), saved);
    const page = await casino.visit("/learn/call", { prepare });
    await readFelt(page);
    await takeTime(page);
    await button(page, "Card for Player").dblclick();
    await takeTime(page);
    await button(page, rightMove(await readFelt(page))).press("Enter");
    await page.keyboard.press("Enter");
    await sees(page, ".learn-score", "2 of 2 right");
    await sees(page, ".learn-verdict", "Right.");
  });

  it("has every game's pay table, a link away from the exam", async () => {
    const page = await casino.visit("/learn/exam?seed=1");
    await page.getByRole("link", { name: /every pay table/ }).click();
    await counts(page, ".learn-tables section", VARIANT_IDS.length);
    await sees(page, '[data-variant="ez"]', /Banker.*Push.*Dragon 7.*40:1.*Panda 8.*25:1/);
    await sees(page, '[data-variant="no-commission"]', /0\.5:1.*Lucky 6.*(12:1.*20:1|20:1.*12:1)/);
    await photograph(page, "school-tables", { fullPage: true });
    await expectAccessible(page);
    await page.goBack();
    await button(page, "Start the exam").waitFor();
  });

  it("fits a phone at 200% zoom, and marks the chart's deciding cell in forced colours", async () => {
    const device = { ...SHORT_PHONE, viewport: { width: 195, height: 332 } };
    const page = await casino.visit("/learn", { device });
    await page.emulateMedia({ forcedColors: "active" });
    const fits = async (name, selector) => {
      await page.locator(selector).first().waitFor();
      await photograph(page, `school-zoomed-${name}`, { fullPage: true });
      await expectNoSideScroll(page);
    };
    await fits("contents", ".school-parts");
    for (const [part, selector] of [
      ...["count", "call", "pay"].map((lesson) => [lesson, ".learn-score"]),
      ["tables", ".learn-lines"],
      ["lab?sessions=100&bankroll=&max=10000000", ".lab-plot"],
      ["draw", ".chart"],
    ]) {
      await page.goto(`${casino.origin}/learn/${part}`);
      if (selector === ".lab-plot") await page.locator("summary").click();
      await fits(part.split("?")[0], selector);
    }
    const grounds = await page
      .locator('.chart [data-side="banker"] .chart-cell')
      .evaluateAll((cells) => cells.map((cell) => getComputedStyle(cell).backgroundColor));
    expect(new Set(grounds).size).toBe(3);
    await page.clock.install();
    await page.goto(`${casino.origin}/learn/exam?seed=1`);
    await fits("cover", "form");
    await button(page, "Start the exam").press("Enter");
    await answer(page, false);
    await page.clock.fastForward("08:01");
    await fits("result", ".exam-misses");
  });
});

describe.skipIf(!CHROMIUM)("the systems lab", () => {
  const casino = useCasino();

  it("draws a run at once, with the package's figures, and goes Back to it", async () => {
    const page = await casino.visit("/learn/lab");
    const { perChip, ahead, ruined } = simulate({
      system: "martingale",
      bet: { banker: 2_500 },
      bankroll: 500_000,
      shoes: 10_000,
      seed: 1,
    });
    const [result, ...shares] = [-perChip, ahead, ruined].map((share) => `${(100 * share).toFixed(2)}%`);
    const figures = new RegExp(`wagered−${result}.*edge−1.06%.*ahead${shares[0]}.*ruined${shares[1]}`);
    await sees(page, ".figures", figures);
    await counts(page, ".lab-plot >> nth=0 >> polyline", 40);
    expect(await page.locator(".lab-plot rect").count()).toBeGreaterThan(10);
    await page.setViewportSize({ width: 1440, height: 1400 });
    await photograph(page, "lab-laptop");
    await expectAccessible(page);

    await page.getByLabel("System").selectOption("Paroli");
    await page.getByLabel("Bet on").selectOption("The last winner");
    await page.getByLabel("Base stake").fill("6 000");
    await press(page, "Run");
    await sees(page, '[role="alert"]', "above the table maximum");
    await page.getByLabel("Base stake").fill("10");
    await page.getByLabel("Bankroll").fill("");
    await page.keyboard.press("Enter");
    await sees(page, ".figures", /edge−1.14%.*ruined– No limit/);
    await page.reload();
    await sees(page, ".figures", "−1.14%");
    await page.goBack();
    await sees(page, ".figures", figures);
    expect(await page.getByLabel("System").inputValue()).toBe("martingale");
  });

  it("says that Martingale's rare loss has not come yet, and labels the result and the expectation", async () => {
    const page = await casino.visit("/learn/lab?bankroll=&max=10000000");
    const { net, wagered, houseEdge } = simulate({
      system: "martingale",
      bet: { banker: 2_500 },
      max: 1e9,
      shoes: 10_000,
      seed: 1,
    });
    await sees(
      page,
      ".lab-legend",
      `Result: +${formatChips(net)}Expected: −${formatChips(100 * Math.round((wagered * houseEdge) / 100))}`,
    );
    await sees(page, ".notice", /has not come yet\. 20 losses in a row .* cost 23,107,175\..* 1 in 1,400,000/);
    await photograph(page, "lab-no-limits", { fullPage: true });
  });

  it("keeps the folded section open while a refused value is mended, and no axis passes the bankroll", async () => {
    const page = await casino.visit("/learn/lab?sessions=2.5");
    const sessions = page.getByLabel("Sessions", { exact: true });
    await sees(page, '[role="alert"]', "whole number");
    await page.locator("summary").click();
    await button(page, "Run").press("Enter");
    await counts(page, "details[open] input:focus", 1);
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("500\n");
    await sees(page, ".lab-progress", "Shoes played: 500.");
    expect([await sessions.isVisible(), await sessions.inputValue()]).toEqual([true, "500"]);
    const lowest = await page.locator(".lab-plot:has(rect) .lab-across span").first().textContent();
    expect(Number(lowest.replace(/\D/g, ""))).toBeLessThanOrEqual(5_000);
    await counts(page, ".notice", 0);
  });

  it("shows a long run's progress on a phone, and keeps what it has when stopped", async () => {
    const page = await casino.visit("/learn/lab?sessions=10000000", { device: SMALL_PHONE, locale: "zh-HK" });
    await expect.poll(() => page.locator("progress").evaluate(({ value }) => value)).toBeGreaterThan(0);
    await photograph(page, "lab-320-form");
    await press(page, "停止");
    await sees(page, ".lab-progress", /已停止。已模擬 [\d,]+ 靴/);
    await counts(page, ".lab-plot", 3);
    await expect.poll(() => page.workers().length).toBe(0);
    await page.locator(".lab-plot").first().scrollIntoViewIfNeeded();
    await expectNoSideScroll(page);
    await photograph(page, "lab-320");
  });
});
