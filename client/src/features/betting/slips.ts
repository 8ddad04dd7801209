import { BETS, type Bet, type Slip, stakesOf } from "@baccarat/shared";

export function differing(a: Slip, b: Slip): Bet[] {
  return BETS.filter((bet) => a[bet] !== b[bet]);
}

export function isSame(a: Slip, b: Slip): boolean {
  return differing(a, b).length === 0;
}

export function only(slip: Slip, keep: (bet: Bet, stake: number) => boolean): Slip {
  return Object.fromEntries(stakesOf(slip).filter(([bet, stake]) => keep(bet, stake)));
}

/** The most that any of these slips has on each spot. */
export function highest(slips: readonly Slip[]): Slip {
  const most: Slip = {};
  for (const [bet, stake] of slips.flatMap(stakesOf)) most[bet] = Math.max(stake, most[bet] ?? 0);
  return most;
}
