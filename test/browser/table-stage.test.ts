import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { expectNoSideScroll } from "./staff-support.ts";
import {
  atEachSize,
  bet,
  counts,
  expectAccessible,
  expectApart,
  expectInSight,
  PHONES,
  photograph,
  ROUNDS,
  SCREENS,
  SCREENS_BY_DEVICE,
  SHORT_PHONE,
  sees,
  spot,
  useCasino,
} from "./table-support.ts";

const SHOE = "BBPBPPTBPBBBBBBBPPBPBPPPBTBBPB";

const boxesOf = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

describe.skipIf(!CHROMIUM)("the table's stage", () => {
  const casino = useCasino({ isLively: true });

  it.each(Object.entries(SCREENS_BY_DEVICE))(
    "goes from five roads to the cards and back at each size of a %s, and moves no spot",
    async (_, sizes) => {
      const table = await casino.table({ variant: "classic", timing: { bettingMs: 90_000 } });
      await table.playAll(SHOE);
      await table.openBetting();
      const { page } = await casino.seat(table, "Ann", { device: Object.values(sizes)[0] });
      const showsRoads = async () => {
        await counts(page, ".stage .road:visible", 5);
        for (const road of await page.locator(".stage .road").all()) await expectInSight(road);
        await counts(page, ".hand-place:visible", 0);
      };
      const spots = {};
      await atEachSize(page, sizes, async (name) => {
        await showsRoads();
        spots[name] = await boxesOf(page, ".spot");
      });
      await bet(page, 500, "banker");
      await atEachSize(page, sizes, async (name) => {
        await bet(page, 25, "banker", "playerPair");
        await table.staked("playerPair", 2_500 * (Object.keys(sizes).indexOf(name) + 1));
        await expectApart(page, ".stage .road, .spot, .call p, .tray-chips");
        await expectInSight(page.locator(".tray"));
        await expectNoSideScroll(page);
        await photograph(page, `stage-${name}-1-betting`);
      });

      await table.advance();
      await atEachSize(page, sizes, async (name) => {
        await counts(page, ".hand-place:visible", 6);
        await photograph(page, `stage-${name}-2-closed`);
      });
      await table.deal(ROUNDS.sixCards);
      await sees(page, ".your-result", "You win");
      await atEachSize(page, sizes, async (name) => {
        await expectInSight(page.locator(".call .reasons"));
        await expectApart(page, ".hand .card", ".scoreboard, .call p");
        expect(await boxesOf(page, ".spot")).toEqual(spots[name]);
        await photograph(page, `stage-${name}-3-result`);
      });

      await table.openBetting();
      await atEachSize(page, sizes, async (name) => {
        await showsRoads();
        expect(await boxesOf(page, ".spot")).toEqual(spots[name]);
      });
    },
  );

  it("blinks the next mark of every road in place when asked, beside the clock and Ready", async () => {
    const table = await casino.table();
    await table.playAll(SHOE);
    await table.openBetting();
    const { page } = await casino.seat(table, "Ann", { device: SHORT_PHONE });
    const blinking = () =>
      page.evaluate(() =>
        document
          .getAnimations()
          .filter(({ animationName }) => animationName === "ask")
          .map(({ effect: { target } }) => `${target.closest(".road").dataset.road} ${target.dataset.side}`),
      );
    const ask = page.getByRole("button", { name: /^Ask Player/ });
    const [eye, small, pig] = (await ask.getAttribute("aria-label"))
      .match(/red|blue/g)
      .map((colour) => (colour === "red" ? "banker" : "player"));
    await ask.click();
    await expect
      .poll(blinking)
      .toEqual(["beadPlate player", "bigRoad player", `bigEyeBoy ${eye}`, `smallRoad ${small}`, `cockroachPig ${pig}`]);
    await counts(page, "dialog", 0);
    await expectAccessible(page);
    await ask.click();
    await expect.poll(blinking).toEqual([]);

    const timed = await casino.server.newTable({ dealWhenReady: true, timing: { bettingMs: 90_000 } });
    await page.goto(`${casino.origin}/tables/${timed.id}`);
    await atEachSize(page, PHONES, async (name) => {
      await expectInSight(page.getByRole("button", { name: "Ready" }));
      await photograph(page, `stage-${name}-ready`);
      await expectApart(page, ".call .countdown, .call p, .call .button, .gathered, .first-step");
    });
  });

  async function playFor(reducedMotion, cards) {
    const table = await casino.table();
    await table.openBetting();
    const { page } = await casino.seat(table, "Ann", { device: SHORT_PHONE, reducedMotion });
    await bet(page, 100, "tie");
    await bet(page, 25, "tie", "playerPair");
    await bet(page, 5, "tie", "tie");
    await table.staked("tie", 13_500);
    await page.evaluate(() => {
      window.moved = new Set();
      addEventListener("animationstart", (event) => window.moved.add(event.animationName));
      addEventListener("animationstart", ({ target }) => target.matches(".spot-paid") && window.moved.add("pay"));
      addEventListener("transitionstart", ({ target }) => target.matches(".spot-stake") && window.moved.add("sweep"));
    });
    await table.deal(cards);
    await page.locator(".your-result").waitFor();
    return page;
  }
  const chipsIn = (page, selector) =>
    page.locator(`${selector} > .chip-stack > .chip`).evaluateAll((all) => all.map((chip) => +chip.dataset.value));
  const moved = (page) => page.evaluate(() => [...window.moved]);

  it("stacks a stake in its denominations, pays beside it, sweeps a loser, and marks a big win", async () => {
    const page = await playFor("no-preference", ROUNDS.tie);
    expect(await chipsIn(page, `${spot("tie")} .spot-stake`)).toEqual([100, 25, 5, 5]);
    expect(await chipsIn(page, `${spot("tie")} .spot-paid`)).toEqual([1_000, 25, 25, 25, 5]);
    await sees(page, ".big-win", "Big win!");
    await expect.poll(() => moved(page)).toEqual(expect.arrayContaining(["pay", "sweep", "spray", "fly"]));
    await atEachSize(page, SCREENS, async (name) => {
      await expectApart(page, ".big-win strong", ".hand, .call, .your-result, .seat, .spot, .tray-money b");
      await photograph(page, `stage-big-win-${name}`);
    });
  });

  it("shows the same with nothing moving under reduced motion, and no ribbon for a loss", async () => {
    const page = await playFor("reduce", ROUNDS.tie);
    await expectInSight(page.locator(".big-win strong"));
    await expectInSight(page.locator(".spot-paid"));
    expect(await moved(page)).toEqual([]);
    await counts(await playFor("reduce", ROUNDS.player), ".big-win, .spot-paid", 0);
  });

  it.each([
    ["no-preference", true],
    ["reduce", false],
  ])("with motion set to %s, bends a squeezed card: %s", async (reducedMotion, bends) => {
    const table = await casino.table({ variant: "classic", shoe: "virtual" });
    await table.openBetting();
    const { page } = await casino.seat(table, "Ann", { device: SHORT_PHONE, reducedMotion });
    await bet(page, 25, "player");
    await table.staked("player", 2_500);
    await table.advance();
    await counts(page, ".held-card", 2);
    for (const [edge, across, down] of [
      ["left", 0.8, 0],
      ["right", -0.8, 0],
      ["top", 0, 0.8],
      ["bottom", 0, -0.8],
    ]) {
      const card = page.locator(".held-card").nth(+(across < 0));
      await card.hover();
      const { x, y, width, height } = await card.boundingBox();
      await page.mouse.down();
      await page.mouse.move(x + width * (0.5 + across), y + height * (0.5 + down), { steps: 3 });
      await counts(page, `.held-card [data-edge="${edge}"]`, 1);
      const tip = page.locator(".held-card .peeled-flap > span").last();
      const lift = () => tip.evaluate((band) => new DOMMatrix(getComputedStyle(band).transform).m43);
      await expect.poll(async () => (await lift()) > width / 8, { message: edge }).toBe(bends);
      if (bends) await photograph(page, `stage-bend-${edge}`);
      await page.mouse.up();
    }
  });
});
