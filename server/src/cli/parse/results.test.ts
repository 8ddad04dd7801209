import { expect, it } from "vitest";
import { readResults } from "./results.ts";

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
  "B(PP) P[bp] T B(BP, PP)",
  "Round,Result\n1,B\n2,P\n3,T\n4,B",
  'Results;;\r\n;;\r\nHand;Winner;Note\r\n1.0;Banker;"pair; late"\r\n2.0;Player;"two\nlines"\r\n3.0;Tie;\r\n4.0;Banker;\r\n5.0;;',
  "Shoe\tPlayer\tBanker\t结果\n7\t2\t9\t庄\n\t8\t1\t闲\n\t6\t6\t和\n\t0\t5\t庄",
  "Friday's shoe\nResult\nB, P, T, B",
  "B,P\nT,B",
  "sep=;\nBanker. Player. Tie. Banker.",
  "(B)(PT) (B)",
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
  ["B7-P5 P8-B3", '"B7-P5" may be one round\'s score or two results'],
  ["B7-P5 T6-T6", '"B7-P5" may be one round'],
  ["B7:P0", '"B7:P0" may be one round'],
  ["B7P5 T6 P8B3", '"B7P5" may be one round'],
  ["P5,B7\nP8,B3", '"P5,B7" may be one round'],
  ["B(T) P", 'result 1 is "B(T)"; brackets after a result'],
  ["B (PP) P", 'result 1 is "B (PP)"'],
  ["Friday's shoe\nB\nP", "put the heading Result above the results"],
  ["1,B\n2,P", "put the heading Result above the results"],
  ["Round,Result\n2,B\n1,P", "line 3: the round's number goes back"],
  ["Shoe,Result\n1,B\n2,P", "line 3 starts another shoe"],
  ["Round,Result\n1,B\n2,\n3,P", 'line 3 has nothing under "Result"'],
  ["Result,Result\nB,P", "several columns are headed as results"],
  ["Banker,Player,Tie\nB,,\n,P,", "a column for each side"],
  ["B,P\nB,P\nP,B\nT,B\nB,\nP,", "may be a board"],
  ["B,P,B,P\nB,,B,\nB,,,", "may be a board"],
  ["\ufffd\ufffdB\0P\0", 'save it as "CSV UTF-8"'],
  ["庄对", 'result 2 is "对"'],
])("names what is unclear in %j", (text, message) => {
  expect(() => readResults(text)).toThrow(message);
});

it.each(["B7-P5-P8-B3", "B7 P5 P8 B3", "B7\nP5\nP8\nB3", "B7P5P8B3"])("reads %j as four results", (text) => {
  expect(inShort(text)).toBe("b7 p5 p8 b3");
});

it("keeps a total and the pairs with their round", () => {
  expect(readResults("B9(PP) P(7)(BP)")).toEqual([
    { winner: "banker", total: 9, playerPair: true },
    { winner: "player", total: 7, bankerPair: true },
  ]);
});

it("tells of every line that it leaves out", () => {
  const notes = [];
  readResults("Friday\n\nRound,Result\n1,B\n2,\n3,", (note) => notes.push(note));
  expect(notes).toEqual([
    'left out line 1, "Friday", which is above the heading',
    "left out from line 5 on, where there are no results",
  ]);
});
