import { describe, expect, it } from "vitest";
import { bankerDecision, playerDecision } from "./drawing.ts";
import { explainDecision } from "./english.ts";

// A row for each Banker total. The columns are Player's third card, 0 to 9, and then Player standing.
const TABLEAU = [
  "DDDDDDDDDD D",
  "DDDDDDDDDD D",
  "DDDDDDDDDD D",
  "DDDDDDDDSD D",
  "SSDDDDDDSS D",
  "SSSSDDDDSS D",
  "SSSSSSDDSS S",
  "SSSSSSSSSS S",
];
const TOTALS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const letter = ({ draws }) => (draws ? "D" : "S");

describe("the drawing table", () => {
  it.each([0, 1, 2, 3, 4, 5, 6, 7])("has Player draw on 0 to 5 when Banker has %i", (banker) => {
    expect(TOTALS.map((total) => letter(playerDecision(total, banker))).join("")).toBe("DDDDDDSSSS");
  });

  it.each([...TABLEAU.entries()])("has Banker on %i play %s, whatever Player's total", (total, row) => {
    for (const drawing of [0, 1, 2, 3, 4, 5]) {
      for (const standing of [6, 7]) {
        const afterDraw = TOTALS.map((third) => letter(bankerDecision(total, drawing, third))).join("");
        expect(`${afterDraw} ${letter(bankerDecision(total, standing, null))}`).toBe(row);
      }
    }
  });

  it.each([8, 9])("has both hands stand on a natural %i", (natural) => {
    for (const other of TOTALS) {
      const reason = other >= 8 ? "natural" : "facesNatural";
      expect(playerDecision(natural, other)).toMatchObject({ draws: false, reason: "natural" });
      expect(bankerDecision(natural, other, null)).toMatchObject({ draws: false, reason: "natural" });
      expect(playerDecision(other, natural)).toMatchObject({ draws: false, reason });
      expect(bankerDecision(other, natural, null)).toMatchObject({ draws: false, reason });
    }
  });
});

describe("reasons", () => {
  it.each([
    [playerDecision(8, 6), "Player has a natural 8 and stands"],
    [bankerDecision(3, 9, null), "Banker has 3 and stands against a natural"],
    [playerDecision(5, 0), "Player has 5 and draws, as it does on 0 to 5"],
    [playerDecision(6, 0), "Player has 6 and stands, as it does on 6 or 7"],
    [bankerDecision(5, 6, null), "Banker has 5 and draws: Player stood, so 0–5 draw"],
    [bankerDecision(6, 6, null), "Banker has 6 and stands: Player stood, so 6–7 stand"],
    [bankerDecision(2, 0, 8), "Banker has 2 and draws against any third card"],
    [bankerDecision(7, 0, 6), "Banker has 7 and stands against any third card"],
    [bankerDecision(5, 0, 4), "Banker has 5 and draws against Player's 4"],
    [bankerDecision(4, 1, 0), "Banker has 4 and stands against Player's 0"],
  ])("explains case %#", (decision, text) => {
    expect(explainDecision(decision)).toBe(text);
  });
});
