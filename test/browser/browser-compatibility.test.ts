import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { ADMIN_KEY } from "../support/server.ts";
import { textOf } from "./staff-support.ts";
import { bet, DESKTOP, PHONE, ROUNDS, sees, useCasino } from "./table-support.ts";

describe.skipIf(!CHROMIUM)("a browser unlike the usual one", () => {
  const casino = useCasino();

  const before = (script) => ({ prepare: (page) => page.addInitScript(script) });

  async function playRound(page, table) {
    await bet(page, 25, "banker");
    await table.staked("banker", 2500);
    await table.deal(ROUNDS.banker);
    await sees(page, ".your-result", "You win 23.75");
  }

  it("plays for this visit with site data blocked, and says so", async () => {
    const table = await casino.table();
    await table.openBetting();
    const blocked = before(() => {
      const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
    });
    const page = await casino.visit(`/tables/${table.id}`, blocked);
    await sees(page, ".name-form", "This browser blocks site data");
    await page.getByLabel("Your name").pressSequentially("Ann\n");
    await playRound(page, table);
  });

  it("shows every screen without the functions that the oldest supported browsers lack", async () => {
    const old = before(() => {
      for (const name of ["toSorted", "toReversed", "toSpliced", "with"]) delete Array.prototype[name];
      delete Intl.Segmenter;
      delete Object.groupBy;
      delete Promise.withResolvers;
      delete AbortSignal.timeout;
      delete Navigator.prototype.userActivation;
    });
    const { table, page } = await casino.seatOverLink({ variant: "classic" }, old);
    await playRound(page, table);
    const screens = {
      "/": ".table-card",
      "/learn/draw": ".chart",
      [`/admin#key=${ADMIN_KEY}`]: ".standings",
      [`/tables/${table.id}/dealer`]: ".console-roster td",
      [`/tables/${table.id}/display`]: ".display-leaders li",
    };
    for (const [path, selector] of Object.entries(screens)) {
      await page.goto(new URL(path, page.url()).href);
      await page.locator(selector).first().waitFor();
    }
  });

  it("tells a browser that is too old so, in each language", async () => {
    const page = await casino.visit("/", { device: PHONE, ...before(() => delete Array.prototype.findLast) });
    await textOf(page.locator("body")).toMatch(/^This browser is too old.*Safari 15.4.*此浏览器版本过旧/);
  });

  it("signs in when a password manager fills the key and submits it in one go", async () => {
    const page = await casino.visit("/admin");
    await page.getByLabel("Key or link").evaluate((input, value) => {
      Object.assign(input, { value }).dispatchEvent(new Event("input", { bubbles: true }));
      input.form.requestSubmit();
    }, ADMIN_KEY);
    await sees(page, "main", "Staff log");
  });

  it("bets with the key marked B under a Russian layout", async () => {
    const { table, page } = await casino.seatOverLink({}, { device: DESKTOP });
    const keyboard = await page.context().newCDPSession(page);
    await keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", key: "и", code: "KeyB", text: "и" });
    expect((await table.staked("banker", 500)).stakes.bettors).toBe(1);
  });

  it("keeps counts and figures moving on a page that the browser has translated", async () => {
    const { table, page } = await casino.seatOverLink({}, { device: DESKTOP });
    // As Chrome does it: each text node gives way to a font element.
    await page.evaluate(() => {
      const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const nodes = [];
      while (texts.nextNode()) if (texts.currentNode.data.trim()) nodes.push(texts.currentNode);
      for (const node of nodes)
        node.replaceWith(Object.assign(document.createElement("font"), { textContent: node.data }));
    });
    await casino.server.connect(table.id, "player", await casino.server.newPlayer("Bo"));
    await playRound(page, table);
    await sees(page, ".tray-balance", /^Balance 10,023.75$/);
    await sees(page, '[data-count="banker"]', /Banker 1$/);
    await sees(page, ".table-crowd", /^20$/);
  });

  it("keeps the wall, the console and a seated phone awake, but not a spectator's", async () => {
    const table = await casino.table();
    const counting = before(() => {
      window.locks = 0;
      navigator.wakeLock = { request: async () => ({ number: ++window.locks, release() {} }) };
    });
    const path = `/tables/${table.id}`;
    const guest = await casino.server.newPlayer("Ann");
    for (const [screen, locks] of [
      ["/display", 1],
      [`/dealer#key=${table.dealerKey}`, 1],
      ["", 1],
      ["?as=spectator", 0],
    ]) {
      const page = await casino.visit(path + screen, { guest, ...counting });
      await page.locator(".hands").waitFor();
      await expect.poll(() => page.evaluate(() => window.locks), { message: screen }).toBe(locks);
    }
  });
});
