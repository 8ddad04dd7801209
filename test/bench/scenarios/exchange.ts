import { cleanUp } from "../../support/processes.ts";
import { percentile } from "../report.ts";
import { many, startOurs, until } from "../servers.ts";
import { sideOf } from "./round.ts";

const SEATS = 7;
const ROUNDS = 300;
const ROUNDS_WITH_A_SILENT_PHONE = 50;
/** Far more than an exchange takes on loopback, and less than the table waits for anyone. */
const HELD_UP_MS = 200;

/** From the dealer's close until the last player has the cards, and how many rounds every player verified. */
async function play(ours, rounds, oddSeat) {
  const dealer = await ours.openTable({ seats: SEATS });
  const { id: table } = dealer.view;
  const players = await ours.newPlayers(SEATS);
  if (oddSeat) await ours.seatSharing(table, players.splice(0, 1), oddSeat);
  const pages = await many(players.length, (index) => ours.connect(table, "player", players[index]));
  await until(() => dealer.view.crowd.players === SEATS);
  const waits = [];
  let verified = 0;
  for (let played = 0; played < rounds; played++) {
    await dealer.advanceTo("betting");
    const { round } = dealer.view;
    await Promise.all(pages.map((page) => page.until((view) => view.round === round && view.phase === "betting")));
    await Promise.all(pages.map((page, seat) => page.bet({ [sideOf(seat)]: 500 })));
    const closedAt = performance.now();
    const advanced = dealer.advance();
    await Promise.all(pages.map((page) => page.until(({ hands }) => hands.player.length > 0)));
    waits.push(performance.now() - closedAt);
    await advanced;
    await dealer.advanceTo("settlement");
    await until(() => pages.every(({ state }) => state.fairness.verdict));
    if (pages.every(({ state }) => state.fairness.verdict === "verified")) verified++;
  }
  return { waits, verified };
}

/** Seven `TableConnection`s, which check all that a page does; then six, beside one phone that fails to answer. */
export async function exchange(report) {
  for (const store of ["SQLite", "Redis"]) {
    const ours = await startOurs(store);
    const { waits, verified } = await play(ours, ROUNDS);
    report.add(`Close to cards, median ms: ${store}`, percentile(waits, 0.5));
    report.add(`Close to cards, p99 ms: ${store}`, percentile(waits, 0.99));
    report.add(`Rounds of ${ROUNDS} that all seven verified: ${store}`, verified);
    await cleanUp();
  }
  const ours = await startOurs();
  for (const [name, oddSeat] of Object.entries({
    "never answers": { answers: false },
    "never reveals": { reveals: false },
  })) {
    const { waits } = await play(ours, ROUNDS_WITH_A_SILENT_PHONE, oddSeat);
    report.add(`Beside a phone that ${name}: longest wait, ms`, Math.max(...waits));
    report.add(
      `Beside a phone that ${name}: rounds of ${waits.length} held up`,
      waits.filter((ms) => ms > HELD_UP_MS).length,
    );
  }
  await cleanUp();
}
