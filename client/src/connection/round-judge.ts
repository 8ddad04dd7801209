import {
  cardsInOrder,
  isBettingOpen,
  isRetryable,
  Refusal,
  slipTotal,
  type TableView,
  unopenedIn,
  withoutCards,
  type You,
} from "@baccarat/shared";
import type { MissedRound } from "./missed-round.ts";
import { checkCards, checkCardsLeft, checkPayment, type PlayedRound } from "./round-checks.ts";
import { type Failure, isUnanswered, type RoundFault, type ShareNotebook } from "./share-notes.ts";
import { sleepWithJitter } from "./sleep.ts";

const READ_AGAIN_MS = 4_000;

/** What this device has found of a virtual table's rounds. */
export interface Fairness {
  /**
   * Of the round in view, and null until its result has been checked. `verified` says that this device's share
   * counted, that the cards follow, and that its own slip was the one fixed and paid. `checked` says only that the
   * cards follow: this device took no part. `unopened` says that they follow, but a listed share was left out.
   */
  verdict: "verified" | "checked" | "unopened" | "failed" | null;
  /** The rest are for the sitting. These rounds had a listed share left out. */
  unopened: number[];
  /** In these, this device revealed its share, and has not seen its slip settled by cards that came of it. */
  withoutCards: number[];
  failures: Failure[];
}

export const NOTHING_CHECKED: Fairness = { verdict: null, unopened: [], withoutCards: [], failures: [] };

/** How the judge reaches its table. */
export interface JudgeChannel {
  table: string;
  readRound(round: number): Promise<MissedRound>;
  /** Asks for `follow` to be called again. */
  onNews(): void;
}

/** Checks each result, and follows every share that this device has revealed to its end. */
export class RoundJudge {
  /** The last view whose cards were checked, since a result stays in view through many changes. */
  #checked: TableView | null = null;
  readonly #beingRead = new Set<number>();

  constructor(
    private readonly channel: JudgeChannel,
    private readonly notebook: ShareNotebook,
  ) {}

  /** Call after every change. `canBet` says that this device is seated and its link is up. */
  follow(view: TableView, you: You | null, canBet: boolean): Fairness {
    this.#noteVoid(view);
    if (canBet) this.#noteReopening(view);
    const verdict = this.#judge(view, you);
    const { reveals, unopened, failures } = this.notebook.notes;
    const unanswered = reveals.filter((each) => isUnanswered(each) && (each.round !== view.round || view.closed));
    for (const { round, outcome } of unanswered) if (!outcome) void this.#lookUp(round, view.currentShoe.number);
    return { verdict, unopened, withoutCards: unanswered.map(({ round }) => round), failures };
  }

  /** No record, and no earlier result, makes up for a void that the player was shown. */
  #noteVoid({ lastVoid }: TableView): void {
    const reveal = lastVoid && this.notebook.revealIn(lastVoid.round);
    if (reveal && (reveal.outcome ?? "paid") === "paid")
      this.notebook.changeReveal(reveal.round, { outcome: "noCards" });
  }

  #noteReopening(view: TableView): void {
    const reveal = isBettingOpen(view) && this.notebook.revealIn(view.round);
    if (reveal && !reveal.isReopened) this.notebook.changeReveal(view.round, { isReopened: true, outcome: undefined });
  }

  #judge(view: TableView, you: You | null): Fairness["verdict"] {
    const { round, exchange, hands, result, currentShoe } = view;
    const tookPart = !!this.notebook.revealIn(round);
    // Real cards have no list of those that are left, and nor has a shoe that was begun by an earlier release.
    if (!result || !(currentShoe.left || tookPart)) return null;
    const isChecked = this.#checked?.exchange === exchange && this.#checked?.hands === hands;
    const fault = (isChecked ? null : this.#checkResult(view)) ?? this.#checkOwnSlip(view, you);
    this.#checked = view;
    if (fault) this.notebook.addFailure({ shoe: currentShoe.number, round, fault });
    if (!exchange || this.notebook.hasFailed(currentShoe.number, round)) return "failed";
    if (unopenedIn(exchange).length > 0) return "unopened";
    if (!tookPart) return "checked";
    return this.notebook.revealIn(round)?.outcome === "paid" ? "verified" : null;
  }

  #checkResult(view: TableView): RoundFault | null {
    const { round, exchange, hands, result, currentShoe } = view;
    const reveal = this.notebook.revealIn(round);
    const { shoe: known } = this.notebook.notes;
    const isNewPart = reveal && !reveal.outcome && known?.round !== round;
    const fault =
      this.#checkCards(round, { ...hands, winner: result?.winner ?? null, exchange }) ??
      checkCardsLeft(view, isNewPart ? known : undefined);
    if (fault || !exchange || !isNewPart) return fault;
    const left = withoutCards(exchange.left, cardsInOrder(hands));
    this.notebook.setShoe({ round, number: currentShoe.number, results: currentShoe.results.length, left });
    return null;
  }

  #checkCards(round: number, played: PlayedRound): RoundFault | null {
    const fault = checkCards({ table: this.channel.table, round }, played, this.notebook.revealIn(round));
    if (!fault && played.exchange && unopenedIn(played.exchange).length > 0) this.notebook.addUnopened(round);
    return fault;
  }

  /** Only a settlement can accuse, since `you` may be a moment behind the view or ahead of it. */
  #checkOwnSlip({ round, hands }: TableView, you: You | null): RoundFault | null {
    const reveal = this.notebook.revealIn(round);
    if (!reveal || you?.round !== round) return null;
    const fault = you.settlement && checkPayment(reveal, hands, you.settlement);
    const isSettled = you.settlement !== null || slipTotal(reveal.bets) + slipTotal(you.bets) === 0;
    if (!fault && isSettled && !reveal.outcome) this.notebook.changeReveal(round, { outcome: "paid" });
    return fault;
  }

  /** For a round whose end this device did not see. It is counted until the records clear it. */
  async #lookUp(round: number, shoe: number): Promise<void> {
    if (this.#beingRead.has(round)) return;
    this.#beingRead.add(round);
    try {
      this.#conclude(round, shoe, await this.channel.readRound(round));
    } catch (thrown) {
      if (thrown instanceof Refusal && !isRetryable(thrown.error.code)) this.#conclude(round, shoe, null);
      else await sleepWithJitter(READ_AGAIN_MS);
    }
    this.#beingRead.delete(round);
    this.channel.onNews();
  }

  #conclude(round: number, shoe: number, missed: MissedRound | null): void {
    const reveal = this.notebook.revealIn(round);
    if (!reveal || reveal.outcome) return;
    if (!missed?.record.winner) {
      this.notebook.changeReveal(round, { outcome: "noCards" });
      return;
    }
    const { record, settlement } = missed;
    const fault = this.#checkCards(round, record) ?? (settlement && checkPayment(reveal, record, settlement));
    const isSettled = settlement !== null || slipTotal(reveal.bets) === 0;
    if (fault) this.notebook.addFailure({ shoe, round, fault });
    else this.notebook.changeReveal(round, { outcome: isSettled ? "paid" : "noCards" });
  }
}
