import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom } from "../support/rooms.ts";
import { bet, photograph, ROUNDS, SHORT_PHONE, spot, useCasino } from "./table-support.ts";
import { blackAndWhiteIn } from "./zoom-support.ts";

/** Lettering on a clear ground. */
function drawLogo(colour) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 300, height: 150 });
  Object.assign(canvas.getContext("2d"), { fillStyle: colour, font: "bold 170px sans-serif" }).fillText("RC", 20, 135);
  return canvas.toDataURL().split(",")[1];
}

describe.skipIf(!CHROMIUM)("colours", () => {
  const casino = useCasino({ isDrawn: true });
  const styleOf = (page, selector, property) =>
    page.evaluate(([each, name]) => getComputedStyle(document.querySelector(each))[name], [selector, property]);
  const expectBlackAndWhite = (locator) =>
    expect.poll(async () => Math.min(...(await blackAndWhiteIn(locator)))).toBeGreaterThan(0.15);

  it.each(["light", "dark"])("show every state of a table when they are forced to %s", async (colorScheme) => {
    const table = await casino.table();
    await table.playAll("BPT".repeat(6));
    await table.openBetting();
    const { page } = await casino.seat(table, "Ann", { device: SHORT_PHONE, forcedColors: "active", colorScheme });
    const expectMarked = async (property, marked, plain) =>
      expect(await styleOf(page, marked, property), marked).not.toBe(await styleOf(page, plain, property));
    await bet(page, 25, "player", "tie");
    await table.staked("tie", 2_500);
    await page.locator(".ask").first().click();
    await photograph(page, `forced-${colorScheme}-betting`);
    await expectMarked("outlineStyle", '[data-chosen="true"]', '[data-chosen="false"]');
    await expectMarked("outlineStyle", '.ask[aria-pressed="true"]', '.ask[aria-pressed="false"]');
    expect(await styleOf(page, ".spot-stake .chip", "backgroundImage")).toContain("gradient");
    expect(await styleOf(page, ".road", "backgroundColor")).toBe("rgb(251, 247, 236)");
    await table.deal(ROUNDS.player);
    await page.locator(".your-result").waitFor();
    await photograph(page, `forced-${colorScheme}-result`);
    await expectMarked("borderTopWidth", spot("player"), spot("banker"));
    await expectMarked("backgroundColor", '[data-outcome="won"] .hand-heading', '[data-outcome="lost"] .hand-heading');
    expect(await styleOf(page, ".card-face", "backgroundImage")).toContain("gradient");
  });

  it.each(["black", "white"])("show a %s logo with a clear ground on the wall and on the poster", async (colour) => {
    const room = await openRoom(casino.server);
    await room.dealer();
    const page = await casino.visit(`/r/${room.id}/host`, { guest: room.maker });
    const buffer = Buffer.from(await page.evaluate(drawLogo, colour), "base64");
    await page
      .locator('input[type="file"][accept*="image"]')
      .setInputFiles({ name: "logo.png", mimeType: "image/png", buffer });
    await page.locator(".room-logo").waitFor();
    for (const path of ["display", "poster"]) {
      await page.goto(`${casino.origin}/r/${room.id}/${path}`);
      await expectBlackAndWhite(page.locator(".room-logo"));
      await photograph(page, `logo-${colour}-${path}`);
    }
  });

  it("leave a QR code black on white under an extension's style sheet, a browser's dark mode and forced colours", async () => {
    const room = await openRoom(casino.server);
    const page = await casino.visit(`/r/${room.id}/poster`, { guest: room.maker, colorScheme: "dark" });
    const code = page.locator(".qr-code:visible");
    const [black, white] = await blackAndWhiteIn(code);
    expect(white).toBeGreaterThan(black);
    const session = await page.context().newCDPSession(page);
    const darkenings = [
      () => session.send("Emulation.setAutoDarkModeOverride", { enabled: true }),
      () =>
        page.evaluate(() => {
          const sheet = new CSSStyleSheet();
          sheet.replaceSync("#root * { background: #111 !important; fill: #111 !important }");
          document.adoptedStyleSheets = [sheet];
        }),
      () => page.emulateMedia({ forcedColors: "active" }),
    ];
    for (const darken of darkenings) {
      await darken();
      expect(await blackAndWhiteIn(code)).toEqual([expect.closeTo(black, 1), expect.closeTo(white, 1)]);
    }
  });
});
