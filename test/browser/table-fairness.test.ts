import { describe, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { ADMIN_KEY, startServer } from "../support/server.ts";
import { accepted, counts, expectAccessible, PHONE, sees, useCasino } from "./table-support.ts";

describe.skipIf(!CHROMIUM)("verifying a shoe", () => {
  const casino = useCasino();
  const record = (table) => casino.server.ok("GET", `/api/tables/${table.id}/shoes/1`);

  /** Seats a player during the shuffle, and opens betting once their browser has cut. */
  async function afterCut(prepare) {
    const table = await casino.table({ shoe: "virtual" });
    const { page } = await casino.seat(table, "Ann", { device: PHONE, prepare });
    await page.locator(".proof").click();
    await sees(page, "dialog dd", /\| [0-9a-f]{32}$/);
    await page.keyboard.press("Escape");
    await table.openBetting();
    return { table, page };
  }

  async function endShoe(table) {
    await accepted(table.dealer.send("dealer:endShoe", {}));
    while (table.view().currentShoe.number === 1) await table.advance();
  }

  it("ticks each round, then verifies the ended shoe and finds its own cut", async () => {
    const { table, page } = await afterCut();
    await sees(page, ".call", "The burn card was the");
    await sees(page, ".proof", "Shoe sealed");
    await table.deal();
    await sees(page, ".proof", "Cards verified");
    await table.openBetting();
    await accepted(table.dealer.send("dealer:endShoe", {}));
    await sees(page, ".strip", "Last round of the shoe");
    await endShoe(table);
    await sees(page, ".alerts", /Shoe 1 verified.*Your cut is in it/);
    await page.locator(".proof").click();
    const { cuts, seedCommitment, orderCommitment } = await record(table);
    await sees(page, "dialog dd", `${seedCommitment} | ${orderCommitment} | ${cuts[0]}`);
    await expectAccessible(page);
  });

  it("verifies a shoe that ended while the page was closed, from its notes", async () => {
    const { table, page } = await afterCut();
    const address = page.url();
    await page.goto("about:blank");
    await table.deal();
    await endShoe(table);
    await page.goto(address);
    await page.locator(".proof").click();
    await sees(page, "dialog", /Shoe 1 verified.*Your cut is in it/);
  });

  it.each(["open", "away"])("verifies the last shoe of a table that closes while the page is %s", async (where) => {
    const { table, page } = await afterCut();
    const address = page.url();
    await table.deal();
    await sees(page, ".proof", "Cards verified");
    if (where === "away") await page.goto("about:blank");
    await casino.server.admin("DELETE", `/api/tables/${table.id}`);
    await table.dealer.until(({ closed }) => closed);
    if (where === "away") await page.goto(address);
    await sees(page, "main", /This table has closed.*Shoe 1 verified.*Your cut is in it/);
  });

  it("keeps a verdict that arrives while the last round of a closed table is still being shown", async () => {
    // The refusal that follows the closing would end the showing at once.
    const { table, page } = await afterCut((page) =>
      page.routeWebSocket(/socket\.io/, (socket) =>
        socket.connectToServer().onMessage((message) => message.includes("table-closed") || socket.send(message)),
      ),
    );
    await sees(page, ".proof", "Shoe sealed");
    await table.deal();
    await casino.server.admin("DELETE", `/api/tables/${table.id}`);
    await sees(page, "main", /This table has closed.*Shoe 1 verified/);
  });

  it("raises the alarm when a dealt card is not the committed one, and still shows it after a reload", async () => {
    const swapSuit = (message) =>
      message.replace(/("P1","card":".)(.)/, (_, rank, suit) => rank + (suit === "S" ? "H" : "S"));
    const { table, page } = await afterCut((page) =>
      page.routeWebSocket(/socket\.io/, (socket) =>
        socket.connectToServer().onMessage((message) => socket.send(swapSuit(message))),
      ),
    );
    await table.deal();
    await sees(page, ".alarm [role=alert]", "The cards of round 1 do not match the shoe's commitment");
    await sees(page, ".call", /wins|Tie/);
    await expectAccessible(page);
    await page.reload();
    await page.locator(".alarm").getByRole("button", { name: "Dismiss" }).click();
    await counts(page, ".alarm", 0);
    await sees(page, ".proof", "Check failed");
  });

  const TAMPERING = {
    "The seed is not the one": (honest) => ({ ...honest, seed: "0".repeat(64) }),
    "do not give the order": (honest) => ({ ...honest, cuts: [] }),
    "The cards of round 1 are not": (honest) => ({
      ...honest,
      rounds: honest.rounds.map((round) => ({ ...round, player: round.banker, banker: round.player })),
    }),
    // This record is sound in itself. Only what the browser saw at the time can expose it.
    "is not the one that this browser saw committed": async () => {
      const other = await casino.table({ shoe: "virtual" });
      await other.play();
      await endShoe(other);
      return record(other);
    },
  };

  it.each(Object.keys(TAMPERING))("catches a tampered record: %s", async (fault) => {
    const { table, page } = await afterCut((page) =>
      page.route("**/shoes/1", async (route) => route.fulfill({ json: await TAMPERING[fault](await record(table)) })),
    );
    await table.deal();
    await endShoe(table);
    await sees(page, ".alarm", new RegExp(`Shoe 1 .*${fault}`));
  });

  it("warns that a shoe was replaced when the server starts over on new data, and then checks the new one", async () => {
    const first = await startServer();
    const page = await casino.visit("/");
    await page.goto(`${first.url}/tables/dealer`);
    await sees(page, ".proof", "Taking cuts");
    await page.goto("about:blank");
    await first.stop();
    const second = await startServer({ port: first.port });
    await page.goto(`${second.url}/tables/dealer`);
    await sees(page, ".alarm", "Unless the host has erased the server's data");
    await page.getByRole("button", { name: "Dismiss" }).click();
    const dealer = await second.connect("dealer", "dealer", { key: ADMIN_KEY });
    await accepted(dealer.advance());
    await dealer.until(({ phase }) => phase === "betting");
    await accepted(dealer.advance());
    await sees(page, ".proof", "Cards verified");
  });

  it("says that real cards cannot be verified", async () => {
    const table = await casino.table();
    const page = await casino.visit(`/tables/${table.id}`);
    await page.getByRole("button", { name: "Real cards: not verifiable" }).click();
    await sees(page, "dialog", "dealt from real cards, so it cannot be verified");
  });
});
