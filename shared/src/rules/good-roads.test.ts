import { expect, it } from "vitest";
import { goodRoadsOf } from "./good-roads.ts";

const WINNERS = { B: "banker", P: "player", T: "tie" };

it.each([
  ["", []],
  ["TTTT", []],
  ["BBB", []],
  ["PBBTBB", ["bankerDragon"]],
  ["PPPPPT", ["playerDragon"]],
  ["BBBBP", []],
  ["BPB", []],
  ["BPTBP", ["singleJump"]],
  ["BBPPBBPP", ["doubleJump", "rowAfterRow"]],
  ["BBPPBBPPP", ["rowAfterRow"]],
  ["BPPBPP", ["oneHallTwoRooms"]],
  ["BBPBBP", ["oneHallTwoRooms"]],
  ["BPPPBPPPB", []],
  ["BPPPBPBPPP", ["bankerJumps"]],
  ["BPPPBPBPPPB", ["bankerJumps"]],
  ["BPPPBPBPPPBB", []],
  ["PBBBPBBBPBB", ["playerJumps", "bankerRepeats"]],
  ["PPPBPPBBPPP", ["playerRepeats"]],
  ["PPPBPPBBPPPBP", []],
])("finds in %j the good roads %j", (shoe, expected) => {
  expect(goodRoadsOf([...shoe].map((letter) => ({ winner: WINNERS[letter] })))).toEqual(expected);
});
