import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { CASINO_NIGHT } from "../../shared/src/index.ts";
import { CHROMIUM } from "../support/browser.ts";
import { ADMIN_KEY } from "../support/server.ts";
import { textOf } from "./staff-support.ts";
import { accepted, counts, press, ROUNDS, sees, useCasino, WALL } from "./table-support.ts";

const MISTAKES = {
  "en-GB": [
    ["Seats", "250", "The most allowed is 200"],
    ["Name", " ", "This cannot be empty"],
    ["Seat held, in minutes", "2000", "The most allowed is 1440"],
    ["The hands tie", "0.5", "The least allowed is 1"],
  ],
  "zh-CN": [["座位", "250", /^[^a-z]*200[^a-z]*$/]],
};

describe.skipIf(!CHROMIUM)("what the host saves and sees", () => {
  const casino = useCasino();

  const field = (page, label) => page.getByRole("dialog").getByLabel(label, { exact: true });
  const save = (page) => press(page.getByRole("dialog"), "Save");

  async function changing(spec, options) {
    const { id } = await casino.server.newTable({ mode: "dealer", ...spec });
    const page = await casino.visit(`/admin#key=${ADMIN_KEY}`, options);
    await page.getByRole("article", { name: spec.name }).locator(".button-quiet").first().click();
    await page.locator("dialog summary").last().click();
    return { id, page, view: () => expect.poll(() => casino.server.view(id)) };
  }

  it("keeps a side maximum that was set back to what it was", async () => {
    const { page, view } = await changing({ ...CASINO_NIGHT, name: "Night" });
    await field(page, "Maximum bet").fill("20,000");
    await field(page, "Maximum side bet").fill("500");
    await save(page);
    await view().toMatchObject({ limits: { max: 2_000_000 }, sideLimits: { max: 50_000 } });
  });

  it("keeps the clock when the cards become real", async () => {
    const { page, view } = await changing({
      name: "Clocked",
      mode: undefined,
      timing: { resultMs: 50, bettingMs: 50, cardMs: 0 },
    });
    await field(page, "Cards").selectOption("physical");
    await field(page, "Rounds move on").selectOption("auto");
    await save(page);
    await view().toMatchObject({ shoe: "physical", mode: "auto" });
  });

  it("keeps seven seats when Golden Frog becomes Classic", async () => {
    const { page, view } = await changing({ name: "Frog", variant: "golden-frog" });
    await field(page, "Game").selectOption("classic");
    await field(page, "Seats").fill("7");
    await save(page);
    await view().toMatchObject({ variant: "classic", seats: 7 });
  });

  it("takes Big at 0.5, and warns of an absurd edge for the house", async () => {
    const { id, page } = await changing({ name: "Big", variant: "classic" });
    const payOf = (bet) => page.getByRole("group", { name: new RegExp(`^${bet} house edge`) }).getByRole("textbox");
    await payOf("Big").fill("0.5");
    await payOf("Player").fill("0.01");
    await sees(page, "dialog .notice", "Player gives the house an edge of 45.41%, far more than usual");
    await save(page);
    const paysOfBig = async () => (await casino.server.view(id)).offers.find(({ bet }) => bet === "big").lines[0].pays;
    await expect.poll(paysOfBig).toBe(50);
  });

  it("lets the shoe go on when the decks are changed and changed back in one round", async () => {
    const table = await casino.table({ name: "Decks", shoe: "virtual" });
    await table.openBetting();
    const page = await casino.visit(`/admin#key=${ADMIN_KEY}`);
    for (const decks of ["6", "8"]) {
      const row = page.getByRole("article", { name: "Decks" });
      if (decks === "8") await textOf(row).toContain("New settings apply");
      await press(row, "Change");
      await field(page, "Decks").selectOption(decks);
      await save(page);
      await counts(page, "dialog", 0);
    }
    await table.deal();
    await table.openBetting();
    expect(table.view()).toMatchObject({ round: 2, decks: 8, currentShoe: { number: 1 } });
  });

  it.each(Object.entries(MISTAKES))("marks each field in the host's words and units, in %s", async (locale, cases) => {
    const { page } = await changing({ name: `Mistakes in ${locale}` }, { locale });
    await page.locator("dialog summary").first().click();
    for (const [label, typed, expected] of cases) {
      const input = page.getByRole("dialog").getByLabel(label).first();
      const before = await input.inputValue();
      await input.fill(typed);
      await input.press("Enter");
      await sees(page, '.field:has([aria-invalid="true"]:focus) [role=alert]', expected);
      expect(await input.getAttribute("aria-invalid"), label).toBe("true");
      await input.fill(before);
    }
  });

  it("ranks level guests alike on the wall, the host's page and the CSV, where no name is a formula", async () => {
    const table = await casino.table();
    await table.openBetting();
    const stakes = { Leader: 9000, Second: 2000, "a;=1+1;": 500, Level: 500 };
    const guests = [];
    for (const [name, stake] of Object.entries(stakes)) {
      guests.push(await casino.server.newPlayer(name));
      await accepted((await casino.server.connect(table.id, "player", guests.at(-1))).bet({ player: stake }));
    }
    await table.deal(ROUNDS.player);
    await casino.server.admin("DELETE", `/api/admin/players/${guests[0].id}`);
    const wall = await casino.visit(`/tables/${table.id}/display`, { device: WALL });
    await sees(wall, ".display-leaders li > :first-child", /^1 \| 2 \| 2$/);
    const host = await casino.visit(`/admin#key=${ADMIN_KEY}`);
    await sees(host, ".standings tbody td:first-child", /^1 \| 2 \| 2 \| $/);
    const [download] = await Promise.all([host.waitForEvent("download"), press(host, "Download standings")]);
    const rows = readFileSync(await download.path(), "utf8")
      .trim()
      .split("\r\n")
      .slice(1);
    expect(rows.map((row) => row.split(",")[0].replaceAll('"', ""))).toEqual(["1", "2", "2", ""]);
    expect(rows.flatMap((row) => row.split(";")).filter((cell) => cell.startsWith("="))).toEqual([]);
  });
});
