import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { watchingMedia } from "../support/video.ts";
import { button, expectNoSideScroll, takeStep, tapCard, textOf } from "./staff-support.ts";
import { accepted, expectApart, expectInSight, PHONE, photograph, press, ROUNDS, useCasino } from "./table-support.ts";
import { expectReadable } from "./zoom-support.ts";

describe.skipIf(!CHROMIUM)("the dealer console, on any screen", () => {
  const casino = useCasino();

  /** The first card is due, with 1,250 chips on Banker. */
  async function dealing(options, spec) {
    const table = await casino.table(spec);
    await table.openBetting();
    const ann = await casino.server.connect(table.id, "player", await casino.server.newPlayer("Annabelle Lee"));
    await accepted(ann.bet({ banker: 125_000 }));
    await table.advance();
    const page = await casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`, options);
    await page.locator(".big-button").waitFor();
    return { table, page };
  }

  it("has the camera's preview beside the cards at 1280×800", async () => {
    const { page } = await dealing({
      device: { viewport: { width: 1280, height: 800 } },
      isSecure: true,
      permissions: ["camera"],
      prepare: (opened) => watchingMedia(opened, { width: 320, height: 180 }),
    });
    await press(page, "Preview");
    await page.locator(".camera video").waitFor();
    await page.evaluate(() => scrollTo(0, 0));
    await photograph(page, "console-preview");
    for (const each of [".camera video", ".console-stage", ".console-controls"])
      await expectInSight(page.locator(each));
    await expectApart(page, ".camera video", ".console-stage, .console-side .panel");
  });

  it("deals and corrects on a phone at 200% zoom, with nothing off the side", async () => {
    const { table, page } = await dealing({ device: { ...PHONE, viewport: { width: 195, height: 332 } } });
    for (const card of ["4 hearts", "3 clubs", "5 spades", "4 diamonds"]) await tapCard(page, ...card.split(" "));
    expect((await button(page, "10").boundingBox()).width).toBeGreaterThanOrEqual(24);
    await takeStep(page, "Confirm and pay");
    await button(page, /^Correct Banker's second card/).tap();
    await tapCard(page.getByRole("dialog"), "6", "diamonds");
    await photograph(page, "console-zoomed-dialog");
    await press(page, "Correct the card");
    await textOf(page.locator(".big-button")).toBe("Pay again");
    await photograph(page, "console-zoomed", { fullPage: true });
    await expectNoSideScroll(page);
    await expectReadable(page);
    const rightmost = (buttons) => Math.max(...buttons.map((each) => each.getBoundingClientRect().right));
    expect(await page.locator("main button:not(.console-scroll *)").evaluateAll(rightmost)).toBeLessThanOrEqual(195);
    await expectApart(page, ".hand .card, .console-call > p, .console-spots li, .console-desk .button");
    await takeStep(page, "Pay again");
    expect((await table.dealer.until(({ repaid }) => repaid === 1)).result.winner).toBe("tie");
  });

  it("reads cards from a French keyboard, whose digits need Shift", async () => {
    const { table, page } = await dealing({ locale: "fr-FR", timezoneId: "Europe/Paris" });
    await page.evaluate(() => {
      for (const [key, code] of [
        ["ç", "Digit9"],
        ["h", "KeyH"],
        ["a", "KeyQ"],
        ["s", "KeyS"],
      ])
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, code, bubbles: true, cancelable: true }));
    });
    const { hands } = await table.dealer.until((view) => view.hands.banker.length > 0);
    expect(hands).toEqual({ player: ["9H"], banker: ["AS"] });
    await photograph(page, "console-french");
  });

  it("marks the phase, the chosen rank and the winning spot in forced colours", async () => {
    const { table, page } = await dealing({ forcedColors: "active" });
    const look = (element) => {
      const { backgroundColor, outlineStyle, borderWidth } = getComputedStyle(element);
      return [backgroundColor.match(/\d+/g).slice(0, 3), outlineStyle, borderWidth].join();
    };
    const expectMarked = async (marked, plain) =>
      expect(await page.locator(marked).first().evaluate(look), marked).not.toBe(
        await page.locator(plain).first().evaluate(look),
      );
    await page.keyboard.type("4");
    await expectMarked(".keypad [aria-pressed=true]", ".keypad [aria-pressed=false]");
    await expectMarked(".console-phases [aria-current]", ".console-phases li:not([aria-current])");
    await photograph(page, "console-forced-entry");
    await table.deal(ROUNDS.player);
    await expectMarked(".console-spots [data-outcome=win]", ".console-spots [data-outcome=lose]");
    await photograph(page, "console-forced-paid");
  });
});
