import { describe, expect, it } from "vitest";
import { DECK } from "./cards.ts";
import {
  cardsOf,
  countLeft,
  drawCards,
  fullShoe,
  hashStakes,
  slipsMatch,
  slipsText,
  withoutCards,
} from "./exchange.ts";
import { exactOdds } from "./odds.ts";
import { cardsInOrder, dealRound, resultOf } from "./round.ts";
import { cardsBurned, cutCardIsOut } from "./shoe.ts";
import { payTable } from "./variants.ts";

const EXCHANGE = { payTable: "", stakes: "", shares: [{ guest: "server", commitment: "", slip: "", share: "" }] };

/** From the burn to the cut card, as a table deals it. `cheat` may ask for a round's cards more than once. */
function drawShoe(decks, table, cheat = (draw) => draw("")) {
  const [burnCard] = drawCards(fullShoe(decks), table, 1);
  const rounds = [];
  let left = withoutCards(fullShoe(decks), [burnCard]);
  for (let gone = cardsBurned(burnCard), isLast = false; !isLast; gone += cardsInOrder(rounds.at(-1)).length) {
    isLast = cutCardIsOut(decks, gone);
    const name = { table, round: rounds.length + 1 };
    rounds.push(cheat((stakes) => dealRound(cardsOf(name, { ...EXCHANGE, left, stakes })), rounds.length));
    left = withoutCards(left, cardsInOrder(rounds.at(-1)));
  }
  return { burnCard, rounds, left };
}

const drawShoes = (count, decks, cheat) =>
  Array.from({ length: count }, (_, seed) => drawShoe(decks, `${seed}`, cheat));

/** How many standard deviations each outcome's count lies from what the exact odds of a fresh shoe give. */
function deviations(shoes, decks) {
  const results = shoes.flatMap(({ rounds }) => rounds.map(resultOf));
  const counted = exactOdds(payTable("mini"), decks).bets.filter(({ bet }) => !bet.endsWith("Bonus"));
  return Object.fromEntries(
    counted.map(({ bet, chance }) => {
      const wins = results.filter((result) => result.winner === bet || result[bet] === true).length;
      return [bet, Math.abs(wins - chance * results.length) / Math.sqrt(results.length * chance * (1 - chance))];
    }),
  );
}

/** Over 10,000 rounds, this is 1.7 points of Banker's or Player's chance, and 1 of a tie's. */
const MOST_DEVIATIONS = 3.5;

describe.each([
  [1, 1_300],
  [8, 125],
])("shoes of %i decks, drawn a round at a time", (decks, count) => {
  const shoes = drawShoes(count, decks);

  it("never deal a card more often than the shoe holds it", () => {
    const wrong = shoes.filter(({ burnCard, rounds, left }) => {
      const seen = new Map();
      for (const card of [burnCard, ...rounds.flatMap(cardsInOrder)]) seen.set(card, (seen.get(card) ?? 0) + 1);
      return left !== DECK.map((card) => decks - (seen.get(card) ?? 0)).join("");
    });
    expect(wrong).toEqual([]);
  });

  it("stop at the cut card, with the burned cards and 2 to 9 others unseen", () => {
    const spare = new Set(shoes.map(({ burnCard, left }) => countLeft(left) - (cardsBurned(burnCard) - 1)));
    expect([...spare].sort()).toEqual([2, 3, 4, 5, 6, 7, 8, 9]);
  });

  it("give each winner and each pair as often as the exact odds say", () => {
    const found = deviations(shoes, decks);
    expect(Object.keys(found)).toEqual(["player", "banker", "tie", "playerPair", "bankerPair"]);
    expect(Math.max(...Object.values(found))).toBeLessThan(MOST_DEVIATIONS);
  });
});

describe("a draw", () => {
  it("that gave Banker a second try in one round of ten would be caught by those odds", () => {
    const secondTry = (draw, round) => {
      const hands = draw("");
      return round % 10 === 0 && resultOf(hands).winner !== "banker" ? draw("again") : hands;
    };
    expect(deviations(drawShoes(125, 8, secondTry), 8).banker).toBeGreaterThan(MOST_DEVIATIONS);
  });

  it("gives each card that is left an equal chance, in each place", () => {
    const left = "0123456780".repeat(6).slice(0, 52);
    const draws = Array.from({ length: 5_000 }, (_, key) => drawCards(left, `${key}`, 6));
    const kinds = DECK.filter((_, place) => left[place] !== "0");
    for (let place = 0; place < 6; place++) {
      const counts = new Map(kinds.map((card) => [card, 0]));
      for (const cards of draws) counts.set(cards[place], counts.get(cards[place]) + 1);
      const chiSquared = [...counts].reduce((sum, [card, times]) => {
        const expected = (draws.length * left[DECK.indexOf(card)]) / countLeft(left);
        return sum + (times - expected) ** 2 / expected;
      }, 0);
      // Its mean is one less than the kinds of card, and its deviation the root of twice that.
      expect(chiSquared).toBeLessThan(kinds.length - 1 + 4 * Math.sqrt(2 * (kinds.length - 1)));
    }
  });
});

it("writes slips the same in whatever order they were made, without the empty ones", () => {
  const slips = [
    ["b", { tie: 500, banker: 2500 }],
    ["c", {}],
    ["a", { playerPair: 100, player: 500 }],
  ];
  expect(slipsText(slips)).toBe("a:player=500,playerPair=100;b:banker=2500,tie=500");
});

it.each([
  ["", true],
  ["a:banker=500,tie=500;a1:player=500", true],
  ["a:banker=500,banker=900", false],
  ["a:tie=500,banker=500", false],
  ["b:tie=500;a:tie=500", false],
  ["a:tie=500;a:tie=900", false],
  ["a:tie=500:banker=900", false],
  ["a", false],
])("takes %j for a round's slips: %s", (slips, isTaken) => {
  const fixed = { salt: "5".repeat(64), slips };
  expect(slipsMatch({ stakes: hashStakes(fixed), shares: [] }, fixed)).toBe(isTaken);
});
