import { type Bet, CONDITIONS, type PayLine, PUSH, type Slip } from "./bets.ts";
import { CHIP } from "./money.ts";
import type { Showdown } from "./round.ts";
import type { Terms } from "./variants.ts";

export interface SettledBet {
  bet: Bet;
  stake: number;
  outcome: "win" | "push" | "lose";
  /** Winnings after commission, not counting the returned stake. */
  won: number;
  commission: number;
}

export interface Settlement {
  bets: SettledBet[];
  staked: number;
  /** All that goes back to the player: winnings, and the stakes that won or pushed. */
  paid: number;
  commission: number;
  /** `paid` less `staked`. */
  net: number;
}

/** The line that settles a bet, or undefined if the bet loses. */
export function decidingLine(lines: readonly PayLine[], showdown: Showdown): PayLine | undefined {
  return lines.find((line) => CONDITIONS[line.when](showdown));
}

export function outcomeOf(lines: readonly PayLine[], showdown: Showdown): SettledBet["outcome"] {
  const line = decidingLine(lines, showdown);
  return line ? (line.pays === PUSH ? "push" : "win") : "lose";
}

function settleBet(bet: Bet, stake: number, line: Omit<PayLine, "when"> | undefined): SettledBet {
  if (!line) return { bet, stake, outcome: "lose", won: 0, commission: 0 };
  if (line.pays === PUSH) return { bet, stake, outcome: "push", won: 0, commission: 0 };
  const won = (stake / CHIP) * line.pays;
  return { bet, stake, outcome: "win", won, commission: line.commission ? Math.max(0, stake - won) : 0 };
}

/** No showdown wins a slip more than this. */
export function mostWon(slip: Slip, table: readonly Terms[]): number {
  let most = 0;
  for (const { bet, lines } of table) {
    const stake = slip[bet];
    if (stake) most += Math.max(...lines.map((line) => settleBet(bet, stake, line).won));
  }
  return most;
}

/** Settles a slip of whole-chip stakes. With no showdown the round was void, and every stake pushes. */
export function settleSlip(slip: Slip, table: readonly Terms[], showdown: Showdown | null): Settlement {
  const settlement: Settlement = { bets: [], staked: 0, paid: 0, commission: 0, net: 0 };
  for (const [bet, stake] of Object.entries(slip)) {
    const terms = table.find((each) => each.bet === bet);
    if (!terms) throw new RangeError(`The pay table has no ${bet} bet`);
    if (stake <= 0 || stake % CHIP !== 0) throw new RangeError(`A stake is whole chips, in hundredths, not ${stake}`);
    const settled = settleBet(terms.bet, stake, showdown ? decidingLine(terms.lines, showdown) : { pays: PUSH });
    settlement.bets.push(settled);
    settlement.staked += stake;
    settlement.paid += settled.outcome === "lose" ? 0 : stake + settled.won;
    settlement.commission += settled.commission;
  }
  settlement.net = settlement.paid - settlement.staked;
  return settlement;
}

export function slipOf({ bets }: Settlement): Slip {
  return Object.fromEntries(bets.map(({ bet, stake }) => [bet, stake]));
}
