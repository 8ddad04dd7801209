import { describe, expect, it } from "vitest";
import { DOUBLE_PRESS_MS } from "../../client/src/browser/second-tap.ts";
import { CHROMIUM } from "../support/browser.ts";
import { ADMIN_KEY, startServer } from "../support/server.ts";
import { button, readyToStep, takeStep, textOf, whileStopped } from "./staff-support.ts";
import { expectAccessible, useCasino } from "./table-support.ts";
import { holdTimers } from "./timing-support.ts";

const AN_HOUR = { bettingMs: 3_600_000, cardMs: 3_600_000, resultMs: 3_600_000 };

describe.skipIf(!CHROMIUM)("the dealer console", () => {
  const casino = useCasino({ start: startServer });

  async function openConsole() {
    const { id, dealerKey } = await casino.server.newTable({ mode: "dealer", timing: AN_HOUR });
    const path = `/tables/${id}/dealer#key=${dealerKey}`;
    const page = await casino.visit(path);
    await takeStep(page, "Open betting");
    return { id, path, page, view: () => expect.poll(() => casino.server.view(id)) };
  }

  it("asks for a key, keeps it out of the address, and asks again when it is replaced", async () => {
    const { id, dealerKey } = await casino.server.newTable({ mode: "dealer" });
    const page = await casino.visit(`/tables/${id}/dealer`);
    const key = page.getByLabel("Key or link");
    await key.pressSequentially("wrong\n");
    await textOf(page.getByRole("alert")).toContain("That key is missing, wrong or has been replaced");
    await expectAccessible(page);
    await key.fill(` ${casino.server.url}/tables/${id}/dealer#key=${dealerKey} `);
    await key.press("Enter");
    await button(page, "Open betting").waitFor();
    await page.reload();
    await button(page, "Open betting").waitFor();
    await casino.server.admin("POST", `/api/tables/${id}/dealer-key`);
    await textOf(page.getByRole("alert")).toContain("has been replaced");

    await page.goto(`${page.url()}#key=${ADMIN_KEY}`);
    await button(page, "Open betting").waitFor();
    expect(page.url()).not.toContain("#");
    await casino.server.admin("DELETE", `/api/tables/${id}`);
    await textOf(page.getByRole("heading", { level: 1 })).toMatch(/this table has closed/i);
  });

  it("names each step of a virtual round, and offers no void once cards show", async () => {
    const { id, page } = await openConsole();
    expect(await button(page, "Void the round").isEnabled()).toBe(true);
    await takeStep(page, "Close betting and deal");
    expect(await button(page, "Void the round").isEnabled()).toBe(false);
    if ((await casino.server.view(id)).decisions.player.draws) await takeStep(page, "Draw Player's third card");
    if ((await casino.server.view(id)).decisions.banker.draws) await takeStep(page, "Draw Banker's third card");
    await takeStep(page, "Pay the bets");
    await textOf(page.locator("[aria-current=step]")).toBe("Result");
    await expectAccessible(page);
    await button(page, "End the shoe").click();
    await button(page, "End it after this round").click();
    await takeStep(page, "Shuffle a new shoe");
    await textOf(page.locator(".console-title")).toContain("Shoe 2 · Round 2");
  });

  it("moves one phase for two consoles, a double click or a held key", async () => {
    const { id, path, page, view } = await openConsole();
    const other = await casino.visit(path);
    await button(other, "Close betting and deal").waitFor();
    const advances = async () => {
      // Commands keep their order, so once this one shows, any advance before it has been answered.
      await button(page, "By the clock").click();
      await view().toMatchObject({ mode: "auto" });
      await button(other, "By hand").click();
      await view().toMatchObject({ mode: "dealer" });
      const { items } = await casino.server.admin("GET", "/api/admin/log?limit=200");
      return items.filter(({ table, action }) => table === id && action === "dealer:advance").length;
    };
    await Promise.all([page, other].map(readyToStep));
    await whileStopped(casino.server, () => Promise.all([page, other].map((each) => each.keyboard.press("Space"))));
    expect(await advances()).toBe(2);
    await readyToStep(page);
    // The step is answered between the two clicks, however far apart a busy machine makes them.
    const settle = await holdTimers(page, DOUBLE_PRESS_MS);
    await page.locator(".big-button").dblclick({ delay: 100 });
    await settle();
    expect(await advances()).toBe(3);
    await readyToStep(page);
    for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down("Space");
    await page.keyboard.up("Space");
    expect(await advances()).toBe(4);
  });

  it("switches to the clock, extends betting and pauses", async () => {
    const { id, page, view } = await openConsole();
    await button(page, "By the clock").click();
    await page.getByRole("timer").waitFor();
    const { deadline } = await casino.server.view(id);
    await button(page, "Extend betting 15 s").click();
    await button(page, "Pause after this round").click();
    await view().toMatchObject({ deadline: deadline + 15_000, paused: true });
    await button(page, "By hand").click();
    await view().toMatchObject({ deadline: null, mode: "dealer" });
  });

  it("shows chat as text, mutes a guest or everyone, and frees a seat", async () => {
    const { id, page, view } = await openConsole();
    const guest = await casino.server.newPlayer("<i>Bo</i>");
    const bo = await casino.server.connect(id, "player", guest);
    await bo.send("chat:send", { text: "<b>hello</b>" });
    await textOf(page.getByRole("region", { name: "Chat" })).toContain("<i>Bo</i> <b>hello</b>");
    await button(page, "Mute <i>Bo</i>").click();
    await view().toMatchObject({ muted: [guest.id], chat: [] });
    await button(page, "Unmute <i>Bo</i>").click();
    await button(page, "Mute everyone").click();
    await view().toMatchObject({ muted: [], chatMuted: true });
    await button(page, "Free the seat of <i>Bo</i>").click();
    await button(page, "Free the seat").click();
    await textOf(page.getByRole("region", { name: "Players" })).toContain("Nobody is seated yet");
  });
});
