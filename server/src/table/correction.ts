import {
  type Card,
  type Correction,
  cardAt,
  dealRound,
  type Hands,
  POSITIONS,
  resultOf,
  settleSlip,
  showdownOf,
} from "@baccarat/shared";
import type { StoredRound } from "../store/records.ts";
import type { CorrectedRound } from "../store/table-state.ts";
import { reportToContest } from "./contest.ts";
import type { Draft } from "./draft.ts";
import { payoutsOf, secrecyOf } from "./slips.ts";

// A round of real cards that was paid by a wrong card is paid again in one commit, so it is never unpaid in between.

/** One for each card that differs. The first carries the reason, and the third cards that came off. */
function correctionsBetween(before: Hands, after: Hands, reason: string | null): Correction[] {
  const dropped = POSITIONS.filter((position) => cardAt(before, position) && !cardAt(after, position));
  return POSITIONS.flatMap((position) => {
    const [was, card] = [cardAt(before, position), cardAt(after, position)];
    return was && card && was !== card ? { position, was, card } : [];
  }).map((change, index) => ({
    ...change,
    ...(index === 0 ? { dropped, reason } : { dropped: [], reason: null }),
    afterPayment: true,
  }));
}

/** By the pay lines that the round was played with, which the host may have changed since. */
function repaySlips(draft: Draft, hands: Hands, { terms = [], round }: StoredRound): CorrectedRound["repayments"] {
  const repayments: CorrectedRound["repayments"] = [];
  for (const [guest, slip] of draft.state.slips) {
    if (!slip.settlement) continue;
    const settlement = settleSlip(slip.bets, terms, showdownOf(hands));
    draft.setSlip(guest, { ...slip, settlement });
    const amount = settlement.net - slip.settlement.net;
    if (amount === 0) continue;
    const forgiven = Math.max(0, -amount - draft.journal.balanceOf(guest, draft.moment.funds));
    draft.journal.repay(guest, round, { was: slip.settlement.net, now: settlement.net, forgiven });
    repayments.push({ guest, amount, forgiven, settlement });
  }
  return repayments;
}

export function payAgain(draft: Draft, cards: Card[], reason: string | null): void {
  const paid = draft.state.secrets.paid as StoredRound;
  const hands = dealRound(cards);
  const corrections = correctionsBetween(draft.view.hands, hands, reason);
  if (corrections.length === 0) return;
  const repayments = repaySlips(draft, hands, paid);
  const result = resultOf(hands);
  draft.emit({ type: "roundCorrected", hands, corrections, result, payouts: payoutsOf(draft) });
  const { id: table, name: tableName, currentShoe, round, repaid = 1 } = draft.view;
  const outcome = { ...hands, winner: result.winner, repaid };
  draft.correctedRounds.push({
    record: { ...paid, ...outcome, corrections: draft.view.corrections },
    played: { table, tableName, shoe: currentShoe.number, round, at: draft.moment.now, ...outcome, corrections },
    repayments,
    ...secrecyOf(draft.view),
  });
  reportToContest(draft, { type: "ROUND_CORRECTED", secret: draft.view.secret === true });
}
