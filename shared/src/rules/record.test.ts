import { describe, expect, it } from "vitest";
import EXAMPLE from "../../../docs/example-shoe.json" with { type: "json" };
import { explainShoeFault } from "./english.ts";
import { cardsOf, commitToShare, hashStakes } from "./exchange.ts";
import { verifyShoe } from "./record.ts";
import { cardsInOrder, dealRound, resultOf } from "./round.ts";

// In the example, round 1 has three guests' shares, 2 is void, 3 has its last share left out, and 4 the server's alone.

const LAST = EXAMPLE.roundCount;
const OTHER = "0".repeat(64);
const VOID = { player: [], banker: [], winner: null };
const otherSuit = (card) => card[0] + (card[1] === "S" ? "H" : "S");

function forged(change) {
  const record = structuredClone(EXAMPLE);
  change(record);
  return record;
}

const set = (fields) => (record) => Object.assign(record, fields);
const inRound = (round, change) => (record) => change(record.rounds[round - 1]);
const inExchange = (round, fields) => inRound(round, ({ exchange }) => Object.assign(exchange, fields));
const inShare = (round, place, fields) =>
  inRound(round, ({ exchange }) => Object.assign(exchange.shares[place], fields));
const inSlips = (change) => inRound(1, ({ fixed }) => (fixed.slips = change(fixed.slips)));
const cutShort = (rounds, fields) => set({ rounds: EXAMPLE.rounds.slice(0, rounds), roundCount: rounds, ...fields });

function dealAgain(round) {
  const hands = dealRound(cardsOf({ table: EXAMPLE.table, round: round.round }, round.exchange));
  return Object.assign(round, hands, { winner: resultOf(hands).winner });
}

/** As a forger would, who makes the round's hashes and cards agree with other slips. */
const withSlipsFixed = (change) =>
  inRound(1, (round) => {
    round.fixed.slips = change(round.fixed.slips);
    round.exchange.stakes = hashStakes(round.fixed);
    dealAgain(round);
  });

const playOn = (record) => record.rounds.push({ ...VOID, round: ++record.roundCount });

describe("an honest record", () => {
  it.each([
    ["to its cut card", () => {}],
    ["in play", cutShort(3, { endedBy: null, roundCount: null })],
    ["ended early by the dealer", cutShort(4, { endedBy: "dealer" })],
    ["in its shuffle", cutShort(0, { endedBy: null, roundCount: null, burnCard: null })],
    ["abandoned in its shuffle", cutShort(0, { endedBy: "host", burnCard: null })],
    ["with other names, which are in no hash", set({ names: {} })],
  ])("holds, %s", (_, change) => expect(verifyShoe(forged(change))).toEqual({ ok: true }));
});

describe("a record that was tampered with", () => {
  const [, { guest }] = EXAMPLE.rounds[0].exchange.shares;
  const swapped = { share: OTHER, commitment: commitToShare({ table: EXAMPLE.table, round: 1 }, guest, OTHER) };

  it.each([
    ["real cards", set({ kind: "physical" }), "physicalShoe"],
    ["another algorithm", set({ algorithm: "sha256-shares-2" }), "unknownAlgorithm"],
    ["the old algorithm's name", set({ algorithm: "sha256-merkle-1" }), "shoeInPlay"],
    ["another table", set({ table: "other" }), "wrongShare", 1],
    ["another number of decks", set({ decks: 2 }), "wrongCardsLeft", 1],
    ["another burn card", set({ burnCard: otherSuit(EXAMPLE.burnCard) }), "wrongCardsLeft", 1],
    ["no burn card", set({ burnCard: null, endedBy: "host" }), "wrongBurnCard"],
    ["cards put back in the shoe", inExchange(3, { left: EXAMPLE.rounds[0].exchange.left }), "wrongCardsLeft", 3],
    ["a changed suit", inRound(3, (round) => (round.player = round.player.map(otherSuit))), "wrongCards", 3],
    ["an extra card", inRound(1, ({ banker }) => banker.push("AS")), "wrongCards", 1],
    ["another winner", inRound(1, set({ winner: "tie" })), "wrongWinner", 1],
    ["no exchange", inRound(3, (round) => delete round.exchange), "noExchange", 3],
    ["another pay table", inExchange(1, { payTable: OTHER }), "wrongCards", 1],
    ["another hash of the stakes", inExchange(1, { stakes: OTHER }), "wrongCards", 1],
    ["a changed share", inShare(1, 1, { share: OTHER }), "wrongShare", 1],
    ["a share made up for one that was left out", inShare(3, 3, { share: OTHER }), "wrongShare", 3],
    ["a share swapped with its commitment", inShare(1, 1, swapped), "wrongCards", 1],
    ["a share given to another guest", inShare(1, 1, { guest: "other" }), "wrongShare", 1],
    ["a share called left out", inShare(1, 2, { share: null }), "wrongCards", 1],
    ["a left-out share struck from the list", inRound(3, ({ exchange }) => exchange.shares.pop()), "wrongCards", 3],
    ["the server's share held back", inShare(4, 0, { share: null }), "serverShareWithheld", 4],
    ["no share of the server's", inRound(1, ({ exchange }) => exchange.shares.shift()), "badList", 1],
    ["a guest listed twice", inShare(1, 2, { guest }), "badList", 1],
    ["a separator in a guest's id", inShare(3, 3, { guest: "a:b" }), "badList", 3],
    ["a separator in a commitment", inShare(3, 3, { commitment: `${OTHER},` }), "badList", 3],
    ["a changed slip", inSlips((slips) => slips.replace("tie=500", "tie=900")), "wrongSlips", 1],
    ["an added slip", inSlips((slips) => `${slips};f:banker=500`), "wrongSlips", 1],
    ["another salt", inRound(1, ({ fixed }) => (fixed.salt = OTHER)), "wrongSlips", 1],
    [
      "a guest shown another slip than was fixed",
      withSlipsFixed((slips) => slips.replace("player=", "banker=")),
      "wrongSlips",
      1,
    ],
    ["two slips for one guest", withSlipsFixed((slips) => `${guest}:tie=500;${slips}`), "wrongSlips", 1],
    ["slips withheld", inRound(3, (round) => delete round.fixed), "slipsWithheld", 3],
    ["a dealt round called void", inRound(3, set({ winner: null })), "voidWithCards", 3],
    ["a listed round called void", inRound(3, set(VOID)), "voidWithCards", 3],
    ["a dealt round wiped as void", inRound(3, set({ ...VOID, exchange: undefined })), "wrongCardsLeft", 4],
    ["a round taken from the middle", ({ rounds }) => rounds.splice(2, 1), "missingRound", 3],
    ["a round taken from the end", ({ rounds }) => rounds.pop(), "missingRound", LAST],
    ["an end before the cut card", cutShort(LAST - 1), "endedEarly"],
    ["a round past the cut card", playOn, "pastCutCard", LAST + 1],
  ])("is caught with %s", (_, change, fault, round) => {
    const verdict = verifyShoe(forged(change));
    expect(verdict).toEqual({ ok: false, fault, round });
    expect(explainShoeFault(verdict)).not.toMatch(/undefined|\{\{/);
  });
});

describe("a record with slips withheld", () => {
  const secret = forged(inRound(1, (round) => delete round.fixed));

  it("is not said to hold otherwise if a later round is wrong", () => {
    const rounds = secret.rounds.with(3, { ...secret.rounds[3], player: ["AS", "AS"] });
    expect(verifyShoe({ ...secret, rounds })).toEqual({ ok: false, fault: "wrongCards", round: 4 });
  });

  it("is not said to hold otherwise if other cards were seen", () => {
    const seen = (round) => verifyShoe(secret, { rounds: { 1: cardsInOrder(EXAMPLE.rounds[round - 1]) } }).fault;
    expect([seen(1), seen(3)]).toEqual(["slipsWithheld", "seenCardsChanged"]);
  });
});
