import { describe, expect, it } from "vitest";
import { BETS, SIDE_BETS } from "./bets.ts";
import { cardsInOrder, dealRound, nextPosition, showdownOf } from "./round.ts";
import { mostWon, settleSlip } from "./settlement.ts";
import { payTable, VARIANT_IDS } from "./variants.ts";

/** "K K 5 / 7 Q" is Player's hand, then Banker's. Suits differ unless given. The round must be a legal one. */
function showdown(text) {
  const [player, banker] = text
    .split(" / ")
    .map((hand) => hand.split(" ").map((card, index) => card.padEnd(2, "SHD"[index])));
  const hands = dealRound(cardsInOrder({ player, banker }));
  expect([hands, nextPosition(hands)]).toEqual([{ player, banker }, null]);
  return showdownOf(hands);
}

/** The net chips for 100 chips staked. */
function net(bet, round, rules = {}) {
  return settleSlip({ [bet]: 10_000 }, payTable("mini", { sideBets: SIDE_BETS, ...rules }), showdown(round)).net / 100;
}

const LOSES = -100;
const BONUS = {
  "8 K / 7 K": 100,
  "9 K / K Q": 100,
  "8 K / 8 Q": 0,
  "8 K / 9 K": LOSES,
  "7 K / 7 Q": LOSES,
  "K Q 8 / A Q 7": LOSES,
  "K Q 3 / K Q J": LOSES,
  "K Q 4 / K Q J": 100,
  "K Q 5 / K Q J": 200,
  "6 K / K Q J": 400,
  "7 K / K Q J": 600,
  "K Q 8 / K Q J": 1000,
  "K Q 9 / K Q J": 3000,
};
const THREE_CARD_7 = { "6 K / 2 K 5": 4000, "6 K / 7 K": LOSES, "7 K / 2 K 5": LOSES, "K Q 8 / 2 K 5": LOSES };
const THREE_CARD_8 = { "K Q 8 / 7 K": 2500, "8 K / 7 K": LOSES, "K Q 8 / 2 K 6": LOSES, "K Q 8 / 2 K 7": LOSES };
const swapped = (cases) =>
  Object.fromEntries(Object.entries(cases).map(([round, won]) => [round.split(" / ").reverse().join(" / "), won]));

const CASES = {
  player: { "9 K / 7 K": 100, "7 K / 7 Q": 0, "7 K / 9 K": LOSES },
  banker: { "7 K / 9 K": 95, "7 K / 7 Q": 0, "9 K / 7 K": LOSES },
  tie: { "7 K / 7 Q": 800, "9 K / 7 K": LOSES },
  playerPair: { "K K 5 / 7 Q": 1100, "K Q K / 7 Q": LOSES, "9 K / 4 4": LOSES },
  bankerPair: { "9 K / 4 4": 1100, "9 K / T J": LOSES, "4 4 / 7 K": LOSES },
  eitherPair: { "4 4 / 7 K": 500, "9 K / 4 4": 500, "4 4 / 3 3": 500, "9 K / 9 K": LOSES },
  perfectPair: { "4H 4H / 7 K": 2500, "9 K / 2C 2C": 2500, "4H 4D / 7 K": LOSES },
  big: { "K Q 5 / 7 K": 54, "6 K / 2 K 5": 54, "K Q 5 / K Q 4": 54, "9 K / 7 K": LOSES },
  small: { "9 K / 7 K": 150, "7 K / 6 K": 150, "K Q 5 / 7 K": LOSES, "6 K / 2 K 5": LOSES },
  playerBonus: BONUS,
  bankerBonus: swapped(BONUS),
  dragon7: THREE_CARD_7,
  jinChan7: THREE_CARD_7,
  panda8: THREE_CARD_8,
  koi8: THREE_CARD_8,
  eightOverSix: { "8 K / 6 K": 2500, "6 K / 2 K 6": 2500, "8 K / 7 K": LOSES, "9 K / 6 K": LOSES },
  naturalNineOverSeven: { "9 K / 7 K": 5000, "7 K / 9 K": 5000, "K Q 9 / 7 K": LOSES, "9 K / 6 K": LOSES },
  nineOverOne: { "K Q 9 / K Q A": 15_000, "K Q A / K Q 9": 15_000, "9 K / A K": LOSES, "K Q 9 / K Q 2": LOSES },
  nineOverSeven: { "K Q 9 / K Q 7": 20_000, "K Q 7 / K Q 9": 20_000, "K Q 9 / 7 K": LOSES, "9 K / 7 K": LOSES },
  lucky6: { "K Q 5 / 6 K": 1200, "K Q 5 / K Q 6": 2000, "6 K / 6 Q": LOSES, "7 K / 6 K": LOSES, "6 K / 7 K": LOSES },
};

describe("every bet", () => {
  it.each(BETS)("%s wins, pushes and loses as its pay table says", (bet) => {
    expect(Object.fromEntries(Object.keys(CASES[bet]).map((round) => [round, net(bet, round)]))).toEqual(CASES[bet]);
  });

  it.each([
    ["pushOnThreeCard7", "6 K / 2 K 5", 0],
    ["pushOnThreeCard7", "6 K / 7 K", 100],
    ["pushOnThreeCard7", "K Q 8 / 2 K 5", LOSES],
    ["halfOn6", "K Q 5 / 6 K", 50],
    ["halfOn6", "K Q 5 / K Q 6", 50],
    ["halfOn6", "6 K / 6 Q", 0],
    ["halfOn6", "6 K / 7 K", 100],
  ])("pays Banker by %s: %s nets %i", (bankerPay, round, won) => {
    expect(net("banker", round, { bankerPay })).toBe(won);
  });
});

describe("a slip", () => {
  const mini = payTable("mini");

  it.each([
    [100, 95, 5],
    [1900, 1805, 95],
    [2100, 1995, 105],
  ])("rounds nothing: %i hundredths on Banker win %i", (stake, won, commission) => {
    const { bets } = settleSlip({ banker: stake }, mini, showdown("7 K / 9 K"));
    expect(bets).toEqual([{ bet: "banker", stake, outcome: "win", won, commission }]);
  });

  it("adds up its bets", () => {
    const settlement = settleSlip({ banker: 2000, player: 500, bankerPair: 100 }, mini, showdown("7 K / 4 4"));
    expect(settlement).toMatchObject({ staked: 2600, paid: 5100, commission: 100, net: 2500 });
  });

  it("returns every stake of a void round", () => {
    expect(settleSlip({ banker: 2000, tie: 500 }, mini, null)).toMatchObject({ paid: 2500, net: 0, commission: 0 });
  });

  it("refuses a bet that is not offered, and a stake that is not whole chips", () => {
    expect(() => settleSlip({ koi8: 100 }, mini, null)).toThrow("no koi8 bet");
    for (const tie of [150, 0, -100, Number.NaN]) expect(() => settleSlip({ tie }, mini, null)).toThrow("whole chips");
  });
});

describe("variants and overrides", () => {
  it("offers each variant's side bets after the main ones", () => {
    const offered = VARIANT_IDS.map((id) => `${id}: ${payTable(id).map(({ bet }) => bet)}`);
    expect(offered).toEqual([
      "mini: player,banker,tie,playerPair,bankerPair,playerBonus,bankerBonus",
      "classic: player,banker,tie,playerPair,bankerPair,eitherPair,perfectPair,big,small",
      "golden-frog: player,banker,tie,jinChan7,koi8,eightOverSix,naturalNineOverSeven,nineOverOne,nineOverSeven",
      "ez: player,banker,tie,dragon7,panda8",
      "no-commission: player,banker,tie,playerPair,bankerPair,lucky6",
    ]);
  });

  it("overrides a ratio and leaves the push alone", () => {
    expect(net("tie", "7 K / 7 Q", { pays: { tie: 900 } })).toBe(900);
    expect(net("banker", "7 K / 9 K", { pays: { banker: 96 } })).toBe(96);
    expect(net("banker", "7 K / 7 Q", { pays: { banker: 96 } })).toBe(0);
  });

  it("overrides one line of several", () => {
    const pays = { lucky6: { bankerThreeCard6: 2300 } };
    expect([net("lucky6", "K Q 5 / K Q 6", { pays }), net("lucky6", "K Q 5 / 6 K", { pays })]).toEqual([2300, 1200]);
  });

  it("does not let one table's overrides reach another", () => {
    payTable("mini", { pays: { tie: 900 } });
    expect(payTable("mini")[2]).toEqual({ bet: "tie", lines: [{ when: "tie", pays: 800 }] });
  });

  it("offers a side bet once, or none at all", () => {
    expect(payTable("ez", { sideBets: ["big", "big"] })).toHaveLength(4);
    expect(payTable("ez", { sideBets: [] })).toHaveLength(3);
  });
});

it("bounds a slip's winnings by each bet's best line", () => {
  const table = payTable("mini");
  const slip = { banker: 10_000, tie: 1_000, bankerBonus: 100 };
  expect([mostWon(slip, table), mostWon({}, table)]).toEqual([9_500 + 8_000 + 3_000, 0]);
});
