import { describe, expect, it } from "vitest";
import { CHROMIUM } from "../support/browser.ts";
import { openRoom } from "../support/rooms.ts";
import { button, download, expectNoSideScroll, playerIn } from "./staff-support.ts";
import {
  accepted,
  atEachSize,
  bet,
  counts,
  expectAccessible,
  expectInSight,
  openTable,
  PHONES,
  photograph,
  press,
  ROUNDS,
  SHORT_PHONE,
  sees,
  spot,
  TABLET,
  useCasino,
  WALL,
} from "./table-support.ts";
import { stopTimingAbsences } from "./timing-support.ts";

function noteVibrations() {
  window.vibrations = [];
  navigator.vibrate = (pattern) => vibrations.push(pattern);
}

describe.skipIf(!CHROMIUM)("a tournament", () => {
  const casino = useCasino();

  it("goes from entry cards to the podium, through a forfeit, a secret bet, a reload and a tie-break", async () => {
    const { server } = casino;
    const room = await openRoom(server, { door: "cards" }, null);
    const table = await openTable({ ...server, newTable: room.newTable }, { timing: { resultMs: 500 } });
    const cards = await room.host("POST", "/cards", { names: ["Ann", "Bob", "Cy", "Dee", "Eve"] });
    const tokens = {};
    for (const { id, name, code } of cards.slice(1, 4)) {
      const { token } = await server.newPlayer(name);
      await server.ok("POST", room.route("/claims"), { bearer: token, body: { code } });
      tokens[id] = token;
    }
    const ann = await casino.visit(`/r/${room.id}#guest=${cards[0].code}`, {
      device: SHORT_PHONE,
      prepare: (page) => page.addInitScript(noteVibrations),
    });
    const vibrated = (times) =>
      expect.poll(() => ann.evaluate(() => vibrations)).toEqual(Array(times).fill([80, 60, 80]));
    await press(ann, "Join as Ann");
    await ann.locator(".tray").waitFor();
    await ann.getByRole("link", { name: "Lobby" }).click();

    // Dee is left out, and then seated late. Eve's card is never used.
    const host = await casino.visit(`/r/${room.id}/host#key=${room.hostKey}`);
    await press(host, "Start a contest");
    await host.getByLabel("Kind").selectOption("Tournament");
    const terms = { "Seats in a heat": "2", "Go through from each": "1", "Rounds in a heat": "2" };
    for (const [label, value] of Object.entries(terms)) await host.getByLabel(label).fill(value);
    await host.getByText("Who plays: 4 of 4").click();
    await expectInSight(host.getByRole("checkbox", { name: "Dee" }));
    await host.getByRole("checkbox", { name: "Dee" }).uncheck();
    await sees(host, ".form-dialog", /1 entry card has not been used.*3 players: 2 heats, then a final/);
    await expectAccessible(host);
    await press(host, "Start");
    await press(host, "Seat a latecomer");
    await press(host, "Seat Dee");
    await sees(host, "dialog", /Dee.? plays in Heat 2/);
    await host.keyboard.press("Escape");
    await sees(ann, ".own-heat", /Your draw: Heat \d, seat \d.*when the host starts it/);
    await photograph(ann, "tournament-waiting");
    await photograph(host, "tournament-host");
    const wall = await casino.visit(`/r/${room.id}/display#key=${room.hostKey}`, { device: WALL });
    await counts(wall, ".heat-stacks li", 4);
    const dealer = await casino.visit(`/tables/${table.id}/dealer#key=${table.dealerKey}`, { device: TABLET });
    await sees(dealer, ".console-advice", "No round opens between heats");

    const sockets = {};
    /** Plays a round's turns. The others stake `slipOf` their seat, and Ann does `annsTurn` on her phone. */
    async function takeTurns(slipOf, annsTurn) {
      await table.dealer.until(({ heat }) => heat && heat.state !== "ended");
      await table.openBetting();
      for (let { turn, heat } = table.view(); turn; { turn } = table.view()) {
        const { id } = heat.seats[turn - 1];
        await accepted(table.dealer.send("dealer:extend", { byMs: 120_000 }));
        if (tokens[id]) {
          sockets[id] ??= await server.connect(table.id, "player", { token: tokens[id] });
          await sockets[id].until((view) => view.turn === turn && view.round === table.view().round);
          if (sockets[id].state.role !== "player") await accepted(sockets[id].sit());
          if (annsTurn) await counts(ann, `${spot("player")}[aria-disabled="true"]`, 1);
          await accepted(sockets[id].bet(slipOf(turn)));
          await accepted(sockets[id].send("bet:ready", {}));
        } else {
          await sees(ann, ".call-headline", "Your turn");
          await annsTurn();
        }
        await table.dealer.until((view) => view.turn !== turn);
      }
    }
    async function backPlayer() {
      await bet(ann, 25, "player");
      await press(ann, "Ready");
    }

    const { heat: own } = await room.get("/me/heat", await playerIn(ann));
    await button(host, "Start all 2 heats").waitFor();
    await press(host, `Start Heat ${3 - own.number}`);
    await press(host, "Staff log");
    await sees(host, ".staff-log", /Started a heat.*Seated a latecomer.*Tournament · Seats in a heat: 2/);
    await host.keyboard.press("Escape");
    for (const _ of [1, 2]) {
      await takeTurns((seat) => ({ [seat === 1 ? "player" : "banker"]: 500 }));
      await table.deal(ROUNDS.player);
    }
    await sees(wall, ".wall-stages", "1 of 2 through");

    // Her phone takes her to the table, and Back is not a trap.
    await press(host, "Start the next heat");
    await ann.locator(".tray").waitFor();
    await vibrated(1);
    await ann.goBack();
    await ann.getByRole("link", { name: "Go to your table" }).click();
    // A page that opens on her turn does not announce it.
    await ann.locator(".tray").waitFor();
    await takeTurns(
      () => ({ banker: 500 }),
      async () => {
        await sees(dealer, ".console-title, .console-advice", /Round 1 of 2 · Marker: seat 1.*Yet to bet: .?Ann/);
        await sees(ann, ".ready", "Bet Player or Banker, or forfeit 5.");
        await sees(dealer, ".console-call", /Ann.? to bet/);
        await vibrated(2);
        await press(ann, "Forfeit 5");
      },
    );
    await table.deal(ROUNDS.player);
    await sees(ann, ".alerts", "You forfeited 5");

    await takeTurns(
      () => ({ player: 2_500 }),
      async () => {
        await ann.getByLabel("Secret bet (1 left)").check();
        // The turn of one who is away is cut short.
        const timeAbsences = stopTimingAbsences();
        await ann.reload();
        await expect.poll(() => ann.getByLabel("Secret bet (1 left)").isChecked()).toBe(true);
        await bet(ann, 25, "player");
        await sees(dealer, ".console-roster", "Secret bet");
        timeAbsences();
        expect(table.view().stakes.bySeat[own.seats.find(({ name }) => name === "Ann").seat]).toBeUndefined();
        await sees(ann, ".room-bar", /Place 1 · level at the cut.*Last round/);
        await expectAccessible(ann);
        await atEachSize(ann, PHONES, async (size) => {
          await photograph(ann, `tournament-turn-${size}`);
          await expectNoSideScroll(ann);
          await expectInSight(button(ann, "Ready"));
        });
        await ann.setViewportSize(SHORT_PHONE.viewport);
        await photograph(dealer, "tournament-dealer");
        await press(ann, "Ready");
      },
    );
    await table.advance();
    for (const card of ROUNDS.player.split(" ")) await table.enter(table.view().due, card);
    await sees(dealer, ".console-advice", "may end the heat, and then its payment cannot be corrected");
    await table.deal();
    await sees(ann, ".alerts", /Tie-break: .* are level/);
    await photograph(ann, "tournament-tie");
    await takeTurns(() => ({ banker: 500 }), backPlayer);
    await table.deal(ROUNDS.player);

    const loser = own.seats.find(({ name }) => name !== "Ann");
    const guest = { id: loser.id, name: loser.name, token: tokens[loser.id] };
    await sees(ann, ".own-heat", "You are through! Next: Final");
    await press(host, "Start the next heat");
    await table.dealer.until(({ heat }) => heat?.isFinal);
    const out = await casino.visit(`/tables/${table.id}`, { guest, device: SHORT_PHONE, locale: "zh-CN" });
    await sees(out, ".own-heat", `你被淘汰了：第 ${own.number} 组 2 人中第 2 名`);
    const annsSeat = table.view().heat.seats.find(({ name }) => name === "Ann");
    // The finalists bet alike until the tie-break.
    for (const round of [1, 2, 3]) {
      const slipOf = (seat) => (round < 3 || seat === annsSeat.seat ? { player: 2_500 } : { banker: 10_000 });
      await takeTurns(slipOf, round === 1 && backPlayer);
      // Her phone would first show each result out, which takes seconds.
      tokens[annsSeat.id] = (await playerIn(ann)).token;
      if (round === 2) await Promise.all([photograph(out, "tournament-out"), photograph(wall, "tournament-final")]);
      await table.deal(ROUNDS.player);
    }

    const runnerUp = table.view().heat.seats.find(({ name }) => name !== "Ann").name;
    await sees(ann, ".podium-you", "Rank 1");
    await sees(out, ".podium-you", "第 3 名");
    await sees(wall, ".podium-step", new RegExp(`Ann\\+75Won the tie-break1 \\| ${runnerUp}−502`));
    await expectAccessible(ann);
    await photograph(out, "tournament-podium");
    expect(await download(host, "Download results")).toMatch(
      /"final: outcome"\r\n1,"Ann",.*"through",1,\d,10075,"won"/,
    );
  }, 180_000);
});
