import type { PlaySession, SessionRound } from "@baccarat/shared";

export interface SessionFigures {
  /** Void rounds are left out. */
  rounds: number;
  won: number;
  bestWin: number;
  staked: number;
  commission: number;
  /** In a tournament. It was not luck, so both `net` and `expected` count it. */
  forfeited: number;
  net: number;
  expected: number;
  /** The chips held at the start and after each line, and what the house edge alone would have left. */
  path: { held: number; predicted: number; isCredit: boolean }[];
}

export function figuresOf(lines: PlaySession["lines"], opening: number): SessionFigures {
  const played = lines.filter((line): line is SessionRound => line.kind === "round" && line.winner !== null);
  const sum = (name: "staked" | "commission" | "amount" | "expected"): number =>
    played.reduce((total, round) => total + round[name], 0);
  const forfeited = lines.reduce((total, { kind, amount }) => (kind === "forfeit" ? total - amount : total), 0);
  let [held, predicted] = [opening, opening];
  const steps = lines.map((line) => {
    held += line.amount;
    predicted += line.kind === "round" ? line.expected : line.amount;
    return { held, predicted, isCredit: line.kind !== "round" && line.kind !== "forfeit" };
  });
  return {
    rounds: played.length,
    won: played.filter(({ amount }) => amount > 0).length,
    bestWin: Math.max(0, ...played.map(({ amount }) => amount)),
    staked: sum("staked"),
    commission: sum("commission"),
    forfeited,
    net: sum("amount") - forfeited,
    expected: Math.round(sum("expected")) - forfeited,
    path: [{ held: opening, predicted: opening, isCredit: false }, ...steps],
  };
}
