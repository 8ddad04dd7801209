import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { ADMIN_KEY, startServer } from "../support/server.ts";
import { button, downloadStandings, expectNoSideScroll, textOf } from "./staff-support.ts";
import { expectAccessible, PHONE, useCasino } from "./table-support.ts";

describe.skipIf(!CHROMIUM)("the host's page", () => {
  const casino = useCasino({ start: startServer });

  const signIn = (options) => casino.visit(`/admin#key=${ADMIN_KEY}`, options);
  const fieldOf = (page, label) => page.getByRole("dialog").getByLabel(label, { exact: true });

  it("asks for the admin key, and forgets it on signing out", async () => {
    const page = await casino.visit("/admin");
    const key = page.getByLabel("Key or link");
    for (const wrong of ["wrong", "密钥"]) {
      await key.fill(wrong);
      await key.press("Enter");
      await textOf(page.getByRole("alert")).toContain("That key is missing, wrong or has been replaced");
    }
    await key.fill(ADMIN_KEY);
    await key.press("Enter");
    await button(page, "Sign out").click();
    await page.reload();
    await key.waitFor();
  });

  it("says how to restart when phones cannot reach it, and otherwise links to an address that they can", async () => {
    const page = await casino.visit("/admin");
    await page.goto(`${casino.server.url}/admin#key=${ADMIN_KEY}`);
    await textOf(page.getByRole("alert")).toMatch(/npx baccarat serve --port 0 --data \S+ .*--host 0.0.0.0/);
    const open = await startServer({ args: ["--public-url", "http://192.0.2.7:3000"] });
    await page.goto(`${open.url}/admin#key=${ADMIN_KEY}`);
    await textOf(page.getByRole("article", { name: /^Mini/ })).toContain("http://192.0.2.7:3000/tables/mini");
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  it("opens an unlisted table with house rules, and warns of the bettors' edge", async () => {
    const page = await signIn();
    await button(page, "Open a table").click();
    await fieldOf(page, "Name").fill("Back room");
    await fieldOf(page, "Game").selectOption("ez");
    await fieldOf(page, "Maximum bet").fill("2.000");
    await fieldOf(page, "Show this table in the lobby").uncheck();
    await page.getByText("House rules").click();
    await fieldOf(page, "Panda 8").uncheck();
    await fieldOf(page, "Lucky 6").check();
    await fieldOf(page, "The hands tie").fill("10:1");
    await textOf(page.getByRole("alert")).toBe("Tie gives bettors an edge of 4.67%.");
    await button(page, "Open the table").click();
    await textOf(page.getByRole("alert")).toContain("Give a whole number of chips");
    await expectAccessible(page);
    await fieldOf(page, "Maximum bet").fill("2,000");
    await button(page, "Open the table").click();

    const link = await fieldOf(page, "Join link").inputValue();
    expect(link).toContain(`${casino.origin}/tables/`);
    await textOf(page.getByRole("dialog")).toContain("Tie gives bettors an edge of 4.67%.");
    await button(page, "Copy").click();
    await button(page, "Copied").waitFor();
    await expectAccessible(page);
    const { id, offers, listed } = await casino.server.view(link.split("/").at(-1));
    expect(offers.map(({ bet, max }) => `${bet} ${max / 100}`).join()).toBe(
      "player 2000,banker 2000,tie 2000,dragon7 200,lucky6 200",
    );
    expect([offers[2].lines[0].pays, listed]).toEqual([1000, false]);
    expect((await casino.server.ok("GET", "/api/tables")).map((table) => table.id)).not.toContain(id);
  });

  it("holds a change until the round ends, replaces the dealer key, and closes the table", async () => {
    const { id, dealerKey } = await casino.server.newTable({ name: "Corner", shoe: "physical" });
    const dealer = await casino.server.connect(id, "dealer", { key: dealerKey });
    await dealer.advance();
    const page = await signIn();
    const row = page.getByRole("article", { name: "Corner" });
    await button(row, "Change").click();
    await fieldOf(page, "Minimum bet").fill("25");
    await button(page.getByRole("dialog"), "Save").click();
    await textOf(row).toMatch(/ 5–5,000 chips.*New settings apply after this round/);
    await dealer.send("dealer:void", { reason: "Practice" });
    await textOf(row).toContain("25–5,000 chips");

    await button(row, "New dealer link").click();
    await button(page, "Make the link").click();
    const [, key] = (await fieldOf(page, "Dealer link").inputValue()).split("#key=");
    await expect.poll(() => dealer.state.error?.code).toBe("bad-key");
    await casino.server.connect(id, "dealer", { key });
    await page.keyboard.press("Escape");

    await button(row, "Close table").click();
    await button(page.getByRole("dialog"), "Close table").click();
    await row.waitFor({ state: "detached" });
    expect((await casino.server.view(id)).closed).toBe(true);
    await button(page, "Staff log").click();
    await textOf(page.getByRole("dialog")).toMatch(
      /Host Closed a table.*Made a new dealer link.*Dealer Voided a round.*“Practice”.*Minimum bet: 25 · Maximum bet: 5,000/,
    );
    await expectAccessible(page);
  });

  it("tells two guests of one name apart, and grants to, removes and brings back one", async () => {
    const [sam, other] = [await casino.server.newLobbyGuest("Sam"), await casino.server.newLobbyGuest("sam")];
    const tag = `#${sam.id.slice(0, 4).toUpperCase()}`;
    const page = await signIn();
    await button(page, `Sam ${tag}`).click();
    await fieldOf(page, "Chips to grant").fill("1,500");
    await button(page, "Grant").dblclick();
    await textOf(page.getByRole("dialog")).toContain("11,500 chips in hand");
    await button(page, "Remove guest").click();
    await textOf(page.getByRole("dialog")).toContain("They are signed out");
    await button(page, "Remove guest").click();
    await textOf(page.getByRole("row", { name: tag })).toContain("removed");
    expect((await casino.server.call("GET", "/api/me", { bearer: sam.token })).status).toBe(401);
    const rows = await downloadStandings(page);
    expect(rows.filter(({ name }) => /^sam$/i.test(name))).toMatchObject([
      { name: other.name, net: 0, balance: 10_000, note: "" },
      { tag, net: 0, balance: 11_500, note: "removed" },
    ]);

    await button(page, `Sam ${tag}`).click();
    await button(page, "Link back to their chips").click();
    const [, code] = (await fieldOf(page, "Private link").inputValue()).split("/claim#");
    await expectAccessible(page);
    expect(await casino.server.ok("POST", "/api/claims", { body: { code } })).toMatchObject({
      id: sam.id,
      balance: 1_150_000,
    });
  });

  it("finds and removes a player who has never entered the public lobby, however few have", async () => {
    const { id } = await casino.server.newPlayer("Hermit");
    const page = await signIn();
    await page.getByLabel("Find a guest").fill("hermit");
    await page.getByRole("button", { name: /^Hermit/ }).waitFor();
    await page.getByRole("button", { name: /^Hermit/ }).click();
    await button(page, "Remove guest").click();
    // By key, since a click this soon and in the same place would be ignored as the second half of a double click.
    await button(page.getByRole("dialog"), "Remove guest").press("Enter");
    await textOf(page.getByRole("row", { name: /Hermit/ })).toMatch(/removed/i);
    expect(await casino.server.admin("GET", `/api/admin/players/${id}`)).toMatchObject({ removed: true });
  });

  it("sets the starting balance and turns rebuys off, on a phone, in Chinese", async () => {
    const page = await signIn({ device: PHONE, locale: "zh-CN" });
    await page.getByLabel("初始筹码").fill("２ ５００");
    await button(page, "保存").tap();
    await page.getByLabel("筹码用完的客人可以补码").tap();
    await expect
      .poll(() => casino.server.admin("GET", "/api/admin/settings"))
      .toEqual({ startingBalance: 250_000, topUps: false });
    await expectNoSideScroll(page);
    await expectAccessible(page);
  });
});
