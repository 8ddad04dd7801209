import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { ADMIN_KEY } from "../support/server.ts";
import { button, readyToStep, takeStep, textOf } from "./staff-support.ts";
import { accepted, bet, counts, PHONE, photograph, press, sees, spot, useCasino } from "./table-support.ts";
import { holdTimers } from "./timing-support.ts";

describe.skipIf(!CHROMIUM)("a mistaken tap or key", () => {
  const casino = useCasino();

  async function seatedAtDesk() {
    const table = await casino.table();
    await table.openBetting();
    return { table, ...(await casino.seat(table)) };
  }

  /** A tap on Tie follows whatever was typed, so once the table has it, it has all that the typing did. */
  async function expectNothingElseStaked({ table, page }) {
    await bet(page, 5, "tie");
    await table.staked("tie", 500);
    expect(table.view().stakes.totals).toEqual({ tie: 500 });
  }

  it("types on in the chat after a click on Send, and after being muted in mid-sentence", async () => {
    const seated = await seatedAtDesk();
    const { table, page, guest } = seated;
    const field = page.getByRole("textbox", { name: "Message" });
    await field.fill("hello");
    await press(page, "Send");
    await page.keyboard.type("bad ");
    // A line that the mute overtook would come back to the field.
    await expect.poll(() => table.view().chat.map(({ text }) => text)).toEqual(["hello"]);
    await accepted(table.dealer.send("dealer:mute", { player: guest.id, muted: true }));
    await sees(page, "aside", "The dealer has muted you");
    await page.keyboard.type("beat");
    expect(await field.inputValue()).toBe("bad beat");
    await expectNothingElseStaked(seated);
  });

  it.each(["bad beat", "but 66 bucks"])("leaves nothing staked when “%s” is typed at the felt", async (words) => {
    const seated = await seatedAtDesk();
    await seated.page.locator(spot("player")).focus();
    // A pause between two keys would end the sentence, and the notice lasts five seconds.
    await seated.page.evaluate(() => {
      let value = performance.now();
      const redate = (event) => {
        value += 60;
        Object.defineProperty(event, "timeStamp", { value });
      };
      addEventListener("keydown", redate, { capture: true });
    });
    await holdTimers(seated.page, 5_000);
    await seated.page.keyboard.type(words, { delay: 60 });
    await sees(seated.page, ".alerts", "That looked like typing");
    await expectNothingElseStaked(seated);
  });

  /** A console at a table of real cards, whose first card is due. */
  async function dealing() {
    const table = await casino.table();
    await table.openBetting();
    await table.advance();
    const page = await casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`);
    await textOf(page.locator(".big-button")).toBe("Enter Player's first card");
    return { table, page, big: page.locator(".big-button") };
  }

  /** Commands keep their order, so once this one shows, any step before it has been taken. */
  async function phaseAfterAll({ table, page }) {
    await press(page, "Mute everyone");
    return (await table.dealer.until(({ chatMuted }) => chatMuted)).phase;
  }

  it("stops at Confirm when a space follows the last card, however late", async () => {
    const desk = await dealing();
    await desk.page.keyboard.type("KS 4C 9H 4D");
    await readyToStep(desk.page);
    await desk.page.keyboard.press("Space");
    await sees(desk.page, "#advice", "That key only ended the card. Check the cards, then press Space to pay.");
    expect(await phaseAfterAll(desk)).toBe("dealing");
    await desk.page.keyboard.press("Space");
    await textOf(desk.big).toContain("Start the next round");
  });

  it.each([
    ["a space", "9h 2c kd 3s", false],
    ["the clock", "9h 2 c kd 3s", true],
  ])("enters no card typed while betting was open, though %s would close it midway", async (_, cards, closes) => {
    const table = await casino.table();
    await table.openBetting();
    const page = await casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`);
    await readyToStep(page);
    await page.keyboard.type(cards.slice(0, 2));
    await textOf(page.getByRole("alert")).toContain("Not entered: 9 of hearts.");
    if (closes) {
      await table.advance();
      await textOf(page.locator(".big-button")).toBe("Enter Player's first card");
    }
    // Longer than a space takes to count as a step.
    await page.keyboard.press("Shift", { delay: 800 });
    await page.keyboard.type(cards.slice(2));
    expect(await phaseAfterAll({ table, page })).toBe(closes ? "dealing" : "betting");
    if (!closes) await takeStep(page, "Close betting");
    await textOf(page.getByRole("alert")).toMatch(
      /^Not entered: 9 of hearts, 2 of clubs, King of diamonds, 3 of spades\. Cards are taken only .* Entry has stopped/,
    );
    await photograph(page, "console-early");
    await page.keyboard.press("Escape");
    await page.keyboard.type("9h");
    expect((await table.dealer.until(({ hands }) => hands.player.length > 0)).hands).toEqual({
      player: ["9H"],
      banker: [],
    });
  });

  it("says that it waits for a suit when ranks are typed alone", async () => {
    const { page } = await dealing();
    await page.keyboard.type("9 ");
    await sees(page, "#advice", "Typed so far: 9. Waiting for its suit");
    await page.keyboard.type("2 k 3");
    await sees(page, "#advice", "“92K3” is not entered: each card needs its suit");
  });

  it("takes one step for two Spaces 180 ms apart", async () => {
    const table = await casino.table();
    const page = await casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`);
    await readyToStep(page);
    await page.evaluate(async () => {
      for (const afterMs of [0, 180]) {
        await new Promise((resolve) => setTimeout(resolve, afterMs));
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true, cancelable: true }));
      }
    });
    expect(await phaseAfterAll({ table, page })).toBe("betting");
  });

  it("stops entry at a card that it cannot read, until the dealer has seen that", async () => {
    const desk = await dealing();
    await desk.page.keyboard.type("1S4C9H4D5S");
    await textOf(desk.page.getByRole("alert")).toMatch(
      /“1S” is not a card.*Not entered: 4 of clubs, 9 of hearts.*Entry has stopped/,
    );
    await photograph(desk.page, "console-bad-card");
    await desk.page.keyboard.press("Escape");
    await desk.page.keyboard.type("AS");
    expect((await desk.table.dealer.until(({ hands }) => hands.player.length > 0)).hands).toEqual({
      player: ["AS"],
      banker: [],
    });
  });

  it("forgets a half-typed rank when the round is void", async () => {
    const { table, page, big } = await dealing();
    await page.keyboard.type("K");
    // A space just after typing only ends a card, and these clicks can be that quick. This key leaves the rank typed.
    await page.keyboard.press("ArrowLeft");
    await sees(page, "#advice", "K");
    await press(page, "Void the round");
    await press(page, "Misdeal");
    await press(page.getByRole("dialog"), "Void the round");
    await textOf(big).toContain("Close betting");
    await readyToStep(page);
    await page.keyboard.press("Space");
    expect((await table.dealer.until(({ round, phase }) => round === 2 && phase !== "betting")).phase).toBe("dealing");
  });

  it("answers no hand unseen on a double tap in the trainer, and asks before starting over", async () => {
    const page = await casino.visit("/learn/draw", { device: PHONE });
    await button(page, "Test me").press("Enter");
    await button(page, "Stand").press("Enter");
    await button(page, "Next hand").dblclick({ position: { x: 40, y: 20 } });
    await textOf(page.getByRole("status")).toContain("draw or stand?");
    await sees(page, ".learn-score", "of 1 right");
    await press(page, "Start over");
    await page.keyboard.press("Escape");
    await sees(page, ".learn-score", "of 1 right");
  });

  it("takes a second click in the same place if a key came between the two", async () => {
    const page = await casino.visit("/learn/draw", { device: PHONE });
    // Each click puts a new button, with the next number, in the last one's place.
    await page.evaluate(() => {
      const next = (count) => {
        const made = Object.assign(document.createElement("button"), { id: "counter", textContent: count });
        made.style.cssText = "position: fixed; inset: 0; z-index: 99; width: 100%";
        made.onclick = () => made.replaceWith(next(count + 1));
        return made;
      };
      document.body.append(next(0));
    });
    await page.mouse.click(50, 50);
    await page.keyboard.press("Shift");
    for (const half of ["down", "up"]) await page.mouse[half]({ clickCount: 2 });
    await sees(page, "#counter", "2");
  });

  it("keeps the table form on a click outside it, and asks before unseating guests", async () => {
    const table = await casino.table({ name: "Crowded" });
    for (const name of ["A", "B", "C"])
      await casino.server.connect(table.id, "player", await casino.server.newPlayer(name));
    await table.dealer.until(({ crowd }) => crowd.seated === 3);
    const page = await casino.visit(`/admin#key=${ADMIN_KEY}`);
    await press(page.getByRole("article", { name: "Crowded" }), "Change");
    await page.getByLabel("Seats").fill("1");
    await page.mouse.click(5, 5);
    await sees(page, "dialog", "Close without saving what you entered?");
    await press(page, "Keep editing");
    await sees(page, "dialog", "3 guests are seated, so 2 will lose their seats");
    await photograph(page, "host-unseating");
    await press(page.getByRole("dialog"), "Save");
    await counts(page, "dialog :invalid:focus", 1);
    await page.getByLabel("Unseat them").check();
    await press(page.getByRole("dialog"), "Save");
    await expect
      .poll(
        async () =>
          (await casino.server.admin("GET", "/api/admin/tables")).find(({ id }) => id === table.id).spec.seats,
      )
      .toBe(1);
  });

  it("leaves the host's page signed in when a console signs out", async () => {
    const table = await casino.table();
    const host = await casino.visit(`/admin#key=${ADMIN_KEY}`);
    await button(host, "Staff log").waitFor();
    const desk = await host.context().newPage();
    await desk.goto(`${casino.origin}/tables/${table.id}/dealer`);
    await press(desk, "Sign out");
    await desk.reload();
    await sees(desk, "main", "This console is signed out");
    await host.reload();
    await button(host, "Staff log").waitFor();
    await press(desk, "Deal as the host");
    await sees(desk, ".big-button", "Open betting");
  });
});
