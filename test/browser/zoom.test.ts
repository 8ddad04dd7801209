import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { ADMIN_KEY } from "../support/server.ts";
import { button } from "./staff-support.ts";
import {
  atEachSize,
  bet,
  expectApart,
  photograph,
  press,
  ROUNDS,
  SHORT_PHONE,
  sees,
  useCasino,
} from "./table-support.ts";
import { expectReadable, expectWithinReach, LONG_NAMES, roomWithPodium, zoomed } from "./zoom-support.ts";

const SIZES = {
  150: zoomed(1.5),
  200: zoomed(2),
  sideways: { viewport: { width: 332, height: 195 } },
  100: SHORT_PHONE,
};

describe.skipIf(!CHROMIUM)("a phone at 100%, 150% and 200%", () => {
  const casino = useCasino();
  const device = SHORT_PHONE;

  const check = (page, name) =>
    atEachSize(page, SIZES, async (size) => {
      await photograph(page, `zoom-${name}-${size}`, { fullPage: true });
      await expectWithinReach(page, name);
      await expectReadable(page, name);
    });

  async function checkDialog(page, name, ...buttons) {
    for (const each of buttons) await button(page, each).last().click();
    await page.locator("dialog[open]").waitFor();
    await page.locator("dialog .loading").waitFor({ state: "detached" });
    await check(page, name);
    await page.keyboard.press("Escape");
    await page.locator("dialog[open]").waitFor({ state: "detached" });
  }

  it("has every chip, spot and button of Golden Frog within reach, and no text under 12 px", async () => {
    const table = await casino.table({ variant: "golden-frog" });
    await table.playAll("BPT");
    await table.openBetting();
    const page = await casino.visit(`/tables/${table.id}`, { device });
    await page.locator(".name-form input").waitFor();
    await check(page, "name");
    await page.locator(".name-form input").pressSequentially("Annabel\n");
    await bet(page, 100, "player", "banker");
    await bet(page, 25, "tie", "koi8", "naturalNineOverSeven", "nineOverOne");
    await table.staked("nineOverOne", 2_500);
    await check(page, "betting");
    await atEachSize(page, SIZES, () => expectApart(page, ".tray-chips label, .tray-action, .tray-money, .spot"));
    await table.deal(ROUNDS.player);
    await page.locator(".your-result").waitFor();
    await check(page, "result");
    await checkDialog(page, "menu", "Menu");
    await checkDialog(page, "people", /^Players/);
    await checkDialog(page, "friend", "About Annabel");
    await press(page, "Chat");
    await check(page, "chat");
    await page.keyboard.press("Escape");
    await checkDialog(page, "help", "Rules and odds");
    await checkDialog(page, "history", "Menu", "Your history");
  });

  it("has the lobby and the server's page within reach", async () => {
    const page = await casino.visit("/", { device });
    await page.locator(".table-card").first().waitFor();
    await check(page, "lobby");
    await page.locator(".name-form input").pressSequentially(`${LONG_NAMES[0]}\n`);
    await page.locator(".lobby-guest").waitFor();
    await page.reload();
    await page.locator(".lobby-returning .table-card").first().waitFor();
    await check(page, "returning");
    await page.goto(`${casino.origin}/admin#key=${ADMIN_KEY}`);
    await page.locator(".hosted").first().waitFor();
    await check(page, "admin");
    await checkDialog(page, "table-form", "Open a table");
  });

  it("has a room, its podium of long names and its host's page within reach and readable", async () => {
    const room = await roomWithPodium(casino.server);
    const page = await casino.visit(`/r/${room.id}`, { device, guest: room.maker });
    await sees(page, ".podium", LONG_NAMES[0]);
    await check(page, "room");
    await page.goto(`${casino.origin}/r/${room.id}/host`);
    await sees(page, ".standings", LONG_NAMES[0]);
    await check(page, "host");
    await checkDialog(page, "contest-form", "Play again");
    await checkDialog(page, "cards-form", "Entry cards");
    await checkDialog(page, "guest", /^Ann/);
  });

  it("has a friends' table within reach with text of twice the size", async () => {
    const prepare = async (page) => {
      const session = await page.context().newCDPSession(page);
      await session.send("Page.setFontSizes", { fontSizes: { standard: 32 } });
    };
    const page = await casino.visit("/", { device, guest: await casino.server.newPlayer("Ann"), prepare });
    await press(page, "Open a private table");
    await button(page, "Open the table").press("Enter");
    await page.locator("dialog .qr-code").waitFor();
    await expectWithinReach(page);
    await page.keyboard.press("Escape");
    await page.locator(".ready .button").waitFor();
    await expectWithinReach(page);
    expect(await page.evaluate(() => getComputedStyle(document.documentElement).fontSize)).toBe("32px");
    await photograph(page, "zoom-large-table");
  });
});
