import { describe, expect, it } from "vitest";
import { explainShoeFault } from "./english.ts";
import { commitToOrder, commitToSeed, MERKLE_ALGORITHM, shuffleShoe } from "./merkle-shoe.ts";
import { verifyShoe } from "./record.ts";
import { cardsInOrder, dealRound, resultOf } from "./round.ts";
import { cardsBurned, cutCardIsOut } from "./shoe.ts";

const SEED = "ab".repeat(32);
const CUT = "01".repeat(16);
const VOID = { player: [], banker: [], winner: null };

/** An honest record of rounds from 11 on, with round 13 void. */
function playShoe({ seed = SEED, cuts = [CUT, "02".repeat(16)], extraRounds = 0 } = {}) {
  const order = shuffleShoe(2, seed, cuts);
  const rounds = [];
  let gone = cardsBurned(order[0]);
  for (let left = 1 + extraRounds; left > 0; ) {
    if (cutCardIsOut(2, gone)) left--;
    const hands = dealRound(order.slice(gone));
    const round = rounds.length === 2 ? VOID : { ...hands, winner: resultOf(hands).winner };
    rounds.push({ round: 11 + rounds.length, at: 0, ...round });
    gone += cardsInOrder(round).length;
  }
  return {
    ...{ algorithm: MERKLE_ALGORITHM, table: "t", number: 2, kind: "virtual", decks: 2, seed, cuts, rounds },
    ...{ seedCommitment: commitToSeed(seed), orderCommitment: commitToOrder(order, seed, cuts), burnCard: order[0] },
    ...{ firstRound: 11, endedBy: "cutCard", roundCount: rounds.length },
  };
}

const record = playShoe();
const { rounds } = record;
const [first, second] = rounds;
const last = rounds.at(-1).round;
const otherSuit = (card) => card[0] + (card[1] === "S" ? "H" : "S");
const withRound = (index, change) => ({ rounds: rounds.with(index, { ...rounds[index], ...change }) });
const shortened = { rounds: rounds.slice(0, -1), roundCount: rounds.length - 1 };
const witness = {
  seedCommitment: record.seedCommitment,
  orderCommitment: record.orderCommitment,
  burnCard: record.burnCard,
  cut: CUT,
  rounds: { 11: cardsInOrder(first), 12: cardsInOrder(second).slice(0, 4), 13: [] },
};

describe("an honest record of a seeded shoe", () => {
  it("holds, alone and against what a client saw", () => {
    expect([verifyShoe(record), verifyShoe(record, witness)]).toEqual([{ ok: true }, { ok: true }]);
  });

  it("holds when the dealer ends the shoe early, or the host abandons it unshuffled", () => {
    expect(verifyShoe({ ...record, ...shortened, endedBy: "dealer" })).toEqual({ ok: true });
    const unshuffled = { orderCommitment: null, burnCard: null, rounds: [], roundCount: 0, endedBy: "host" };
    expect(verifyShoe({ ...record, ...unshuffled })).toEqual({ ok: true });
  });
});

describe("a record that was tampered with", () => {
  it.each([
    ["real cards", { kind: "physical" }, "physicalShoe"],
    ["no seed yet", { seed: undefined, endedBy: null }, "shoeInPlay"],
    ["another algorithm", { algorithm: "other" }, "unknownAlgorithm"],
    ["another seed", { seed: "ac".repeat(32) }, "wrongSeed"],
    ["a dropped cut", { cuts: [CUT] }, "wrongOrder"],
    ["an added cut", { cuts: [...record.cuts, "03".repeat(16)] }, "wrongOrder"],
    ["reordered cuts", { cuts: record.cuts.toReversed() }, "wrongOrder"],
    ["another number of decks", { decks: 3 }, "wrongOrder"],
    ["no order commitment", { orderCommitment: null, endedBy: "host" }, "wrongOrder"],
    ["another burn card", { burnCard: otherSuit(record.burnCard) }, "wrongBurnCard"],
    ["a changed suit", withRound(1, { player: second.player.map(otherSuit) }), "wrongCards", 12],
    ["swapped hands", withRound(0, { player: first.banker, banker: first.player }), "wrongCards", 11],
    ["an extra card", withRound(0, { banker: [...first.banker, "AS"] }), "wrongCards", 11],
    ["another winner", withRound(0, { winner: first.winner === "tie" ? "player" : "tie" }), "wrongWinner", 11],
    ["a dealt round called void", withRound(1, { winner: null }), "voidWithCards", 12],
    ["a dealt round wiped as void", withRound(0, VOID), "wrongCards", 12],
    ["a round taken from the middle", { rounds: rounds.toSpliced(1, 1) }, "missingRound", 12],
    ["a round taken from the end", { rounds: shortened.rounds }, "missingRound", last],
    ["an end before the cut card", shortened, "endedEarly"],
    ["a round past the cut card", playShoe({ extraRounds: 1 }), "pastCutCard", last + 1],
  ])("is caught with %s", (_, change, fault, round) => {
    const verdict = verifyShoe({ ...record, ...change });
    expect(verdict).toEqual({ ok: false, fault, round });
    expect(explainShoeFault(verdict)).not.toMatch(/undefined|\{\{/);
  });
});

describe("a record that holds by itself, but is not the shoe that was seen", () => {
  const recut = playShoe({ cuts: ["02".repeat(16)] });
  const hidden = { ...record, rounds: [first], roundCount: 1, endedBy: "dealer" };

  it.each([
    ["another seed", playShoe({ seed: "ac".repeat(32) }), witness, "seedCommitmentChanged"],
    ["another order", recut, witness, "orderCommitmentChanged"],
    ["the client's cut left out", recut, { cut: CUT }, "cutMissing"],
    ["another burn card", record, { burnCard: otherSuit(record.burnCard) }, "burnCardChanged"],
    ["other cards", record, { rounds: { 11: cardsInOrder(second) } }, "seenCardsChanged", 11],
    ["seen cards in a void round", record, { rounds: { 13: cardsInOrder(second) } }, "seenCardsChanged", 13],
    ["its last rounds hidden", hidden, witness, "seenCardsChanged", 12],
  ])("is caught with %s", (_, forged, seen, fault, round) => {
    expect(verifyShoe(forged)).toEqual({ ok: true });
    expect(verifyShoe(forged, seen)).toEqual({ ok: false, fault, round });
  });
});
