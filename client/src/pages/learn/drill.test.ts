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

  it("returns most to the cells that are missed most, but never twice running", () => {
    const random = seededRandom("2");
    const [often, once, never] = CELLS.slice(50);
    const owed = [often, often, often, once].reduce((sum, cell) => afterAnswer(sum, cell, false), {});
    const asked = [];
    for (let count = 0; count < 3000; count++) asked.push(nextCell(owed, asked.at(-1) ?? null, random));
    const times = (cell) => asked.filter((each) => each === cell).length;
    expect(times(often)).toBeGreaterThan(1.3 * times(once));
    expect(times(once)).toBeGreaterThan(10 * times(never));
    expect(asked.filter((cell, index) => cell === asked[index - 1])).toEqual([]);
  });

  it("lets a miss go after two right answers", () => {
    const [cell] = CELLS;
    const halfway = afterAnswer(afterAnswer({}, cell, false), cell, true);
    expect([halfway, afterAnswer(halfway, cell, true)]).toEqual([{ natural: 1 }, {}]);
    expect(afterAnswer({}, cell, true)).toEqual({});
  });
});
