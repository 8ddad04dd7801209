import { afterAll, describe, expect, it, vi } from "vitest";
import { judgeHostsLater } from "../support/absent-host.ts";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom, playRound } from "../support/rooms.ts";
import { seatPlayer } from "../support/stock-client.ts";
import { button } from "./staff-support.ts";
import { counts, expectAccessible, PHONE, photograph, press, sees, useCasino, WALL } from "./table-support.ts";

describe.skipIf(!CHROMIUM)("an evening that goes off its plan", () => {
  const casino = useCasino();
  afterAll(() => vi.restoreAllMocks());

  it("warns the host of a contest that nobody could play, moves its end, and hands the room over", async () => {
    const room = await openRoom(casino.server);
    const { id } = await room.newTable({ limits: { min: 5_000 } });
    const { page: ann, guest } = await casino.seat({ id }, "Ann", { device: PHONE });
    const host = await casino.visit(`/r/${room.id}/host`, { guest: room.maker, device: PHONE });
    const form = host.locator(".form-dialog");
    await press(host, "Start a contest");
    await form.getByLabel("It ends").selectOption({ label: "When I say" });
    await form.getByLabel("Starting chips").fill("20");
    await sees(host, ".form-dialog", "The minimum bet at Table is 50");
    await press(form, "Start");
    await sees(host, ".form-dialog", "Nobody could make the minimum bet");
    await photograph(host, "absent-too-few");
    expect((await room.get("")).contest).toBeNull();
    await form.getByLabel("Starting chips").fill("50");
    await press(form, "Start");

    await press(host, "Set an end time");
    const later = await host.evaluate(() => new Date(Date.now() + 95 * 60_000).toTimeString().slice(0, 5));
    await form.locator("input").fill(later);
    await photograph(host, "absent-end-time");
    await press(form, "Save");
    await sees(ann, ".room-bar", /1:3\d:\d\d left/);

    await host.locator(".hosted-actions button").last().click();
    await sees(host, ".form-dialog", "This is the only table. The contest stays on");
    await photograph(host, "absent-only-table");
    await press(form, "Cancel");

    await press(host, "Hand the room over");
    await form.getByLabel("New host").selectOption((await room.get("/me", guest)).id);
    await photograph(host, "absent-hand-over");
    await expectAccessible(host);
    await press(form, "Hand over");
    await host.locator(".room-hero").waitFor();
    await counts(host, 'a[href$="/host"]', 0);
    await ann.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await sees(ann, ".room-notices", "You are now this room's host");
  });

  it("tags a namesake, tells the raffle's winner, and offers Play again once the host has gone", async () => {
    const room = await openRoom(casino.server);
    const dealer = await room.dealer();
    const { page: ann, guest } = await casino.seat({ id: dealer.table }, "Ann Lee", { device: PHONE });
    await room.seat(dealer, "Ann Lee");
    await room.host("POST", "/contests", { rounds: 1, minRounds: 1 });
    await playRound(dealer, [await seatPlayer(casino.server, dealer.table, guest), { player: 500 }]);
    await sees(ann, "dialog", "The host starts the next contest");
    await photograph(ann, "absent-podium");
    await ann.keyboard.press("Escape");
    const { id } = await room.host("POST", "/contests/1/draws");
    await room.host("PATCH", "", { name: "Renamed" });
    await sees(ann, ".room-notices", "You won the raffle");
    const wall = await casino.visit(`/r/${room.id}/display`, { guest: room.maker, device: WALL });
    for (const part of [".podium-names", ".podium-raffle", ".wall-standings"]) {
      await sees(wall, part, `Ann Lee #${id.slice(0, 4).toUpperCase()}`);
    }
    await sees(wall, ".podium-room", "Club");

    judgeHostsLater(30);
    await sees(ann, ".room-notices", /The host is away.*1:\d\d/);
    await photograph(ann, "absent-away");
    judgeHostsLater(130);
    await button(ann, "Play again").waitFor();
    await photograph(ann, "absent-gone");
    await expectAccessible(ann);
    await press(ann, "Play again");
    await sees(ann, ".room-bar", "Last round");
    await counts(ann, ".room-notices .notice", 0);
  });
});
