import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import {
  accepted,
  bet,
  counts,
  DESKTOP,
  expectAccessible,
  expectInSight,
  PHONE,
  press,
  ROUNDS,
  sees,
  useCasino,
} from "./table-support.ts";

describe.skipIf(!CHROMIUM)("people", () => {
  const casino = useCasino({ start: () => startServer({ rateLimit: null }) });

  it("opens a tab as another player or as a spectator, and each keeps its part on reload", async () => {
    const table = await casino.table();
    const { page } = await casino.seat(table, "Ann");
    await press(page, "Menu");
    await expectAccessible(page);
    await page.getByRole("button", { name: "More" }).press("Enter");
    const openTab = async (name) =>
      (await Promise.all([page.context().waitForEvent("page"), page.getByRole("link", { name }).click()]))[0];
    const other = await openTab("Open a tab as another player");
    await other.getByLabel("Your name").fill("ann");
    await press(other, "Sit down");
    await other.locator(".tray").waitFor();
    const spectator = await openTab("Open a tab as a spectator");
    await sees(spectator, ".dock", "You are watching");
    await Promise.all([page, other, spectator].map((tab) => tab.reload()));
    await sees(page, '.seat[data-you="true"] .person-name', /^Ann #\w{4}$/);
    await sees(other, '.seat[data-you="true"] .person-name', /^ann #\w{4}$/);
    await sees(spectator, ".people-heading", "2 seated · 1 watching");
  });

  it("keeps identity when the browser restarts, and stays out of a seat that was left", async () => {
    const table = await casino.table();
    const first = await casino.visit("/", { device: PHONE });
    await press(first, "Get chips");
    await sees(first, ".name-form [role=alert]", "This cannot be empty");
    await first.getByLabel("Your name").fill("  陈 伟 ");
    await press(first, "Get chips");
    await sees(first, ".lobby-guest", "陈 伟10,000 chips");
    const page = await casino.visit(`/tables/${table.id}`, { storageState: await first.context().storageState() });
    await sees(page, '.seat[data-you="true"]', "陈 伟");
    await press(page, "Menu");
    // The address changes once the menu's entry in the history has been left, and the reload must come before that.
    await page.evaluate(() => {
      history.go = () => {};
    });
    await press(page, "Leave your seat");
    await table.dealer.until(({ crowd }) => crowd.seated === 0);
    await sees(page, ".dock", "You are watching");
    await page.reload();
    await sees(page, ".dock", "You are watching");
    await page.waitForURL(/as=spectator/);
    await press(page, "Take a seat");
    await sees(page, ".tray-balance", "10,000");
  });

  it("shows the whole badge of a bot in the first seat of a phone", async () => {
    const table = await casino.table();
    const bot = await casino.server.ok("POST", "/api/players", { body: { name: "Rosa", bot: true } });
    await casino.server.connect(table.id, "player", { token: bot.token });
    const phone = await casino.visit(`/tables/${table.id}`, { device: PHONE });
    await expectInSight(phone.locator('.seat[data-seat="1"] .badge'));
  });

  it("keeps markup in names and chat as text, labels bots, and obeys the limits and a mute", async () => {
    const name = "<img src=x onerror=alert(1)>";
    const line = "<b>hi</b> {{count}} $t(product) &amp;";
    const table = await casino.table();
    const { page, guest } = await casino.seat(table, name);
    const bot = await casino.server.ok("POST", "/api/players", { body: { name: "Rosa", bot: true } });
    await casino.server.connect(table.id, "player", { token: bot.token });
    const phone = await casino.visit(`/tables/${table.id}`, { device: PHONE });
    await sees(phone, ".seats", "Rosa bot");
    const field = page.getByRole("textbox", { name: "Message" });
    const say = async (text) => {
      await field.fill(text);
      await field.press("Enter");
    };
    await say(line);
    await phone.getByRole("button", { name: /^Chat/ }).click();
    await sees(phone, ".chat-log", `${name} ${line}`);
    await counts(phone, ":is(.chat-log, .people, .seats) :is(img, bdi *)", 0);
    await expectAccessible(phone);

    await say("x".repeat(201));
    await sees(page, "aside [role=alert]", "at most 200 characters");
    expect(await field.inputValue()).toHaveLength(201);
    await page.evaluate(async () => {
      const input = document.querySelector(".chat-form input");
      for (let sent = 0; sent < 12; sent++) {
        input.select();
        document.execCommand("insertText", false, `line ${sent}`);
        await new Promise((resolve) => setTimeout(resolve));
        input.form.requestSubmit();
      }
    });
    await sees(page, "aside [role=alert]", "Too many messages");
    await accepted(table.dealer.send("dealer:mute", { player: guest.id, muted: true }));
    await sees(page, "aside", "The dealer has muted you");
    await sees(phone, ".chat-log", "Nobody has spoken yet");
  });

  it.each([
    ["a phone", PHONE],
    ["a desktop", DESKTOP],
  ])("plays in Chinese on %s, reasons and errors included", async (_, device) => {
    const table = await casino.table();
    await table.openBetting();
    const page = await casino.visit(`/tables/${table.id}`, { device, locale: "zh-CN" });
    await page.getByLabel("你的名字").fill("名".repeat(33));
    await press(page, "坐下");
    await sees(page, ".name-form [role=alert]", "最多 32 个字符");
    await page.getByLabel("你的名字").fill("小明");
    await press(page, "坐下");
    await bet(page, 500, "bankerPair", "bankerPair");
    await sees(page, ".alerts", "“庄对”的限额为 1 至 500 筹码");
    await table.staked("bankerPair", 50_000);
    await table.deal(ROUNDS.sixCards);
    await sees(page, ".call", /庄赢，7 点胜 6 点.*庄家 5 点，闲家补到 4，须补牌/);
    expect(await page.locator("html").getAttribute("lang")).toBe("zh-Hans");
    expect((await page.locator("main").textContent()).match(/[a-z]{2,}/gi)).toBeNull();
    await expectAccessible(page);
    await press(page, "菜单");
    await press(page, "English");
    await sees(page, ".call", "Banker wins 7 over 6");
    await page.reload();
    await sees(page, ".call", "Banker wins 7 over 6");
  });
});
