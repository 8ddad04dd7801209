import { describe, expect, it } from "vitest";
import { findProgram } from "../../scripts/programs.js";
import { CHROMIUM } from "../support/browser.ts";
import { ADMIN_KEY } from "../support/server.ts";
import { button, expectNoSideScroll } from "./staff-support.ts";
import {
  accepted,
  atEachSize,
  bet,
  counts,
  DESKTOP,
  expectApart,
  expectInSight,
  PHONE,
  photograph,
  press,
  ROUNDS,
  SIDEWAYS,
  SMALL_PHONE,
  sees,
  spot,
  useCasino,
  WALL,
} from "./table-support.ts";

const CONSOLES = {
  820: { viewport: { width: 820, height: 1180 } },
  1024: { viewport: { width: 1024, height: 700 } },
  1280: { viewport: { width: 1280, height: 720 } },
};

describe.skipIf(!CHROMIUM)("things that could cover each other", () => {
  const casino = useCasino();

  it("leaves the result to be confirmed clear of the cards on a console of each size", async () => {
    const table = await casino.table({ variant: "classic" });
    await table.openBetting();
    await table.advance();
    const page = await casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`, { device: CONSOLES[1024] });
    await page.locator(".big-button").waitFor();
    await page.keyboard.type(ROUNDS.sixCards);
    await sees(page, ".console-call-result", "Banker wins 7 over 6");
    await atEachSize(page, CONSOLES, async (width) => {
      await photograph(page, `console-${width}`);
      await expectApart(page, ".hand .card", ".console-call p, .console-phases li, .console-spots li");
      await expectInSight(page.locator(".big-button"));
    });
  });

  it.each([
    ["phone", { phone: PHONE, "small-phone": SMALL_PHONE, sideways: SIDEWAYS }, ""],
    ["desktop", { desktop: DESKTOP }, ""],
    ["wall", { wall: WALL }, "/display"],
  ])("puts two notices over nothing on a %s, and moves no spot for them", async (_, sizes, screen) => {
    const [table, link, guest] = [await casino.table(), await casino.link(), await casino.server.newPlayer("Ann")];
    await table.openBetting();
    await accepted((await casino.server.connect(table.id, "player", guest)).bet({ banker: 10_000 }));
    const page = await casino.visit(`/tables/${table.id}${screen}`, { guest, link, device: Object.values(sizes)[0] });
    await page.locator(".spots[data-shape]").waitFor();
    const places = {};
    await atEachSize(page, sizes, async (name) => {
      places[name] = await page.locator(spot("banker")).boundingBox();
      await photograph(page, `table-${name}`);
    });
    await accepted(table.dealer.send("dealer:pause", { paused: true }));
    await counts(page, ".alerts .notice", 1);
    link.cut();
    await counts(page, ".alerts .notice", 2);
    await atEachSize(page, sizes, async (name) => {
      await photograph(page, `notices-${name}`);
      await expectApart(page, ".alerts", ".spot, .road, .hand, .call, .tray, .table-bar");
      await expectInSight(page.locator(".alerts .notice").first());
      expect(await page.locator(spot("banker")).boundingBox()).toEqual(places[name]);
    });
  });

  it("keeps the offline banner in sight beside the chat, and repeats it in a dialog", async () => {
    const { link, page } = await casino.seatOverLink();
    await page.getByRole("button", { name: /^Chat/ }).click();
    link.cut();
    await expectInSight(page.locator(".alerts").getByText("Connection lost"));
    await page.getByRole("textbox", { name: "Message" }).pressSequentially("anyone there?\n");
    await expectApart(page, ".alerts", ".chat-log");
    await photograph(page, "chat-offline");
    await page.getByRole("button", { name: /^Players/ }).click();
    await expectInSight(page.getByRole("dialog").getByText("Connection lost"));
  });

  it("keeps the wall's leaders and the overlay's clear picture when the table closes, and names it in the log", async () => {
    const name = "The Very Long Charity Casino Night of the Rowing Club, 2027";
    const table = await casino.table({ name });
    await table.openBetting();
    await accepted(
      (await casino.server.connect(table.id, "player", await casino.server.newPlayer("Winner"))).bet({ tie: 50_000 }),
    );
    await table.deal(ROUNDS.tie);
    const wall = await casino.visit(`/tables/${table.id}/display`, { device: WALL });
    const overlay = await casino.visit(`/tables/${table.id}/display?overlay`, { device: WALL });
    await expectInSight(wall.getByRole("heading", { name }));
    await photograph(wall, "wall-long-name");
    await casino.server.admin("DELETE", `/api/tables/${table.id}`);
    for (const page of [wall, overlay]) {
      await sees(page, ".display", /This table has closed.*Winner\+4,000/);
      await page.reload();
      await sees(page, ".display", /This table has closed.*Winner\+4,000/);
      await counts(page, ".page-header, .qr-code", 0);
    }
    expect(await overlay.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgba(0, 0, 0, 0)");
    await photograph(wall, "wall-closed");
    await photograph(overlay, "overlay-closed");
    const host = await casino.visit(`/admin#key=${ADMIN_KEY}`);
    await press(host, "Staff log");
    await sees(host, ".staff-log tbody tr:first-child", `Closed a table ${name}`);
  });

  it.skipIf(!findProgram("liberation-font"))(
    "keeps seven seats' results apart at 320 px, and Replay off the cards",
    async () => {
      const { table, page } = await casino.seatOverLink({}, { device: SMALL_PHONE });
      for (let seat = 2; seat <= 7; seat++) {
        const other = await casino.server.connect(table.id, "player", await casino.server.newPlayer(`Guest ${seat}`));
        await accepted(other.bet({ banker: seat % 2 ? 488_900 : 93_500 }));
      }
      await bet(page, 25, "banker");
      await counts(page, `${spot("banker")}:not([data-mark]) .spot-stake`, 1);
      await table.deal(ROUNDS.sixCards);
      await counts(page, ".seat .net", 7);
      await photograph(page, "seats-320");
      await expectApart(page, ".seat .net");
      await press(page, "Menu");
      await press(page, "Your history");
      await expectApart(page, ".history-entry .button", ".history-entry .card, .history-money");
      await photograph(page, "history-320");
    },
  );

  it("keeps the claim button in sight at 320 px for a name of 32 letters", async () => {
    const { token } = await casino.server.newPlayer("W".repeat(32));
    const { code } = await casino.server.ok("POST", "/api/me/link", { bearer: token });
    const page = await casino.visit(`/claim#${code}`, { device: SMALL_PHONE });
    await expectInSight(button(page, "Play on this device"));
    await photograph(page, "claim-320");
    await button(page, "Play on this device").tap();
    await expectInSight(page.getByRole("link", { name: "Go to the lobby" }));
    await expectNoSideScroll(page);
  });

  it("shows the trainer's deal and its reason beside the cell just picked, at 320 px", async () => {
    const page = await casino.visit("/learn/draw", { device: SMALL_PHONE });
    const cell = page.getByRole("radio", { name: /^Player has 3/ });
    await cell.check();
    await sees(page, ".chart-why", "Player has 3");
    await expectInSight(page.locator(".chart-why"));
    await expectInSight(cell);
    await photograph(page, "learn-320");
  });
});
