import { type Bet, type ErrorBody, isBettingOpen, isRetryable, refuse, type Slip, slipTotal } from "@baccarat/shared";
import { sleep } from "../../connection/sleep.ts";
import type { TableConnection } from "../../connection/table-connection.ts";
import { differing, isSame } from "./slips.ts";

export type BettingTable = Pick<TableConnection, "state" | "betOnce" | "slipsInDoubt" | "catchUp">;

/** At most ten slips a second, however fast the taps. */
const SEND_GAP_MS = 100;
const RETRY_MS = 400;

interface SenderListener {
  onChange(): void;
  /** It is now certain that the table does not hold what the player wanted on these spots. */
  onFailed(error: ErrorBody, bets: Bet[]): void;
}

/** Gets the player's latest wish onto the table, one slip at a time, or finds out that it cannot be done. */
export class SlipSender {
  /** Null once the table's slip is all there is to know. */
  #wish: Slip | null = null;
  #sent: Slip | null = null;
  /** The slip that the wish was built on, and those sent since. Any other on the table came from elsewhere. */
  #expected: Slip[] = [];
  /** The wish was refused, and is now only to keep an older, unanswered slip from arriving late. */
  #isFencing = false;
  #isBusy = false;
  #round = 0;

  constructor(
    private readonly table: BettingTable,
    private readonly listener: SenderListener,
    private readonly isSecret: () => boolean,
  ) {}

  get wish(): Slip | null {
    return this.#wish;
  }

  want(bets: Slip): void {
    if (!this.#wish) this.#expected = [this.table.state.you?.bets ?? {}];
    this.#wish = bets;
    this.#isFencing = false;
    this.sync();
  }

  abandon(): void {
    this.#wish = null;
  }

  /** Call after every change of the connection's state. */
  sync(): void {
    const { view, you, role, status } = this.table.state;
    if (!view || !you) return;
    if (view.round !== this.#round || role !== "player") this.#wish = null;
    this.#round = view.round;
    const wish = this.#wish;
    const doubts = this.table.slipsInDoubt();
    const isOpen = isBettingOpen(view);
    const reached = this.#expected.findIndex((slip) => isSame(slip, you.bets));
    this.#expected.splice(0, Math.max(0, reached));
    const isMet = !!wish && isSame(wish, you.bets) && (slipTotal(wish) === 0 || !!you.secret === this.isSecret());
    if (wish && doubts.length === 0 && (!isOpen || reached < 0 || wish === this.#sent || isMet)) {
      this.#giveUp(refuse(isOpen ? "superseded" : "betting-closed").error, you.bets);
    } else if (status === "live" && !this.#isBusy) {
      const isAwaited = wish === this.#sent && doubts.at(-1)?.fate === "accepted";
      if (isOpen && wish && !isAwaited) void this.#send(wish);
      else if (!isOpen && doubts.length > 0) this.table.catchUp();
    }
  }

  #giveUp(error: ErrorBody, standing: Slip): void {
    const unmade = differing(this.#wish ?? standing, standing);
    this.#wish = null;
    if (unmade.length > 0 && !this.#isFencing) this.listener.onFailed(error, unmade);
  }

  async #send(bets: Slip): Promise<void> {
    const round = this.#round;
    this.#isBusy = true;
    this.#sent = bets;
    this.#expected.push(bets);
    const sentAt = Date.now();
    const answer = await this.table.betOnce(bets, this.isSecret());
    const mayPassLater = !answer.ok && isRetryable(answer.error.code);
    if (!answer.ok && !mayPassLater && round === this.#round) this.#refused(bets, answer.error);
    this.sync();
    this.listener.onChange();
    const gapMs = mayPassLater ? RETRY_MS : Math.min(SEND_GAP_MS, sentAt + SEND_GAP_MS - Date.now());
    await sleep(Math.max(0, gapMs));
    this.#isBusy = false;
    this.sync();
    this.listener.onChange();
  }

  #refused(bets: Slip, error: ErrorBody): void {
    // A newer wish gets its own answer.
    if (this.#wish !== bets) return;
    // The frames that say so are on their way, and which slip stands is known only then.
    if (error.code === "betting-closed" || error.code === "wrong-round") {
      this.#wish = { ...bets };
      this.table.catchUp();
      return;
    }
    const standing = this.table.state.you?.bets ?? {};
    const wasFencing = this.#isFencing;
    this.#giveUp(error, standing);
    this.#isFencing = !wasFencing && this.table.slipsInDoubt().length > 0;
    if (this.#isFencing) this.#wish = { ...standing };
  }
}
