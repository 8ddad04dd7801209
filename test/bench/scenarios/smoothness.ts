import { setTimeout as pause } from "node:timers/promises";
import { PEEL_GAP_MS } from "../../../shared/src/index.ts";
import { bet, openTable, ROUNDS, spot, TALL_PHONE, visit } from "../../browser/table-driver.ts";
import { launchBrowser } from "../../support/browser.ts";
import { cleanUp } from "../../support/processes.ts";
import { startServer } from "../../support/server.ts";
import { openSqueezeTable } from "../../support/squeeze.ts";
import { percentile } from "../report.ts";

const SLOWDOWN = 4;
const SHOE = "BBPBPPTBPBBBBBBBPPBPBPPPBTBBPB".repeat(2);
const PAYING_MS = 2_500;
/** Anything longer has missed a frame at 60 a second. */
const ON_TIME_MS = 25;

const TIME_FRAMES = `{
  window.frameTimes = [];
  const tick = (now) => { frameTimes.push(now); requestAnimationFrame(tick); };
  requestAnimationFrame(tick);
}`;

async function drag(page) {
  const card = page.locator(".held-card").first();
  await card.hover();
  const { x, y, width, height } = await card.boundingBox();
  await page.mouse.move(x + width / 2, y + height - 4);
  await page.mouse.down();
  for (const part of [0.6, 0.9, 0.6]) await page.mouse.move(x + width / 2, y + height * part, { steps: 30 });
  await page.mouse.up();
}

/** Three seconds of a finger going to and fro, as often as a table passes it on. */
async function peel(holder) {
  for (let step = 0; step < 3_000 / PEEL_GAP_MS; step++) {
    holder.peel("B1", "bottom", 0.45 - 0.35 * Math.cos(step / 5));
    await pause(PEEL_GAP_MS);
  }
}

export async function smoothness(report) {
  const [server, browser] = [await startServer(), await launchBrowser({ isWhole: true })];
  const guest = await server.newPlayer("Ann");
  async function tableOf(spec) {
    const table = await openTable(server, spec);
    await table.playAll(SHOE);
    await table.openBetting();
    return table;
  }
  async function open(path) {
    const page = await visit(browser, server.url + path, { guest, device: TALL_PHONE });
    await page.locator(".tray").waitFor();
    await page.waitForLoadState("networkidle");
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
    await page.evaluate(TIME_FRAMES);
    return page;
  }
  async function measure(page, name, work) {
    await page.evaluate("frameTimes.length = 0");
    await work();
    const times = await page.evaluate("frameTimes");
    const gaps = times.slice(1).map((time, index) => time - times[index]);
    report.add(`${name}: frames a second`, (1_000 * gaps.length) / (times.at(-1) - times[0]));
    report.add(`${name}: late frames (%)`, (100 * gaps.filter((gap) => gap > ON_TIME_MS).length) / gaps.length);
    report.add(`${name}: longest frame (ms)`, percentile(gaps, 1));
  }
  // Plain taps, since a locator's checks would run in the throttled page and be counted against it.
  const centres = (page, selector) =>
    page
      .locator(selector)
      .evaluateAll((all) =>
        all
          .map((each) => each.getBoundingClientRect())
          .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]),
      );
  async function tapAll(page, points) {
    for (const point of points) {
      await page.touchscreen.tap(...point);
      await pause(300);
    }
  }

  const classic = await tableOf({ variant: "classic" });
  const one = await open(`/tables/${classic.id}`);
  await bet(one, 25);
  const spots = await centres(one, `${spot("banker")}, ${spot("bankerPair")}`);
  await measure(one, "Stacking chips", () => tapAll(one, Array(5).fill(spots).flat()));
  const cards = ROUNDS.banker.split(" ");
  await classic.advance();
  while (cards.length > 1) await classic.enter(classic.view().due, cards.shift());
  await one.locator('.hand .card[data-face="up"]').nth(2).waitFor();
  await measure(one, "A big win", () => classic.deal(cards[0]).then(() => pause(PAYING_MS)));
  await one.locator(".big-win").waitFor();
  await one.context().close();

  const squeezed = await openSqueezeTable(server);
  await squeezed.playAll(SHOE);
  const bob = await server.newPlayer("Bob");
  const holder = await server.connect(squeezed.id, "player", bob);
  const phone = await open(`/tables/${squeezed.id}`);
  await squeezed.dealHeld([
    [guest, { player: 500 }],
    [bob, { banker: 500 }],
  ]);
  await phone.locator(".held-card").first().waitFor();
  const amounts = [];
  holder.$peel.listen((heard) => amounts.push(heard?.amount));
  await measure(phone, "Squeezing", () => drag(phone));
  if (!amounts.some((amount) => amount > 0.2)) throw new Error("The drag did not peel the card");
  await phone.keyboard.press("s");
  await phone.locator('[data-position="B1"] .peeled-card').waitFor();
  await measure(phone, "Watching a peel", () => peel(holder));
  await phone.locator('[data-position="B1"] .peeled-flap').waitFor();
  await phone.context().close();

  const tables = [await tableOf(), await tableOf(), await tableOf(), await tableOf()];
  const several = await open(`/several?tables=${tables.map(({ id }) => id)}`);
  await tapAll(several, await centres(several, spot("banker")));
  await measure(several, "Four tables dealt and paid at once", async () => {
    await Promise.all(tables.map((table) => table.deal(ROUNDS.sixCards)));
    await pause(4 * PAYING_MS);
  });
  await several.locator(".tile-outcome").nth(3).waitFor();
  await cleanUp();
}
