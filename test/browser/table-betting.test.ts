import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { bet, counts, DESKTOP, PHONE, ROUNDS, sees, spot, useCasino } from "./table-support.ts";

describe.skipIf(!CHROMIUM)("betting", () => {
  // The product's own rate limits, since fast tapping must not trip them.
  const casino = useCasino({ start: () => startServer({ rateLimit: null }) });

  async function atOpenTable(device = PHONE, spec = {}) {
    const table = await casino.table(spec);
    await table.openBetting();
    return { table, ...(await casino.seat(table, "Ann", { device })) };
  }

  it.each([
    ["a phone", PHONE],
    ["a desktop", DESKTOP],
  ])("undoes, doubles, clears, and repeats after a reload, on %s", async (_, device) => {
    const { table, page } = await atOpenTable(device);
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    await bet(page, 25, "banker", "banker", "tie");
    await table.staked("tie", 2500);
    await press("Undo");
    await table.staked("tie", 0);
    await press("Double");
    await table.staked("banker", 10_000);
    await press("Clear");
    await table.staked("banker", 0);
    await press("Undo");
    await table.staked("banker", 10_000);
    await table.deal(ROUNDS.banker);
    await sees(page, ".your-result", "You win 95 after 5 commission");
    await table.openBetting();
    await counts(page, ".your-result", 0);
    await page.reload();
    await press("Repeat");
    await table.staked("banker", 10_000);
    await sees(page, ".tray-money", "Balance 9,995 | Total bet 100");
  });

  it("loses none of 150 fast taps, and is never rate limited", async () => {
    const table = await casino.table();
    await table.openBetting();
    const received = [];
    const prepare = (page) =>
      page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => received.push(payload)));
    const { page } = await casino.seat(table, "Ann", { prepare });
    await page.locator(spot("banker")).evaluate(async (button) => {
      for (let tap = 0; tap < 150; tap++) {
        button.click();
        await new Promise((resolve) => setTimeout(resolve));
      }
    });
    await table.staked("banker", 75_000);
    await counts(page, ".spot[data-mark]", 0);
    expect(received.join()).toContain('"balance":925000');
    expect(received.join()).not.toContain('"ok":false');
  });

  it("keeps a spot under its minimum on the felt, plays the rest, and says why it came back", async () => {
    const { table, page, guest } = await atOpenTable();
    await bet(page, 1, "tie", "tie");
    await bet(page, 5, "player");
    await table.staked("player", 500);
    await sees(page, `${spot("tie")}[data-mark="short"] .spot-stake`, "2min 5");
    await table.advance();
    await sees(page, ".alerts", "Tie takes 5 to 5,000 chips");
    await counts(page, `${spot("tie")} .spot-stake`, 0);
    expect((await casino.server.me(guest)).staked).toBe(500);
  });

  it("names the limit or the balance that a chip would pass", async () => {
    const { page } = await atOpenTable();
    await bet(page, 500, "playerPair", "playerPair");
    await sees(page, ".alerts", "Player Pair takes 1 to 500 chips");
    await bet(page, 1000, ...Array(5).fill("banker"), ...Array(5).fill("player"));
    await sees(page, ".alerts", "That takes 1,000 more chips, and you have 500.");
    await sees(page, ".tray-total", "9,500");
  });

  it("keeps two tabs of one player on one slip", async () => {
    const { table, page } = await atOpenTable(DESKTOP);
    const second = await page.context().newPage();
    await second.goto(page.url());
    await bet(page, 25, "banker");
    await sees(second, `${spot("banker")} .spot-stake`, "25");
    await bet(second, 100, "tie");
    for (const tab of [page, second]) await sees(tab, ".spot-stake", "100 | 25");
    expect((await table.dealer.until(({ crowd }) => crowd.players === 2)).crowd.seated).toBe(1);
  });

  it("is playable by keyboard alone, from the name to the result", async () => {
    const table = await casino.table();
    await table.openBetting();
    const page = await casino.visit(`/tables/${table.id}`);
    const tabTo = async (selector) => {
      await page.locator(selector).waitFor();
      const isThere = () => page.locator(selector).evaluate((element) => element === document.activeElement);
      for (let presses = 0; presses < 60 && !(await isThere()); presses++) await page.keyboard.press("Tab");
    };
    await tabTo(".name-form input");
    // Each of these letters is a shortcut, which must not fire in a field.
    await page.keyboard.type("Bud\n");
    await tabTo(".tray-chips :checked");
    await page.keyboard.press("ArrowRight");
    await tabTo(spot("player"));
    await page.keyboard.press("Enter");
    await table.staked("player", 2500);
    await page.keyboard.type("4btud");
    await table.staked("banker", 20_000);
    expect(table.view().stakes.totals).toEqual({ player: 5000, banker: 20_000 });
    await table.deal(ROUNDS.player);
    await sees(page, "[aria-live]", /Player wins 9 over 7.*4 of hearts, 5 of spades.*You lose 150.*Balance 9,850/);

    await tabTo('[aria-label="Menu"]');
    await page.keyboard.press("Enter");
    await counts(page, "dialog[open]", 1);
    await page.keyboard.press("Escape");
    await counts(page, '[aria-label="Menu"]:focus', 1);
  });
});
