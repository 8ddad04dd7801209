import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { NGINX, startProxy } from "../support/nginx.ts";
import { ADMIN_KEY } from "../support/server.ts";
import { accepted, bet, counts, DESKTOP, PHONE, photograph, press, ROUNDS, sees, useCasino } from "./table-support.ts";
import { noteWords } from "./timing-support.ts";

describe.skipIf(!CHROMIUM)("a request that is lost", () => {
  const casino = useCasino();

  const openMenu = async (page, ...items) => {
    await press(page, "Menu");
    for (const name of items) await page.getByRole("button", { name, exact: true }).press("Enter");
  };

  it("leaves the table up when Help, History and Move are first opened offline, and each recovers", async () => {
    const { link, page } = await casino.seatOverLink();
    await expect.poll(() => page.workers()[0]?.evaluate(() => "has loaded")).toBe("has loaded");
    link.cut();
    await press(page, "Rules and odds");
    await sees(page, "dialog", /Connection lost.*House edge 1.06%/);
    await page.keyboard.press("Escape");
    await openMenu(page, "More", "Move to another device");
    await press(page, "Make a link");
    await sees(page, "dialog", "No answer from the server");
    await page.keyboard.press("Escape");
    await openMenu(page, "Your history");
    await sees(page, "dialog", "No answer from the server");
    await counts(page, ".table-felt", 1);
    link.mend();
    await sees(page, "dialog", "No rounds yet");
  });

  it.each([
    [1, "Your name"],
    [2, "你的名字"],
  ])("opens in some language after %i of its language files are lost", async (times, label) => {
    const prepare = (page) => page.route(/assets\/play-/, (route) => route.abort(), { times });
    const page = await casino.visit("/", { locale: "zh-CN", prepare });
    await sees(page, ".name-form label", label);
  });

  it("offers a reload when History's script is lost on its way", async () => {
    const script = /assets\/history-.*js/;
    const prepare = (page) => page.route(script, (route) => route.abort());
    const { page } = await casino.seat(await casino.table(), "Ann", { device: PHONE, prepare });
    await openMenu(page, "Your history");
    await sees(page, "dialog", "did not load");
    await page.unroute(script);
    await Promise.all([page.waitForEvent("load"), press(page, "Reload")]);
    await openMenu(page, "Your history");
    await sees(page, "dialog", "No rounds yet");
  });

  it("works out the odds once their script can be fetched, moving no row, and again when the host changes a pay", async () => {
    const table = await casino.table();
    const prepare = (page) => page.route(/odds-worker/, (route) => route.abort());
    const { page } = await casino.seat(table, "Ann", { device: PHONE, prepare });
    await press(page, "Rules and odds");
    await sees(page, 'tbody[data-bet="tie"]', /^(?!.*House edge).*8:1/);
    const rowTops = () => page.locator(".pay-table tr").evaluateAll((rows) => rows.map((row) => row.offsetTop));
    const withoutOdds = await rowTops();
    await page.unroute(/odds-worker/);
    await sees(page, 'tbody[data-bet="tie"]', "House edge 14.36%");
    expect(await rowTops()).toEqual(withoutOdds);
    await casino.server.admin("PATCH", `/api/tables/${table.id}`, { pays: { tie: 900 } });
    await table.openBetting();
    await sees(page, 'tbody[data-bet="tie"]', /House edge 4\.84%.*9:1/);
    await photograph(page, "help-odds");
  });

  it("renews a page whose server was upgraded, but not over an open dialog, and keeps the stake", async () => {
    const { table, link, page } = await casino.seatOverLink();
    await bet(page, 25, "banker");
    await table.staked("banker", 2500);
    const newerShell = '<script type="module" src="/assets/newer.js"></script>';
    await page.route(/:\d+\/$/, (route) => route.fulfill({ contentType: "text/html", body: newerShell }));
    await press(page, "Rules and odds");
    await page.evaluate(() => Object.assign(window, { isOldPage: true }));
    link.cut();
    await sees(page, "dialog", "Connection lost");
    link.mend();
    await page.waitForResponse(/:\d+\/$/);
    expect(await page.evaluate(() => window.isOldPage)).toBe(true);
    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Escape")]);
    await sees(page, ".spot-stake", "25");
  });

  it("loads a staff page by itself once the link is back", async () => {
    const link = await casino.link();
    const page = await casino.visit("/", { link });
    await page.locator(".table-card").first().waitFor();
    link.cut();
    await page.getByRole("link", { name: "Dealer school and systems lab" }).click();
    await sees(page, "main", "It will load by itself");
    link.mend();
    await sees(page, "h1", "Dealer school");
  });

  it.each(["cut", "goSilent"])("says that the lobby is not current, and catches up: %s", async (fault) => {
    const link = await casino.link();
    const page = await casino.visit("/", { link });
    await page.locator(".table-card").first().waitFor();
    link[fault]();
    await casino.table({ name: `Opened after ${fault}` });
    await sees(page, "main", "Connection lost");
    await page.locator(".table-card").first().waitFor();
    link.mend();
    await sees(page, ".lobby-tables", `Opened after ${fault}`);
    await counts(page, "main .notice", 0);
  });

  it("lists tables with no WebSocket, and goes on after a truncated answer", async () => {
    const link = await casino.link();
    const prepare = (page) => page.routeWebSocket(/socket\.io/, (socket) => socket.close());
    const page = await casino.visit("/", { link, prepare });
    await page.locator(".table-card").first().waitFor();
    await casino.table({ name: "First" });
    const hasSaid = await noteWords(page, "main");
    await link.truncate(/^GET \/api\/tables /);
    await hasSaid("Connection lost");
    await casino.table({ name: "Opened later" });
    await sees(page, ".lobby-tables", "Opened later");
    await counts(page, "main .notice", 0);
  });

  it("shows that Get chips is waiting on a server that hangs, gives up, and makes one player after a reload", async () => {
    const link = await casino.link();
    const page = await casino.visit("/", { link });
    await page.getByLabel("Your name").fill("Patient");
    link.loseAnswers();
    await press(page, "Get chips");
    await counts(page, '.name-form [aria-busy="true"]', 1);
    await sees(page, ".name-form", "No answer from the server");
    link.mend();
    await page.reload();
    await page.getByLabel("Your name").fill("Patient");
    await press(page, "Get chips");
    await sees(page, ".lobby-guest", "Patient");
    const players = await casino.server.admin("GET", "/api/admin/players");
    expect(players.filter(({ name }) => name === "Patient")).toHaveLength(1);
  });

  it("says that a language could not be fetched, and fetches it on the next press", async () => {
    const link = await casino.link();
    const page = await casino.visit("/", { link });
    await page.getByLabel("Your name").waitFor();
    link.cut();
    await press(page, "简体");
    await sees(page, ".language-switch", "简体 could not be loaded");
    link.mend();
    await press(page, "简体");
    await page.getByLabel("你的名字").waitFor();
  });

  it("keeps History's page number with its rows offline, shows a new round, and clears a failed download", async () => {
    const { table, link, page, guest } = await casino.seatOverLink();
    const player = await casino.server.connect(table.id, "player", guest);
    const playRound = async (round) => {
      await table.openBetting();
      await player.until((view) => view.round === round && view.phase === "betting");
      await accepted(player.bet({ banker: 500 }));
      await table.deal(ROUNDS.banker);
    };
    for (let round = 1; round <= 11; round++) await playRound(round);
    await openMenu(page, "Your history");
    await playRound(12);
    await sees(page, ".history-entry:first-child", "round 12");
    link.cut();
    await press(page, "Older");
    await sees(page, "dialog", /No answer from the server.*Page 1.*round 12/);
    link.mend();
    await sees(page, "dialog", /Page 2.*round 2.*round 1/);
    link.cut();
    await press(page, "Download CSV");
    await sees(page, "dialog", "No answer from the server");
    link.mend();
    await Promise.all([page.waitForEvent("download"), press(page, "Download CSV")]);
    await counts(page, "dialog .notice", 0);
  });

  it.each([
    ["sent offline", "cut"],
    ["whose answer is lost for three rounds", "loseAnswers"],
  ])("shows a chat line %s as waiting, and posts it once however often it is retyped", async (_, fault) => {
    const { table, link, page } = await casino.seatOverLink({}, { device: DESKTOP });
    const field = page.getByRole("textbox", { name: "Message" });
    link[fault]();
    await field.pressSequentially("good luck\ngood luck\n");
    await sees(page, ".chat-log", /^good luck waiting to send$/);
    for (let round = 0; round < 3; round++) await table.play(ROUNDS.tie);
    link.mend();
    await counts(page, ".chat-waiting", 0);
    await field.pressSequentially("done\n");
    const { chat } = await table.dealer.until((view) => view.chat.at(-1)?.text === "done");
    expect(chat.map(({ text }) => text)).toEqual(["good luck", "done"]);
  });

  it("hands back, in order, chat lines that were waiting when the page was left", async () => {
    const { link, page } = await casino.seatOverLink();
    const openChat = () => page.getByRole("button", { name: /^Chat/ }).click();
    const field = page.getByRole("textbox", { name: "Message" });
    await openChat();
    link.cut();
    await field.pressSequentially("one\ntwo\n");
    await page.goto("about:blank");
    link.mend();
    await page.goBack();
    await sees(page, ".alerts", "A message of yours was not sent");
    await openChat();
    await expect.poll(() => field.inputValue()).toBe("one two");
  });

  it("says that a grant whose answer was lost may have gone through, and makes it once", async () => {
    const [link, guest] = [await casino.link(), await casino.server.newLobbyGuest("Lucky")];
    const page = await casino.visit(`/admin#key=${ADMIN_KEY}`, { link });
    await press(page, "Lucky");
    await page.getByLabel("Chips to grant").fill("500");
    await Promise.all([link.cutAfter(/^POST \S+grants /), press(page, "Grant")]);
    await sees(page, "dialog", "may have gone through");
    link.mend();
    await press(page, "Grant");
    await sees(page, "dialog", "Granted 500 chips");
    expect((await casino.server.me(guest)).balance).toBe(1_050_000);
  });

  it.each(["rooms", "rooms/\\w+/tables"])(
    "opens one Casino night when the answer to /api/%s was lost",
    async (route) => {
      const link = await casino.link();
      const roomsNow = async () => (await casino.server.admin("GET", "/api/admin/rooms")).items;
      const before = await roomsNow();
      const page = await casino.visit(`/admin#key=${ADMIN_KEY}`, { link });
      await Promise.all([link.cutAfter(new RegExp(`^POST /api/${route} `)), press(page, "Open a Casino night")]);
      await sees(page, "main", "No answer from the server");
      link.mend();
      await press(page, "Open a Casino night");
      await sees(page, "h1", "Casino night");
      const opened = (await roomsNow()).slice(before.length);
      expect([opened.length, (await casino.server.ok("GET", `/api/rooms/${opened[0].id}`)).tables.length]).toEqual([
        1, 1,
      ]);
    },
  );

  it("offers more chips as soon as the host turns rebuys on", async () => {
    await casino.server.admin("PATCH", "/api/admin/settings", { topUps: false, startingBalance: 100 });
    const { page } = await casino.seatOverLink();
    await sees(page, ".alerts", "Rebuys are off");
    await casino.server.admin("PATCH", "/api/admin/settings", { topUps: true, startingBalance: 1_000_000 });
    await press(page, "Get more chips");
    await sees(page, ".tray-balance", "10,000");
  });

  it.skipIf(!NGINX)("names the missing WebSocket upgrade behind a bare proxy_pass", async () => {
    const page = await casino.visit("/tables/mini", { link: await startProxy(casino.server, "") });
    await sees(page, "#root", "not passing on the WebSocket upgrade");
    expect(casino.server.log()).toContain("came without its upgrade");
  });
});
