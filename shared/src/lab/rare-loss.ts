import type { Progression } from "./systems.ts";

/** The losses in a row that take a system from its base stake to the table's maximum, or to the end of its bankroll. */
export interface RareLoss {
  losses: number;
  cost: number;
  /** Its chance at each start from the base stake is about one in this many. */
  oneIn: number;
}

/** Enough for doubling to reach any maximum. A system that needs more is not undone by one streak. */
const MOST_LOSSES = 40;

interface Staking {
  base: number;
  max: number;
  bankroll: number;
  /** Leaving pushes out. */
  chanceOfLoss: number;
}

/** Null for a system that does not raise its stake after a loss, or is too slow to reach a limit. */
export function rareLossOf(progression: Progression, { base, max, bankroll, chanceOfLoss }: Staking): RareLoss | null {
  const next = (): number => Math.min(max, base * progression.units);
  const first = next();
  let cost = 0;
  for (let losses = 1; losses <= MOST_LOSSES; losses++) {
    const stake = next();
    cost += stake;
    progression.after(false);
    if (stake < max && cost + next() <= bankroll) continue;
    return stake > first ? { losses, cost, oneIn: Math.round(Number((chanceOfLoss ** -losses).toPrecision(2))) } : null;
  }
  return null;
}
