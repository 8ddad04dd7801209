// Plays a table for the browser tests and for the screenshot script, so it imports nothing of Vitest's.
import { steadyPages } from "./steady-pages.ts";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const SHORT_PHONE = { ...PHONE, viewport: { width: 390, height: 664 } };
export const TALL_PHONE = { ...PHONE, viewport: { width: 390, height: 844 } };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };
export const SIDEWAYS = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };
export const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const WALL = { viewport: { width: 1920, height: 1080 } };

export const PHONES = { 320: SMALL_PHONE, 664: SHORT_PHONE, 844: TALL_PHONE, sideways: SIDEWAYS };
export const SCREENS = { ...PHONES, laptop: DESKTOP };

/** The same by what a page cannot change once it is open: whether it is on a phone. */
export const SCREENS_BY_DEVICE = { phone: PHONES, laptop: { laptop: DESKTOP } };

/** Runs a check at each size in turn, which costs far less than playing up to the same moment on each screen. */
export async function atEachSize(page, screens, check) {
  for (const [name, { viewport }] of Object.entries(screens)) {
    await page.setViewportSize(viewport);
    // One frame to measure the boxes, and one to draw what depends on them.
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await check(name).catch((error) => {
      error.message = `At ${name}: ${error.message}`;
      throw error;
    });
  }
}

/** Cards in dealing order. */
export const ROUNDS = {
  /** Player 9 to 7, naturals. */
  player: "4H 3C 5S 4D",
  /** Banker 8 to 6 with a pair. */
  banker: "KS 4C 6H 4D",
  tie: "QH 7C 7S JD",
  /** Player draws to 6; Banker has 5, draws against the 4 and wins with a three-card 7. */
  sixCards: "2H KC QS 5D 4C 2S",
};

export async function accepted(answer) {
  const { ok, error } = await answer;
  if (!ok) throw new Error(`Refused: ${error.message}`);
}

/** Opens a dealer-run table, of real cards unless the spec says otherwise, with its dealer at a socket. */
export async function openTable(server, spec = {}) {
  const { id, dealerKey } = await server.newTable({ mode: "dealer", shoe: "physical", ...spec });
  const dealer = await server.connect(id, "dealer", { key: dealerKey });
  const view = () => dealer.state.view;
  const stepping = async (command) => {
    const { step } = view();
    await accepted(command());
    await dealer.until((next) => next.step > step);
  };
  const table = {
    id,
    dealerKey,
    dealer,
    view,
    advance: () => stepping(() => dealer.advance()),
    enter: (position, card, reason) => stepping(() => dealer.enterCard(position, card, reason)),
    async openBetting() {
      while (view().phase !== "betting") await table.advance();
    },
    /** Plays on to settlement, with these cards where the shoe is physical. */
    async deal(cards = "") {
      const left = cards.split(" ");
      while (view().phase !== "settlement")
        await (view().due ? table.enter(view().due, left.shift()) : table.advance());
      return view();
    },
    async play(cards) {
      await table.openBetting();
      return table.deal(cards);
    },
    /** Plays a round for each of the letters B, P and T. */
    async playAll(winners) {
      for (const letter of winners) await table.play(ROUNDS[{ B: "banker", P: "player", T: "tie" }[letter]]);
    },
    /** Waits until the server holds this much on a spot. */
    staked: (bet, amount) => dealer.until(({ stakes }) => (stakes.totals[bet] ?? 0) === amount),
  };
  return table;
}

/** Opens a page in a browser context of its own. `guest` is who has played there before. */
export async function visit(
  browser,
  url,
  { guest, device = DESKTOP, prepare, onFault = console.error, ...options } = {},
) {
  const context = await browser.newContext({ ...device, locale: "en-GB", ...options });
  context.setDefaultTimeout(20_000);
  context.on("weberror", (fault) => onFault(fault.error().stack));
  context.on("console", (message) => /Content Security Policy/.test(message.text()) && onFault(message.text()));
  await steadyPages(context);
  const page = await context.newPage();
  // Playwright's own `storageState` would open a page of its own to store this.
  const store = (guests) => localStorage.setItem("baccarat.guests", guests);
  const storing = guest && (await page.addInitScript(store, JSON.stringify([guest])));
  await prepare?.(page);
  await page.goto(url);
  await storing?.dispose();
  return page;
}

export function spot(bet) {
  return `.spot[data-bet="${bet}"]`;
}

/** Chooses a chip, given in whole chips, and taps spots once betting is open. */
export async function bet(page, chips, ...bets) {
  await page.locator(`.tray-chips input[aria-label^="${chips.toLocaleString("en-US")} "]`).check();
  for (const each of bets) await page.locator(spot(each)).click();
}
