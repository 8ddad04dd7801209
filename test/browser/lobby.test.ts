import { describe, expect, it } from "vitest";
import { VARIANT_IDS } from "../../shared/src/index.ts";
import { CHROMIUM } from "../support/browser.ts";
import { expectNoSideScroll, textOf } from "./staff-support.ts";
import {
  counts,
  DESKTOP,
  expectAccessible,
  expectInSight,
  PHONE,
  photograph,
  press,
  ROUNDS,
  SHORT_PHONE,
  SIDEWAYS,
  SMALL_PHONE,
  sees,
  useCasino,
} from "./table-support.ts";

describe.skipIf(!CHROMIUM)("choosing a table", () => {
  const casino = useCasino();

  it("shows a returning player three tables on a phone's first screen, counting down by the server's clock", async () => {
    const { server } = casino;
    const tables = await server.ok("GET", "/api/tables");
    expect(new Set(tables.map(({ variant }) => variant))).toEqual(new Set(VARIANT_IDS));
    for (const { id } of tables.slice(0, 3)) await server.connect(id, "spectator");
    const guest = await server.newPlayer("Ann");
    const prepare = (page) => page.clock.setSystemTime(Date.now() + 300_000);
    const page = await casino.visit("/", { guest, device: SHORT_PHONE, prepare });
    for (const index of [0, 1, 2]) {
      const card = page.locator(".table-card").nth(index);
      await expect
        .poll(() => card.locator(".table-card-phase").textContent(), { timeout: 40_000 })
        .toMatch(/ [1-3]?\d s$/);
      await expectInSight(card);
    }
    await photograph(page, "choosing-390");
    await expectAccessible(page);
    await press(page, "Menu");
    await photograph(page, "choosing-menu");
    for (const [name, options] of Object.entries({
      320: { guest, device: SMALL_PHONE },
      sideways: { guest, device: SIDEWAYS },
      laptop: { guest, device: DESKTOP },
      newcomer: { device: SHORT_PHONE },
      chinese: { guest, device: SHORT_PHONE, locale: "zh-CN" },
    })) {
      const other = await casino.visit("/", options);
      await counts(other, ".table-card", 6);
      await expectNoSideScroll(other);
      await photograph(other, `choosing-${name}`);
    }
  });

  it("names good roads as they form and break, and filters by them through a reload and Back", async () => {
    const table = await casino.table({ name: "Hot" });
    for (const _ of [1, 2, 3]) await table.play(ROUNDS.banker);
    const page = await casino.visit("/", { guest: await casino.server.newPlayer(), device: SHORT_PHONE });
    await page.getByLabel("Good roads").selectOption("Banker dragon");
    await sees(page, "main", "No table on this page shows that now");
    await table.play(ROUNDS.banker);
    await textOf(page.locator(".table-card:has-text('Hot') .good-road")).toContain("Banker dragon");
    await photograph(page, "choosing-filtered");
    await page.reload();
    await page.getByRole("link", { name: "Watch Hot" }).click();
    await press(page, "Rules and odds");
    await sees(page, "dialog", /Good roads.*predict nothing/);
    await page.goBack();
    await counts(page, "dialog", 0);
    await page.goBack();
    await counts(page, ".table-card", 1);
    await page.getByRole("link", { name: "Watch Hot" }).click();
    await page.getByRole("link", { name: "Lobby" }).click();
    await counts(page, ".table-card", 1);
    await counts(page, ".table-card:has-text('Hot')", 1);
    await table.play(ROUNDS.player);
    await counts(page, ".table-card:has-text('Hot')", 0);
    await page.getByLabel("Good roads").selectOption("All tables");
    await counts(page, ".table-card", 7);
  });

  it("draws traditional marks, and letters and shapes for whoever asks", async () => {
    const table = await casino.table();
    await table.playAll("BBPBPPTBPBBBPP");
    const { page } = await casino.seat(table, "Ann", { device: PHONE });
    const marks = async (on) => {
      const road = (name) => on.locator(`dialog [data-road="${name}"]`);
      const squares = await road("smallRoad").locator('rect[rx="3"]').count();
      return [
        (await road("beadPlate").textContent()).slice(0, 4),
        (await road("bigRoad").textContent()).slice(0, 4),
        squares > 0,
      ];
    };
    await press(page, "All five roads");
    await expect.poll(() => marks(page)).toEqual(["8898", "", false]);
    await photograph(page, "choosing-marks");
    await page.getByLabel("Colour-blind marks").check();
    await page.reload();
    await press(page, "All five roads");
    await expect.poll(() => marks(page)).toEqual(["BBPB", "BBPB", true]);
    await photograph(page, "choosing-marks-colour-blind");

    const wall = await casino.visit(`/tables/${table.id}/display`, { locale: "zh-CN" });
    await sees(wall, '[data-road="beadPlate"]', /^庄庄闲庄闲闲和/);
  });

  it("has a manifest that Chromium accepts, with icons of the sizes that it names", async () => {
    const page = await casino.visit("/tables/mini", { isSecure: true });
    const { url, errors, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
    const { display, icons } = JSON.parse(data);
    expect([errors, display]).toEqual([[], "standalone"]);
    for (const { src, sizes } of icons) {
      const png = Buffer.from(await (await fetch(new URL(src, url))).arrayBuffer());
      expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
    }
  });
});
