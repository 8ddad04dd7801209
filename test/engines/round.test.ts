import { afterEach, describe, expect, it } from "vitest";
import { openTable, PHONE, ROUNDS, spot, TABLET, WALL } from "../browser/table-driver.ts";
import { embedServer } from "../support/embedded-server.ts";
import { cleanUp } from "../support/processes.ts";
import { openRoom } from "../support/rooms.ts";
import { openSqueezeTable } from "../support/squeeze.ts";
import { FIREFOX, GECKODRIVER, OLDEST_FIREFOX, startFirefox } from "./firefox.ts";
import { OTHER_SITE, startGateway } from "./gateway.ts";
import { asPage, ENTER, ESCAPE } from "./page.ts";
import { windowsOf } from "./webdriver.ts";
import { startWebKit, WEBKIT_DRIVER, XVFB } from "./webkit.ts";

const inFirefox = (binary) => async (proxy) => windowsOf(await startFirefox(binary, proxy));

/** `start` answers what opens a window. Each of WebKit's needs a screen, and so a browser, of its own. */
const ENGINES = {
  webkit: { isThere: WEBKIT_DRIVER && XVFB, start: (proxy) => () => startWebKit(proxy) },
  "oldest-firefox": { isThere: GECKODRIVER && OLDEST_FIREFOX, start: inFirefox(OLDEST_FIREFOX) },
  firefox: { isThere: GECKODRIVER && FIREFOX, start: inFirefox(FIREFOX) },
};

const CALL = "Banker wins 7 over 6";

for (const [engine, { isThere, start }] of Object.entries(ENGINES)) {
  describe.skipIf(!isThere)(`the pages in ${engine}`, () => {
    const pages = [];

    // After a failure too, since a script error is the likeliest cause of one.
    afterEach(async ({ task }) => {
      if (task.result.state === "fail")
        for (const [index, page] of pages.entries())
          await page.screenshot(`${engine}-failed-${index}`, true).catch(() => {});
      try {
        for (const page of pages.splice(0)) expect(await page.faults(), "script errors").toEqual([]);
      } finally {
        await cleanUp();
      }
    });

    async function openPages() {
      const server = await embedServer();
      const { origin, proxy } = await startGateway(server);
      const { id, dealerKey } = await server.newTable({ mode: "dealer", shoe: "physical" });
      const newWindow = await start(proxy);
      async function open(path, { viewport }) {
        const page = await asPage(await newWindow(), viewport);
        await page.goto(`${origin}/tables/${id}${path}`);
        pages.push(page);
        return page;
      }
      return {
        server,
        origin,
        player: await open("", PHONE),
        dealer: await open(`/dealer#key=${dealerKey}`, TABLET),
        wall: await open("/display", WALL),
      };
    }

    /** The phone holds Player's cards, and then watches with the wall as Bob peels Banker's. */
    async function shareSqueeze({ server, origin, player, wall }) {
      const table = await openSqueezeTable(server);
      const bob = await server.connect(table.id, "player", await server.newPlayer("Bob"));
      await bob.bet({ banker: 500 });
      for (const page of [player, wall]) expect(await page.faults(), "script errors").toEqual([]);
      await wall.goto(`${origin}/tables/${table.id}/display`);
      await player.goto(`${origin}/tables/${table.id}`);
      await player.click('.tray[data-open="true"] input', "100 ");
      await player.click(spot("player"));
      await table.staked("player", 10_000);
      await table.dealer.until(({ crowd }) => crowd.players === 2);
      await table.advance();
      await wall.sees("body", /Ann. squeezes Player/);
      await player.shows(".held-card", { count: 2, sizePx: 60 });
      await player.screenshot(`${engine}-squeeze-dealt`, false);

      await player.pull(".held-card", 0.7);
      await player.shows(".held-card .peeled-flap", { sizePx: 60 });
      await expect.poll(() => bob.$peel.get()?.amount).toBeCloseTo(0.56, 1);
      await player.screenshot(`${engine}-squeeze-held`);
      await player.letGo();
      await expect.poll(() => bob.$peel.get().amount).toBe(0);
      await player.pull(".held-card", 1.35);
      await player.letGo();
      await bob.until(({ squeeze }) => squeeze.turned.includes("P1"));
      await player.click("button", "Turn over Player's second");
      await bob.until(({ squeeze }) => squeeze.turned.length === 2);

      bob.peel("B1", "left", 0.7);
      for (const [role, page] of Object.entries({ player, wall })) {
        await page.sees("body", /Bob. squeezes Banker/);
        await page.shows('[data-position="B1"] .peeled-flap', { sizePx: 36 });
        await page.screenshot(`${engine}-squeeze-watched-${role}`);
      }
    }

    async function playInFrame({ server, origin, player }) {
      const room = await openRoom(server, { origins: [OTHER_SITE] }, null);
      const table = await openTable({ ...server, newTable: room.newTable });
      const { token } = await room.host("PUT", "/members/1", { name: "Cat" });
      await table.openBetting();
      expect(await player.faults(), "script errors").toEqual([]);
      const page = `<body style="margin:0"><script src="${origin}/embed.js"></script>
        <baccarat-table table="${table.id}"></baccarat-table><output></output>`;
      await player.goto(`${OTHER_SITE}/?${new URLSearchParams({ page })}`);
      await player.evaluate((given) => {
        const [element, output] = document.querySelectorAll("baccarat-table, output");
        element.addEventListener("result", ({ detail }) => output.append(`net ${detail.net};`));
        element.addEventListener("balance", ({ detail }) => output.append(`balance ${detail.balance};`));
        element.setAttribute("token", given);
      }, token);
      await player.sees("output", "balance 1000000;");
      await player.enterFrame(() => document.querySelector("baccarat-table").shadowRoot.querySelector("iframe"));
      await player.click('.tray[data-open="true"] input', "100 ");
      await player.click(spot("banker"));
      await table.staked("banker", 10_000);
      await table.deal(ROUNDS.banker);
      await player.sees(".your-result", "You win 95");
      expect(await player.faults(), "script errors in the frame").toEqual([]);
      await player.enterFrame(null);
      await player.sees("output", /^balance 1000000;balance 990000;net 9500;balance 1009500;$/);
      await player.screenshot(`${engine}-framed`);
    }

    it("play a round of real cards between a phone, the dealer's console and a wall, share a squeeze, and play in another site", async () => {
      const opened = await openPages();
      const { player, dealer, wall } = opened;
      const everyone = Object.entries({ player, dealer, wall });

      await player.fill("Your name", `Ann${ENTER}`);
      await player.sees(".tray", "10,000");
      await dealer.click(".big-button", "Open betting");
      await dealer.sees(".big-button", "Close betting");
      await player.click('.tray[data-open="true"] input', "100 ");
      await player.click(spot("banker"));
      await player.sees(".tray", "9,900");
      await dealer.sees('[aria-label="Stakes"]', /Banker\s*100/);
      await player.shows(".spot[data-bet]", { count: 5, sizePx: 40 });
      await wall.shows(".spot[data-bet]", { count: 3, sizePx: 100 });
      await player.screenshot(`${engine}-player-betting`);

      await dealer.click(".big-button", "Close betting");
      await dealer.sees(".big-button", "Enter Player's first card");
      await dealer.screenshot(`${engine}-dealer-keypad`);
      await dealer.type(ROUNDS.sixCards.replaceAll(" ", ENTER).toLowerCase() + ENTER);
      await dealer.sees("main", CALL);
      await dealer.click(".big-button", "Confirm and pay");
      await dealer.sees(".big-button", "Start the next round");

      await player.sees(".call", CALL);
      await player.sees(".your-result", "You win 95 after 5 commission");
      await player.sees(".tray", "10,095");
      await wall.sees(".display .call", CALL);
      for (const [role, page] of everyone) {
        await page.screenshot(`${engine}-${role}-result`);
        await page.shows('.hand .card[data-face="up"]', { count: 6, sizePx: 36 });
        expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), role).toBeLessThan(1);
      }
      await player.shows(".road", { sizePx: 40 });
      await wall.shows(".road", { count: 5, sizePx: 40 });
      await wall.shows(".qr-code", { sizePx: 150 });

      await player.click("button", "Rules and odds");
      // Banker's edge, which a worker has to work out.
      await player.sees("dialog", "1.06%");
      await player.screenshot(`${engine}-player-help`);
      await player.type(ESCAPE);
      await player.click("button", "Menu");
      await player.click("dialog button", "Your history");
      await player.sees("dialog", CALL);
      await player.sees("dialog", "10,095");
      await player.screenshot(`${engine}-player-history`);
      await player.shows("dialog .card", { count: 6, sizePx: 20 });

      await shareSqueeze(opened);
      await playInFrame(opened);
    }, 180_000);
  });
}
