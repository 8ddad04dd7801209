import { expect, it } from "vitest";
import { readResults } from "./typed-results.ts";

const inShort = (text) =>
  readResults(text)
    .map(({ winner, total = "" }) => winner[0] + total)
    .join(" ");

it.each([
  "BPTB",
  "Banker, player; TIE\tbanker",
  "bankerplayertiebanker",
  "Banker wins\r\nPlayer win\r\n\r\nTie\r\nb\r\n",
  "庄闲和庄",
  "莊、閒、和、莊。",
  "庄家赢，閑家，和局，Ｂ",
  '"Result"\n"B"\n"P"\n"T"\n"B"',
  '["banker","player","tie","banker"]',
])("reads %j", (text) => {
  expect(inShort(text)).toBe("b p t b");
});

it.each(["B9P7T0B", "b9 p7 t0 b", "Banker9,\nPlayer (7)\nTie(0)\nBanker,", "庄9点 閒７ 和0 莊"])(
  "reads the totals in %j",
  (text) => {
    expect(inShort(text)).toBe("b9 p7 t0 b");
  },
);

it.each([
  ["B12", 'result 1 is "B12"; a total is one digit'],
  ["B9 P0", 'result 2 is "P0"; no hand wins with 0'],
  ["B9-7", 'result 2 is "7"; a number by itself'],
  ["B P¹B", '"P¹" is a big road\'s count of ties'],
  ["Player 5 Banker 7", 'result 2 is "5"; a number by itself'],
  ["B,1\nP,2", 'line 1: result 2 is "1"'],
  ["BBP 3B", 'result 4 is "3"'],
  ["3B 2P", 'result 1 is "3"; a number by itself'],
  ["B\n2,P", 'line 2: result 2 is "2"'],
  ["Banker pair", 'is "pair"; use B for Banker'],
  ["B draw", 'result 2 is "draw"'],
  ["庄对", 'result 2 is "对"'],
])("names what is unclear in %j", (text, message) => {
  expect(() => readResults(text)).toThrow(message);
});
