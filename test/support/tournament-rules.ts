import assert from "node:assert/strict";

// The rules of a tournament, written apart from the server's code, to hold what it stored against.

const idsOf = (seats) => seats.map(({ id }) => id).toSorted();
const lasted = ({ withdrawn, outAfter = 1e6 }) => (withdrawn ? -1 : outAfter);
const isAbove = (a, b) => (lasted(a) === lasted(b) ? a.balance > b.balance : lasted(a) > lasted(b));

function checkHeat(heat, { rounds, heats: terms }) {
  const { seats, roundsPlayed, tiedAfter, lots = [] } = heat;
  const through = seats.filter(({ advances }) => advances);
  const out = seats.filter(({ advances, withdrawn }) => !advances && !withdrawn);
  const places = heat.isFinal ? 1 : terms.advance;
  const says = (what) => `${what}: ${JSON.stringify(heat)}`;
  assert.ok(heat.state === "ended" && !heat.isCutShort && seats.length <= terms.seats, says("not played out"));
  const withdrawals = seats.length - through.length - out.length;
  // One who withdraws after their heat leaves a place that nobody takes.
  const filled = Math.min(places, through.length + out.length);
  assert.ok(through.length <= filled && through.length >= filled - withdrawals, says("the wrong number went on"));
  assert.ok(
    seats.every(({ secretBets }) => secretBets >= 0 && secretBets <= (terms.secretBets ?? 0)),
    says("too many secret bets"),
  );
  if (tiedAfter !== undefined) {
    assert.ok(tiedAfter === rounds && roundsPlayed <= rounds + 3, says("a tie-break out of its time"));
    return;
  }
  const left = seats.filter((seat) => lasted(seat) === 1e6).length;
  assert.ok(roundsPlayed === rounds || (roundsPlayed < rounds && left <= places), says("the wrong number of rounds"));
  for (const winner of through) {
    for (const loser of out) {
      const isByLot =
        !isAbove(loser, winner) && lots.includes(winner.id) && lots.indexOf(winner.id) < lots.indexOf(loser.id);
      assert.ok(isAbove(winner, loser) || isByLot, says("a worse stack went on"));
    }
  }
}

/** For one that was played to its end. `standings` are all of its results. Returns each entrant's last seat, by id. */
export function checkTournament({ stages, standings, ...contest }) {
  const last = new Map();
  for (const [index, { heats }] of stages.entries()) {
    const seats = heats.flatMap((heat) => heat.seats);
    assert.equal(new Set(idsOf(seats)).size, seats.length, "somebody is in two heats of a stage");
    assert.equal(heats.length === 1, index === stages.length - 1, "only the final has one heat");
    if (index > 0) {
      const through = stages[index - 1].heats.flatMap((heat) => heat.seats.filter(({ advances }) => advances));
      const sizes = heats.map((heat) => heat.seats.length);
      assert.deepEqual(idsOf(seats), idsOf(through), "a stage has others than those who went on");
      assert.ok(Math.max(...sizes) - Math.min(...sizes) <= 1, `heats of ${sizes}`);
    }
    for (const heat of heats) checkHeat(heat, contest);
    for (const seat of seats) last.set(seat.id, { ...seat, stage: index + 1 });
  }
  const beats = (a, b) =>
    a.stage !== b.stage ? a.stage > b.stage : a.stage === stages.length && !b.advances && (a.advances || isAbove(a, b));
  const rowOf = (seat) => ({
    rank: 1 + [...last.values()].filter((other) => beats(other, seat)).length,
    stage: seat.stage,
    net: seat.balance - contest.startingBalance,
  });
  assert.deepEqual(
    Object.fromEntries(standings.map(({ id, rank, stage, net }) => [id, { rank, stage, net }])),
    Object.fromEntries([...last].map(([id, seat]) => [id, rowOf(seat)])),
  );
  const winners = standings.filter(({ rank }) => rank === 1);
  assert.ok(winners.length === 1 && last.get(winners[0].id).advances, "there is not exactly one winner");
  return last;
}
