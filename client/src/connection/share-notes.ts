import type { CardsLeft, ExchangeFault, Slip, Terms } from "@baccarat/shared";
import type { Kept } from "./kept.ts";

export type RoundFault = ExchangeFault | "noExchange" | "wrongCardsLeft" | "drawnAgain" | "slipChanged";

export interface Failure {
  shoe: number;
  round: number;
  fault: RoundFault;
}

/** What this device agreed to before it revealed its share of a round. A round never gets a second. */
export interface Reveal {
  round: number;
  share: string;
  digest: string;
  bets: Slip;
  terms: Terms[];
  /** The table has since taken bets on this round again, when it could know the cards. */
  isReopened?: true;
  /** Missing until it is known. `paid` says that the cards follow, and that the slip was settled by them. */
  outcome?: "paid" | "noCards" | "failed" | undefined;
}

/** A shoe as one round left it. */
export interface KnownShoe {
  round: number;
  number: number;
  results: number;
  left: CardsLeft;
}

/** What must outlast a reload. */
export interface ShareNotes {
  reveals: Reveal[];
  /** The rounds that had a listed share left out. */
  unopened: number[];
  failures: Failure[];
  /** After the last round that this device took part in. */
  shoe?: KnownShoe | undefined;
}

export const NO_SHARE_NOTES: ShareNotes = { reveals: [], unopened: [], failures: [] };

const LATEST_REVEALS_KEPT = 30;
const MOST_KEPT = 500;

/** Such a round counts against the table. */
export function isUnanswered({ outcome }: Reveal): boolean {
  return outcome === undefined || outcome === "noCards";
}

/** Reads and writes the notes, and keeps them small. */
export class ShareNotebook {
  readonly #kept: Kept<ShareNotes>;

  constructor(kept?: Kept<ShareNotes>) {
    let notes = NO_SHARE_NOTES;
    this.#kept = kept ?? { get: () => notes, set: (changed) => (notes = changed) };
  }

  get notes(): ShareNotes {
    return this.#kept.get();
  }

  revealIn(round: number): Reveal | undefined {
    return this.notes.reveals.find((reveal) => reveal.round === round);
  }

  addReveal(reveal: Reveal): void {
    const all = [...this.notes.reveals, reveal];
    const kept = all.filter((each, index) => index >= all.length - LATEST_REVEALS_KEPT || isUnanswered(each));
    this.#change({ reveals: kept.slice(-MOST_KEPT) });
  }

  changeReveal(round: number, change: Pick<Reveal, "isReopened" | "outcome">): void {
    this.#change({ reveals: this.notes.reveals.map((each) => (each.round === round ? { ...each, ...change } : each)) });
  }

  addUnopened(round: number): void {
    const { unopened } = this.notes;
    if (!unopened.includes(round)) this.#change({ unopened: [...unopened, round].slice(-MOST_KEPT) });
  }

  hasFailed(shoe: number, round: number): boolean {
    return this.notes.failures.some((failure) => failure.shoe === shoe && failure.round === round);
  }

  addFailure(failure: Failure): void {
    const { shoe, round, fault } = failure;
    if (this.hasFailed(shoe, round)) return;
    this.#change({ failures: [...this.notes.failures, failure].slice(-MOST_KEPT) });
    this.changeReveal(round, { outcome: "failed" });
    if (fault !== "drawnAgain") return;
    // A server that has lost its records will play the later rounds again too, and this one alarm says so.
    const reveals = this.notes.reveals.filter((each) => each.round <= round || isUnanswered(each));
    this.#change({ reveals, shoe: undefined });
  }

  setShoe(shoe: KnownShoe): void {
    this.#change({ shoe });
  }

  #change(change: Partial<ShareNotes>): void {
    this.#kept.set({ ...this.notes, ...change });
  }
}
