import { formatChips, type HistoryEntry, settleSlip, showdownOf, slipOf } from "@baccarat/shared";
import type { StoredRound } from "../../store/records.ts";
import type { CreditEntry } from "../../store/repositories/histories.ts";
import { checkRound } from "./cards.ts";
import { nameOf } from "./flows.ts";
import type { Findings } from "./report.ts";

/** Holds what each guest was paid again against what the corrected cards pay. */
export class Repayments {
  readonly #moved = new Map<string, number>();

  constructor(
    private readonly rounds: Map<string, Map<number, StoredRound>>,
    private readonly fault: Findings["fault"],
  ) {
    for (const [table, corrected] of rounds) for (const round of corrected.values()) checkRound(table, round, fault);
  }

  /** Every credit comes before any history. */
  noteCredit(guest: string, credit: CreditEntry): void {
    if (credit.kind !== "correction") return;
    const name = nameOf({ ...credit, guest });
    this.#moved.set(name, (this.#moved.get(name) ?? 0) + credit.amount);
  }

  check(guest: string, entry: HistoryEntry): void {
    if (this.rounds.size + this.#moved.size === 0) return;
    const name = nameOf({ ...entry, guest });
    const round = this.rounds.get(entry.table)?.get(entry.round);
    const due = round
      ? settleSlip(slipOf(entry.settlement), round.terms ?? [], showdownOf(round)).net - entry.settlement.net
      : 0;
    const moved = this.#moved.get(name) ?? 0;
    if (moved !== due) {
      this.fault(`${name}: its corrections moved ${formatChips(moved)}, and the cards give ${formatChips(due)}`);
    }
  }
}
