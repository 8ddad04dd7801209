import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { button, expectNoSideScroll, readyToStep, takeStep, tapCard, textOf, whileStopped } from "./staff-support.ts";
import { expectAccessible, PHONE, photograph, TABLET, useCasino } from "./table-support.ts";

describe.skipIf(!CHROMIUM)("the dealer console, with real cards", () => {
  const casino = useCasino({ start: startServer });

  /** A console that awaits the first card, with 20 chips of Ann's on Banker. */
  async function startDealing(options, spec) {
    const { id, dealerKey, advance } = await casino.table(spec);
    await advance();
    const ann = await casino.server.connect(id, "player", await casino.server.newPlayer("Ann"));
    await ann.bet({ banker: 2000 });
    await advance();
    const page = await casino.visit(`/tables/${id}/dealer#key=${dealerKey}`, options);
    await page.locator(".big-button").waitFor();
    const hands = () =>
      expect.poll(async () =>
        Object.values((await casino.server.view(id)).hands)
          .map(String)
          .join(" / "),
      );
    return { id, page, ann, hands, big: page.locator(".big-button"), alert: page.getByRole("alert") };
  }

  it("takes two taps a card, makes the call, and pays only on confirmation", async () => {
    const { id, page, hands, big } = await startDealing({ device: TABLET });
    await textOf(big).toBe("Enter Player's first card");
    await textOf(page.getByRole("list", { name: "Stakes" })).toContain("Player 0 Banker 20 Tie 0");
    for (const card of ["2 spades", "6 hearts", "10 diamonds", "K clubs"]) await tapCard(page, ...card.split(" "));
    await textOf(big).toBe("Draw Player's third card");
    await tapCard(page, "3", "hearts");
    await hands().toBe("2S,TD,3H / 6H,KC");
    await textOf(page.locator(".console-call")).toContain("Player draws. Banker stands on 6. Banker wins 6 over 5");
    expect((await casino.server.view(id)).result).toBeNull();
    await expectAccessible(page);
    await takeStep(page, "Confirm and pay");
    await textOf(page.getByRole("region", { name: "Who is paid what" })).toContain(
      "Ann Banker 20 · commission 1 39 +19",
    );
  });

  it("names the cards that a reload left unsent, and takes no more until that has been seen", async () => {
    const link = await casino.link();
    const { page, hands, alert } = await startDealing({ link });
    await page.keyboard.type("2h");
    await textOf(page.locator(".big-button")).toBe("Enter Banker's first card");
    link.loseAnswers();
    await page.keyboard.type("5s3dkc");
    await hands().toBe("2H / 5S");
    const address = page.url();
    await page.goto("about:blank");
    link.mend();
    await page.goto(address);
    await textOf(alert).toContain("still being sent when the page was left: 3 of diamonds, King of clubs.");
    await page.reload();
    await textOf(alert).toContain("3 of diamonds, King of clubs.");
    await page.keyboard.type("9c");
    await textOf(alert).toContain("King of clubs, 9 of clubs.");
    await photograph(page, "console-interrupted");
    await page.keyboard.press("Escape");
    await page.keyboard.type("3dkc");
    await hands().toBe("2H,3D / 5S,KC");
    await page.reload();
    await textOf(page.locator(".big-button")).toContain("Draw Player's third card");
    expect(await alert.count()).toBe(0);
  });

  it.each([
    ["Enter", "10H\n2C\n4S\n3H\n4D\nKD\n"],
    ["two Enters", "th\n\n2c\n\n4s\n\n3h\n\n4d\n\nkd\n\n"],
    ["nothing", "0h2c4s3h4dkd"],
  ])("loses no card from a scanner that ends each with %s, and does not confirm", async (_, scanned) => {
    const { id, page, hands, big } = await startDealing();
    await whileStopped(casino.server, () => page.keyboard.type(`${scanned} `));
    await hands().toBe("TH,4S,4D / 2C,3H,KD");
    await textOf(big).toContain("Confirm and pay");
    await page.keyboard.type("9s\n");
    await textOf(page.getByRole("alert")).toBe("Not entered: 9 of spades. No card is due.");
    expect((await casino.server.view(id)).phase).toBe("bankerThirdCard");
    await page.keyboard.press("Escape");
    await readyToStep(page);
    await page.keyboard.press("Space");
    await textOf(big).toContain("Start the next round");
  });

  it("says what it cannot read, and warns of a card that the shoe has run out of", async () => {
    const { page, hands, alert } = await startDealing({}, { decks: 1 });
    await page.keyboard.type("12S\n");
    await textOf(alert).toContain("“12S” is not a card");
    await page.keyboard.press("Escape");
    await page.keyboard.type("K\n");
    await textOf(alert).toContain("“K” is not a card");
    await page.keyboard.type("q");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("as a s");
    await textOf(alert).toContain("This shoe should have no Ace of spades left");
    await hands().toBe("AS / AS");
  });

  it("corrects and voids by keyboard alone", async () => {
    const { page, ann, hands, big } = await startDealing();
    await page.keyboard.type("2s3h3skh4d5c");
    await textOf(big).toContain("Confirm and pay");
    await page.keyboard.press("Backspace");
    await page.getByRole("dialog", { name: "Correct Banker's third card" }).waitFor();
    await page.keyboard.type("6\n");
    await textOf(page.getByRole("alert")).toContain("“6” is not a card");
    await expectAccessible(page);
    await page.keyboard.type("c\n");
    await hands().toBe("2S,3S,4D / 3H,KH,6C");
    await page.getByRole("dialog").waitFor({ state: "detached" });

    for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("Enter");
    await page.getByRole("dialog", { name: "Correct Banker's first card" }).waitFor();
    await page.keyboard.type("9h");
    await page.keyboard.press("Tab");
    await page.keyboard.type("Misread\n");
    await hands().toBe("2S,3S / 9H,KH");
    await textOf(page.locator(".console-notices")).toMatch(
      /Misread Taken off .* Player's third card, Banker's third card/,
    );
    await textOf(page.locator(".console-call")).toContain("Player stands on 5. Banker has a natural 9.");

    await page.getByRole("dialog").waitFor({ state: "detached" });
    for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await page.getByRole("dialog", { name: "Void the round" }).waitFor();
    await page.keyboard.type("Dropped cards\n");
    await textOf(page.locator(".console-notices")).toContain(
      "Round 1 was void, and every stake went back: Dropped cards",
    );
    await ann.until(({ round }, you) => round === 2 && you.balance === 1_000_000);
    await readyToStep(page);
    await whileStopped(casino.server, () => page.keyboard.type(" 7d"));
    await hands().toBe("7D / ");
  });

  it("fits a phone with nine spots, in Chinese", async () => {
    const { page, hands } = await startDealing({ device: PHONE, locale: "zh-CN" }, { variant: "golden-frog" });
    const lastKey = await button(page, "梅花").boundingBox();
    expect(lastKey.y + lastKey.height).toBeLessThanOrEqual(740);
    await tapCard(page, "A", "梅花");
    await button(page, /^更正闲家第一张牌/).tap();
    await tapCard(page.getByRole("dialog"), "7", "红心");
    await button(page, "更正这张牌").tap();
    await hands().toBe("7H / ");
    await expectNoSideScroll(page);
    await expectAccessible(page);
  });
});
