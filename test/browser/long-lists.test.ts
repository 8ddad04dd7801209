import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { formatChips } from "../../shared/src/index.ts";
import { CHROMIUM } from "../support/browser.ts";
import { guestId, tokenOf, writeLongEvening } from "../support/format-1.ts";
import { baccarat, tempDir } from "../support/processes.ts";
import { ADMIN_KEY, startServer } from "../support/server.ts";
import { eventually } from "../support/stock-client.ts";
import { expectNoSideScroll } from "./staff-support.ts";
import {
  accepted,
  bet,
  counts,
  expectAccessible,
  PHONE,
  photograph,
  press,
  ROUNDS,
  sees,
  useCasino,
} from "./table-support.ts";

describe.skipIf(!CHROMIUM)("a server that has been busy for long", () => {
  const casino = useCasino({
    async start() {
      const [backup, data] = [join(tempDir(), "evening.jsonl"), tempDir()];
      await writeLongEvening(backup, { guests: 120, slips: 500, tables: 26 });
      await baccarat(["import", backup, "--data", data]);
      return startServer({ data, args: ["--keep-days", (2 / 86_400).toFixed(9)] });
    },
  });

  it("shows its lobby a page at a time, pushed, through a reload and Back", async () => {
    const asked = [];
    const page = await casino.visit("/", {
      device: PHONE,
      prepare: (tab) => tab.on("request", (each) => asked.push(each.url())),
    });
    await counts(page, ".table-card", 24);
    await page.getByRole("link", { name: "Next" }).click();
    await counts(page, ".table-card", 8);
    await casino.table({ name: "Newest" });
    await sees(page, ".table-card:last-child", "Newest");
    await page.reload();
    await counts(page, ".table-card", 9);
    await page.getByRole("link", { name: "Previous" }).scrollIntoViewIfNeeded();
    await photograph(page, "lobby-page-2");
    await expectAccessible(page);
    await page.goBack();
    await counts(page, ".table-card", 24);
    await page.goto(`${casino.origin}/?page=9`);
    await sees(page, "main", "There are no more tables");
    // A keyboard keeps its place while the page turns.
    await page.getByRole("link", { name: "Previous" }).press("Enter");
    await sees(page, "main", /There are no more tables.*Page 8/);
    await sees(page, "a:focus", "Previous");
    expect(asked.filter((url) => url.endsWith("/api/tables"))).toEqual([]);
  });

  it("lets the host page through the guests, find one on any page, and help them", async () => {
    const page = await casino.visit(`/admin#key=${ADMIN_KEY}`, { device: PHONE });
    await counts(page, ".standings tbody tr", 50);
    for (const number of [2, 3]) {
      await press(page, "Next");
      await sees(page, ".host-columns", `Page ${number}`);
    }
    await counts(page, ".standings tbody tr", 20);
    await page.getByRole("button", { name: "Previous" }).scrollIntoViewIfNeeded();
    await photograph(page, "host-guests-paged");
    await expectNoSideScroll(page);
    await page.getByLabel("Find a guest").fill("guest");
    await sees(page, ".host-columns", "These are the first 50 that match");
    await page.getByLabel("Find a guest").fill("GUEST 119 ");
    await counts(page, ".standings tbody tr", 1);
    const { balance } = await casino.server.admin("POST", `/api/admin/players/${guestId(119)}/grants`, {
      amount: 700_000,
    });
    await sees(page, ".standings tbody td:last-child", formatChips(balance));
    await page.getByRole("button", { name: /^Guest 119 #/ }).click();
    await press(page, "Remove guest");
    await press(page.getByRole("dialog"), "Remove guest");
    await sees(page, ".standings .badge", /removed/i);
    await page.getByLabel("Find a guest").fill("nobody");
    await sees(page, ".host-columns", "No guest has that name or tag");
  });

  it("starts a pruned statement with what is brought forward, and adds up from there", async () => {
    const guest = { ...(await casino.server.me({ token: tokenOf(0) })), token: tokenOf(0) };
    const page = await casino.visit("/", { guest, device: PHONE });
    await press(page, "Menu");
    await press(page, "Your history");
    await sees(page, "dialog li", /^Brought forward from older records[^|]*$/);
    await casino.server.admin("POST", `/api/admin/players/${guest.id}/grants`, { amount: 50_000 });
    await sees(
      page,
      "dialog li:first-child",
      `Total chips ${((guest.balance + 50_000) / 100).toLocaleString("en-US")}`,
    );
    await photograph(page, "statement-pruned");
    await expectAccessible(page);
  });

  it("says that the record of a shoe which was pruned is no longer kept", async () => {
    const { table, link, page } = await casino.seatOverLink({ shoe: "virtual" });
    await sees(page, ".proof", /\w/);
    link.cut();
    await accepted(table.dealer.send("dealer:endShoe", {}));
    await table.deal();
    await table.advance();
    await eventually(async () =>
      expect((await casino.server.call("GET", `/api/tables/${table.id}/shoes/1`)).status).toBe(404),
    );
    link.mend();
    await page.locator(".proof").click();
    await sees(page, "dialog", "Record of shoe 2");
    await press(page, "Record of shoe 1");
    await sees(page, "dialog [role=alert]", /no longer ke/);
    await photograph(page, "shoe-pruned");
  });

  it("does not call a bet unplayed when its round has been pruned", async () => {
    const { table, link, page, guest } = await casino.seatOverLink();
    await bet(page, 500, "banker");
    await table.staked("banker", 50_000);
    link.cut();
    await table.deal(ROUNDS.player);
    await table.openBetting();
    await eventually(async () =>
      expect((await casino.server.ok("GET", "/api/me/history", { bearer: guest.token })).items).toEqual([]),
    );
    link.mend();
    await sees(page, ".alerts", /^Round 1 ended too long ago for the server to say what came of your bet/);
    await sees(page, ".tray-money", "Balance 9,500");
  });
});
