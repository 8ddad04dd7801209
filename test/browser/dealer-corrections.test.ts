import { describe, expect, it, onTestFinished, vi } from "vitest";
import * as timing from "../../server/src/table/timing.ts";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom } from "../support/rooms.ts";
import { button, readyToStep, takeStep, textOf } from "./staff-support.ts";
import {
  accepted,
  bet,
  counts,
  expectAccessible,
  openTable,
  PHONE,
  photograph,
  press,
  ROUNDS,
  sees,
  useCasino,
  WALL,
} from "./table-support.ts";

describe.skipIf(!CHROMIUM)("correcting a card at the console", () => {
  const casino = useCasino();
  const consoleOf = ({ id, dealerKey }, options) => casino.visit(`/tables/${id}/dealer#key=${dealerKey}`, options);

  async function correct(page, place, typed) {
    await button(page, new RegExp(`^Correct ${place}`)).click();
    await page.getByLabel("The right card").pressSequentially(`${typed}\n`);
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }

  /** Enters the cards, and stops short of Confirm. */
  async function dealUnpaid(table, cards) {
    await table.openBetting();
    for (const card of cards.split(" ")) {
      if (!table.view().due) await table.advance();
      await table.enter(table.view().due, card);
    }
  }

  it("tells a phone and a wall which third cards came off", async () => {
    const table = await casino.table();
    await dealUnpaid(table, ROUNDS.sixCards);
    const { page: phone } = await casino.seat(table, "Ann", { device: PHONE });
    const wall = await casino.visit(`/tables/${table.id}/display`, { device: WALL });
    await table.enter("B1", "4C");
    for (const page of [phone, wall])
      await sees(page, ".alerts", "Taken off the table: Player's third card, Banker's third card.");
  });

  it("pays a round again only when told to, with the third card that became due, as a phone and a wall watch", async () => {
    const table = await casino.table();
    await table.openBetting();
    const { page: phone } = await casino.seat(table, "Ann", { device: PHONE });
    const wall = await casino.visit(`/tables/${table.id}/display`, { device: WALL });
    const page = await consoleOf(table);
    await bet(phone, 100, "banker");
    await table.staked("banker", 10_000);
    await table.deal(ROUNDS.player);
    await sees(page, ".console-roster", "−100");
    await sees(page, "#advice", "Until the next round opens, tap a wrong card to correct it.");

    await correct(page, "Player's second card", "as");
    await textOf(page.locator(".big-button")).toBe("Enter Player's third card");
    await photograph(page, "console-repay-due");
    await page.reload();
    await textOf(page.locator(".big-button")).toBe("Enter Player's third card");
    await page.keyboard.type("kd");
    await textOf(page.locator(".console-call")).toContain("Paid as: Player wins 9 over 7 Now: Banker wins 7 over 5");
    await readyToStep(page);
    await expectAccessible(page);
    await photograph(page, "console-repay");
    expect(await casino.server.view(table.id)).toMatchObject({ result: { winner: "player" }, corrections: [] });

    await takeStep(page, "Pay again");
    await textOf(page.locator(".big-button")).toContain("Start the next round");
    expect(await casino.server.view(table.id)).toMatchObject({
      hands: { player: ["4H", "AS", "KD"], banker: ["3C", "4D"] },
      repaid: 1,
      paused: false,
    });
    await sees(page, ".console-roster", "+95");
    await sees(page, ".console-notices", "This round was corrected and paid again.");
    await counts(page, ".console-alerts .notice", 0);
    for (const each of [phone, wall]) {
      await sees(each, ".alerts", "Player's second card is the Ace of spades, not the 5 of spades.");
      await sees(each, "main", "Banker wins 7 over 5");
    }
    await sees(phone, "body", "10,095");
    await photograph(phone, "repaid-phone");
    await photograph(wall, "repaid-wall");

    await page.keyboard.press("Backspace");
    await page.getByLabel("The right card").pressSequentially("2d\n");
    await textOf(page.locator(".console-call")).toContain("Paid as: Banker wins 7 over 5 Now: Tie");
    await press(page, "Keep the payment");
    await textOf(page.locator(".big-button")).toContain("Start the next round");
    expect((await casino.server.view(table.id)).repaid).toBe(1);
  });

  it("holds the clock through a reload, shows the new result, and then lets the clock go on", async () => {
    const table = await casino.table({ mode: "auto", timing: { bettingMs: 3_600_000, resultMs: 2_500 } });
    await dealUnpaid(table, ROUNDS.player);
    const page = await consoleOf(table);
    // The result's time runs out only once the pause has come, however long the key takes.
    const { clockDueAt } = timing;
    const clock = vi
      .spyOn(timing, "clockDueAt")
      .mockImplementation((view) => (view.paused ? clockDueAt(view) : Infinity));
    onTestFinished(() => clock.mockRestore());
    await takeStep(page, "Confirm and pay");
    await page.keyboard.press("Backspace");
    await table.dealer.until(({ paused, deadline }) => paused && deadline === null);
    clock.mockRestore();
    await page.reload();
    await textOf(page.locator(".big-button")).toContain("Keep the payment");
    await correct(page, "Banker's second card", "6d");
    await readyToStep(page);
    const pressedAt = performance.now();
    const opened = table.dealer.until(({ round }) => round === 2).then(() => performance.now());
    await takeStep(page, "Pay again");
    expect((await opened) - pressedAt).toBeGreaterThan(2_500);
    expect(table.view()).toMatchObject({ paused: false, currentShoe: { results: [{ winner: "tie" }] } });
  });

  it("undoes its own pause when the payment is kept, and no other", async () => {
    const table = await casino.table({ mode: "auto", timing: { bettingMs: 3_600_000, resultMs: 3_600_000 } });
    await table.play(ROUNDS.player);
    const page = await consoleOf(table);
    async function lookAndKeep() {
      await button(page, /^Correct Player's first card/).click();
      await table.dealer.until(({ paused }) => paused);
      await press(page, "Cancel");
      await takeStep(page, "Keep the payment");
    }
    await lookAndKeep();
    await table.dealer.until(({ paused }) => !paused);
    await accepted(table.dealer.send("dealer:pause", { paused: true }));
    await sees(page, ".console-title", "Paused");
    await lookAndKeep();
    await press(page, "Mute everyone");
    expect((await table.dealer.until(({ chatMuted }) => chatMuted)).paused).toBe(true);
  });

  it("pays again once, and reports no failure, when the answer is lost and the page is reloaded", async () => {
    const [table, link] = [await casino.table(), await casino.link()];
    await table.play(ROUNDS.player);
    const page = await consoleOf(table, { link, device: PHONE });
    await correct(page, "Banker's second card", "6d");
    await readyToStep(page);
    await photograph(page, "console-repay-phone");
    link.loseAnswers();
    await press(page, "Pay again");
    await table.dealer.until(({ repaid }) => repaid === 1);
    const address = page.url();
    await page.goto("about:blank");
    link.mend();
    await page.goto(address);
    await textOf(page.locator(".big-button")).toBe("Start the next round");
    await counts(page, ".console-alerts .notice", 0);
    expect((await casino.server.view(table.id)).repaid).toBe(1);
  });

  it("says so when another console opens the next round first", async () => {
    const table = await casino.table();
    await table.play(ROUNDS.player);
    const page = await consoleOf(table);
    await correct(page, "Banker's second card", "6d");
    await table.advance();
    await textOf(page.getByRole("alert")).toContain("Your correction of round 1 was not made");
    await textOf(page.locator(".big-button")).toContain("Close betting");
  });

  it("says before Confirm that only a contest's last round cannot be corrected", async () => {
    const room = await openRoom(casino.server);
    const table = await openTable({ ...casino.server, newTable: room.newTable });
    await room.host("POST", "/contests", { rounds: 2 });
    await table.dealer.until(({ contest }) => contest?.state === "running");
    const ann = await casino.server.connect(table.id, "player", await casino.server.newPlayer("Ann"));
    const page = await consoleOf(table);
    for (const rest of ["", " This round ends the contest, so its payment cannot be corrected."]) {
      await table.openBetting();
      await ann.until(({ round, phase }) => phase === "betting" && round === table.view().round);
      await accepted(ann.bet({ banker: 2000 }));
      await dealUnpaid(table, ROUNDS.player);
      await textOf(page.locator("#advice")).toBe(`Check the cards against the real ones.${rest}`);
      await takeStep(page, "Confirm and pay");
      await table.dealer.until(({ result }) => !!result);
      await counts(page, ".hand-card button", rest ? 0 : 4);
    }
  });
});
