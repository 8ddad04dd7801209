import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { textOf } from "./staff-support.ts";
import {
  accepted,
  bet,
  counts,
  expectAccessible,
  expectInSight,
  photograph,
  press,
  ROUNDS,
  sees,
  spot,
  useCasino,
} from "./table-support.ts";

describe.skipIf(!CHROMIUM)("what the page says of a stake", () => {
  const casino = useCasino();

  async function with500OnBanker(spec) {
    const seated = await casino.seatOverLink(spec);
    await bet(seated.page, 500, "banker");
    await counts(seated.page, `${spot("banker")}:not([data-mark]) .spot-stake`, 1);
    return seated;
  }

  async function goToLobby(page) {
    await page.getByRole("link", { name: "Lobby" }).click();
    await counts(page, ".table-felt", 0);
  }

  it.each([
    ["another chip", (page) => bet(page, 25, "tie")],
    ["Clear", (page) => press(page, "Clear")],
  ])("tells that the stake lost, and that %s tapped offline changed nothing", async (_, change) => {
    const { table, link, page } = await with500OnBanker();
    link.cut();
    await sees(page, ".alerts", "Connection lost");
    await change(page);
    await table.deal(ROUNDS.player);
    await table.openBetting();
    link.mend();
    await sees(page, ".alerts", /^Round 1: you lost 500 with 500 on Banker. Your later change was not made.$/);
    await sees(page, ".tray-money", "Balance 9,500 | Total bet 0");
    await photograph(page, "round-report");
    await expectAccessible(page);
  });

  it("tells the result of a bet whose answer alone was lost, two rounds later", async () => {
    const { table, link, page } = await casino.seatOverLink();
    link.loseAnswers();
    await bet(page, 500, "banker");
    await table.staked("banker", 50_000);
    await table.deal(ROUNDS.banker);
    await table.play(ROUNDS.tie);
    await table.openBetting();
    link.mend();
    await sees(page, ".alerts", /^Round 1: you won 475 with 500 on Banker.$/);
  });

  it("tells that a bet made offline was not played, and carries nothing over", async () => {
    const { table, link, page, guest } = await casino.seatOverLink();
    link.cut();
    await bet(page, 25, "banker");
    await table.deal(ROUNDS.banker);
    await table.openBetting();
    await expect.poll(() => link.turnedAway).toBeGreaterThan(0);
    link.mend();
    await sees(page, ".alerts", "Round 1: your bet was not played");
    await counts(page, ".spot-stake", 0);
    expect(await casino.server.me(guest)).toMatchObject({ balance: 1_000_000, staked: 0 });
  });

  it("says what stands when the link comes back after betting has closed", async () => {
    const { table, link, page } = await with500OnBanker();
    link.cut();
    await press(page, "Clear");
    await table.advance();
    link.mend();
    await sees(page, ".alerts", "betting has closed with your bet at 500 on Banker");
    await sees(page, `${spot("banker")}:not([data-mark]) .spot-stake`, "500");
  });

  it.each([
    ["cut", (link) => link.cut()],
    ["slow", (link) => link.stallSockets()],
  ])("keeps a cleared stake on the felt, marked, while the link is %s", async (_, fault) => {
    const { table, link, page } = await with500OnBanker();
    fault(link);
    await press(page, "Clear");
    const shown = await page.locator(".spot-stake, .tray-money").allTextContents();
    expect(shown).toEqual(["500removing…", "Balance 9,500", "Total bet 500"]);
    await photograph(page, "removing");
    link.mend();
    await table.staked("banker", 0);
    await sees(page, ".tray-money", "Balance 10,000 | Total bet 0");
  });

  it("reports each round that settled out of sight, once, after a reload too", async () => {
    const { table, link, page } = await with500OnBanker();
    link.cut();
    await table.deal(ROUNDS.player);
    await table.openBetting();
    link.mend();
    await page.reload();
    await sees(page, ".alerts", /^Round 1: you lost 500 with 500 on Banker.$/);
    await press(page, "Dismiss");
    await page.reload();
    await bet(page, 5, "tie");
    await table.staked("tie", 500);
    await counts(page, ".alerts .notice", 0);
  });

  it("reports the last round of a table that closed meanwhile", async () => {
    const { table, link, page } = await with500OnBanker();
    link.cut();
    await casino.server.admin("DELETE", `/api/tables/${table.id}`);
    await table.deal(ROUNDS.banker);
    await table.dealer.advance();
    link.mend();
    await sees(page, "main", /This table has closed.*Round 1: you won 475 with 500 on Banker/);
  });

  it("shows the true balance at the result, though a change has had no answer", async () => {
    const { table, link, page } = await with500OnBanker();
    link.loseRequests();
    await press(page, "Double");
    await table.deal(ROUNDS.banker);
    await sees(page, ".your-result", "You win 475");
    expect(await page.locator(".tray-money").allTextContents()).toEqual(["Balance 10,475", "Total bet 500"]);
  });

  it("drops an offline change, and says so, if another device has bet meanwhile", async () => {
    const { table, link, page, guest } = await casino.seatOverLink();
    link.cut();
    await sees(page, ".alerts", "Connection lost");
    await bet(page, 100, "banker");
    await accepted((await casino.server.connect(table.id, "player", guest)).bet({ player: 500 }));
    link.mend();
    await sees(page, ".alerts", "the table did not have your bet as you last left it here");
    await sees(page, ".spot-stake", /^5$/);
  });

  it("does not call a change lost that another device went on from", async () => {
    const { table, link, page, guest } = await casino.seatOverLink();
    link.loseAnswers();
    await bet(page, 100, "banker");
    await table.staked("banker", 10_000);
    await accepted((await casino.server.connect(table.id, "player", guest)).bet({ banker: 10_000, player: 500 }));
    await table.deal(ROUNDS.banker);
    await table.openBetting();
    link.mend();
    await sees(page, ".alerts", /you won 90 with .* That is not the last slip that you put down here.$/);
  });

  it("says that an offline Clear was dropped by a visit to the lobby", async () => {
    const { link, page } = await with500OnBanker();
    link.cut();
    await press(page, "Clear");
    await goToLobby(page);
    link.mend();
    await page.goBack();
    await sees(page, ".alerts", "the table did not have your bet as you last left it here");
    await sees(page, ".spot-stake", /^500$/);
  });

  it("says that a stake came back with a seat freed offline, and does not stake it again", async () => {
    const { table, link, page, guest } = await with500OnBanker();
    link.cut();
    await sees(page, ".alerts", "Connection lost");
    await bet(page, 25, "tie");
    await accepted(table.dealer.send("dealer:freeSeat", { player: guest.id }));
    link.mend();
    await sees(page, ".alerts", /your 500 on Banker came back.*did not have your bet as you last left it/);
    await sees(page, ".tray-money", "Balance 10,000 | Total bet 0");
  });

  it.each([
    ["open", /^Round 1: the table did not have your bet as you last left it here/],
    ["closed", /^Round 1: betting has closed with nothing of yours staked/],
  ])(
    "guesses no cause for a bet that went unanswered and then came back, with betting %s",
    async (betting, expected) => {
      const { table, link, page, guest } = await casino.seatOverLink();
      link.loseAnswers();
      await bet(page, 100, "banker");
      await table.staked("banker", 10_000);
      link.cut();
      await accepted(table.dealer.send("dealer:freeSeat", { player: guest.id }));
      if (betting === "closed") await table.advance();
      link.mend();
      await sees(page, ".alerts", expected);
    },
  );

  it("says after a reload that a confirmed bet is no longer there", async () => {
    const { table, page, guest } = await with500OnBanker();
    await page.goto("about:blank");
    await accepted(table.dealer.send("dealer:freeSeat", { player: guest.id }));
    await page.goBack();
    await sees(page, ".alerts", "the table did not have your bet as you last left it here");
  });

  it("keeps a bet that was still on its way at a reload, and does not say that the table lacks it", async () => {
    const { table, link, page, guest } = await casino.seatOverLink();
    const release = link.holdOpenSockets();
    await bet(page, 100, "banker");
    await page.reload();
    await sees(page, `${spot("banker")}:not([data-mark]) .spot-stake`, /^100$/);
    await bet(page, 25, "banker");
    await table.staked("banker", 12_500);
    release();
    await table.deal(ROUNDS.player);
    await sees(page, ".tray-money", "Balance 9,875");
    expect((await casino.server.me(guest)).balance).toBe(987_500);
    expect(await page.locator(".alerts").textContent()).not.toMatch(/as you last left it/);
  });

  async function leavingOffline() {
    const seated = await with500OnBanker();
    seated.link.cut();
    await press(seated.page, "Menu");
    await press(seated.page, "Leave your seat");
    await sees(seated.page, ".alerts", "Until the table confirms it, your stakes still play");
    return seated;
  }

  it("is still seated, with its stake, after a leave that never arrived", async () => {
    const { link, page } = await leavingOffline();
    await photograph(page, "leaving");
    await goToLobby(page);
    link.mend();
    await page.goBack();
    await sees(page, ".alerts", "Your request to leave had not been confirmed");
    await sees(page, ".tray-money", "Balance 9,500 | Total bet 500");
  });

  it.each(["cut", "loseRequests", "loseAnswers"])(
    "returns every chip after Double and then Leave: %s",
    async (fault) => {
      const { link, page, guest } = await with500OnBanker();
      link[fault]();
      await press(page, "Double");
      await press(page, "Menu");
      await press(page, "Leave your seat");
      await sees(page, ".alerts", "Connection lost");
      link.mend();
      await sees(page, ".dock", "You are watching");
      expect(await casino.server.me(guest)).toMatchObject({ balance: 1_000_000, staked: 0 });
      expect(await page.locator(".alerts").textContent()).not.toMatch(/kept your seat|as you last left it/);
    },
  );

  it("says that a confirmed bet was changed elsewhere while the link was down", async () => {
    const { table, link, page, guest } = await with500OnBanker();
    link.cut();
    await accepted((await casino.server.connect(table.id, "player", guest)).bet({}));
    link.mend();
    await sees(page, ".alerts", "the table did not have your bet as you last left it here");
  });

  it("lets no late leave take back a newer bet, and tells a watching tab of the seat", async () => {
    const { table, link, page, guest } = await leavingOffline();
    await accepted((await casino.server.connect(table.id, "player", guest)).bet({ tie: 500 }));
    link.mend();
    await sees(page, ".alerts", "You kept your seat");
    expect((await casino.server.me(guest)).staked).toBe(500);
    await page.goto(`${page.url()}?as=spectator`);
    await sees(page, ".dock", "You also have a seat here");
  });

  it("repeats the last slip played, after a visit to the lobby at its result", async () => {
    const { table, page } = await with500OnBanker();
    await table.deal(ROUNDS.tie);
    await table.openBetting();
    await sees(page, ".strip", "Round 2");
    await bet(page, 5, "player");
    await table.staked("player", 500);
    await table.deal(ROUNDS.player);
    await sees(page, ".your-result", "You win 5");
    await goToLobby(page);
    await table.openBetting();
    await page.goBack();
    await press(page, "Repeat");
    await table.staked("player", 500);
    expect(table.view().stakes.totals).toEqual({ player: 500 });
    await counts(page, ".alerts .notice", 0);
  });

  it("says where the chips are when all are staked at another table, and offers more once they are lost", async () => {
    const { page, guest } = await casino.seatOverLink();
    const other = await casino.table({ name: "High table" });
    await other.openBetting();
    await accepted((await casino.server.connect(other.id, "player", guest)).bet({ banker: 500_000, tie: 500_000 }));
    await sees(page, ".alerts", /^Your chips are staked elsewhere: 10,000 at High table.$/);
    await other.deal(ROUNDS.player);
    await press(page, "Get more chips");
    await sees(page, ".tray-balance", "10,000");
  });

  it.each([
    ["ez", ROUNDS.sixCards, "You break even Banker wins with a three-card 7: Banker pushes"],
    ["no-commission", "KS 3C KH 3D 2S", "You win 250 Banker wins with 6: pays 0.5:1"],
    ["mini", ROUNDS.tie, "You break even The hands tie: Banker pushes"],
  ])("explains a push or half pay at a %s table in the result", async (variant, cards, expected) => {
    const { table, page } = await with500OnBanker({ variant });
    await table.deal(cards);
    await textOf(page.locator(".your-result")).toBe(expected);
    await expectInSight(page.locator(".your-result small"));
    await photograph(page, `result-${variant}`);
  });
});
