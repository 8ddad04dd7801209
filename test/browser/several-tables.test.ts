import { describe, expect, it } from "vitest";
import { LOBBY_PAGE_SIZE } from "../../shared/src/index.ts";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom } from "../support/rooms.ts";
import { button, expectNoSideScroll } from "./staff-support.ts";
import {
  accepted,
  atEachSize,
  bet,
  counts,
  expectAccessible,
  expectApart,
  expectInSight,
  photograph,
  press,
  ROUNDS,
  SCREENS,
  SCREENS_BY_DEVICE,
  SHORT_PHONE,
  sees,
  spot,
  TALL_PHONE,
  useCasino,
} from "./table-support.ts";

const VARIANTS = ["mini", "no-commission", "ez", "classic"];

const tile = ({ id }) => `.tile[data-table="${id}"]`;
const tap = (page, table, name) => page.locator(`${tile(table)} ${spot(name)}`).click();
const holds = (page, chips) => sees(page, ".tray-balance b", new RegExp(`^${chips}$`));

describe.skipIf(!CHROMIUM)("several tables on one screen", () => {
  const casino = useCasino();

  async function sitAtSeveral(count, { shoe = "", ...options } = {}) {
    const tables = [];
    for (const variant of VARIANTS.slice(0, count)) {
      const table = await casino.table({ name: `Salon ${tables.length + 1}`, variant });
      await table.playAll(shoe.slice(tables.length));
      await table.openBetting();
      tables.push(table);
    }
    const guest = await casino.server.newPlayer("Ann");
    const path = `/several?tables=${tables.map(({ id }) => id)}`;
    const page = await casino.visit(path, { guest, device: TALL_PHONE, ...options });
    await counts(page, ".tile.felt", count);
    return { tables, guest, page, path };
  }

  it.each(Object.entries(SCREENS_BY_DEVICE))(
    "settles four at once against one balance, over one socket, at each size of a %s",
    async (_, sizes) => {
      const sockets = [];
      const prepare = (page) => page.on("websocket", (socket) => sockets.push(socket));
      const { tables, guest, page } = await sitAtSeveral(4, {
        device: Object.values(sizes)[0],
        prepare,
        shoe: "BBPBPPTBPBBB",
      });
      const bets = ["banker", "player", "tie", "banker"];
      await bet(page, 100);
      for (const [index, table] of tables.entries()) await tap(page, table, bets[index]);
      for (const [index, table] of tables.entries()) await table.staked(bets[index], 10_000);
      await holds(page, "9,600");
      await sees(page, ".tray-total b", /^400$/);
      await atEachSize(page, sizes, async (name) => {
        await counts(page, ".tile .road:visible", 4);
        await expectInSight(page.locator(".tray"));
        if (name !== "320") for (const table of tables) await expectInSight(page.locator(tile(table)));
        await expectApart(page, ".tile .spot, .tile .road, .tile-head > *, .tile-foot > *");
        await expectNoSideScroll(page);
        await photograph(page, `several-${name}-betting`);
        await expectAccessible(page);
      });

      const rounds = [ROUNDS.sixCards, ROUNDS.banker, ROUNDS.tie, ROUNDS.banker];
      await Promise.all(tables.map((table, index) => table.deal(rounds[index])));
      const outcomes = ["You win 95", "You lose 100", "You win 800", "You win 95"];
      for (const [index, table] of tables.entries()) await sees(page, `${tile(table)} .tile-outcome`, outcomes[index]);
      await holds(page, "10,890");
      await counts(page, '.tile .card[data-face="up"]', 18);
      await sees(page, `${tile(tables[0])} .reasons`, /Player.*Banker/);
      await sees(page, `${tile(tables[1])} .announcer`, "Salon 2: Banker wins 8 over 6. You lose 100");
      await atEachSize(page, sizes, async (name) => {
        await expectApart(page, ".tile .hand-heading, .tile .reasons, .tile-head > *", ".tile .card, .tile .spot");
        await expectApart(page, ".tile .hand-total");
        await photograph(page, `several-${name}-result`);
        await expectAccessible(page);
      });
      expect((await casino.server.me(guest)).balance).toBe(1_089_000);
      expect(sockets).toHaveLength(1);
    },
  );

  it("never lets two tables spend the same chips, even before the server has answered", async () => {
    const link = await casino.link();
    const { tables, page, guest } = await sitAtSeveral(3, { link });
    await bet(page, 1_000);
    const release = link.holdOpenSockets();
    for (const table of tables) for (let chip = 0; chip < 4; chip++) await tap(page, table, "player");
    await holds(page, "0");
    await sees(page, ".alerts", "Salon 3: That takes 1,000 more chips, and you have 0.");
    await photograph(page, "several-no-chips");
    release();
    for (const [index, chips] of [4_000, 4_000, 2_000].entries()) await tables[index].staked("player", chips * 100);
    expect((await casino.server.me(guest)).balance).toBe(0);
  });

  it("undoes the last chip wherever it went, doubles and clears everywhere, and bets by keyboard", async () => {
    const { tables, page } = await sitAtSeveral(2, { device: SCREENS.laptop });
    const [one, two] = tables;
    await bet(page, 25);
    await tap(page, one, "banker");
    await page.locator(`${tile(two)} ${spot("player")}`).focus();
    await page.keyboard.press("t");
    await two.staked("tie", 2_500);
    await press(page, "Double");
    await Promise.all([one.staked("banker", 5_000), two.staked("tie", 5_000)]);
    await press(page, "Undo");
    await press(page, "Undo");
    await Promise.all([one.staked("banker", 2_500), two.staked("tie", 0)]);
    await holds(page, "9,975");
    await press(page, "Clear");
    await one.staked("banker", 0);
    await holds(page, "10,000");
  });

  it("keeps its stakes through a reload and in a second tab, and tells of a round played while cut off", async () => {
    const link = await casino.link();
    const { tables, page } = await sitAtSeveral(2, { link, device: SHORT_PHONE });
    const [one, two] = tables;
    await bet(page, 100);
    await tap(page, one, "banker");
    await one.staked("banker", 10_000);
    await page.reload();
    await sees(page, `${tile(one)} ${spot("banker")}`, "100");
    const second = await page.context().newPage();
    await second.goto(page.url());
    await bet(second, 25);
    await tap(second, two, "player");
    await two.staked("player", 2_500);
    await holds(page, "9,875");
    await second.close();

    link.cut();
    await sees(page, ".several-alerts", "Connection lost");
    await photograph(page, "several-offline");
    await one.deal(ROUNDS.banker);
    await one.openBetting();
    link.mend();
    await sees(page, '.alerts[data-table="Salon 1"]', /won 95/);
    await holds(page, "10,070");
    await photograph(page, "several-back-online");
  });

  it("names the table that Double could not reach, with the tray's balance, and repeats over no fresh bet", async () => {
    const { tables, page } = await sitAtSeveral(3, { device: SHORT_PHONE });
    const [one, two, three] = tables;
    const stand = (...chips) => Promise.all(tables.map((table, index) => table.staked("player", chips[index] * 100)));
    await bet(page, 1_000);
    for (const table of [one, one, two, two, three, three]) await tap(page, table, "player");
    await stand(2_000, 2_000, 2_000);
    await press(page, "Double");
    await stand(4_000, 4_000, 2_000);
    await counts(page, ".spot[data-mark]", 0);
    await holds(page, "0");
    await sees(page, ".alerts .notice", /^Salon 3: That takes 2,000 more chips, and you have 0\.$/);
    await photograph(page, "several-double");

    await Promise.all(tables.map((table) => table.deal(ROUNDS.player)));
    await Promise.all(tables.map((table) => table.openBetting()));
    await counts(page, '.spot[data-bet="tie"][aria-disabled="false"]', 3);
    await tap(page, two, "banker");
    await press(page, "Repeat");
    await stand(4_000, 0, 2_000);
    expect(two.view().stakes.totals).toEqual({ banker: 100_000 });
    await holds(page, "13,000");
  });

  it("keeps four tables and their notices in sight on a short phone, during an outage and after it", async () => {
    const link = await casino.link();
    const { tables, page } = await sitAtSeveral(4, { link, device: SHORT_PHONE });
    const expectAllInSight = async () => {
      for (const each of await page.locator(".tile, .notice, .alerts:not(:empty)").all()) await expectInSight(each);
      await expectApart(page, ".spot, .notice, .tile .road");
    };
    for (const table of tables) await tap(page, table, "banker");
    for (const table of tables) await table.staked("banker", 500);
    link.cut();
    await sees(page, ".several-alerts", "Connection lost");
    await expectAllInSight();
    await photograph(page, "several-outage");
    await Promise.all(tables.map((table) => table.deal(ROUNDS.player).then(table.openBetting)));
    link.mend();
    for (const table of tables) await sees(page, `${tile(table)} .notice`, "Round 1: you lost 5 with 5 on Banker.");
    await expectAllInSight();
    await photograph(page, "several-after-outage");
  });

  it("plays on when one table closes, and says whose round was void", async () => {
    const { tables, page } = await sitAtSeveral(3);
    const [one, two, three] = tables;
    await bet(page, 100);
    await tap(page, two, "banker");
    await two.staked("banker", 10_000);
    await casino.server.admin("DELETE", `/api/tables/${one.id}`);
    await sees(page, ".tile-unavailable", /Salon 1.*closed/);
    await two.advance();
    await accepted(two.dealer.send("dealer:void", { reason: "Misdeal" }));
    await sees(page, '.alerts[data-table="Salon 2"]', /void.*Misdeal/);
    await tap(page, three, "player");
    await three.staked("player", 10_000);
    await holds(page, "9,900");
    await photograph(page, "several-closed");
  });

  it("watches a full table until a seat is free, and keeps a hidden side bet in sight", async () => {
    const [full, open] = [await casino.table({ seats: 1 }), await casino.table()];
    const sitter = await casino.server.connect(full.id, "player", await casino.server.newPlayer("Bo"));
    await Promise.all([full.openBetting(), open.openBetting()]);
    const guest = await casino.server.newPlayer("Ann");
    const page = await casino.visit(`/several?tables=${full.id},${open.id}`, { guest, device: SHORT_PHONE });
    const sit = page.locator(`${tile(full)} .tile-foot button`);
    await sit.click();
    await sees(page, `${tile(full)} .tile-foot`, "Every seat is taken");
    await page.getByLabel("Side bets").check();
    await tap(page, open, "playerPair");
    await page.getByLabel("Side bets").uncheck();
    await open.staked("playerPair", 500);
    await open.deal(ROUNDS.banker);
    await sees(page, `${tile(open)} .tile-outcome`, "You lose 5");
    await sees(page, ".tile-side-bets", "5 on Player Pair");
    await photograph(page, "several-full");
    await accepted(sitter.stand());
    await sit.click();
    await tap(page, full, "tie");
    await full.staked("tie", 500);
  });

  it("shows a room's contest, and its podium", async () => {
    const room = await openRoom(casino.server);
    const ids = [(await room.dealer()).table, (await room.dealer()).table];
    const guest = await casino.server.newPlayer("Ann");
    const page = await casino.visit(`/several?tables=${ids}`, { guest, device: SHORT_PHONE });
    await holds(page, "10,000");
    await room.host("POST", "/contests", { endsAt: Date.now() + 600_000 });
    await sees(page, ".room-bar .contest-left", /\d:\d\d/);
    await expectInSight(page.locator(".tile").last());
    await photograph(page, "several-contest");
    await room.host("POST", "/contests/1/end");
    await counts(page, "dialog .podium", 1);
  });

  it("tells the raffle's winner below the bars, after a reload and with the link cut", async () => {
    const room = await openRoom(casino.server);
    const ids = [(await room.dealer()).table, (await room.dealer()).table];
    const [guest, link] = [await casino.server.newPlayer("Ann"), await casino.link()];
    const page = await casino.visit(`/several?tables=${ids}`, { guest, link, device: SHORT_PHONE });
    await holds(page, "10,000");
    await room.host("POST", "/contests", {});
    await room.host("POST", "/contests/1/end");
    await counts(page, "dialog .podium", 1);
    await page.keyboard.press("Escape");
    await room.host("POST", "/contests/1/draws");
    const expectNoticeClear = async (name) => {
      await sees(page, ".room-notices", "You won the raffle");
      await photograph(page, `several-raffle-${name}`);
      await expectApart(page, ".room-notices .notice", ".several-bar, .room-bar");
    };
    for (const device of [SHORT_PHONE, { viewport: { width: 1280, height: 800 } }]) {
      await page.setViewportSize(device.viewport);
      await page.reload();
      await expectNoticeClear(device.viewport.width);
    }
    link.cut();
    await counts(page, ".several-alerts .notice", 1);
    await expectNoticeClear("cut");
  });

  it("lists tables without giving a squeeze away, and warns of stakes that would be left behind", async () => {
    const { table, link, page } = await casino.seatOverLink({
      name: "Salon 9",
      variant: "classic",
      shoe: "virtual",
    });
    const openList = async () => {
      await button(page, "Salon 9").click();
      return page.locator(".table-picker li", { hasText: "Salon 9" });
    };
    await bet(page, 100, "banker");
    await table.staked("banker", 10_000);
    link.stallSockets();
    await press(page, "Clear");
    await openList();
    await sees(page, ".table-picker .notice", "not confirmed");
    await photograph(page, "several-picker-warns");
    link.mend();
    await counts(page, ".table-picker .notice", 0);
    await page.keyboard.press("Escape");
    await bet(page, 100, "banker");
    await table.staked("banker", 10_000);
    await table.advance();
    await counts(page, ".held-card", 2);
    const row = await openList();
    expect(await row.textContent()).toContain("Your 100 plays even if you leave");
    expect(await row.locator(".road").getAttribute("aria-label")).toContain("no marks yet");
  });

  it("names what is wrong with a link, and asks a newcomer's name", async () => {
    const wrong = await casino.visit("/several?tables=a,b,c,d,e");
    await sees(wrong, "main", "up to 4 tables");
    const page = await casino.visit("/several?tables=mini,nowhere", { device: SHORT_PHONE });
    await sees(page, ".tile-unavailable", /no (such )?table/i);
    await photograph(page, "several-newcomer");
    await page.getByLabel("Your name").pressSequentially("Bo\n");
    await holds(page, "10,000");
  });

  it("is reached from the lobby, and a table's title switches table, with Back undoing each", async () => {
    const guest = await casino.server.newPlayer("Ann");
    const page = await casino.visit("/", { guest, device: SHORT_PHONE });
    await photograph(page, "several-lobby");
    await press(page, "Several tables");
    // Tables with people come first, and the earlier tests have left over a page of them.
    const hasMore = (await casino.server.ok("GET", "/api/tables")).length > LOBBY_PAGE_SIZE;
    if (hasMore) await press(page, "More tables");
    for (const name of ["Mini Baccarat", "Classic Baccarat", "Golden Frog", "EZ Baccarat"])
      await page.getByRole("checkbox", { name }).check();
    expect(await page.getByRole("checkbox", { name: "No Commission" }).isDisabled()).toBe(true);
    await photograph(page, "several-picker");
    await expectAccessible(page);
    await press(page, "Play these 4 together");
    await counts(page, ".tile.felt", 4);
    await counts(page, ".tile .countdown", 4);
    await photograph(page, "several-clocks");
    await page.getByLabel("Side bets").check();
    await counts(page, `.tile ${spot("dragon7")}`, 1);
    await photograph(page, "several-side-bets");
    await page.getByRole("link", { name: "Golden Frog" }).click();
    await button(page, "Golden Frog").click();
    if (hasMore) await press(page, "More tables");
    await page.getByRole("link", { name: "Play at No Commission" }).click();
    await sees(page, ".table-title", "No Commission");
    await counts(page, "dialog", 0);
    await page.goBack();
    await sees(page, ".table-title", "Golden Frog");
    await page.goBack();
    await counts(page, ".tile.felt", 4);
    await holds(page, "10,000");
  });
});
