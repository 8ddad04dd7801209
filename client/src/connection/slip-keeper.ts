import { type Answer, isBettingOpen, isRetryable, type Slip, type TableView, type You } from "@baccarat/shared";

export interface SentSlip {
  round: number;
  rev: number;
  bets: Slip;
  /** An `unanswered` slip may be on the table, or may yet get there. */
  fate: "inFlight" | "accepted" | "unanswered" | "refused";
}

/** Numbers a player's slips at one table, and knows which of them the table might hold. */
export class SlipKeeper {
  #last = { round: 0, rev: 0 };
  #sent: SentSlip[] = [];

  /** The next revision, which displaces every slip that was sent before it. */
  number(bets: Slip, round: number, you: You | null): SentSlip {
    // Afresh in each round, so that two tabs that build on one slip collide, and the later is told.
    this.#last = { round, rev: Math.max(this.#last.round === round ? this.#last.rev : 0, you?.rev ?? 0) + 1 };
    const slip: SentSlip = { ...this.#last, bets, fate: "inFlight" };
    this.#sent = [...this.inDoubt(you), slip];
    return slip;
  }

  /** Takes on what an earlier page had in doubt. Its link may yet deliver those, though it can bring no answer. */
  inherit(slips: readonly SentSlip[]): void {
    this.#sent = slips.map((slip) => ({ ...slip, fate: "unanswered" }));
    this.#last = slips.at(-1) ?? this.#last;
  }

  answered(slip: SentSlip, answer: Answer): void {
    slip.fate = answer.ok ? "accepted" : isRetryable(answer.error.code) ? "unanswered" : "refused";
  }

  /** A join reads the phase and the slip together, so one that finds betting closed has the last word. */
  joined(view: TableView): void {
    if (!isBettingOpen(view)) this.#sent = [];
  }

  /** The slips, oldest first, that the table may hold in place of `you.bets`. */
  inDoubt(you: You | null): SentSlip[] {
    if (!you || you.seat === null) return [];
    return this.#sent.filter(({ round, rev, fate }) => round === you.round && rev > you.rev && fate !== "refused");
  }
}
