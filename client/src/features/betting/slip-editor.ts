import {
  type Bet,
  checkSlip,
  checkTurn,
  type ErrorBody,
  isBettingOpen,
  type Offer,
  type Refused,
  refuse,
  type Slip,
  slipTotal,
  stakesOf,
  type TableView,
  type You,
} from "@baccarat/shared";
import { atom } from "nanostores";
import type { Kept } from "../../connection/kept.ts";
import { type BettingTable, SlipSender } from "./slip-sender.ts";
import { differing, highest, isSame, only } from "./slips.ts";

/** `short` is under the spot's minimum, and waits on the felt without being sent. */
export type Mark = "unconfirmed" | "removing" | "short";

export interface SlipState {
  round: number;
  /** On each spot, the most that the player has put down or that the table may still hold. */
  stakes: Slip;
  /** A spot with no mark is exactly as the table has it. */
  marks: Partial<Record<Bet, Mark>>;
  /** What the player asked for, until it is known what came of it. */
  wish: Slip | null;
  can: Record<"undo" | "clear" | "repeat" | "double", boolean>;
  /** Why a change was not made, on which spots, and what the table held then. `cost` is what it would have added. */
  returned: { error: ErrorBody; bets: Bet[]; round: number; standing: Slip; cost: number; number: number } | null;
  /** Stakes of this round's that the table gave back with the seat. */
  givenBack: Slip | null;
  /** Every slip of this round is sent as a tournament's secret bet. */
  isSecret: boolean;
}

const NOTHING = { undo: false, clear: false, repeat: false, double: false };

/** The chips on the felt. They go down at once, and come off only when the table has let them go. */
export class SlipEditor {
  readonly $state = atom<SlipState>({
    round: 0,
    stakes: {},
    marks: {},
    wish: null,
    can: NOTHING,
    returned: null,
    givenBack: null,
    isSecret: false,
  });
  /** Chips that are in the balance, but that other tables on the screen have a claim on. */
  claimedElsewhere: () => number = () => 0;
  readonly #sender: SlipSender;
  #round = 0;
  #confirmed: Slip = {};
  #heard = { rev: 0, version: 0, isLive: false };
  #givenBack: Slip | null = null;
  #short: Slip = {};
  #undo: Slip[] = [];
  #returned: SlipState["returned"] = null;
  #returns = 0;

  constructor(
    private readonly table: BettingTable,
    private readonly lastPlayed: () => Slip,
    /** The round in which the player has chosen to bet in secret. */
    private readonly secretRound: Kept<number> = atom(0),
  ) {
    this.#sender = new SlipSender(
      table,
      {
        onChange: () => this.#present(),
        onFailed: (error, bets) => {
          this.#undo = [];
          this.#return(error, bets);
        },
      },
      () => this.#isSecret(),
    );
  }

  /** Adds a chip, or as much of it as the spot's maximum leaves room for. Returns whether anything was put down. */
  add(bet: Bet, amount: number): boolean {
    const wanted = this.#wanted();
    const before = wanted[bet] ?? 0;
    const max = this.#offer(bet)?.max ?? 0;
    return this.#change({ ...wanted, [bet]: before < max ? Math.min(max, before + amount) : before + amount });
  }

  double(): boolean {
    return this.#change(Object.fromEntries(stakesOf(this.#wanted()).map(([bet, stake]) => [bet, 2 * stake])));
  }

  /** Puts down the last slip that was played, as far as the table still offers its bets. */
  repeat(): boolean {
    return slipTotal(this.#repeatable()) > 0 && this.#change(this.#repeatable());
  }

  /** Puts down a neighbour's slip in place of the player's own. */
  copy(slip: Slip): boolean {
    return this.#change(slip);
  }

  clear(): boolean {
    return this.#change({});
  }

  undo(): boolean {
    const before = this.#undo.at(-1);
    return before !== undefined && this.#change(before, this.#undo.slice(0, -1));
  }

  /** Holds for the rest of the round, and for the chips that are down already. */
  setSecret(isSecret: boolean): void {
    this.secretRound.set(isSecret ? this.#round : 0);
    const standing = this.#sender.wish ?? this.#confirmed;
    if (slipTotal(standing) > 0) this.#sender.want({ ...standing });
    this.#present();
  }

  /** For one who is leaving: sends nothing more, since a later slip would be taken for a change of mind. */
  abandon(): void {
    this.#sender.abandon();
    this.#short = {};
    this.#present();
  }

  /** Goes on with what an earlier page wanted, if that has a slip which could still arrive. */
  resume(wish: Slip): void {
    if (this.table.slipsInDoubt().length === 0) return;
    this.#sender.want(wish);
    this.#present();
  }

  /** Returns the function that puts the slip back as it is now, within this round. */
  checkpoint(): () => void {
    const [round, wanted, undo] = [this.#round, this.#wanted(), this.#undo];
    return () => void (round === this.#round && this.#change(wanted, undo));
  }

  /** Call after every change of the connection's state, or of the last slip played. */
  sync(): void {
    const { view, you, role, status, guest = "" } = this.table.state;
    if (!view) return;
    const isSameRound = view.round === this.#round;
    if (!isSameRound || !isBettingOpen(view) || role !== "player" || checkTurn(view, guest)) this.#closeBetting(view);
    if (isSameRound && you && !isSame(you.bets, this.#confirmed)) this.#noteChange(you);
    if (!isSameRound) {
      this.#givenBack = null;
      // Its notice points at the felt, which a new round clears.
      if (this.#returned?.error.code === "superseded") this.#returned = null;
    }
    // Its notice gives a balance, which new chips have made untrue.
    const { code, details } = this.#returned?.error ?? {};
    if (code === "insufficient-chips" && you && Number(details?.needed) <= this.#available(you)) this.#returned = null;
    this.#round = view.round;
    this.#confirmed = you?.bets ?? {};
    this.#heard = { rev: you?.rev ?? 0, version: you?.version ?? 0, isLive: status === "live" };
    this.#sender.sync();
    // A secret bet that was made on another device must not be given away by the next chip here.
    if (you?.secret && !this.#sender.wish && !this.#isSecret()) this.secretRound.set(view.round);
    this.#present();
  }

  #isSecret(): boolean {
    return this.secretRound.get() === this.table.state.view?.round;
  }

  #closeBetting({ offers }: TableView): void {
    const tooSmall = checkSlip(this.#short, offers);
    if (tooSmall) this.#return(tooSmall.error, Object.keys(this.#short) as Bet[]);
    this.#short = {};
    this.#undo = [];
  }

  /** The table's slip is no longer the one last heard of. */
  #noteChange({ bets, rev, version }: You): void {
    const { marks, wish } = this.$state.get();
    // Only giving up a seat empties a slip without a new revision.
    const isEmptied = slipTotal(bets) === 0;
    if (isEmptied && rev === this.#heard.rev && version !== this.#heard.version) this.#givenBack = this.#confirmed;
    else if (!this.#heard.isLive && !wish && Object.keys(marks).length === 0)
      this.#return(refuse("superseded").error, []);
    if (this.#sender.wish) return;
    // Another tab has made the change.
    this.#short = only(this.#short, (bet) => !(bet in bets));
    this.#undo = [];
  }

  #offer(bet: Bet): Offer | undefined {
    return this.table.state.view?.offers.find((offer) => offer.bet === bet);
  }

  #available({ balance, bets }: You): number {
    return balance + slipTotal(bets) - this.claimedElsewhere();
  }

  #wanted(): Slip {
    return { ...(this.#sender.wish ?? this.#confirmed), ...this.#short };
  }

  #repeatable(): Slip {
    return only(this.lastPlayed(), (bet) => this.#offer(bet) !== undefined);
  }

  #change(stakes: Slip, undo = [...this.#undo, this.#wanted()]): boolean {
    const changed = differing(stakes, this.#wanted());
    if (changed.length === 0) return false;
    const full = only(stakes, (bet, stake) => stake >= (this.#offer(bet)?.min ?? 0));
    const refusal = this.#refusalOf(full, slipTotal(stakes));
    if (refusal) this.#return(refusal.error, changed);
    else {
      this.#undo = undo;
      this.#returned = null;
      this.#givenBack = null;
      this.#short = only(stakes, (bet) => !(bet in full));
      if (!isSame(full, this.#sender.wish ?? this.#confirmed)) this.#sender.want(full);
    }
    this.#present();
    return !refusal;
  }

  /** What the server would say, so that one chip too many does not take the whole slip back with it. */
  #refusalOf(slip: Slip, needed: number): Refused | null {
    const { view, you, role, guest = "" } = this.table.state;
    if (!view || !you || role !== "player") return refuse("not-seated");
    if (!isBettingOpen(view)) return refuse("betting-closed");
    const available = this.#available(you);
    const isAffordable = needed <= available || needed < slipTotal(this.#wanted());
    return (
      checkTurn(view, guest) ??
      checkSlip(slip, view.offers) ??
      (isAffordable ? null : refuse("insufficient-chips", { needed, available }))
    );
  }

  #return(error: ErrorBody, bets: Bet[]): void {
    const cost = error.code === "insufficient-chips" ? Number(error.details?.needed) - slipTotal(this.#wanted()) : 0;
    this.#returned = { error, bets, round: this.#round, standing: this.#confirmed, cost, number: ++this.#returns };
  }

  #present(): void {
    const wanted = this.#wanted();
    const possible = [wanted, this.#confirmed, ...this.table.slipsInDoubt().map(({ bets }) => bets)];
    const stakes = highest(possible);
    const marks: SlipState["marks"] = {};
    const isSecret = this.#isSecret();
    const isSecrecyDue = !!this.#sender.wish && isSecret !== !!this.table.state.you?.secret;
    for (const [bet, stake] of stakesOf(stakes)) {
      if ((wanted[bet] ?? 0) < stake) marks[bet] = this.#sender.wish ? "removing" : "unconfirmed";
      else if (bet in this.#short) marks[bet] = "short";
      else if (isSecrecyDue || possible.some((slip) => slip[bet] !== stake)) marks[bet] = "unconfirmed";
    }
    const hasStakes = slipTotal(wanted) > 0;
    const repeat = slipTotal(this.#repeatable()) > 0 && !isSame(this.#repeatable(), wanted);
    const can = { undo: this.#undo.length > 0, clear: hasStakes, double: hasStakes, repeat };
    this.$state.set({
      round: this.#round,
      stakes,
      marks,
      wish: this.#sender.wish,
      can,
      returned: this.#returned,
      givenBack: this.#givenBack,
      isSecret,
    });
  }
}
