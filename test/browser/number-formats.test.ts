import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom } from "../support/rooms.ts";
import { photograph, SHORT_PHONE, sees, spot, useCasino } from "./table-support.ts";

describe.skipIf(!CHROMIUM)("a browser of another region", () => {
  const casino = useCasino();

  it.each([
    ["de-DE", "Europe/Berlin", "250.000", "0,95:1", "4 Jul 2027, 21:05"],
    ["en-IN", "Asia/Kolkata", "2,50,000", "0.95:1", "5 Jul 2027, 12:35 am"],
    ["en-US", "America/New_York", "250,000", "0.95:1", "Jul 4, 2027, 3:05 PM"],
    ["zh-HK", "Asia/Hong_Kong", "250,000", "0.95:1", "2027年7月5日 上午3:05"],
  ])("shows amounts and times as in %s, %s", async (locale, timezoneId, balance, ratio, time) => {
    const room = await openRoom(casino.server, { startingBalance: 25_000_000 });
    const { table } = await room.dealer();
    const page = await casino.visit(`/tables/${table}`, { guest: room.maker, locale, timezoneId, device: SHORT_PHONE });
    await sees(page, ".tray-balance", balance);
    await sees(page, spot("banker"), ratio);
    await photograph(page, `region-${locale}`);
    // The log's entries are dated in summer, whenever this runs.
    await page.route(/\/log\b/, async (route) => {
      const log = await room.host("GET", "/log");
      await route.fulfill({
        json: { ...log, items: log.items.map((entry) => ({ ...entry, at: Date.UTC(2027, 6, 4, 19, 5) })) },
      });
    });
    await page.goto(`${casino.origin}/r/${room.id}/host`);
    await page.getByRole("button", { name: /Staff log|操作紀錄/ }).click();
    await expect
      .poll(async () => (await page.locator(".staff-log td").first().textContent()).replace(/\s/g, " "))
      .toBe(time.replace(/:\d5/, "$&:00"));
  });

  it("takes 2.000 in Germany for two thousand chips, and refuses 2,000 with a message", async () => {
    const room = await openRoom(casino.server);
    const host = await casino.visit(`/r/${room.id}/host`, { guest: room.maker, locale: "de-DE" });
    const field = host.getByLabel("Starting chips");
    expect(await field.inputValue()).toBe("10.000");
    await field.fill("2,000");
    await field.press("Enter");
    await sees(host, "main", "Give a whole number of chips");
    await field.fill("2.000");
    await field.press("Enter");
    await expect.poll(async () => (await room.get("", room.maker)).startingBalance).toBe(200_000);
  });
});
