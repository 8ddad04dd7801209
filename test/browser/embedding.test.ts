import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, it } from "vitest";
import { newMemberToken } from "../../server/src/access/member-tokens.ts";
import { withStore } from "../../server/src/store/open.ts";
import { ownerOf, roomOf } from "../../shared/src/index.ts";
import { CHROMIUM } from "../support/browser.ts";
import { embedServer } from "../support/embedded-server.ts";
import { startSite } from "../support/examples.ts";
import { onCleanUp } from "../support/processes.ts";
import { openRoom } from "../support/rooms.ts";
import { openSqueezeTable } from "../support/squeeze.ts";
import { button, textOf } from "./staff-support.ts";
import {
  accepted,
  bet,
  counts,
  DESKTOP,
  expectAccessible,
  expectInSight,
  openTable,
  photograph,
  press,
  ROUNDS,
  sees,
  useCasino,
  visit,
} from "./table-support.ts";
import { holdTimers } from "./timing-support.ts";

/** In the site's page. Each event is noted with what the element was. */
function noteEvents() {
  window.events = [];
  for (const type of ["result", "balance", "expired", "error"])
    addEventListener(
      type,
      ({ target, detail }) => target.localName === "baccarat-table" && events.push({ type, ...detail }),
      true,
    );
}

function blockFramesStorage() {
  for (const name of window === top ? [] : ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  }
}

const heard = (page, type) =>
  expect.poll(() => page.evaluate((name) => events.filter((each) => each.type === name), type));
const give = (page, attributes) =>
  page.locator("baccarat-table").evaluate((element, all) => {
    for (const [name, value] of Object.entries(all)) element.setAttribute(name, value);
  }, attributes);

async function frameOf(page, table) {
  const find = () => page.frames().find((frame) => frame.url().endsWith(`/tables/${table}/frame`));
  await expect.poll(find).toBeTruthy();
  return find();
}

describe.skipIf(!CHROMIUM)("a table in another site", () => {
  const casino = useCasino();

  /** A site of one page, on another host than the table's. */
  async function bareSite() {
    let html = "";
    const http = createServer((_request, response) => response.setHeader("content-type", "text/html").end(html));
    await once(http.listen(0, "127.0.0.1"), "listening");
    onCleanUp(() => http.close().closeAllConnections());
    const origin = `http://localhost:${http.address().port}`;
    const open = (body, prepare) => {
      html = `<!doctype html><html lang="en"><script src="${casino.server.url}/embed.js"></script><body style="margin:0">${body}`;
      return visit(casino.browser, origin, {
        reducedMotion: "reduce",
        prepare: (page) => Promise.all([page.addInitScript(noteEvents), prepare?.(page)]),
      });
    };
    return { origin, open };
  }

  it("is played in the example site, with storage blocked, and tells it of results, balances and tokens", async () => {
    const { server } = casino;
    const site = await startSite(server.url);
    const [addresses, faults] = [[], []];
    const page = await visit(casino.browser, `http://localhost:${site.port}/`, {
      onFault: (fault) => faults.push(fault),
      async prepare(opened) {
        await opened.addInitScript(noteEvents);
        await opened.addInitScript(blockFramesStorage);
        opened.on("request", (request) => addresses.push(request.url()));
        opened.on("websocket", (socket) => addresses.push(socket.url()));
      },
    });
    await page.getByLabel("Name").pressSequentially("Ann\n");
    await page.frameLocator("iframe").getByText("Add points on the site").waitFor();
    await sees(page, "#balance", "0.00");
    await site.ask("Ann", "/transfers", { id: "first", points: "500", way: "in" });
    await sees(page, "#balance", "500.00");

    const element = page.locator("baccarat-table");
    const tokens = [await element.getAttribute("token")];
    const route = `/api/rooms/${roomOf(await element.getAttribute("table"))}`;
    const table = await openTable({
      ...server,
      newTable: (spec) => server.admin("POST", `${route}/tables`, { name: "Real cards", ...spec }),
    });
    const entries = await page.evaluate(() => history.length);
    await table.openBetting();
    await give(page, { table: table.id });
    const frame = await frameOf(page, table.id);
    await bet(frame, 100, "banker");
    await table.staked("banker", 10_000);
    await sees(page, "#balance", "400.00");
    await frame.evaluate(() => {
      const tell = Object.getOwnPropertyDescriptor(window, "parent").get.call(window);
      window.cardsUpAtNews = [];
      window.parent = {
        postMessage(message, origin) {
          setTimeout(() => cardsUpAtNews.push(document.querySelectorAll('.hand .card[data-face="up"]').length), 50);
          tell.postMessage(message, origin);
        },
      };
      window.restore = () => Object.assign(window, { parent: tell });
    });
    await table.deal(ROUNDS.sixCards);
    await sees(page, "#result", "95.00");
    await sees(page, "#balance", "595.00");
    await expect.poll(() => frame.evaluate(() => cardsUpAtNews)).toEqual([6, 6]);
    await frame.evaluate(() => void restore());
    await photograph(page, "embed-example");
    await accepted(table.dealer.send("dealer:correct", { cards: ROUNDS.player.split(" ") }));
    const results = [
      { type: "result", table: table.id, round: 1, net: 9_500, roundNet: 9_500 },
      { type: "result", table: table.id, round: 1, net: -19_500, roundNet: -10_000, correction: true },
    ];
    await heard(page, "result").toEqual(results);

    await press(frame, "Menu");
    await textOf(frame.locator(".menu-actions")).toBe("Your session Your history More Leave your seat");
    await press(frame, "Your history");
    await sees(frame, "dialog", "Player wins");
    await counts(frame, "a[href]", 0);
    await page.keyboard.press("Escape");

    // One that is about to run out, and one that has. The example answers `expired` with another.
    for (const [index, leftMs] of [60_000, -1_000].entries()) {
      const { token } = await withStore(server.location, "read", (store) =>
        newMemberToken(store, ownerOf(tokens[0]), leftMs),
      );
      await give(page, { token });
      await heard(page, "expired").toHaveLength(index + 1);
      await expect.poll(() => element.getAttribute("token")).not.toBe(token);
      tokens.push(token);
    }
    await table.openBetting();
    await bet(frame, 5, "tie");
    await table.staked("tie", 500);
    tokens.push(await element.getAttribute("token"), (await site.signIn("Bob")).token);
    await give(page, { token: tokens.at(-1) });
    await sees(page, "#balance", /^0.00/);
    await table.dealer.until(({ seating }) => seating.some(({ name }) => name === "Bob"));
    await page.evaluate(() => document.documentElement.setAttribute("lang", "zh-tw"));
    await sees(frame, ".alerts", "請在網站上轉入積分");

    await heard(page, "result").toEqual(results);
    await heard(page, "error").toEqual([]);
    expect(await page.evaluate(() => history.length)).toBe(entries);
    const isSecret = (address) => tokens.some((token) => address.includes(token.split(".")[1]));
    expect(addresses.filter((address) => isSecret(address) || address.includes("kept-players"))).toEqual([]);
    expect(faults).toEqual([]);
  });

  it("fits its box in the room's colours, several to a page, and leaves the site its keyboard and its place", async () => {
    const { server } = casino;
    const { origin, open } = await bareSite();
    const room = await openRoom(server, { origins: [origin], theme: { felt: "#12306b", accent: "#ff8800" } }, null);
    const table = await openSqueezeTable({ ...server, newTable: room.newTable });
    const { token } = await room.host("PUT", "/members/1", { name: "Ann" });
    const page = await open(`<input aria-label="Search"><div style="width:900px;height:520px">
      <baccarat-table table="${table.id}" token="${token}"></baccarat-table></div>
      <baccarat-table table="${table.id}"></baccarat-table><p style="height:2000px">`);
    await expect.poll(() => page.frames().filter((frame) => frame.url().endsWith("/frame")).length).toBe(2);
    const [frame, watching] = await Promise.all(
      [0, 1].map(async (place) => (await page.locator("iframe").nth(place).elementHandle()).contentFrame()),
    );
    await sees(watching, ".dock", "Sign in on this site to play");
    expect(await watching.evaluate(() => [innerWidth, innerHeight])).toEqual([
      await page.evaluate(() => document.body.clientWidth),
      640,
    ]);
    await bet(frame, 100, "player");
    await table.staked("player", 10_000);
    const felt = () =>
      frame.locator(".table-felt").evaluate((each) => getComputedStyle(each).getPropertyValue("--felt"));
    await expect.poll(felt).toBe("#12306b");
    const box = page.locator("div").first();
    for (const [width, height, colour] of [
      [900, 520],
      [600, 400],
      [400, 700, "#ffff00"],
      [320, 480, "#ffffff"],
    ]) {
      const before = await felt();
      if (colour) await room.host("PATCH", "", { theme: { felt: colour, accent: colour } });
      if (colour) await expect.poll(felt).not.toBe(before);
      await box.evaluate((each, size) => Object.assign(each.style, size), {
        width: `${width}px`,
        height: `${height}px`,
      });
      const extent = () => [document.documentElement.scrollWidth, document.documentElement.scrollHeight];
      await expect.poll(() => frame.evaluate(extent)).toEqual([width, height]);
      for (const part of [".spots", ".tray", ".talk-bar"]) await expectInSight(frame.locator(part));
      await photograph(page, `embed-${width}`, { clip: await box.boundingBox() });
    }

    const resize = (width, height) => box.evaluate((each, size) => Object.assign(each.style, size), { width, height });
    await resize("900px", "260px");
    await expect.poll(() => frame.evaluate(() => innerHeight)).toBe(260);
    await frame.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
    for (const part of [".tray", ".talk-bar"]) await expectInSight(frame.locator(part));
    await photograph(page, "embed-low", { clip: await box.boundingBox() });
    await resize("320px", "480px");

    await page.getByLabel("Search").click();
    await table.advance();
    await counts(frame, ".held-card", 2);
    await page.keyboard.type("still here");
    expect(await page.getByLabel("Search").inputValue()).toBe("still here");
    await photograph(page, "embed-squeeze", { clip: await box.boundingBox() });
    await watching.evaluate(() => document.body.appendChild(document.createElement("dialog")).showModal());
    await watching.evaluate(() => document.querySelector(".dock").scrollIntoView());
    expect(await page.evaluate(() => [document.activeElement.localName, scrollY])).toEqual(["input", 0]);
    const kept = await frame.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
    expect(kept).toContain("baccarat.frame");
    expect(kept).not.toContain(token);

    await table.deal();
    await frame.locator(".your-result").waitFor();
    await photograph(page, "embed-result", { clip: await box.boundingBox() });

    await room.host("PATCH", "", { origins: [] });
    await sees(frame, "main", `${origin} is not among the origins`);
  });

  it("keeps a member watching who stood up, tells their balance meanwhile, and takes them to their heat", async () => {
    const { origin, open } = await bareSite();
    const room = await openRoom(casino.server, { origins: [origin] }, null);
    const tables = [
      await room.newTable({ name: "First", mode: "dealer" }),
      await room.newTable({ name: "Second", mode: "dealer" }),
    ];
    const signIn = (name) => room.host("PUT", `/members/${name}`, { name });
    const [ann] = [await signIn("Ann"), await signIn("Bob")];
    const page = await open(`<baccarat-table table="${tables[1].id}" token="${ann.token}"></baccarat-table>`);
    const frame = await frameOf(page, tables[1].id);
    await press(frame, "Menu");
    await press(frame, "Leave your seat");
    await sees(frame, ".dock", "You are watching");
    const sockets = [];
    page.on("websocket", (socket) => sockets.push(socket));
    await give(page, { token: (await signIn("Ann")).token });
    await expect.poll(() => sockets.length).toBeGreaterThan(0);
    await room.host("POST", `/guests/${ann.id}/grants`, { id: "more", amount: 500 });
    await heard(page, "balance").toMatchObject([{ balance: 1_000_000 }, { balance: 1_000_500 }]);
    await sees(frame, ".dock", "You are watching");

    const entries = await page.evaluate(() => history.length);
    await room.host("POST", "/contests", { rounds: 2, heats: { seats: 2, advance: 1 } });
    await sees(frame, ".table-title", "First");
    await frame.locator(".tray").waitFor();
    expect(await page.evaluate(() => history.length)).toBe(entries);
  });

  it("says why it shows nothing, and no other page can be framed", async () => {
    const { server } = casino;
    const { origin, open } = await bareSite();
    const room = await openRoom(server, { origins: ["https://club.example"] }, null);
    const { id } = await room.newTable();
    const logged = [];
    const prepare = (opened) => opened.on("console", (message) => logged.push(message.text()));
    const page = await open(`<baccarat-table table="${id}"></baccarat-table>`, prepare);
    await textOf(page.getByRole("alert")).toContain(`can allow ${origin}`);
    expect(logged.join()).toContain("origin-refused");
    await give(page, { table: "nothing" });
    await textOf(page.getByRole("alert")).toContain("no such table");
    await page.route("**/embedding?*", (route) => route.abort(), { times: 1 });
    await room.host("PATCH", "", { origins: [origin] });
    const tryAgain = await holdTimers(page, 5_000);
    await give(page, { table: id, token: room.hostKey });
    await textOf(page.getByRole("alert")).toContain("cannot be reached");
    await tryAgain();
    await page.frameLocator("iframe").getByText("You are watching").waitFor();
    await heard(page, "error").toMatchObject(
      ["origin-refused", "no-such-table", "unavailable", "bad-token"].map((code) => ({ code })),
    );

    const frame = await frameOf(page, id);
    const signIn = async (at) => (await at.host("PUT", "/members/1", { name: "Ann" })).token;
    await give(page, { token: await signIn(await openRoom(server)) });
    await heard(page, "error").toHaveLength(5);
    expect(await page.evaluate(() => events.at(-1))).toMatchObject({
      code: "bad-token",
      message: expect.stringContaining("token for this table's room"),
    });
    await sees(frame, ".talk-barred", "Sign in to chat");
    await room.host("PATCH", "", { door: "members" });
    await sees(frame, "main", "Sign in on this site to watch and play");
    await give(page, { token: await signIn(room) });
    await frame.locator(".tray").waitFor();

    const framing = async (path) => {
      const { headers } = await fetch(server.url + path);
      return [
        /frame-ancestors ([^;]*)/.exec(headers.get("content-security-policy"))[1],
        headers.get("x-frame-options"),
      ];
    };
    expect(await framing(`/tables/${id}/frame`)).toEqual([origin, null]);
    for (const path of [
      "/",
      "/admin",
      `/r/${room.id}/host`,
      `/tables/${id}/dealer`,
      `/tables/${id}/camera`,
      "/tables/mini/frame",
    ])
      expect(await framing(path), path).toEqual(["'none'", "DENY"]);
    expect((await fetch(`${server.url}/embed.js`)).headers.get("cross-origin-resource-policy")).toBe("cross-origin");
  });

  it("is set up on the host's page, unless the admin forbids it", async () => {
    const room = await openRoom(casino.server);
    const { id } = await room.newTable();
    const page = await casino.visit(`/r/${room.id}/host#key=${room.hostKey}`, { device: DESKTOP });
    await page.getByLabel("Starting chips").fill("0");
    await page.keyboard.press("Enter");
    await sees(page, "main", "this is a room of points");
    await expect
      .poll(() => page.locator("main").innerText())
      .not.toMatch(/Start a contest|can rebuy|more than guests start/);
    await press(page, "Set it up");
    await page.getByLabel("A site to allow").pressSequentially("*.club.example\n");
    await sees(page, "[role=alert]", "with no *");
    await page.getByLabel("A site to allow").fill("Club.example/games");
    await press(page, "Allow");
    expect(await page.getByLabel("Two lines for your page").inputValue()).toBe(
      `<script src="${casino.origin}/embed.js"></script>\n<baccarat-table table="${id}"></baccarat-table>`,
    );
    await page.getByLabel("Felt").fill("#12306b");
    await press(page, "Use these colours");
    await expect
      .poll(() => room.host("GET", "/settings"))
      .toMatchObject({ origins: ["https://club.example"], theme: { felt: "#12306b" } });
    await expectAccessible(page);
    await photograph(page, "embed-host", { fullPage: true });

    const member = await room.host("PUT", "/members/user-42", { name: "Ann" });
    await room.host("POST", `/guests/${member.id}/grants`, { id: "in", amount: 500 });
    await button(page.locator(".standings"), /Ann/).click();
    await sees(page, "dialog", /5 chips in hand.*whose id there is user-42/);
    expect(await page.locator("dialog").innerText()).not.toMatch(/Take back|Link back/);
    await page.keyboard.press("Escape");
    await press(page, "Hand the room over");
    await sees(page, "dialog", "No other guest");
    await page.keyboard.press("Escape");
    await press(page, "Staff log");
    await sees(page, ".staff-log", /Felt: #12306b.*Allowed sites: https:\/\/club.example/);

    const strict = await embedServer({ embedding: "admin" });
    const guests = await openRoom(strict);
    await page.goto(`${strict.url}/r/${guests.id}/host#key=${guests.hostKey}`);
    await sees(page, "main", "only a room that the admin opened");
    expect(await page.locator("main").innerText()).not.toMatch(/Set it up|members of your site/);
  });
});
