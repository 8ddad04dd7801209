import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import {
  accepted,
  bet,
  counts,
  DESKTOP,
  expectAccessible,
  PHONE,
  press,
  ROUNDS,
  sees,
  useCasino,
} from "./table-support.ts";

describe.skipIf(!CHROMIUM)("edge states", () => {
  const casino = useCasino();

  describe.each([
    ["a phone", PHONE],
    ["a desktop", DESKTOP],
  ])("on %s", (_, device) => {
    it("watches a full table, and sits when a seat is free", async () => {
      const table = await casino.table({ seats: 1 });
      const sitter = await casino.server.connect(table.id, "player", await casino.server.newPlayer("Bo"));
      const guest = await casino.server.newPlayer("Ann");
      const page = await casino.visit(`/tables/${table.id}`, { guest, device });
      await sees(page, ".dock", "Every seat is taken");
      expect(await page.getByRole("button", { name: "Take a seat", exact: true }).isDisabled()).toBe(true);
      await expectAccessible(page);
      await sitter.stand();
      await press(page, "Take a seat");
      await sees(page, '.seat[data-you="true"]', "Ann");
      await accepted(table.dealer.send("dealer:freeSeat", { player: guest.id }));
      await sees(page, ".dock", "Your seat was freed");
    });

    it("offers more chips to one who has none, or sends them to the host", async () => {
      const table = await casino.table({ limits: { max: 1_000_000 } });
      const guest = await casino.server.newPlayer("Ann");
      const player = await casino.server.connect(table.id, "player", guest);
      await table.openBetting();
      await player.until(({ phase }) => phase === "betting");
      await accepted(player.bet({ tie: 1_000_000 }));
      await table.deal(ROUNDS.player);
      await casino.server.admin("PATCH", "/api/admin/settings", { topUps: false });
      const page = await casino.visit(`/tables/${table.id}`, { guest, device });
      await sees(page, ".alerts", "ask the host for more");
      await casino.server.admin("PATCH", "/api/admin/settings", { topUps: true });
      await page.reload();
      await press(page, "Get more chips");
      await sees(page, ".tray-balance", "10,000");
      await counts(page, ".alerts .notice", 0);
    });

    it("explains a closed table, a wrong link and an unknown page, and leads to the lobby", async () => {
      const table = await casino.table();
      const { page } = await casino.seat(table, "Ann", { device });
      await casino.server.admin("DELETE", `/api/tables/${table.id}`);
      await sees(page, "h1", "This table has closed");
      const pages = {
        [`/tables/${table.id}`]: "This table has closed",
        "/tables/nope": "no such table",
        "/nope": "no page here",
      };
      for (const [path, title] of Object.entries(pages)) {
        await page.goto(casino.origin + path);
        await sees(page, "h1", title);
      }
      await expectAccessible(page);
      await page.getByRole("link", { name: "Go to the lobby" }).click();
      await page.locator(".table-card").first().waitFor();
      await expectAccessible(page);
      await press(page, "Menu");
      await press(page, "Your history");
      await sees(page, "dialog", /No rounds yet.*Put a chip on/);
    });
  });

  it("lets a guest who holds a seat at a full table play from a watching tab", async () => {
    const table = await casino.table({ seats: 1 });
    const guest = await casino.server.newPlayer("Ann");
    await casino.server.connect(table.id, "player", guest);
    const page = await casino.visit(`/tables/${table.id}?as=spectator`, { guest });
    await sees(page, ".dock", "You are watching");
    await press(page, "Take a seat");
    await sees(page, ".tray-balance", "10,000");
  });

  it("goes back to the name form with a token that the server does not know", async () => {
    const table = await casino.table();
    const guest = { id: "gone", name: "Ann", token: "from-an-earlier-server" };
    for (const path of ["/", `/tables/${table.id}`]) {
      const page = await casino.visit(path, { guest, device: PHONE });
      await sees(page, "[role=alert]", "no longer knows your player");
      await page.getByLabel("Your name").fill("Ann");
      await page.keyboard.press("Enter");
      await sees(page, ".lobby-balance, .tray-balance", "10,000");
    }
  });

  it("sends a guest whom the host removes back to the name form", async () => {
    const { page, guest } = await casino.seat(await casino.table());
    await casino.server.admin("DELETE", `/api/admin/players/${guest.id}`);
    await sees(page, ".dock", /The host has removed your player.*Your name/);
  });

  it("says how to become the dealer of a table that has none", async () => {
    const page = await casino.visit("/tables/dealer", { device: PHONE });
    await sees(page, ".no-dealer", /Waiting for a dealer.*dealer link/);
    expect(await page.getByRole("link", { name: "Be the dealer" }).getAttribute("href")).toBe("/tables/dealer/dealer");
    await expectAccessible(page);
  });

  it("shows a pause, a correction and a void", async () => {
    const table = await casino.table();
    await table.openBetting();
    const { page } = await casino.seat(table, "Ann", { device: PHONE });
    await bet(page, 25, "player");
    await table.staked("player", 2500);
    await table.advance();
    await table.enter("P1", "9H");
    await table.enter("P1", "6H", "Read upside down");
    await sees(page, ".alerts", "Player's first card is the 6 of hearts, not the 9 of hearts. Read upside down");
    await counts(page, '.hand [aria-label="6 of hearts"]', 1);
    await accepted(table.dealer.send("dealer:void", { reason: "Two cards stuck" }));
    await sees(page, ".alerts", "Round 1 was void, and every stake returned: Two cards stuck");
    await sees(page, ".tray-balance", "10,000");
    await table.dealer.until(({ round }) => round === 2);
    await accepted(table.dealer.send("dealer:pause", { paused: true }));
    await sees(page, ".alerts", "pauses after this round");
    await table.deal(ROUNDS.tie);
    await sees(page, ".call-headline", "Tie");
    await sees(page, ".alerts", "has paused the table");
    await counts(page, ".alerts .notice", 1);
  });

  it("says that the clock is paused when a void opens betting during a pause", async () => {
    const table = await casino.table({ mode: "auto", timing: { bettingMs: 60_000 } });
    await table.openBetting();
    const { page } = await casino.seat(table, "Ann", { device: PHONE });
    const dealer = await casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`);
    await accepted(table.dealer.send("dealer:pause", { paused: true }));
    await sees(page, ".alerts", "pauses after this round");
    await accepted(table.dealer.send("dealer:void", { reason: "Misdeal" }));
    await sees(page, ".alerts", "has paused the table");
    await sees(dealer, "#advice", "The clock is paused");
    await press(dealer, "Pause after this round");
    await counts(page, ".countdown", 1);
  });

  it.each([
    ["virtual", /the clock plays this round out\. \d+ s/],
    ["physical", /waits for a dealer or the host/],
  ])("tells players when the dealer of a %s shoe has gone with stakes down", async (shoe, told) => {
    const table = await casino.table({ shoe });
    await table.openBetting();
    const { page } = await casino.seat(table);
    await bet(page, 25, "player");
    await table.staked("player", 2500);
    table.dealer.close();
    await sees(page, ".alerts", told);
  });
});
