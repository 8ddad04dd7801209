import { expect, it } from "vitest";
import { figuresOf } from "./session-figures.ts";

it("counts a forfeit in the result and the prediction, and not as a round or a grant", () => {
  const round = { kind: "round", winner: "player", staked: 1_000, commission: 0, amount: 1_000, expected: -12 };
  const lines = [round, { kind: "forfeit", amount: -500 }, { kind: "grant", amount: 2_000 }];
  const { path, ...figures } = figuresOf(lines, 10_000);
  expect(figures).toMatchObject({ rounds: 1, staked: 1_000, forfeited: 500, net: 500, expected: -512 });
  expect(path.map(({ isCredit }) => isCredit)).toEqual([false, false, false, true]);
  expect(path.at(-1)).toMatchObject({ held: 12_500, predicted: 11_488 });
});
