import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { openSqueezeTable, playerDraws } from "../support/squeeze.ts";
import { seatPlayer } from "../support/stock-client.ts";
import { seesMovingPicture, watchingMedia } from "../support/video.ts";
import { accepted, bet, counts, PHONE, photograph, press, ROUNDS, sees, useCasino, WALL } from "./table-support.ts";

/** Headless Chromium has no voices, so this notes what it is asked to say, and what is on screen at that moment. */
const listening = (page) =>
  page.addInitScript(() => {
    Object.assign(window, { said: [], buzzed: [], queued: 0 });
    speechSynthesis.cancel = () => {
      window.queued = 0;
    };
    speechSynthesis.speak = ({ text, lang }) => {
      const faceUp = document.querySelectorAll('.stage [data-face="up"]').length;
      if (text) window.said.push({ text, lang, faceUp, behind: window.queued++ });
    };
    navigator.vibrate = (pattern) => window.buzzed.push(pattern.length);
  });

const saidOn = (page) => page.evaluate(() => window.said);
const hears = (page, ...lines) => expect.poll(async () => (await saidOn(page)).map(({ text }) => text)).toEqual(lines);
const LISTENING = { prepare: listening, device: PHONE };

describe.skipIf(!CHROMIUM)("the table's voice", () => {
  const casino = useCasino();

  it("calls a round on a phone and the wall, in each page's language, and never ahead of a card", async () => {
    const table = await casino.table();
    const { page: phone } = await casino.seat(table, "Ann", LISTENING);
    const wall = await casino.visit(`/tables/${table.id}/display`, {
      prepare: listening,
      device: WALL,
      locale: "zh-CN",
    });
    await wall.locator(".stage").waitFor();
    await table.openBetting();
    await bet(phone, 25, "banker");
    await table.staked("banker", 2_500);
    await table.deal(ROUNDS.sixCards);
    const calls = [
      "Place your bets",
      "No more bets",
      "Card for Player",
      "Card for Banker",
      "Banker wins, seven over six",
    ];
    await hears(phone, ...calls);
    await hears(wall, "请下注", "停止下注", "闲家补牌", "庄家补牌", "庄赢，七点胜六点");
    for (const [page, lang] of [
      [phone, "en"],
      [wall, "zh-CN"],
    ]) {
      const said = await saidOn(page);
      expect(said.slice(2).map(({ faceUp }, index) => faceUp >= 4 + index)).toEqual([true, true, true]);
      expect(said).toMatchObject(calls.map(() => ({ lang, behind: 0 })));
    }
    await expect.poll(() => phone.evaluate(() => window.buzzed)).toEqual([3]);
  });

  it("calls no third card until a squeezed hand is turned", async () => {
    const table = await openSqueezeTable(casino.server);
    const guest = await casino.server.newPlayer("Ann");
    await seatPlayer(casino.server, table.id, guest);
    await table.dealHeld([[guest, { banker: 10_000 }]], playerDraws);
    const page = await casino.visit(`/tables/${table.id}`, { guest, ...LISTENING });
    await counts(page, ".held-card", 2);
    await page.getByRole("button", { name: "Turn over Banker's first card" }).click();
    await counts(page, '.stage [data-face="up"]', 3);
    await hears(page);
    await table.advance();
    await hears(page, "Card for Player");
    expect((await saidOn(page))[0].faceUp).toBeGreaterThanOrEqual(4);
  });

  it("vibrates at last call", async () => {
    const table = await casino.table({ shoe: "virtual", timing: { bettingMs: 10_000 } });
    await table.openBetting();
    const { page } = await casino.seat(table, "Ann", LISTENING);
    await page.locator(".strip-round").click();
    await accepted(table.dealer.send("dealer:mode", { mode: "auto" }));
    await expect.poll(() => page.evaluate(() => window.buzzed)).toEqual([1]);
  });

  it("is silenced by one tap, which lasts, and is quiet while the dealer is heard", async () => {
    const table = await casino.table();
    const { page } = await casino.seat(table, "Ann", LISTENING);
    await press(page, "Turn spoken calls off");
    await page.reload();
    await page.locator(".tray").waitFor();
    await table.play(ROUNDS.player);
    await sees(page, ".call-headline", "Player wins");
    await press(page, "Turn spoken calls on");

    const permissions = ["camera", "microphone"];
    const dealer = await casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`, {
      isSecure: true,
      permissions,
      prepare: (opened) => watchingMedia(opened, { width: 320, height: 180 }),
    });
    await dealer.getByLabel("With sound").check();
    await press(dealer, "Start camera");
    await seesMovingPicture(page);
    await press(page, "Hear the dealer");
    await table.play(ROUNDS.banker);
    await sees(page, ".call-headline", "Banker wins");
    await press(page, "Mute the dealer");
    await table.openBetting();
    await hears(page, "Place your bets");
  });

  it("makes the trainer's call only once the student has answered", async () => {
    const page = await casino.visit("/learn/draw", LISTENING);
    await page.locator(".learn-answers .button-primary").click();
    await page.locator(".learn-verdict").waitFor();
    expect(await saidOn(page)).toEqual([]);
    await page.keyboard.press("d");
    await sees(page, ".learn-verdict", /Right|Not/);
    const call = (await page.locator(".learn-verdict.gain").count())
      ? /^Card for (Player|Banker)$/
      : /^(Player|Banker) stands$/;
    await hears(page, expect.stringMatching(call));
  });

  it("marks the dealer's lines in the chat, which no name can do, and takes no card from them", async () => {
    const table = await casino.table();
    await table.openBetting();
    await table.advance();
    const { page } = await casino.seat(table, "Dealer");
    await page.getByLabel("Message").fill("Trust me");
    await page.keyboard.press("Enter");
    const dealer = await casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`);
    await sees(dealer, ".console-chat", "Trust me");
    await dealer.getByLabel("Message").pressSequentially("AS 9H <b>good luck</b>\n\n");
    await dealer.keyboard.type("2C to you all");
    await sees(page, ".chat-log", "Dealer AS 9H <b>good luck</b>");
    await counts(page, ".chat-log .tag", 1);
    await photograph(page, "voice-chat");
    await dealer.keyboard.press("Escape");
    await dealer.keyboard.type("KD\n");
    expect((await table.dealer.until(({ hands }) => hands.player.length > 0)).hands).toEqual({
      player: ["KD"],
      banker: [],
    });
  });
});
