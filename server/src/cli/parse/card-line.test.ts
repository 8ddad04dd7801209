import { expect, it } from "vitest";
import { cardsIn, readerUnder } from "./card-line.ts";
import { readRound } from "./round.ts";

const HANDS = { player: ["T", "4", "4"], banker: ["2", "3", "K"] };

it.each([
  "10.0,2.0,4.0,3.0,4.0,0.0",
  "T 2, 4 3, 4 T",
  "Player T 4 4 Banker 2 3 T",
  "B:2,3,T P:T,4,4",
  "闲：10 4 4 庄：2 3 10",
])("reads %j", (line) => expect(readRound(cardsIn(line)).shown).toEqual({ ...HANDS, banker: ["2", "3", "T"] }));

it.each(['"4,5","K,3"', "4 5,K 3", "4 5\tK 3", "4,5;K,3", "4,5, K,3", "4 5 | K 3", "[[4,5],[K,3]]", "4,5,,K,3,"])(
  "asks whether %j is two hands",
  (line) => expect(() => cardsIn(line)).toThrow('Name them, as in "Player 4 5 Banker K 3"'),
);

it.each([
  ["Player,Banker", '"T,4,4","2,3,K"'],
  ["Round;Banker's hand;Player's hand;Winner", "7;2 3 K;T 4 4;Player"],
  ["P1,P2,P3,B1,B2,B3,Player", "T,4,4,2,3,K,8"],
  ["Player 1\tBanker 1\tPlayer 2\tBanker 2\tPlayer 3\tBanker 3", "T\t2\t4\t3\t4\tK"],
  ["Round,Card 1,Card 2,Card 3,Card 4,Card 5,Card 6,Player,Banker", "1,T,2,4,3,4,K,8,5"],
  ["Round,Cards", "1,T 2 4 3 4 K"],
  ["Cards", "T,2,4,3,4,K"],
])("reads the columns under %j", (heading, line) => {
  expect(readRound(readerUnder(heading)(line)).shown).toEqual(HANDS);
});

it.each([
  ["Player 4 5 2 Banker K 3", 'too many cards: "2" is left over'],
  ["Player T 4 Banker 2 3 K", "Player's third card was due"],
  ["Player T 6 9 Banker 2 3", "Banker's third card was due"],
])("gives no card to the other hand in %j", (line, message) => {
  expect(() => readRound(cardsIn(line))).toThrow(message);
});

it("refuses cells that have slid from under their headings", () => {
  expect(() => readerUnder("Player,Banker")("4,5,K,3")).toThrow('"K" is under no heading');
});

it("takes no line with cards in it for a heading", () => {
  expect(["Player,4,5,Banker,K,3", "9,C,2,C,K,D,5,S"].map(readerUnder)).toEqual([null, null]);
});

it.each([
  ["P1,P2,P3,B1,B2,B3", "4,,5,K,3,", "Player's second card was due"],
  ["Card 1,Card 2,Card 3,Card 4,Card 5", "4,,K,5,3", "Banker's first card was due"],
])("lets no card slide into an empty cell under %j", (heading, line, message) => {
  expect(() => readRound(readerUnder(heading)(line))).toThrow(message);
});
