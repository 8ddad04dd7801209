import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { accepted, counts, expectAccessible, PHONE, ROUNDS, sees, useCasino, WALL } from "./table-support.ts";

const CARDS = { P: ROUNDS.player, B: ROUNDS.banker, T: ROUNDS.tie };

async function playAll(table, results) {
  for (const letter of results) await table.play(CARDS[letter]);
}

/** A road's marks in the order drawn, each as its colour's initial, column and row. */
function marksOf(page, road) {
  return page.locator(`[data-road="${road}"] g`).evaluateAll((marks) =>
    marks
      .map((mark) => {
        const { e, f } = mark.transform.baseVal[0].matrix;
        return `${mark.dataset.side[0]}${Math.floor(e / 20)},${Math.floor(f / 20)}`;
      })
      .join(" "),
  );
}

describe.skipIf(!CHROMIUM)("roads and history", () => {
  const casino = useCasino();

  it("draws all five roads, the counts and both asks", async () => {
    const table = await casino.table();
    await playAll(table, "BBPTTBBPP");
    const page = await casino.visit(`/tables/${table.id}`);
    await page.getByRole("button", { name: "All five roads" }).click();
    await page.getByLabel("Keep all five roads up").press("Space");
    await page.keyboard.press("Escape");
    await sees(
      page,
      ".counts li",
      "#Rounds 9 | PPlayer 3 | BBanker 4 | TTie 2 | Player Pair 0 | Banker Pair 4 | NNaturals 7",
    );
    expect(await marksOf(page, "beadPlate")).toBe("b0,0 b0,1 p0,2 t0,3 t0,4 b0,5 b1,0 p1,1 p1,2");
    expect(await marksOf(page, "bigRoad")).toBe("b0,0 b0,1 p1,0 b2,0 b2,1 p3,0 p3,1");
    await sees(page, ".road-ties", "2");
    expect(await marksOf(page, "bigEyeBoy")).toBe("p0,0 p0,1 p0,2 b1,0");
    expect(await marksOf(page, "smallRoad")).toBe("b0,0 b0,1 p1,0");
    expect(await marksOf(page, "cockroachPig")).toBe("b0,0");
    await page.getByRole("button", { name: "Ask Banker: Big Eye Boy red, Small Road blue, Cockroach Pig red" }).click();
    expect(await marksOf(page, "bigEyeBoy")).toBe("p0,0 p0,1 p0,2 b1,0 b1,1");
    await sees(page, '[data-count="rounds"]', "9");
  });

  it("follows a long shoe on a phone, and opens the other roads", async () => {
    const table = await casino.table();
    await playAll(table, "PB".repeat(20));
    const page = await casino.visit(`/tables/${table.id}`, { device: PHONE });
    const newestRight = () =>
      page.locator('[data-road="bigRoad"] g:last-child').evaluate((mark) => mark.getBoundingClientRect().right);
    await expect.poll(newestRight).toBeLessThan(360);
    await page.getByRole("button", { name: "All five roads" }).click();
    await counts(page, "dialog .road:visible", 5);
    await expectAccessible(page);
  });

  it("keeps the lobby's big roads live", async () => {
    const table = await casino.table({ name: "Lobby watch" });
    const page = await casino.visit("/");
    const card = '.table-card:has-text("Lobby watch")';
    await counts(page, `${card}:has-text("A new shoe")`, 1);
    await playAll(table, "BP");
    await counts(page, `${card} [aria-label="Big road, latest last: Banker, Player"]`, 1);
  });

  it("shows a wall all five roads, the limits, the clock and a QR code, and can be transparent", async () => {
    const table = await casino.table({ timing: { bettingMs: 80_000 } });
    await playAll(table, "BP");
    await table.openBetting();
    await accepted(table.dealer.send("dealer:mode", { mode: "auto" }));
    const page = await casino.visit(`/tables/${table.id}/display`, { device: WALL });
    await sees(page, ".display-side", `${casino.origin.replace("http://", "")}/tables/${table.id}`);
    await sees(page, ".display-heading", "5 – 5,000");
    await counts(page, ".road:visible, .qr-code:visible, .countdown:visible", 7);
    await expectAccessible(page);
    await page.goto(`${page.url()}?overlay`);
    await counts(page, ".road:visible, .qr-code:visible, .countdown:visible", 7);
    const backdrops = await page
      .locator("html, body, #root, .display")
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).backgroundColor));
    expect(new Set(backdrops)).toEqual(new Set(["rgba(0, 0, 0, 0)"]));
  });

  it("pages through a player's rounds, replays one and downloads them", async () => {
    const table = await casino.table({ name: "=1+1" });
    const guest = await casino.server.newPlayer("Ann");
    const player = await casino.server.connect(table.id, "player", { token: guest.token });
    for (let round = 1; round <= 12; round++) {
      await table.openBetting();
      await player.until((view) => view.round === round && view.phase === "betting");
      await accepted(player.bet({ banker: 1900 }));
      if (round === 12) await accepted(table.dealer.send("dealer:void", { reason: "A card fell" }));
      else await table.deal(round === 1 ? ROUNDS.sixCards : ROUNDS.player);
    }
    const page = await casino.visit("/", { guest, device: PHONE });
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    await press("Menu");
    await press("Your history");
    await counts(page, ".history-entry", 10);
    await sees(page, ".history-entry:first-child", "Void: A card fell");
    await expectAccessible(page);
    await press("Older");
    await counts(page, ".history-entry", 2);
    await sees(page, ".history-entry:nth-last-child(2) dd", "19 | 37.05 | 0.95 | 10,018.05");
    await sees(page, ".history-credit", /^Welcome chips\+10,000.*Total chips 10,000$/);

    const [download] = await Promise.all([page.waitForEvent("download"), press("Download CSV")]);
    const csv = readFileSync(await download.path(), "utf8");
    expect(csv.trim().split("\n")).toHaveLength(14);
    expect(csv).toContain("'=1+1");

    // By key: "Next card" takes this button's place, so a quick click there would count as a double tap.
    await page.getByRole("button", { name: "Replay round 1", exact: true }).press("Enter");
    for (let card = 0; card < 5; card++) await press("Next card");
    await sees(page, ".replay-call", /5 of 6 cards.*Banker has 5 and draws against Player's 4/);
    await press("Next card");
    await sees(page, ".replay-call", "Banker wins 7 over 6 +18.05");
    await expectAccessible(page);
  });
});
