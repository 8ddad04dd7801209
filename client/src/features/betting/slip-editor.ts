import {
  BETS,
  type Bet,
  checkSlip,
  type ErrorBody,
  type Offer,
  type Refused,
  refuse,
  type Slip,
  slipTotal,
  stakesOf,
  type TableView,
  type You,
} from "@baccarat/shared";
import type { Kept } from "../../browser/stored.ts";
import { Observable } from "../../connection/observable.ts";
import type { TableConnection } from "../../connection/table-connection.ts";

export interface SlipState {
  round: number;
  /** Every chip that the player has put down, confirmed or not. */
  stakes: Slip;
  /** Spots that the server has not confirmed as they stand. */
  unconfirmed: Bet[];
  /** Spots under their minimum, which wait on the felt and are not sent. */
  short: Bet[];
  canUndo: boolean;
  canRepeat: boolean;
  /** Why chips last came back, and from which spots. */
  returned: { error: ErrorBody; bets: Bet[]; number: number } | null;
}

/** At most ten slips a second, however fast the taps. */
const SEND_GAP_MS = 100;

function differing(a: Slip, b: Slip): Bet[] {
  return BETS.filter((bet) => a[bet] !== b[bet]);
}

function only(slip: Slip, keep: (bet: Bet, stake: number) => boolean): Slip {
  return Object.fromEntries(stakesOf(slip).filter(([bet, stake]) => keep(bet, stake)));
}

/** Shows chips at once, and sends them as whole slips with one in flight at a time. */
export class SlipKeeper extends Observable<SlipState> {
  readonly #table: Pick<TableConnection, "state" | "send">;
  #round = 0;
  /** What the player wants, while the server may have something else. Null means the server's slip. */
  #draft: Slip | null = null;
  #short: Slip = {};
  #undo: Slip[] = [];
  #confirmed: Slip = {};
  readonly #lastPlayed: Kept<Slip>;
  /** The highest revision that this tab has sent or seen in this round. */
  #rev = 0;
  #sent: Slip | null = null;
  #isSending = false;
  #returned: SlipState["returned"] = null;
  #returns = 0;

  constructor(table: Pick<TableConnection, "state" | "send">, lastPlayed: Kept<Slip>) {
    super({ round: 0, stakes: {}, unconfirmed: [], short: [], canUndo: false, canRepeat: false, returned: null });
    this.#table = table;
    this.#lastPlayed = lastPlayed;
  }

  /** Adds a chip, or as much of it as the spot's maximum leaves room for. Returns whether anything was put down. */
  add(bet: Bet, amount: number): boolean {
    const stakes = this.#stakes();
    const before = stakes[bet] ?? 0;
    const max = this.#offer(bet)?.max ?? 0;
    return this.#change({ ...stakes, [bet]: before < max ? Math.min(max, before + amount) : before + amount });
  }

  double(): boolean {
    return this.#change(Object.fromEntries(stakesOf(this.#stakes()).map(([bet, stake]) => [bet, 2 * stake])));
  }

  /** Puts down the last slip that was played, as far as the table still offers its bets. */
  repeat(): boolean {
    return this.#change(this.#repeatable());
  }

  clear(): boolean {
    return this.#change({});
  }

  undo(): boolean {
    const before = this.#undo.at(-1);
    const rest = this.#undo.slice(0, -1);
    return before !== undefined && this.#change(before, rest);
  }

  /** Call after every change of the connection's state. */
  sync(): void {
    const { view, you, role } = this.#table.state;
    if (!view) return;
    if (view.round !== this.#round) this.#startRound(view.round);
    if (you) this.#follow(you);
    if (view.phase !== "betting" || role !== "player") this.#closeBetting(view);
    this.#present();
  }

  #startRound(round: number): void {
    // A slip in flight gets its own answer. One that was still waiting its turn never will.
    if (this.#hasUnsent()) this.#return(refuse("wrong-round", { sent: this.#round, round }), []);
    if (slipTotal(this.#confirmed) > 0) this.#lastPlayed.set(this.#confirmed);
    this.#round = round;
    this.#rev = 0;
    this.#confirmed = {};
    this.#short = {};
    this.#dropDraft();
  }

  #follow(you: You): void {
    const isFromAnotherTab = you.rev > this.#rev;
    if (isFromAnotherTab) this.#undo = [];
    this.#rev = Math.max(this.#rev, you.rev);
    this.#confirmed = you.bets;
    this.#short = only(this.#short, (bet) => this.#draft !== null || !(bet in you.bets));
    // An accepted slip can be answered before the update that carries it, so the draft waits for that.
    const isKnown = you.rev >= this.#rev || you.seat === null;
    if (isKnown && !this.#isSending) this.#draft = null;
  }

  #closeBetting(view: TableView): void {
    const tooSmall = checkSlip(this.#short, view.offers);
    if (tooSmall) this.#return(tooSmall, Object.keys(this.#short) as Bet[]);
    this.#short = {};
    this.#undo = [];
    if (!this.#hasUnsent()) return;
    this.#return(refuse("betting-closed"), differing(this.#draft ?? {}, this.#sent ?? this.#confirmed));
    this.#draft = this.#sent;
  }

  #dropDraft(): void {
    this.#draft = null;
    this.#sent = null;
    this.#undo = [];
  }

  #hasUnsent(): boolean {
    return this.#draft !== null && this.#draft !== this.#sent;
  }

  #offer(bet: Bet): Offer | undefined {
    return this.#table.state.view?.offers.find((offer) => offer.bet === bet);
  }

  #stakes(): Slip {
    return { ...(this.#draft ?? this.#confirmed), ...this.#short };
  }

  #repeatable(): Slip {
    return only(this.#lastPlayed.get(), (bet) => this.#offer(bet) !== undefined);
  }

  #change(stakes: Slip, undo = [...this.#undo, this.#stakes()]): boolean {
    const changed = differing(stakes, this.#stakes());
    if (changed.length === 0) return false;
    const full = only(stakes, (bet, stake) => stake >= (this.#offer(bet)?.min ?? 0));
    const refusal = this.#refusalOf(full, slipTotal(stakes));
    if (refusal) this.#return(refusal, changed);
    else {
      this.#undo = undo;
      this.#returned = null;
      this.#short = only(stakes, (bet) => !(bet in full));
      if (differing(full, this.#draft ?? this.#confirmed).length > 0) this.#draft = full;
      void this.#flush();
    }
    this.#present();
    return !refusal;
  }

  /** What the server would say, so that one chip too many does not take the whole slip back with it. */
  #refusalOf(slip: Slip, needed: number): Refused | null {
    const { view, you, role } = this.#table.state;
    if (!view || !you || role !== "player") return refuse("not-seated");
    if (view.phase !== "betting") return refuse("betting-closed");
    const available = you.balance + slipTotal(you.bets);
    const isAffordable = needed <= available || needed < slipTotal(this.#stakes());
    return checkSlip(slip, view.offers) ?? (isAffordable ? null : refuse("insufficient-chips", { needed, available }));
  }

  #return({ error }: Refused, bets: Bet[]): void {
    this.#returned = { error, bets, number: ++this.#returns };
  }

  async #flush(): Promise<void> {
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.#draft && this.#hasUnsent()) {
      const bets = this.#draft;
      const round = this.#round;
      this.#sent = bets;
      const gap = new Promise((resolve) => setTimeout(resolve, SEND_GAP_MS));
      const answer = await this.#table.send("bet:set", { bets, rev: ++this.#rev });
      if (!answer.ok) {
        const isThisRound = round === this.#round;
        this.#return(answer, isThisRound ? differing(this.#draft ?? bets, this.#confirmed) : []);
        if (isThisRound) this.#dropDraft();
        this.#present();
      }
      await gap;
    }
    this.#isSending = false;
    this.sync();
  }

  #present(): void {
    this.publish({
      round: this.#round,
      stakes: this.#stakes(),
      unconfirmed: this.#draft ? differing(this.#draft, this.#confirmed) : [],
      short: Object.keys(this.#short) as Bet[],
      canUndo: this.#undo.length > 0,
      canRepeat: slipTotal(this.#repeatable()) > 0 && differing(this.#repeatable(), this.#stakes()).length > 0,
      returned: this.#returned,
    });
  }
}
