import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom, playRound } from "../support/rooms.ts";
import { seatPlayer } from "../support/stock-client.ts";
import { expectAuditToPass } from "../support/stores.ts";
import {
  button,
  download,
  expectNoSideScroll,
  playerIn,
  podiumByLedger,
  podiumOf,
  startContest,
  textOf,
} from "./staff-support.ts";
import {
  bet,
  counts,
  expectAccessible,
  expectInSight,
  PHONE,
  photograph,
  press,
  SIDEWAYS,
  SMALL_PHONE,
  sees,
  useCasino,
} from "./table-support.ts";

const QUICK = { dealWhenReady: true, timing: { bettingMs: 600_000, cardMs: 0, resultMs: 300 } };

const giveName = (scope, name) => scope.getByLabel("Your name").pressSequentially(`${name}\n`);

describe.skipIf(!CHROMIUM)("a private table", () => {
  const casino = useCasino();
  const roomOf = (page) => /\/(?:tables|r)\/([0-9a-f]{16})/.exec(page.url())[1];

  it("takes three friends from the lobby to a podium, through a secret last round, and on to another contest", async () => {
    const { server } = casino;
    const ann = await casino.visit("/", { device: PHONE });
    await photograph(ann, "friends-lobby");
    await press(ann, "Open a private table");
    await ann.getByRole("radio", { name: /^EZ/ }).press("Space");
    await expectAccessible(ann);
    await giveName(ann.getByRole("dialog"), "Ann");
    const code = await ann.locator(".invite-code .room-code").textContent();
    const link = await ann.getByRole("textbox", { name: "Join link" }).inputValue();
    await expectAccessible(ann);
    await photograph(ann, "friends-invite");
    await press(ann.getByRole("dialog"), "Close");
    const room = roomOf(ann);
    const view = await server.view(new URL(ann.url()).pathname.split("/").at(-1));
    expect(view).toMatchObject({ variant: "ez", dealWhenReady: true, squeeze: { turned: [] } });

    const bob = await casino.visit(link.replace(casino.origin, ""), { device: SMALL_PHONE });
    await sees(bob, "h1", "Ann's room");
    await photograph(bob, "friends-door");
    await giveName(bob, "Bob");
    const cy = await casino.visit("/", { guest: await server.newPlayer("Cy") });
    await cy.getByLabel("Have a code?").fill(` ${code.slice(0, 3)} ${code.slice(3)} `.toLowerCase());
    await press(cy, "Join");
    await press(cy, "Join as Cy");
    const friends = [ann, bob, cy];
    for (const page of friends) await counts(page, ".seat .person-name", 3);
    await sees(bob, '.seat[data-you="true"]', "Bob");
    await photograph(ann, "friends-table");

    await ann.locator(".room-bar-place").click();
    await startContest(ann, "Start a contest", "After some rounds", { Rounds: "2", "Secret last rounds": "1" });

    for (const [left, stakes] of [
      ["2 rounds left", [25, 100]],
      ["Last round", [500, 5]],
    ]) {
      for (const page of friends) await sees(page, ".room-bar", left);
      if (left === "Last round") await sees(ann, ".contest-place", /^Was rank [12]$/);
      await Promise.all([ann, bob].map((page) => button(page, "Ready").waitFor()));
      await Promise.all([bet(ann, stakes[0], "banker"), bet(bob, stakes[1], "player")]);
      await Promise.all([ann, bob].map((page) => press(page, "Ready")));
      await sees(ann, ".ready", /Waiting for Cy$/);
      await counts(cy, ".seat[data-ready]", 2);
      await counts(cy, ".seat-stake b", left === "Last round" ? 0 : 2);
      for (const [index, page] of friends.entries()) await photograph(page, `friends-ready-${index}`);
      await expectInSight(button(bob, "Ready"));
      await press(cy, "Ready");
      // Nobody holds the cards in a secret round.
      if (left !== "Last round") for (const page of [bob, ann]) await button(page, "Hand back").press("Enter");
      await sees(ann, ".your-result", /You/);
    }

    const players = await Promise.all(friends.map(playerIn));
    // Cy never bet, and so has no place.
    const podium = await podiumByLedger(server, room, players.slice(0, 2));
    for (const page of friends) await podiumOf(page).toEqual(podium);
    await expectAccessible(ann);
    for (const [index, page] of friends.entries()) await photograph(page, `friends-podium-${index}`);
    expect(await download(cy, "Download results")).toContain('"Bob"');
    expect((await server.me(players[0])).balance).toBe(1_000_000);

    await startContest(ann, "Play again", "When I say");
    await counts(bob, "dialog", 0);
    await sees(bob, ".room-bar", /1 more round.*Contest on/);
    await sees(bob, ".tray-balance", "10,000");
    await cy.getByRole("link", { name: "Lobby" }).click();
    await press(cy, "Past results");
    await button(cy, /^Contest 1/).click();
    await podiumOf(cy).toEqual(podium);
    await cy.goto(casino.origin);
    await textOf(cy.getByRole("navigation", { name: "Your rooms" })).toContain(`Ann's room ${code}`);
    await photograph(cy, "friends-lobby-desktop");
    await expectAuditToPass(server);
  }, 180_000);

  it("opens once though the answer was lost, and deals a free hand to a player alone", async () => {
    const [guest, link] = [await casino.server.newPlayer("Ann"), await casino.link()];
    const page = await casino.visit("/", { guest, link, device: SIDEWAYS });
    const open = () => button(page, "Open the table").press("Enter");
    await press(page, "Open a private table");
    await Promise.all([link.cutAfter(/^POST \/api\/rooms /), open()]);
    await sees(page, "dialog", "No answer from the server");
    link.mend();
    await open();
    await page.locator(".invite-code").waitFor();
    await page.reload();
    await sees(page, ".ready", "free hand");
    await photograph(page, "friends-sideways");
    await press(page, "Ready");
    await sees(page, ".call-headline", /wins|Tie/);
    expect(await casino.server.ok("GET", "/api/me/rooms", { bearer: guest.token })).toHaveLength(1);
  });

  it("waits for no phone that is locked or has fallen silent, and never for chips that were not confirmed", async () => {
    const room = await openRoom(casino.server);
    const [table, link] = [await room.newTable(QUICK), await casino.link()];
    const { page: ann } = await casino.seat(table, "Ann", { link });
    const bobsLink = await casino.link();
    const { page: bob } = await casino.seat(table, "Bob", { link: bobsLink, device: PHONE });
    const hide = (hidden) =>
      bob.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, hidden);
    await press(ann, "Ready");
    await sees(ann, ".ready", "Waiting for Bob");
    await hide(true);
    await sees(ann, ".strip", "Round 2");
    await hide(false);
    await counts(ann, ".seat[data-away]", 0);

    bobsLink.goSilent();
    await counts(ann, ".seat[data-away]", 1);
    link.delay(400);
    await bet(ann, 25, "tie", "tie");
    await press(ann, "Ready");
    await sees(ann, ".strip", "Round 3");
    const { items } = await room.get("/me/statement", await playerIn(ann));
    expect(items[0]).toMatchObject({ round: 2, settlement: { staked: 5_000 } });
  });

  it("is run by its maker from any device: the console, a grant taken back, a removal and the door", async () => {
    const room = await openRoom(casino.server);
    const table = await room.newTable({ mode: "dealer" });
    const { page: bob } = await casino.seat(table, "Bob", { device: PHONE });
    const maker = await casino.visit(`/tables/${table.id}/dealer`, { guest: room.maker });
    await sees(maker, ".big-button", "Open betting");
    await maker.getByRole("link", { name: "Host's page" }).click();
    await press(maker, "Host from another device");
    await press(maker, "Make the link");
    const hostLink = await maker.getByRole("textbox", { name: "Host link" }).inputValue();
    const host = await casino.visit(hostLink.replace(casino.origin, ""), { device: PHONE });
    await button(host, /^Bob/).click();
    await host.getByLabel("Chips to grant").fill("50,000");
    await press(host, "Grant");
    await sees(bob, ".tray-balance", "60,000");
    await button(host, "Take back").press("Enter");
    await sees(bob, ".tray-balance", "10,000");
    await photograph(host, "friends-guest");
    await press(host, "Remove guest");
    await textOf(host.getByRole("dialog")).toContain("they could join under a new name");
    await button(host, "Remove guest").press("Enter");
    await sees(bob, "main", "The host has removed you from this room");
    await host.getByLabel("Who can join").selectOption("locked");
    const stranger = await casino.visit(`/r/${room.code.toLowerCase()}`);
    await sees(stranger, "main", "The host has locked this room");
    await bob.getByRole("link", { name: "Go to the lobby" }).click();
    await sees(bob, "main", "The host has removed you from this room");
    await button(host, /^Bob/).click();
    await press(host, "Let them back in");
    await sees(bob, ".room-hero", "10,000 chips");
    await expectNoSideScroll(host);
    await expectAccessible(host);
    await expectAccessible(bob);

    await bob.goto(`${casino.origin}/r/${room.id}/host`);
    await sees(bob, "main", "paste a host link");
    await maker.reload();
    await press(maker, "Close room");
    await button(maker.getByRole("dialog"), "Close room").press("Enter");
    await sees(stranger, "h1", "This room has closed");
  });

  it("seats a guest who is let back in, and shows no error beside a start or a draw whose answer was lost", async () => {
    const [room, link] = [await openRoom(casino.server), await casino.link()];
    const dealer = await room.dealer();
    const { page, guest } = await casino.seat({ id: dealer.table }, "Bartholomew Featherstone", {
      device: SMALL_PHONE,
    });
    const route = `/guests/${(await room.get("/me", guest)).id}`;
    await room.host("DELETE", route);
    await sees(page, "main", "The host has removed you");
    await room.host("POST", `${route}/restore`);
    await page.locator(".tray").waitFor();

    const host = await casino.visit(`/r/${room.id}/host`, { guest: room.maker, link, device: PHONE });
    const cut = link.cutAfter(/^POST \S+\/contests /).then(link.mend);
    await press(host, "Start a contest");
    await photograph(host, "friends-contest-form");
    await button(host.getByRole("dialog"), /^Start/).press("Enter");
    await cut;
    await counts(host, "dialog", 0);
    const others = [await room.seat(dealer, "Wolfeschlegelstein"), await room.seat(dealer, "Cy")];
    await playRound(
      dealer,
      [await seatPlayer(casino.server, dealer.table, guest), { player: 2_500 }],
      [others[0], { player: 500 }],
    );
    await room.host("POST", "/contests/1/end");
    await page.locator(".podium-step").first().waitFor();
    await photograph(page, "friends-long-names");
    await button(host, "Draw a raffle winner").waitFor();
    const drawn = link.cutAfter(/^POST \S+\/draws /);
    await expect
      .poll(async () => {
        await button(host, "Draw a raffle winner").press("Enter");
        return (await room.get("/contests/1")).draws.length;
      })
      .toBe(1);
    await drawn.then(link.mend);
    await button(host, "Draw another").waitFor();
    await counts(host, ".notice-bad", 0);
  });

  it("says what is wrong with a code", async () => {
    const page = await casino.visit("/", { device: SMALL_PHONE });
    for (const [typed, told] of [
      ["AC", "A code has 6 letters and digits"],
      ["000000", "No room has that code"],
    ]) {
      await page.getByLabel("Have a code?").fill(typed);
      await press(page, "Join");
      await sees(page, ".friends", told);
    }
    await expectNoSideScroll(page);
  });

  it("gives a statement that adds up, in the page's language and the guest's time zone", async () => {
    const room = await openRoom(casino.server);
    const dealer = await room.dealer();
    const guest = await casino.server.newPlayer("小明");
    const seat = await seatPlayer(casino.server, dealer.table, guest);
    await playRound(dealer, [seat, { player: 2_500 }]);
    await room.host("POST", "/contests", {});
    await playRound(dealer, [seat, { banker: 500 }]);
    const page = await casino.visit(`/r/${room.id}`, {
      guest,
      device: PHONE,
      locale: "zh-CN",
      timezoneId: "Asia/Macau",
    });
    await sees(page, ".room-hero", "第 1 名");
    await photograph(page, "friends-room-chinese");
    await press(page, "我的记录");
    const rows = (await download(page, "下载 CSV"))
      .trim()
      .split("\r\n")
      .map((row) => JSON.parse(`[${row}]`));
    expect(rows.map((row) => row.slice(2, 5))).toEqual([
      ["类别", "金额", "筹码合计"],
      ["初始筹码", 10_000, 10_000],
      ["牌局", 25, 10_025],
      ["比赛开始，筹码重置", -25, 10_000],
      ["牌局", -5, 9_995],
    ]);
    const [{ at }] = (await room.get("/me/statement", guest)).items;
    const inMacau = new Date(at + 8 * 3_600_000).toISOString().slice(0, 19).replace("T", " ");
    expect([rows[0][0], rows[4][0], rows[4].slice(10, 12)]).toEqual(["时间 (Asia/Macau)", inMacau, ["闲", "庄: 5"]]);
    expect(rows[0].slice(1).join()).not.toMatch(/[a-z]/i);
  });
});
