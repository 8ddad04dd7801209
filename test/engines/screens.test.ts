import { afterEach, describe, expect, it } from "vitest";
import { openTable, ROUNDS, SCREENS, spot } from "../browser/table-driver.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { startGateway } from "./gateway.ts";
import { asPage, ENTER } from "./page.ts";
import { startWebKit, WEBKIT_DRIVER, XVFB } from "./webkit.ts";

describe.skipIf(!WEBKIT_DRIVER || !XVFB)("every phase in WebKit", () => {
  afterEach(cleanUp);

  it.each(Object.keys(SCREENS))("fits at %s, at one table and at four", async (name) => {
    const server = await embedServer();
    const { origin, proxy } = await startGateway(server);
    const tables = [];
    for (const variant of ["classic", "mini", "ez", "golden-frog"]) {
      const table = await openTable(server, { variant, timing: { cardMs: 80_000 } });
      await table.playAll("BBPBPPTBPBBBBBBBPPB");
      tables.push(table);
    }
    const [classic] = tables;
    const page = await asPage(await startWebKit(proxy), SCREENS[name].viewport);
    const look = async (phase) => {
      await page.screenshot(`webkit-${name}-${phase}`);
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), phase).toBeLessThan(1);
    };
    await classic.openBetting();
    await page.goto(`${origin}/tables/${classic.id}`);
    await page.fill("Your name", `Ann${ENTER}`);
    await page.click('.tray[data-open="true"] input', "100 ");
    await page.click(spot("banker"));
    await classic.staked("banker", 10_000);
    await page.shows(".stage .road", { count: 5, sizePx: 20 });
    await page.shows(".spots-main .spot", { count: 3, sizePx: 55 });
    await look("1-betting");
    await classic.deal(ROUNDS.sixCards);
    await page.shows(".held-card", { count: 2, sizePx: 60 });
    await look("2-squeeze");
    await page.type("s");
    await page.sees(".call .reasons", /Player.*Banker/);
    await page.shows(".held-card", { sizePx: 60 });
    await look("3-third");
    await page.type("s");
    await page.sees(".your-result", "You win 95");
    await page.shows('.hand .card[data-face="up"]', { count: 6, sizePx: 30 });
    await look("4-result");

    for (const table of tables) await table.openBetting();
    await page.goto(`${origin}/several?tables=${tables.map(({ id }) => id)}`);
    await page.click(`.tile[data-table="${classic.id}"] ${spot("banker")}`);
    await classic.dealer.until(({ stakes }) => stakes.totals.banker > 0);
    await page.shows(".tile .road", { count: 4, sizePx: 30 });
    await look("5-several");
    await Promise.all(tables.map((table) => table.deal(ROUNDS.banker)));
    await page.sees(".tile-outcome", "You win");
    await look("6-several-result");
    expect(await page.faults()).toEqual([]);
  });
});
