import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom, playRound } from "../support/rooms.ts";
import { counts, PHONE, photograph, press, sees, useCasino, WALL } from "./table-support.ts";

/** The pages' own clocks are run on by this much, so many times. */
const IDLE_MS = 1_000;
const IDLE_STEPS = 16;

/** In the page. The server keeps real time, so `catchUp` waits for its answers to pings, and gives its heartbeat. */
function watchLinks() {
  const { send } = WebSocket.prototype;
  const [sockets, answers] = [new Set(), []];
  const answerTo = (socket, id) =>
    new Promise((done) => {
      socket.addEventListener("message", ({ data }) => data.startsWith(`43${id}[`) && done());
      socket.addEventListener("close", done);
    });
  WebSocket.prototype.send = function (message) {
    const id = /^42(\d+)\["link:ping"/.exec(message)?.[1];
    if (id) answers.push(answerTo(this, id));
    sockets.add(this);
    send.call(this, message);
  };
  window.catchUp = async () => {
    await Promise.all(answers.splice(0));
    for (const socket of sockets) socket.dispatchEvent(new MessageEvent("message", { data: "2" }));
  };
}

describe.skipIf(!CHROMIUM)("pages that are left open", () => {
  const casino = useCasino();

  it("are kept current by their sockets, and ask for nothing meanwhile", async () => {
    const room = await openRoom(casino.server);
    const dealer = await room.dealer();
    const ann = await room.seat(dealer, "Ann");
    const passerBy = await casino.server.newPlayer("Bob");
    const requests = [];
    const prepare = async (page) => {
      await page.clock.install();
      await page.addInitScript(watchLinks);
      page.on("request", (request) => request.url().includes("/api/") && requests.push(request.url()));
    };
    const open = (path, options) => casino.visit(path, { prepare, ...options });
    const phone = await open(`/r/${room.id}`, { guest: ann.player, device: PHONE });
    const door = await open(`/r/${room.id}`, { guest: passerBy });
    const wall = await open(`/r/${room.id}/display`, { device: WALL });
    const display = await open(`/tables/${dealer.table}/display`);
    const host = await open(`/r/${room.id}/host#key=${room.hostKey}`);
    const table = await open(`/tables/${dealer.table}`, { guest: ann.player });
    const lobby = await open("/", { guest: passerBy });
    const admin = await open(`/admin#key=${casino.server.adminKey}`);
    await playRound(dealer, [ann, { player: 1_000 }]);
    await room.host("PATCH", "", { name: "Gala" });
    await casino.server.admin("POST", `/api/admin/players/${passerBy.id}/grants`, { amount: 700 });
    for (const page of [phone, door, wall]) await sees(page, ".standing-rows", /Ann.*\+10/);
    await sees(display, ".display-leaders", "Ann+10");
    for (const page of [phone, host]) await sees(page, "main", "10,010");
    for (const page of [table, admin]) await sees(page, "body", "Gala");
    await sees(lobby, ".lobby-account", "10,007");
    await photograph(phone, "pushed-room");
    await press(table, "Menu");
    for (const name of ["More", "Move to another device"]) await table.getByRole("button", { name }).press("Enter");
    // By key, since a click so soon on the same place would be taken for a double tap.
    await table.getByRole("button", { name: "Make a link" }).press("Enter");
    await sees(table, "dialog", "Copy");

    const pages = [phone, door, wall, display, host, table, lobby, admin];
    const runOn = (page) => page.clock.runFor(IDLE_MS).then(() => page.evaluate(() => catchUp()));
    const idle = async (steps) => {
      requests.length = 0;
      // In steps, so that each ping is answered in time.
      for (let step = 0; step < steps; step++) await Promise.all(pages.map(runOn));
      return requests;
    };
    await expect.poll(() => idle(3)).toEqual([]);
    expect(await idle(IDLE_STEPS)).toEqual([]);

    await casino.server.ok("POST", "/api/me/link", { bearer: ann.player.token });
    await sees(table, "dialog", "Your last link has been used");
    await expect.poll(() => idle(3)).toEqual([]);
    expect(await idle(5)).toEqual([]);
  });

  it("say that they are not current while the link is down, and catch up", async () => {
    const room = await openRoom(casino.server);
    const dealer = await room.dealer();
    const ann = await room.seat(dealer, "Ann");
    const link = await casino.link();
    const phone = await casino.visit(`/r/${room.id}`, { guest: ann.player, device: PHONE, link });
    const prepare = (page) => page.routeWebSocket(/socket\.io/, (socket) => socket.close());
    const socketless = await casino.visit(`/r/${room.id}/display`, { prepare });
    await sees(phone, ".standing-rows", "Ann");
    link.cut();
    await counts(phone, "main > .notice", 1);
    await playRound(dealer, [ann, { player: 1_000 }]);
    await photograph(phone, "room-cut-off");
    link.mend();
    for (const page of [phone, socketless]) await sees(page, ".standing-rows", /Ann.*\+10/);
    await sees(phone, ".room-hero", "10,010");
    await counts(phone, ".notice", 0);
  });
});
