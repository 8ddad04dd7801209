import { describe, expect, it } from "vitest";
import { cardAt, cardsInOrder, handTotal, sideOf } from "../../shared/src/index.ts";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom } from "../support/rooms.ts";
import { openSqueezeTable, playerDraws } from "../support/squeeze.ts";
import {
  accepted,
  atEachSize,
  counts,
  expectAccessible,
  expectApart,
  expectInSight,
  photograph,
  press,
  SCREENS,
  SHORT_PHONE,
  SMALL_PHONE,
  sees,
  TABLET,
  TALL_PHONE,
  useCasino,
  WALL,
} from "./table-support.ts";
import { stopTimingAbsences } from "./timing-support.ts";

const heldCard = (page, name) => page.getByRole("button", { name: `Turn over ${name} card` });
const bent = (position, edge) => `.hand-place[data-position="${position}"] .peeled-card[data-edge="${edge}"]`;
const all = (pages, check) => Promise.all(pages.map(check));

/** Takes hold of a card's middle, and pulls by these shares of its size. */
async function pull(page, card, across, down) {
  await card.hover();
  const { x, y, width, height } = await card.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width * (0.5 + across), y + height * (0.5 + down), { steps: 3 });
}

/** Notes, at every change of the page, which cards show and all that could tell the result. */
function recordScreens() {
  const find = (selector) => [...document.querySelectorAll(selector)];
  const note = () =>
    window.screens.push({
      shown: find('.hand .card:is([data-face="up"], [data-face="turning"])').map(
        (card) => card.closest(".hand-place").dataset.position,
      ),
      reasons: find(".reasons p").length,
      tells: {
        marks: find(".road g, [data-outcome], .your-result, .tile-outcome, .gain, .loss, dialog .card").length,
        figures: find(".tray-balance, .room-bar").map(({ textContent }) => textContent),
      },
    });
  window.screens = [];
  note();
  new MutationObserver(note).observe(document.body, {
    subtree: true,
    childList: true,
    attributes: true,
    characterData: true,
  });
}

describe.skipIf(!CHROMIUM)("one squeeze for the whole table", () => {
  const casino = useCasino();

  it("goes from holder to holder on every screen together, through a reload and a silence", async () => {
    const room = await openRoom(casino.server);
    const table = await openSqueezeTable(
      { ...casino.server, newTable: room.newTable },
      { timing: { cardMs: 250, resultMs: 600_000 } },
    );
    const link = await casino.link();
    const seats = await Promise.all([
      casino.seat(table, "Ann", { device: SHORT_PHONE }),
      casino.seat(table, "Bob", { device: TALL_PHONE, link }),
      casino.seat(table, "Cy", { device: SMALL_PHONE }),
    ]);
    const [ann, bob, cy] = seats.map(({ page }) => page);
    const di = await casino.server.newPlayer("Di");
    const tile = await casino.visit(`/several?tables=${table.id}`, { guest: di, device: SHORT_PHONE });
    await table.dealer.until(({ crowd }) => crowd.players === 4);
    await room.host("PATCH", "", { door: "locked" });
    const { wallKey } = await room.host("GET", "/settings");
    const [wall, roomWall, dealer, lobby] = await Promise.all([
      casino.visit(`/tables/${table.id}/display#key=${wallKey}`, { device: WALL }),
      casino.visit(`/r/${room.id}/display#key=${wallKey}`, { device: WALL }),
      casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`, { device: TABLET }),
      casino.visit(`/r/${room.id}`, { guest: di }),
    ]);
    const screens = [ann, bob, cy, tile, wall, roomWall, dealer];
    const but = (...pages) => screens.filter((page) => !pages.includes(page));
    await all(screens, (page) => page.locator(".hands").waitFor({ state: "attached" }));

    // Di's stake is the biggest, but a tile is too small to squeeze on.
    const stakes = [{ player: 10_000 }, { banker: 10_000 }, { banker: 2_500 }];
    const { hands } = await table.dealHeld([
      ...seats.map(({ guest }, index) => [guest, stakes[index]]),
      [di, { player: 50_000 }],
    ]);
    const expectTurned = (pages, ...positions) =>
      all(pages, async (page) => {
        await counts(page, '.hand .card[data-face="up"]', positions.length);
        const shown = await page.evaluate(() => [...new Set(window.screens.flatMap((each) => each.shown))]);
        expect(shown.sort(), page.url()).toEqual(positions);
        const totals = ["player", "banker"].map((side) => {
          const cards = positions.filter((each) => sideOf(each) === side).map((each) => cardAt(hands, each));
          return cards.length > 0 ? String(handTotal(cards)) : "";
        });
        expect(await page.locator(".hand-total").allTextContents()).toEqual(totals);
      });
    await sees(ann, "body", "You squeeze Player");
    await all(but(ann), (page) => sees(page, "body", /Ann. squeezes Player/));
    // The invitation goes once a page has heard of the lock, and would pass for a sign of the result.
    await all(screens, (page) => counts(page, ".room-bar .room-code", 0));
    await all([...screens, lobby], (page) => page.evaluate(recordScreens));
    await all(screens, (page) => counts(page, ".held-card", page === ann ? 2 : 0));

    await table.dealer.until(({ crowd }) => crowd.spectators === 2);
    const annsFace = await ann.locator('.seat[data-you="true"] .avatar').getAttribute("data-avatar");
    await counts(roomWall, `.wall-table-call [data-avatar="${annsFace}"]`, 1);
    await counts(dealer, ".roster .avatar", 4);
    await pull(ann, heldCard(ann, "Player's second"), 0.8, 0);
    await all(but(ann), (page) => counts(page, bent("P2", "left"), 1));
    const peelOn = (page) =>
      page.locator(bent("P2", "left")).evaluate(({ style }) => parseFloat(style.getPropertyValue("--peel")));
    await all(but(ann), (page) => expect.poll(() => peelOn(page)).toBeCloseTo(40, -0.5));
    await expectTurned(screens);
    for (const [name, page] of Object.entries({ ann, bob, cy, tile, wall, roomWall, dealer })) {
      await photograph(page, `squeeze-together-${name}`);
    }
    await all([cy, roomWall, dealer], expectAccessible);
    await ann.mouse.up();
    await all(screens, (page) => counts(page, ".peeled-card[data-edge]", 0));
    await pull(ann, heldCard(ann, "Player's second"), 0, -1.3);
    await ann.mouse.up();
    await expectTurned(screens, "P2");

    await heldCard(ann, "Player's first").press("ArrowUp");
    await counts(wall, bent("P1", "bottom"), 1);
    const timeAbsences = stopTimingAbsences();
    await ann.reload();
    await counts(ann, ".held-card", 1);
    await ann.evaluate(recordScreens);
    await all(screens, (page) => counts(page, ".peeled-card[data-edge]", 0));
    await expectTurned(screens, "P2");
    await heldCard(ann, "Player's first").tap();
    await all(but(bob), (page) => sees(page, "body", /Bob. squeezes Banker/));
    await heldCard(bob, "Banker's first").tap();
    await expectTurned(screens, "B1", "P1", "P2");
    expect(await lobby.evaluate(() => window.screens.filter(({ tells }) => tells.marks > 0))).toEqual([]);

    await press(cy, "Menu");
    await press(cy, "Your history");
    await sees(cy, "dialog", "No rounds yet");
    timeAbsences();
    link.goSilent();
    await accepted(table.dealer.send("dealer:mode", { mode: "auto" }));
    const view = await table.dealer.until(({ result }) => result);
    expect(view.squeeze.banker).toBeNull();
    link.mend();
    const cardCount = cardsInOrder(view.hands).length;
    await all(screens, async (page) => {
      await counts(page, ".hand[data-outcome]", 2);
      await counts(page, ".squeeze", 0);
      const [first, ...later] = await page.evaluate(() => window.screens);
      const early = later.filter(({ shown }) => shown.length < cardCount);
      expect(first.tells.marks).toBe(0);
      for (const { shown, reasons, tells } of early) {
        expect(tells, page.url()).toEqual(first.tells);
        if (shown.length < 4) expect(reasons).toBe(0);
      }
      expect(later.at(-1).tells.marks).toBeGreaterThan(0);
    });
    await expect.poll(() => lobby.evaluate(() => window.screens.at(-1).tells.marks)).toBeGreaterThan(0);
  }, 180_000);

  it("is played by keyboard, with an account for a screen reader, and can be given up", async () => {
    const table = await openSqueezeTable(casino.server);
    const link = await casino.link();
    const { page, guest } = await casino.seat(table, "Ann", { link });
    const watcher = await casino.visit(`/tables/${table.id}/display`, { reducedMotion: "no-preference" });
    await watcher.locator(".hands").waitFor({ state: "attached" });
    const both = [page, watcher];
    const stakes = [[guest, { player: 500, banker: 500 }]];
    await table.dealHeld(stakes, playerDraws);
    const hasFocus = (name) =>
      expect.poll(() => page.evaluate(() => document.activeElement.ariaLabel)).toBe(`Turn over ${name} card`);
    await all(both, (each) => sees(each, "body", `Round ${table.view().round}`));
    await hasFocus("Player's first");
    await sees(page, "[aria-live]", "You squeeze Player");
    await sees(watcher, "[aria-live]", /Ann. squeezes Player/);
    await expectAccessible(page);

    for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    const rank = table.view().hands.player[0][0];
    const pips = { A: 0, 2: 0, 3: 0, 4: 2, 5: 2, 6: 3, 7: 3, 8: 3, 9: 4, T: 4 }[rank];
    const account = pips === undefined ? "The frame of a picture card shows." : `${pips} pips show along the side.`;
    await all(both, (each) => sees(each, "[aria-live]", account));
    // The index would give the rank away, and with reduced motion the card folds flat.
    await all(both, (each) => counts(each, ".peeled-flap .card-rank", 0));
    const heightOn = (each) =>
      each
        .locator(".peeled-flap > span")
        .last()
        .evaluate((band) => new DOMMatrix(getComputedStyle(band).transform).m43);
    await expect.poll(() => heightOn(watcher)).toBeGreaterThan(5);
    expect(await heightOn(page)).toBe(0);
    for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
    await hasFocus("Player's second");
    await page.keyboard.press("Enter");
    await hasFocus("Banker's first");
    await page.keyboard.press("s");
    await all(both, (each) => counts(each, '.hand .card[data-face="up"]', 4));
    await table.advance();
    await hasFocus("Player's third");
    await press(page, "Hand back");
    await table.dealer.until(({ squeeze }) => squeeze.people.length === 0 && squeeze.turned.includes("P3"));
    await counts(page, ".squeeze", 0);

    await table.dealHeld(stakes);
    await hasFocus("Player's first");
    link.cut();
    await heldCard(page, "Player's first").click();
    await table.dealer.until(({ squeeze }) => squeeze.player === null);
    // Nothing is turned that the table has not said is.
    await counts(page, ".held-card", 2);
    link.mend();
    await counts(page, '.hand .card[data-face="up"]', 4);
    await counts(page, ".squeeze", 0);

    await table.dealHeld(stakes);
    await hasFocus("Player's first");
    await press(page, "Menu");
    await page.getByLabel("Hold the cards").uncheck();
    await table.dealer.until(({ squeeze }) => squeeze.turned.length === 4);
    await page.reload();
    await press(page, "Menu");
    expect(await page.getByLabel("Hold the cards").isChecked()).toBe(false);
  });

  it.each(["en-GB", "zh-CN"])("fits every screen in %s, and takes two thumbs", async (locale) => {
    const table = await openSqueezeTable(casino.server, { timing: { cardMs: 99_000 } });
    const { page, guest } = await casino.seat(table, "Ann", {
      device: SHORT_PHONE,
      locale,
      reducedMotion: "no-preference",
    });
    await table.dealHeld([[guest, { player: 500 }]], playerDraws);
    await accepted(table.dealer.send("dealer:mode", { mode: "auto" }));
    await page.locator('.squeeze [role="timer"]').waitFor();
    const expectFit = (name, count) =>
      atEachSize(page, SCREENS, async (size) => {
        await counts(page, ".held-card", count);
        await expectInSight(page.locator(".squeeze"));
        await expectApart(page, ".held-card, .squeeze-controls > :not([hidden])");
        await expectApart(page, ".squeeze", ".hand .card, .seat, .call p, .reactions");
        await expectInSight(page.locator(".seat .avatar"));
        await expect
          .poll(async () => (await page.locator(".held-card").first().boundingBox()).width)
          .toBeGreaterThan(90);
        await pull(page, page.locator(".held-card").first(), count === 2 ? 0.8 : 0, count === 2 ? 0 : -0.8);
        await photograph(page, `squeeze-${locale}-${name}-${size}`);
        await page.mouse.up();
      });
    await expectFit("two", 2);

    const { x, y, width, height } = await page.locator(".held-card").first().boundingBox();
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const thumb = (id, down) => ({ id, x: x + (width * id) / 3, y: y + height * down });
    await touch("touchStart", thumb(1, 0.9));
    await touch("touchMove", thumb(1, 0.5));
    await touch("touchStart", thumb(1, 0.5), thumb(2, 0.9));
    await touch("touchEnd", thumb(2, 0.9));
    await touch("touchMove", thumb(1, 0.4));
    await counts(page, '.held-card [data-edge="bottom"]', 1);
    await touch("touchEnd");
    await counts(page, ".held-card [data-edge]", 0);
    expect((await casino.server.view(table.id)).squeeze.turned).toEqual([]);

    await page.locator(".squeeze .button-primary").click();
    await counts(page, '.hand .card[data-face="up"]', 4);
    await expectFit("third", 1);
  });
});
