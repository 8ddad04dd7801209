import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom } from "../support/rooms.ts";
import { button } from "./staff-support.ts";
import {
  accepted,
  atEachSize,
  bet,
  counts,
  expectAccessible,
  expectApart,
  expectInSight,
  openTable,
  PHONES,
  photograph,
  press,
  ROUNDS,
  SHORT_PHONE,
  sees,
  spot,
  useCasino,
  WALL,
} from "./table-support.ts";
import { holdTimers } from "./timing-support.ts";

const BETS_AND_CARDS = ".spot, .seat-stake > *, .hand .card";
/** A line of speech, and a reaction. */
const TALK_SHOWN_MS = [2_500, 3_000];
const facesIn = (page, selector) =>
  expect.poll(() => page.locator(`${selector} .avatar`).evaluateAll((all) => all.map((each) => each.dataset.avatar)));

describe.skipIf(!CHROMIUM)("playing in company", () => {
  const casino = useCasino();

  async function friendsTable(spec) {
    const room = await openRoom(casino.server);
    const table = await openTable({ ...casino.server, newTable: room.newTable }, spec);
    await table.openBetting();
    const join = async (name, face) => {
      const { token } = await casino.server.ok("POST", "/api/players", { body: { name, face } });
      return casino.server.connect(table.id, "player", { token });
    };
    return { room, table, join };
  }

  it("takes a newcomer through faces, talk, a copied bet and the lead, with a wall looking on", async () => {
    const { room, table, join } = await friendsTable();
    const bob = await join("Bob", "panda");
    const ann = await casino.visit(`/tables/${table.id}`, { device: SHORT_PHONE });
    const wall = await casino.visit(`/tables/${table.id}/display`, { device: WALL });
    await sees(ann, ".first-step", "Sit down below");
    await button(ann, /^Change your face/).click();
    await expectAccessible(ann);
    await button(ann, "Owl").press("Enter");
    await ann.getByLabel("Your name").pressSequentially("Ann\n");
    await sees(ann, ".first-step", "Tap Player or Banker");
    await counts(ann, ".stage .road", 0);
    await facesIn(ann, ".gathering").toEqual(["panda", "owl"]);
    await facesIn(wall, ".seats").toEqual(["panda", "owl"]);
    await facesIn(wall, ".gathering").toEqual(["panda", "owl"]);
    await counts(wall, ".road", 0);
    await photograph(wall, "company-wall-new-shoe");

    await accepted(bob.bet({ banker: 10_000, bankerPair: 500 }));
    await bet(ann, 25, "player");
    await button(ann, "About Bob").press("Enter");
    await sees(ann, "dialog", /100 on Banker, 5 on Banker Pair.*No rounds played yet/);
    await expectAccessible(ann);
    await button(ann, "Copy their bet").press("Enter");
    await table.staked("banker", 20_000);
    expect(table.view().stakes.totals).toEqual({ banker: 20_000, bankerPair: 1_000 });
    await press(ann, "Undo");
    await table.staked("player", 2_500);

    const releases = await Promise.all([ann, wall].map((page) => holdTimers(page, ...TALK_SHOWN_MS)));
    await accepted(bob.send("chat:send", { text: "Banker again" }));
    await sees(ann, ".rail-account", "Bob says: Banker again");
    await atEachSize(ann, PHONES, async (size) => {
      await expectApart(ann, ".bubble", `${BETS_AND_CARDS}, .tray-chips .chip`);
      const [bubble, seat] = await Promise.all(
        [".bubble", '.seat[data-speaking="true"] .avatar'].map((each) => ann.locator(each).boundingBox()),
      );
      expect(seat.x + seat.width / 2 - bubble.x).toSatisfy((offset) => offset > 0 && offset < bubble.width);
      await photograph(ann, `company-speech-${size}`);
    });
    await counts(wall, ".bubble", 0);
    await button(ann, /^Chat/).click();
    await ann.getByRole("textbox", { name: "Message" }).pressSequentially("Never\nPlayer f");
    await sees(ann, ".chat-log", /Bob Banker again.*Ann Never/);
    await atEachSize(ann, PHONES, async () => {
      await expectApart(ann, ".chat-log, .talk-bar", ".spot, .tray, .seat");
      await expectInSight(ann.locator(".chat-log p").last());
    });
    await ann.setViewportSize(SHORT_PHONE.viewport);
    await ann.locator(spot("player")).click();
    await table.staked("player", 5_000);
    await expectAccessible(ann);
    await button(ann, "Chat").press("Enter");

    await press(ann, "Applause");
    await counts(wall, '.seat[data-seat="2"] [data-drawing="clap"]', 1);
    await sees(ann, ".rail-account", "Ann: Applause");
    for (const release of releases) await release();

    // Notes how many cards are up whenever the page tells of the outcome.
    await ann.evaluate(() => {
      window.cardsUp = new Set();
      const note = () =>
        document.querySelector(".winner, .crowned") &&
        window.cardsUp.add(document.querySelectorAll('.hand .card[data-face="up"]').length);
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    await table.deal(ROUNDS.banker);
    await sees(ann, ".winners-large", /^Bob \+150 takes the lead · Banker, Banker Pair$/);
    await sees(ann, ".announcer", "Bob takes the lead");
    await sees(wall, ".winners", "Bob +150 takes the lead");
    await counts(wall, ".road", 5);
    expect(await ann.evaluate(() => [...window.cardsUp])).toEqual([4]);
    await expectApart(ann, ".winner", ".hand, .spot");
    await photograph(ann, "company-lead");
    await press(ann, "About Bob");
    await sees(ann, "dialog .figures", /\+150.*1 of 1.*150.*Rank in the standings 1$/);
    expect(await button(ann, "Copy their bet").getAttribute("aria-disabled")).toBe("true");
    await ann.keyboard.press("Escape");

    // A lead that is only kept is no news.
    await table.openBetting();
    await bob.until(({ round }) => round === 2);
    await accepted(bob.bet({ tie: 500 }));
    await table.deal(ROUNDS.tie);
    await sees(ann, ".winners-large", /^Bob \+40 Tie$/);
    await counts(ann, '.seat[data-seat="1"] .crowned', 1);

    await accepted(table.dealer.send("dealer:mute", { player: table.view().seating[1].id, muted: true }));
    await sees(ann, ".talk-bar", "The dealer has muted you");
    await counts(ann, ".reactions", 0);
    await button(ann, "About Ann").press("Enter");
    await button(ann, "Name and face").press("Enter");
    await button(ann, "Dragon").press("Enter");
    await button(ann, "Save").press("Enter");
    await facesIn(wall, ".seats").toEqual(["panda", "dragon"]);

    await room.host("POST", "/contests", { rounds: 2, secretRounds: 2 });
    await table.openBetting();
    await bob.until(({ secret, phase }) => secret && phase === "betting");
    await accepted(bob.bet({ banker: 10_000 }));
    await sees(ann, ".call-headline", "Place your bets");
    await button(ann, "About Bob").press("Enter");
    await sees(ann, "dialog", /BobHidden until the contest ends\.$/);
    await ann.keyboard.press("Escape");
    await table.deal(ROUNDS.banker);
    await sees(ann, ".call-headline", "Banker wins");
    await counts(ann, ".winner, .crowned", 0);
    await ann.goto(casino.origin);
    await facesIn(ann, ".lobby-guest").toEqual(["dragon"]);
  });

  it("shows a watcher the holder's face and large cards, and the holder what friends say and how they react", async () => {
    const { room, table } = await friendsTable({ shoe: "virtual", squeeze: true, timing: { cardMs: 99_000 } });
    const { page: ann } = await casino.seat(table, "Ann", { device: SHORT_PHONE });
    const { page: bob } = await casino.seat(table, "Bob", { device: SHORT_PHONE });
    await bet(ann, 25, "player");
    await table.staked("player", 2_500);
    await table.advance();
    await sees(bob, ".call-headline", /Ann.* squeezes Player/);
    const annsFace = await bob.locator('.seat[data-seat="1"] .avatar').getAttribute("data-avatar");
    await facesIn(bob, ".call").toEqual([annsFace]);
    await atEachSize(bob, PHONES, async (size) => {
      const widthOf = async (position) => (await bob.locator(`[data-position="${position}"]`).boundingBox()).width;
      await expect.poll(() => widthOf("P1")).toBeGreaterThan(70);
      await expect.poll(async () => (await widthOf("P2")) / (await widthOf("B1"))).toBeGreaterThan(1.7);
      await expectApart(bob, ".hand .card, .call-holder, .call .countdown, .call-headline, .spot");
      await photograph(bob, `company-watching-${size}`);
    });
    for (const page of [ann, bob]) await holdTimers(page, ...TALK_SHOWN_MS);
    await press(bob, "Wow");
    await counts(ann, '.seat[data-seat="2"] [data-drawing="wow"]', 1);
    await accepted(table.dealer.send("chat:send", { text: "Take your time" }));
    await sees(ann, ".bubble", "DealerTake your time");
    await expectApart(ann, ".bubble", ".squeeze, .hand .card");
    await press(ann, "Good luck");
    await counts(bob, '.seat[data-seat="1"] [data-drawing="luck"]', 1);

    const roomWall = await casino.visit(`/r/${room.id}/display`, { device: WALL });
    await accepted(table.dealer.send("dealer:mode", { mode: "auto" }));
    await facesIn(roomWall, ".wall-table").toEqual([annsFace]);
    await expectApart(roomWall, '.wall-table [role="timer"]', ".hand .card, .wall-table-call > *");
    await photograph(roomWall, "company-room-wall");
  });

  it("gives the roads the room that their marks need, unless a regular keeps all five up", async () => {
    const table = await casino.table();
    await table.playAll("BBP");
    await table.openBetting();
    const { page } = await casino.seat(table, "Ann", { device: SHORT_PHONE });
    await counts(page, ".stage .road", 1);
    const { width, height } = await page.locator(".brief-road").boundingBox();
    expect(width / height).toBeCloseTo(3 / 2, 1);
    await expectInSight(page.locator(".gathered"));
    await press(page, "All five roads");
    await page.getByLabel("Keep all five roads up").press("Space");
    await page.reload();
    await atEachSize(page, PHONES, () => counts(page, ".stage .road:visible", 5));
  });

  it("tells a newcomer what to do late in a shoe, beside all five roads", async () => {
    const table = await casino.table({ shoe: "virtual", dealWhenReady: true, timing: { bettingMs: 90_000 } });
    while (table.view().currentShoe.results.length < 18 || table.view().phase !== "betting") await table.advance();
    await accepted(table.dealer.send("dealer:mode", { mode: "auto" }));
    const { page } = await casino.seat(table, "Ann", { device: SHORT_PHONE });
    await atEachSize(page, PHONES, async (size) => {
      await counts(page, ".stage .road:visible", 5);
      await expectInSight(page.getByText("Tap Player or Banker"));
      await photograph(page, `company-late-${size}`);
    });
    await bet(page, 25, "player");
    await expect.poll(() => page.getByText("Tap Player or Banker").count()).toBe(0);
  });

  it("keeps a newcomer's name and face from the lobby's form to the next", async () => {
    const { room } = await friendsTable();
    const page = await casino.visit("/", { device: SHORT_PHONE });
    await button(page, /^Change your face/).press("Enter");
    await button(page, "Owl").press("Enter");
    await page.getByLabel("Your name").fill("Ann");
    await button(page, "Open a private table").press("Enter");
    expect(await page.getByRole("dialog").getByLabel("Your name").inputValue()).toBe("Ann");
    await facesIn(page, "dialog").toEqual(["owl"]);
    await page.keyboard.press("Escape");
    await page.getByLabel("Have a code?").fill(`${casino.origin}/r/${room.id}`);
    await page.keyboard.press("Enter");
    await sees(page, "main", "A private room");
    await page.getByLabel("Your name").press("Enter");
    await facesIn(page, ".seats").toEqual(["owl"]);
    await sees(page, ".seats", "Ann");
  });

  it("lists tables with people first, and moves none while the lobby is in sight", async () => {
    const { server } = casino;
    const sit = async (table, name) => {
      const player = await server.connect(table, "player", await server.newPlayer(name));
      await player.until(({ crowd }) => crowd.seated > 0);
    };
    await sit("ez", "Cy");
    const page = await casino.visit("/", { device: SHORT_PHONE });
    const names = () => page.locator(".table-card h2").allTextContents();
    await expect.poll(async () => (await names())[0]).toBe("EZ Baccarat");
    const before = await names();
    await sit("classic", "Di");
    await page.locator(".table-card").getByRole("img", { name: "Di", exact: true }).waitFor();
    expect(await names()).toEqual(before);
    await page.reload();
    await expect.poll(async () => (await names()).slice(0, 2)).toEqual(["Classic Baccarat", "EZ Baccarat"]);
  });
});
