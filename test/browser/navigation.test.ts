import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom, playRound } from "../support/rooms.ts";
import { counts, photograph, press, ROUNDS, SHORT_PHONE, SMALL_PHONE, sees, useCasino } from "./table-support.ts";

describe.skipIf(!CHROMIUM)("finding the way back and on", () => {
  const casino = useCasino();

  /** Waits until the history's entries up to the current one are these, since the first page of ours. */
  function hasBehind(page, ...addresses) {
    const read = async () => {
      const session = await page.context().newCDPSession(page);
      const { currentIndex, entries } = await session.send("Page.getNavigationHistory");
      await session.detach();
      return entries.slice(1, currentIndex + 1).map(({ url }) => url.replace(casino.origin, ""));
    };
    return expect.poll(read).toEqual(addresses);
  }

  it("closes a dialog on Back, keeps a half-typed line, and leaves no entry behind however a dialog ends", async () => {
    const page = await casino.visit("/", { guest: await casino.server.newPlayer("Ann"), device: SHORT_PHONE });
    await press(page, "Several tables");
    await page.getByRole("dialog").getByRole("link", { name: "Play at Mini Baccarat" }).click();
    await hasBehind(page, "/", "/tables/mini");
    const openChat = () => page.getByRole("button", { name: /^Chat/ }).click();
    const field = page.getByRole("textbox", { name: "Message" });
    await openChat();
    await field.fill("Good lu");
    await hasBehind(page, "/", "/tables/mini", "/tables/mini");
    await page.goBack();
    await counts(page, ".chat-log", 0);
    await hasBehind(page, "/", "/tables/mini");
    await openChat();
    expect(await field.inputValue()).toBe("Good lu");
    await page.reload();
    await hasBehind(page, "/", "/tables/mini");
    await openChat();
    expect(await field.inputValue()).toBe("Good lu");
    await page.keyboard.press("Escape");
    await hasBehind(page, "/", "/tables/mini");

    await press(page, "Menu");
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /^Leave/ })
      .click();
    await hasBehind(page, "/", "/tables/mini?as=spectator");
    await page.goBack();
    await counts(page, ".lobby-account", 1);
  });

  it("stays where it was scrolled to behind a dialog, and has Back restore the scroll again afterwards", async () => {
    const page = await casino.visit("/", { guest: await casino.server.newPlayer("Ann"), device: SMALL_PHONE });
    await page.locator(".table-card").first().waitFor();
    await press(page, "Several tables");
    await hasBehind(page, "/", "/");
    await page.evaluate(() => scrollTo(0, 60));
    await page.keyboard.press("Escape");
    await hasBehind(page, "/");
    await expect.poll(() => page.evaluate(() => history.scrollRestoration)).toBe("auto");
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    expect(await page.evaluate(() => scrollY)).toBe(60);
  });

  it("closes nested dialogs one at a time, and asks before Back discards a form", async () => {
    const room = await openRoom(casino.server);
    const path = `/r/${room.id}/host`;
    const page = await casino.visit(path, { guest: room.maker });
    await press(page, "Start a contest");
    await page.getByRole("dialog").locator("input.input").first().fill("7");
    await page.goBack();
    await sees(page, "dialog .form-end", "Keep editing");
    await hasBehind(page, path, path);
    await press(page, "Discard");
    await hasBehind(page, path);

    await room.host("POST", "/contests", { endsAt: Date.now() + 600_000 });
    await room.host("POST", "/contests/1/end");
    await press(page, "Past results");
    await page.getByRole("button", { name: /^Contest 1 ·/ }).click();
    await counts(page, "dialog", 2);
    for (const left of [1, 0]) {
      await page.goBack();
      await counts(page, "dialog", left);
    }
    await page.goForward();
    await hasBehind(page, path);
  });

  it("says that the room has closed, at a table, at several and on the walls, and that only a table has when it has", async () => {
    const room = await openRoom(casino.server);
    const [one, two] = [(await room.dealer()).table, (await room.dealer()).table];
    const guest = await casino.server.newPlayer("Ann");
    const pages = [];
    for (const [path, ready] of [
      [`/tables/${one}`, ".tray"],
      [`/several?tables=${one},${two}`, ".tray"],
      [`/r/${room.id}`, ".lobby-balance"],
      [`/tables/${two}/display`, ".stage"],
      [`/r/${room.id}/display`, ".wall-tables"],
    ]) {
      pages.push(await casino.visit(path, { guest, device: SHORT_PHONE }));
      await counts(pages.at(-1), ready, 1);
    }
    await casino.server.admin("DELETE", `/api/tables/${one}`);
    await sees(pages[0], "main", /This table has closed.*your chips go with you/);
    await room.host("DELETE", "");
    for (const page of pages) await sees(page, "main", /^This room has closed(?!.*go with you)/);
    await photograph(pages[0], "room-closed");
    await pages[0].reload();
    await sees(pages[0], "main", /room (has|may have been) closed/);
    await pages[0].getByRole("link", { name: /lobby/ }).click();
    await counts(pages[0], ".lobby-account", 1);
  });

  it("offers more chips in the lobby to one who has none", async () => {
    const table = await casino.table({ limits: { min: 500, max: 1_000_000 } });
    const guest = await casino.server.newPlayer("Ann");
    await table.openBetting();
    await (await casino.server.connect(table.id, "player", guest)).bet({ banker: 1_000_000 });
    await table.deal(ROUNDS.player);
    const page = await casino.visit("/", { guest, device: SHORT_PHONE });
    await sees(page, ".notice", "You have run out of chips");
    await photograph(page, "lobby-no-chips");
    await press(page, "Get more chips");
    await sees(page, ".lobby-balance", "10,000");
    await counts(page, ".notice", 0);
  });

  it("offers a rebuy on a room's page", async () => {
    const room = await openRoom(casino.server, { startingBalance: 10_000 });
    const dealer = await room.dealer();
    const guest = await casino.server.newPlayer("Ann");
    await (await casino.server.connect(dealer.table, "player", guest)).bet({ banker: 10_000 });
    await playRound(dealer);
    const page = await casino.visit(`/r/${room.id}`, { guest, device: SHORT_PHONE });
    await sees(page, ".notice", "You have run out of chips");
    await photograph(page, "room-no-chips");
    await press(page, "Get more chips");
    await sees(page, ".lobby-balance", /^100 chips/);
  });
});
