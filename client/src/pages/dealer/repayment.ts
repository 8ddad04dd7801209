import {
  type Card,
  canCorrectPayment,
  cardsInOrder,
  correctCard,
  type ErrorBody,
  type Hands,
  nextPosition,
  type Position,
  placeCard,
  sameHands,
  type TableView,
} from "@baccarat/shared";
import { atom, type WritableAtom } from "nanostores";
import type { Kept } from "../../connection/kept.ts";
import type { TableConnection } from "../../connection/table-connection.ts";
import type { CorrectionPause } from "./correction-pause.ts";

/** A correction of a paid round, which nobody else sees until it is sent whole. */
export interface Draft {
  round: number;
  /** The table's step when it was begun. */
  step: number;
  hands: Hands;
  reason: string;
  /** The server may have taken it. */
  wasSent?: boolean;
}

export type Failure = { kind: "refused"; error: ErrorBody } | { kind: "overtaken"; round: number };

interface RepaymentState {
  draft: Draft | null;
  isSending: boolean;
  failure: Failure | null;
}

export function isChanged({ hands }: Draft, view: TableView): boolean {
  return !sameHands(hands, view.hands);
}

/** Corrects a round of real cards after it has been paid. The draft outlasts a reload. */
export class Repayment {
  readonly $state: WritableAtom<RepaymentState>;
  constructor(
    private readonly connection: TableConnection,
    private readonly kept: Kept<Draft | null>,
    private readonly pause: CorrectionPause,
  ) {
    this.$state = atom<RepaymentState>({ draft: kept.get(), isSending: false, failure: null });
  }

  /** Follows the table until the returned function is called. */
  follow(): () => void {
    if (this.$state.get().draft) this.pause.take();
    else this.pause.releaseAfterResult();
    this.#review();
    return this.connection.subscribe(() => this.#review());
  }

  begin({ round, step, hands }: TableView): void {
    if (this.$state.get().draft) return;
    this.#update({ draft: { round, step, hands, reason: "" }, failure: null });
    this.pause.take();
  }

  correct(position: Position, card: Card, reason: string): void {
    const { draft } = this.$state.get();
    if (draft)
      this.#edit({ ...draft, hands: correctCard(draft.hands, position, card), reason: reason || draft.reason });
  }

  /** Lays a third card that the correction has made due. Returns false if none is. */
  enter(card: Card): boolean {
    const { draft } = this.$state.get();
    const position = draft && nextPosition(draft.hands);
    if (position) this.#edit({ ...draft, hands: placeCard(draft.hands, position, card) });
    return !!position;
  }

  cancel(): void {
    if (this.$state.get().isSending) return;
    this.#update({ draft: null, failure: null });
    this.pause.release();
  }

  async send(): Promise<void> {
    const { draft, isSending } = this.$state.get();
    if (!draft || isSending) return;
    const { hands, step, reason } = draft;
    this.#update({ draft: { ...draft, wasSent: true }, isSending: true, failure: null });
    const cards = cardsInOrder(hands);
    const answer = await this.connection.send("dealer:correct", { cards, step, ...(reason && { reason }) });
    // The answer can come before its frame, and the old cards must not show again in between.
    if (answer.ok) await this.connection.until((view) => view.step > step).catch(() => null);
    if (this.connection.state.status === "closed") return;
    this.#update({ isSending: false, ...(!answer.ok && { draft, failure: { kind: "refused", error: answer.error } }) });
    this.#review();
  }

  dismissFailure(): void {
    this.#update({ failure: null });
  }

  #edit(draft: Draft): void {
    if (!this.$state.get().isSending) this.#update({ draft });
  }

  #update(change: Partial<RepaymentState>): void {
    this.$state.set({ ...this.$state.get(), ...change });
    this.kept.set(this.$state.get().draft);
  }

  /** Ends a draft that has been paid, or that the clock, a contest or another console has overtaken. */
  #review(): void {
    const { view } = this.connection.state;
    const { draft, isSending } = this.$state.get();
    if (!view || isSending) return;
    if (draft && (view.step !== draft.step || !canCorrectPayment(view))) {
      const isSameRound = view.round === draft.round;
      // Once the round has gone, nothing here tells what became of a draft that was sent.
      const mayBePaid = isSameRound ? view.step !== draft.step && !isChanged(draft, view) : draft.wasSent;
      this.#update({ draft: null, failure: mayBePaid ? null : { kind: "overtaken", round: draft.round } });
      this.pause.releaseAfterResult();
    }
    if (!this.$state.get().draft) this.pause.review();
  }
}
