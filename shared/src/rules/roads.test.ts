import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DERIVED_ROADS, roadResultOf, roadsOf, shoeCounts } from "./roads.ts";
import { dealRound, resultOf } from "./round.ts";

const results = (text) => [...text].map((letter) => ({ winner: { B: "banker", P: "player", T: "tie" }[letter] }));
const roads = (text) => roadsOf(results(text));
const colours = (marks) => marks.map(({ colour }) => colour[0]).join("");

function picture(text) {
  const rows = [];
  for (const { row, column, winner } of roads(text).bigRoad) {
    rows[row] ??= [];
    rows[row][column] = winner[0].toUpperCase();
  }
  return rows.map((row) => Array.from(row, (cell = ".") => cell).join(""));
}

describe("the bead plate", () => {
  it("takes every result, down each column", () => {
    expect(roads("BPTBBPTB").beadPlate.slice(5)).toEqual([
      { winner: "player", column: 0, row: 5 },
      { winner: "tie", column: 1, row: 0 },
      { winner: "banker", column: 1, row: 1 },
    ]);
  });

  it("marks K K 5 as a pair, and counts it", () => {
    const result = roadResultOf(resultOf(dealRound(["KS", "7H", "KD", "QH", "5C"])));
    expect(roadsOf([result]).beadPlate).toEqual([{ winner: "banker", total: 7, playerPair: true, column: 0, row: 0 }]);
    const counts = { rounds: 3, banker: 1, player: 1, tie: 1, natural: 0, playerPair: 1, bankerPair: 0 };
    expect(shoeCounts([result, ...results("PT")])).toEqual(counts);
  });
});

describe("the big road", () => {
  it("gives PBTTP three columns, with both ties on the second", () => {
    expect(picture("PBTTP")).toEqual(["PBP"]);
    expect(roads("PBTTP").bigRoad.map(({ ties }) => ties)).toEqual([0, 2, 0]);
  });

  it("carries a streak across a tie", () => {
    expect(picture("BTB")).toEqual(["B", "B"]);
  });

  it("puts ties that open a shoe on the first cell", () => {
    expect(roads("TT").bigRoad).toEqual([{ winner: "tie", ties: 2, column: 0, row: 0 }]);
    expect(roads("TTPT").bigRoad).toEqual([{ winner: "player", ties: 3, column: 0, row: 0 }]);
  });

  it("turns a streak of 14 along the bottom", () => {
    expect(picture(`${"B".repeat(14)}P`)).toEqual(["BP", "B", "B", "B", "B", "BBBBBBBBB"]);
  });

  it("turns a tail that meets a tail, and keeps it on its row", () => {
    expect(picture("B".repeat(8) + "P".repeat(9))).toEqual(["BP", "BP", "BP", "BP", "BPPPPP", "BBB"]);
  });

  it("starts the next streak past a tail on the top row", () => {
    const text = [..."BPBPB"].map((side) => side.repeat(12)).join("");
    expect(picture(`${text}PPPB`)[0]).toBe("BPBPBPPPB");
  });
});

describe("the derived roads", () => {
  it("go by the lengths of streaks", () => {
    const { bigEyeBoy, smallRoad, cockroachPig } = roads("BBPPPBPPBBB");
    expect([bigEyeBoy, smallRoad, cockroachPig].map(colours)).toEqual(["rbbbbbrb", "brbbr", "rrrr"]);
  });

  it("ignore ties", () => {
    for (const road of DERIVED_ROADS) expect(roads("TBBTPPPTTBPPBBTB")[road]).toEqual(roads("BBPPPBPPBBB")[road]);
  });

  it("use a streak's length, not its drawn depth", () => {
    expect(colours(roads("B".repeat(8) + "P".repeat(10)).bigEyeBoy)).toBe("rrrrrrrbr");
  });

  it("ask nothing of a road that would not have begun", () => {
    expect(roads("BP").askBanker).toEqual({ bigEyeBoy: "red", smallRoad: null, cockroachPig: null });
    expect(roads("BP").askPlayer).toEqual({ bigEyeBoy: "blue", smallRoad: null, cockroachPig: null });
  });
});

it("overwrites nothing, and asks what the next result adds, in any shoe", () => {
  const streak = fc.tuple(fc.constantFrom("B", "P", "T"), fc.integer({ min: 1, max: 14 }));
  const property = fc.property(fc.array(streak, { maxLength: 16 }), (streaks) => {
    const text = streaks.map(([letter, length]) => letter.repeat(length)).join("");
    const now = roads(text);
    for (const road of ["beadPlate", "bigRoad", ...DERIVED_ROADS]) {
      expect(new Set(now[road].map(({ column, row }) => `${column},${row}`)).size).toBe(now[road].length);
      expect(now[road].filter(({ row }) => row > 5)).toEqual([]);
    }
    for (const road of DERIVED_ROADS) {
      const added = (letter) => roads(text + letter)[road][now[road].length]?.colour ?? null;
      expect([now.askBanker[road], now.askPlayer[road]]).toEqual([added("B"), added("P")]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
