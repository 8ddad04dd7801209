import { cardValue, handTotal } from "@baccarat/shared";
import { seededRandom } from "@baccarat/shared/lab";
import { describe, expect, it } from "vitest";
import { afterAnswer, CELLS, exampleOf, nextCell } from "./drill.ts";

describe("the drill", () => {
  it("deals cards that lead to each of the chart's cells", () => {
    const random = seededRandom("1");
    expect(new Set(CELLS.map(({ id }) => id)).size).toBe(1 + 8 + 8 * 11);
    for (const cell of CELLS.flatMap((each) => Array(20).fill(each))) {
      const { id, hands, decision } = exampleOf(cell, random);
      expect([id, decision.draws]).toEqual([cell.id, cell.decision.draws]);
      expect(handTotal(hands[decision.side])).toBe(decision.total);
      expect(hands.player[2] ? cardValue(hands.player[2]) : null).toBe(decision.against);
    }
  });

  it("returns most to the misses that have not been right since, but never twice running", () => {
    const random = seededRandom("2");
    const [often, once, never] = CELLS.slice(50);
    const owed = afterAnswer(afterAnswer(afterAnswer({}, often, false), once, false), once, true);
    const asked = [];
    for (let count = 0; count < 3000; count++) asked.push(nextCell(owed, asked.at(-1) ?? null, random));
    const times = (cell) => asked.filter((each) => each === cell).length;
    // Weights of two and one come to 5 : 4, since neither may follow itself.
    expect(times(often) / times(once)).toBeCloseTo(1.25, 1);
    expect(times(once)).toBeGreaterThan(10 * times(never));
    expect(asked.filter((cell, index) => cell === asked[index - 1])).toEqual([]);
  });

  it("takes two right answers, however often a cell was missed or a saved score says", () => {
    const [cell] = CELLS;
    const after = (owed, answers) => answers.reduce((sum, isRight) => afterAnswer(sum, cell, isRight), owed);
    expect(after({}, [false, false, false, true])).toEqual({ natural: 1 });
    expect(after({}, [false, false, false, true, true])).toEqual({});
    expect(after({}, [false, true, false, true])).toEqual({ natural: 1 });
    expect(after({ natural: 6 }, [true, true])).toEqual({});
  });

  it("lets a miss go after two right answers", () => {
    const [cell] = CELLS;
    const halfway = afterAnswer(afterAnswer({}, cell, false), cell, true);
    expect([halfway, afterAnswer(halfway, cell, true)]).toEqual([{ natural: 1 }, {}]);
    expect(afterAnswer({}, cell, true)).toEqual({});
  });
});
