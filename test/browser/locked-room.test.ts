import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom, playRound } from "../support/rooms.ts";
import { counts, expectApart, PHONE, photograph, press, sees, useCasino, WALL } from "./table-support.ts";

describe.skipIf(!CHROMIUM)("a locked room", () => {
  const casino = useCasino();

  it("shows a stranger its door, and goes on showing guests, staff and the host's walls everything", async () => {
    const room = await openRoom(casino.server);
    const dealer = await room.dealer();
    const ann = await room.seat(dealer, "Ann");
    await playRound(dealer, [ann, { player: 1_000 }]);
    const host = await casino.visit(`/r/${room.id}/host#key=${room.hostKey}`);
    const wallLinks = host.locator('a[href*="/display"]');
    await counts(host, 'a[href*="/display#key="]', 2);
    const links = await wallLinks.evaluateAll((found) => found.map((link) => link.getAttribute("href")));
    const walls = await Promise.all(links.map((link) => casino.visit(link, { device: WALL })));
    const stranger = await casino.visit(`/r/${room.code}`, { device: PHONE });
    const onlooker = await casino.visit(`/tables/${dealer.table}/display`);
    await sees(stranger, ".standing-rows", "Ann");
    await sees(onlooker, ".display-leaders", "Ann");

    await host.getByLabel("Who can join").selectOption("locked");
    await press(host, "New room code");
    await photograph(host, "new-code");
    await press(host, "Replace");
    await counts(host, "dialog", 0);
    const { code } = await room.host("GET", "/settings");
    expect(code).not.toBe(room.code);
    await sees(host, ".room-code", code);
    await sees(stranger, "main", "The host has locked this room");
    await counts(stranger, ".standing-rows, .lobby-tables", 0);
    await photograph(stranger, "shut-door");
    await sees(onlooker, "main", "The host has locked this room");

    await playRound(dealer, [ann, { player: 2_000 }]);
    expect(walls).toHaveLength(2);
    for (const wall of walls) {
      await wall.reload();
      await sees(wall, ".wall-standings, .display-leaders", /Ann\+30/);
    }
    await sees(await casino.visit(`/r/${room.id}/display`), "main", "use the link on the host's page");
    await host.goto(`${casino.origin}/r/${room.id}`);
    await sees(host, ".standing-rows", "Ann");
    await host.goto(`${casino.origin}/r/${room.id}/poster`);
    await sees(host, ".poster", code);
    await sees(await casino.visit(`/r/${room.id}`, { guest: ann.player }), ".standing-rows", "Ann");

    const [card] = await room.host("POST", "/cards", { names: ["Cy"] });
    await stranger.goto(`${casino.origin}/r/${room.id}#guest=${card.code}`);
    await press(stranger, "Join as Cy");
    await stranger.locator(".tray").waitFor();
  });

  it("offers no seat to the holder of a card until they have used it, and tags each namesake's own seat", async () => {
    const room = await openRoom(casino.server);
    const dealer = await room.dealer();
    for (const name of ["John Wu", "王小明", "John Wu"]) await room.seat(dealer, name);
    const [card] = await room.host("POST", "/cards", { names: ["Amy"] });
    const page = await casino.visit(`/r/${room.id}#guest=${card.code}`, { device: PHONE });
    await sees(page, "main", "entry card of Amy");
    await counts(page, ".table-card", 0);
    await press(page, "Join as Amy");
    await counts(page, ".seat .person-name > small", 2);
    await expectApart(page, ".seat .person-name > small", ".seat-avatar, .tray .chip");
    await photograph(page, "namesakes");
  });

  it("shows its host and its dealer no stakes or chips in the secret rounds", async () => {
    const room = await openRoom(casino.server);
    const dealer = await room.dealer();
    const ann = await room.seat(dealer, "Ann");
    await room.host("POST", "/contests", { rounds: 2, secretRounds: 2 });
    const host = await casino.visit(`/r/${room.id}/host#key=${room.hostKey}`);
    const console = await casino.visit(`/tables/${dealer.table}/dealer#key=${dealer.key}`);
    await playRound(dealer, [ann, { player: 73_100 }]);
    await sees(console, ".console-roster", /Who is paid what.*1 bettor.*Ann/);
    await sees(console, "main", /Player \?.*hidden from staff too/);
    await press(host, "Ann");
    await sees(host, "dialog", "secret until the contest ends");
    await press(host, "Link back to their chips");
    await sees(host, "dialog", "must wait until the secret rounds are over");
    for (const page of [host, console]) expect(await page.locator("main").innerText()).not.toMatch(/\b731\b/);
    await photograph(host, "secret-host");
    await photograph(console, "secret-console");
  });
});
