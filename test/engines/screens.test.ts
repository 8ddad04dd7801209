import { afterEach, describe, expect, it } from "vitest";
import { openTable, ROUNDS, SCREENS, spot } from "../browser/table-driver.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { openSqueezeTable, playerDraws } from "../support/squeeze.ts";
import { startGateway } from "./gateway.ts";
import { asPage, ENTER } from "./page.ts";
import { startWebKit, WEBKIT_DRIVER, XVFB } from "./webkit.ts";

describe.skipIf(!WEBKIT_DRIVER || !XVFB)("every phase in WebKit", () => {
  afterEach(cleanUp);

  it("fits each screen, at one table and at four", { timeout: 240_000 }, async () => {
    const server = await embedServer();
    const { origin, proxy } = await startGateway(server);
    const tables = [];
    for (const variant of ["classic", "mini", "ez", "golden-frog"]) {
      const table = await openTable(server, { variant });
      await table.playAll("BBPBPPTBPBBBBBBBPPB");
      tables.push(table);
    }
    const [classic] = tables;
    const page = await asPage(await startWebKit(proxy, { isLively: false }), SCREENS[320].viewport);
    const onEachScreen = async (phase, check) => {
      for (const [name, { viewport }] of Object.entries(SCREENS)) {
        await page.resize(viewport);
        await expect(check(), `${phase} at ${name}`).resolves.toBeUndefined();
        await page.screenshot(`webkit-${name}-${phase}`);
        const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
        expect(overflow, `${phase} at ${name}`).toBeLessThan(1);
      }
    };
    const addsToBanker = async (amount, within = "") => {
      const staked = classic.view().stakes.totals.banker ?? 0;
      await page.click(`${within} ${spot("banker")}`);
      await classic.staked("banker", staked + amount);
    };
    await classic.openBetting();
    await page.goto(`${origin}/tables/${classic.id}`);
    await page.fill("Your name", `Ann${ENTER}`);
    await onEachScreen("1-betting", async () => {
      await page.click('.tray[data-open="true"] input', "100 ");
      await addsToBanker(10_000);
      await page.shows(".stage .road", { count: 5, sizePx: 20 });
      await page.shows(".spots-main .spot", { count: 3, sizePx: 55 });
    });
    await classic.deal(ROUNDS.sixCards);
    await page.sees(".your-result", "You win 475");
    await onEachScreen("2-result", () => page.shows('.hand .card[data-face="up"]', { count: 6, sizePx: 30 }));

    const squeezed = await openSqueezeTable(server);
    await page.goto(`${origin}/tables/${squeezed.id}`);
    const [ann] = await page.evaluate(() => JSON.parse(localStorage.getItem("baccarat.guests")));
    await squeezed.dealHeld([[ann, { player: 500 }]], playerDraws);
    await page.sees("body", `Round ${squeezed.view().round}`);
    await onEachScreen("3-squeeze", () => page.shows(".held-card", { count: 2, sizePx: 60 }));
    await squeezed.advance();
    await page.sees(".reasons", "Player");
    await onEachScreen("4-third", () => page.shows(".held-card", { sizePx: 60 }));

    for (const table of tables) await table.openBetting();
    await page.goto(`${origin}/several?tables=${tables.map(({ id }) => id)}`);
    await onEachScreen("5-several", async () => {
      await page.click(".tray input", "100 ");
      await addsToBanker(10_000, `.tile[data-table="${classic.id}"]`);
      await page.shows(".tile .road", { count: 4, sizePx: 30 });
    });
    await Promise.all(tables.map((table) => table.deal(ROUNDS.banker)));
    await onEachScreen("6-several-result", async () => void (await page.sees(".tile-outcome", "You win")));
    expect(await page.faults()).toEqual([]);
  });
});
