import {
  type Answer,
  type CardsLeft,
  cardsInOrder,
  checkExchange,
  commitToShare,
  countLeft,
  digestOf,
  type Exchange,
  type ExchangeFault,
  fullShoe,
  hashPayTable,
  hashSlip,
  isWellFormed,
  POSITIONS,
  type RecordedRound,
  Refusal,
  type Slip,
  settleSlip,
  showdownOf,
  slipOf,
  slipText,
  slipTotal,
  type TableView,
  type Terms,
  unopenedIn,
  withoutCards,
  type You,
} from "@baccarat/shared";
import type { Kept } from "./kept.ts";
import { randomHex } from "./random.ts";

export type RoundFault = ExchangeFault | "noExchange" | "wrongCardsLeft" | "drawnAgain" | "slipChanged";

/** What this device has found of a virtual table's rounds. */
export interface Fairness {
  /**
   * Of the round in view, and null until its result has been checked. `verified` says that this device's share
   * counted, that the cards follow, and that its own slip was the one fixed. `checked` says only that the cards follow:
   * this device took no part. `unopened` says that they follow, but a listed share was left out.
   */
  verdict: "verified" | "checked" | "unopened" | "failed" | null;
  /** The rest are for the sitting. These rounds had a listed share left out. */
  unopened: number[];
  /** In these, this device revealed its share, and has seen no cards come of it. */
  withoutCards: number[];
  failures: Failure[];
}

interface Failure {
  shoe: number;
  round: number;
  fault: RoundFault;
}

/** This device's part in one round. */
interface Part {
  round: number;
  share: string;
  /** Noted before the share is revealed. A round never gets a second. */
  noted?: { digest: string; bets: Slip; terms: Terms[] };
  outcome?: "dealt" | "notDealt";
}

/** What must outlast a reload. */
export interface ShareNotes extends Pick<Fairness, "unopened" | "failures"> {
  parts: Part[];
  /** The cards that were left after the last round that this device took part in. */
  shoe?: { number: number; results: number; left: CardsLeft };
}

export const NO_SHARE_NOTES: ShareNotes = { parts: [], unopened: [], failures: [] };
export const NOTHING_CHECKED: Fairness = { verdict: null, unopened: [], withoutCards: [], failures: [] };

/** How the keeper reaches its table. */
export interface ShareChannel {
  table: string;
  commit(commitment: string): Promise<Answer<{ salt: string }>>;
  reveal(share: string): Promise<Answer>;
  offer(): Promise<Answer>;
  readRound(round: number): Promise<RecordedRound>;
  /** The slips that the table may hold in place of `you.bets`. */
  slipsInDoubt(): readonly { bets: Slip }[];
  /** Asks for `follow` to be called again. */
  onNews(): void;
}

const PARTS_KEPT = 30;
const LISTS_KEPT = 500;

/** Gives this device's share of each round, once, and checks what comes of it. docs/fairness.md has the steps. */
export class ShareKeeper {
  /** The latest rounds in which this page has sent each command. A reloaded page sends the same again. */
  #committedIn = 0;
  #revealedIn = 0;
  #salt: { round: number; salt: string } | null = null;
  #isOffering = false;
  /** By round, the round in view when its record was last asked for. */
  readonly #lookedUp = new Map<number, number>();
  #checked: { view: TableView; fault: RoundFault | null } | null = null;

  constructor(
    private readonly channel: ShareChannel,
    private readonly notes: Kept<ShareNotes>,
  ) {}

  /** Call after every change. `guest` is given only while this device is seated and its link is up. */
  follow(view: TableView, you: You | null, guest: string | undefined): Fairness {
    if (guest && you) this.#takePart(view, you, guest);
    const verdict = view.shoe === "virtual" && view.result ? this.#judge(view, you) : null;
    const isOver = (round: number): boolean => round !== view.round || view.closed;
    const open = this.notes.get().parts.filter((part) => part.noted && part.outcome !== "dealt" && isOver(part.round));
    for (const part of open) if (!part.outcome) this.#lookUp(part, view);
    const { unopened, failures } = this.notes.get();
    return { verdict, unopened, withoutCards: open.map(({ round }) => round), failures };
  }

  #partIn(round: number): Part | undefined {
    return this.notes.get().parts.find((part) => part.round === round);
  }

  #note(change: Partial<ShareNotes>): void {
    this.notes.set({ ...this.notes.get(), ...change });
  }

  #notePart(part: Part): void {
    const parts = [...this.notes.get().parts.filter(({ round }) => round !== part.round), part];
    const isKept = ({ noted, outcome }: Part, index: number): boolean =>
      index >= parts.length - PARTS_KEPT || (!!noted && outcome !== "dealt");
    this.#note({ parts: parts.filter(isKept).slice(-LISTS_KEPT) });
  }

  #takePart(view: TableView, you: You, guest: string): void {
    const { round, sharesDue, exchange } = view;
    if (view.silent?.includes(guest) && !this.#isOffering) {
      this.#isOffering = true;
      // A refusal is not tried again before the next change, and the frame that follows an acceptance is one.
      void this.channel.offer().then(() => (this.#isOffering = false));
    }
    if (!sharesDue?.asked.includes(guest) || view.phase !== "betting") return;
    if (!this.#partIn(round) && !exchange) this.#notePart({ round, share: randomHex(16) });
    const part = this.#partIn(round);
    if (!part) return;
    const name = { table: this.channel.table, round };
    if (!part.noted && this.#committedIn !== round) {
      this.#committedIn = round;
      void this.channel.commit(commitToShare(name, guest, part.share)).then((answer) => {
        if (answer.ok) this.#salt = { round, salt: answer.salt };
        this.channel.onNews();
      });
    }
    if (!exchange || this.#revealedIn === round) return;
    const noted = part.noted ?? this.#accept(view, exchange, you, guest, part);
    if (noted?.digest !== digestOf(name, exchange)) return;
    this.#notePart({ ...part, noted });
    this.#revealedIn = round;
    void this.channel.reveal(part.share);
  }

  /** What to note of a list that has this device's commitment and slip, and the table's own cards and pay. */
  #accept(view: TableView, exchange: Exchange, you: You, guest: string, { round, share }: Part): Part["noted"] {
    const name = { table: this.channel.table, round };
    const own = exchange.shares.find((listed) => listed.guest === guest);
    const { salt } = this.#salt?.round === round ? this.#salt : { salt: null };
    const isOurs = isWellFormed(exchange) && own?.commitment === commitToShare(name, guest, share);
    const isThisTable = exchange.left === view.currentShoe.left && exchange.payTable === hashPayTable(view.offers);
    if (salt === null || !isOurs || !isThisTable) return undefined;
    const slips = [you, ...this.channel.slipsInDoubt()];
    const bets = slips.find((slip) => hashSlip(salt, guest, slipText(slip.bets)) === own.slip)?.bets;
    return bets && { digest: digestOf(name, exchange), bets, terms: view.offers.filter(({ bet }) => bets[bet]) };
  }

  #judge(view: TableView, you: You | null): Fairness["verdict"] {
    const { round, exchange, currentShoe } = view;
    const part = this.#partIn(round);
    // Only a shoe that was begun by an earlier release has no list of the cards that are left.
    if (!currentShoe.left && !part?.noted) return null;
    const { view: checked } = this.#checked ?? {};
    if (checked?.exchange !== exchange || checked?.hands !== view.hands)
      this.#checked = { view, fault: this.#checkCards(view, part) };
    const isOwnSlip = part?.noted && you ? isPaidAsNoted(part.noted, view, you) : null;
    const fault = this.#checked?.fault ?? (isOwnSlip === false ? "slipChanged" : null);
    if (fault) this.#fail({ shoe: currentShoe.number, round, fault });
    if (this.notes.get().failures.some((failure) => failure.round === round && failure.shoe === currentShoe.number))
      return "failed";
    if (unopenedIn(exchange as Exchange).length > 0) return "unopened";
    if (!part?.noted) return "checked";
    return isOwnSlip ? "verified" : null;
  }

  #checkCards(view: TableView, part: Part | undefined): RoundFault | null {
    const { round, exchange, hands, result, currentShoe } = view;
    const fault = this.#checkRound({ round, ...hands, winner: result?.winner ?? null, exchange }, part);
    if (fault || !exchange) return fault;
    if (exchange.left !== currentShoe.left || !couldBeLeft(view, this.notes.get().shoe)) return "wrongCardsLeft";
    const left = withoutCards(exchange.left, cardsInOrder(hands));
    if (part?.noted) this.#note({ shoe: { number: currentShoe.number, results: currentShoe.results.length, left } });
    return null;
  }

  #checkRound(
    played: Pick<RecordedRound, "round" | "player" | "banker" | "winner"> & { exchange?: Exchange | undefined },
    part: Part | undefined,
  ): RoundFault | null {
    const { round, exchange } = played;
    const name = { table: this.channel.table, round };
    if (!exchange) return "noExchange";
    if (part?.noted && part.noted.digest !== digestOf(name, exchange)) {
      // If the server has lost its records, the later rounds will be played again too, and one alarm says so.
      this.#note({ parts: this.notes.get().parts.filter((each) => each.round <= round || each.outcome !== "dealt") });
      return "drawnAgain";
    }
    const fault = checkExchange(name, exchange, played);
    if (fault) return fault;
    if (part?.noted) this.#notePart({ ...part, outcome: "dealt" });
    const { unopened } = this.notes.get();
    if (unopenedIn(exchange).length > 0 && !unopened.includes(round)) {
      this.#note({ unopened: [...unopened, round].slice(-LISTS_KEPT) });
    }
    return null;
  }

  #fail(failure: Failure): void {
    const { failures } = this.notes.get();
    if (failures.some(({ shoe, round }) => shoe === failure.shoe && round === failure.round)) return;
    this.#note({ failures: [...failures, failure].slice(-LISTS_KEPT) });
  }

  /** For a round whose result this device did not see. Until its record says otherwise, it gave no cards. */
  #lookUp(part: Part, { round: inView, currentShoe }: TableView): void {
    const { round } = part;
    if (this.#lookedUp.get(round) === inView) return;
    this.#lookedUp.set(round, inView);
    const conclude = (record: RecordedRound | null): void => {
      const fault = record?.winner ? this.#checkRound(record, part) : null;
      if (fault) this.#fail({ shoe: currentShoe.number, round, fault });
      if (fault || !record?.winner) this.#notePart({ ...part, outcome: "notDealt" });
      this.channel.onNews();
    };
    this.channel.readRound(round).then(conclude, (thrown: unknown) => {
      if (thrown instanceof Refusal && thrown.error.code === "not-found") conclude(null);
    });
  }
}

/** Null while the settlement is still on its way. */
function isPaidAsNoted({ bets, terms }: NonNullable<Part["noted"]>, view: TableView, you: You): boolean | null {
  const { settlement } = you;
  if (!settlement) return slipText(you.bets) !== slipText(bets) ? false : slipTotal(bets) === 0 || null;
  const { net } = settleSlip(bets, terms, showdownOf(view.hands));
  return slipText(slipOf(settlement)) === slipText(bets) && settlement.net === net;
}

/** A page that joins is told the cards that are left. They must be those that it knew, less what it missed. */
function couldBeLeft({ decks, currentShoe }: TableView, known: ShareNotes["shoe"]): boolean {
  const { number, burnCard, results, left = "" } = currentShoe;
  const played = results.length - 1;
  const isKnown = known?.number === number && known.results <= played;
  const before = isKnown ? known : { results: 0, left: withoutCards(fullShoe(decks), burnCard ? [burnCard] : []) };
  const isPartOfIt = [...left].every((count, place) => count <= (before.left[place] as string));
  return isPartOfIt && countLeft(before.left) - countLeft(left) <= (played - before.results) * POSITIONS.length;
}
