import { policyOf, roomOf } from "@baccarat/shared";
import { elapsedMs } from "../clock.ts";
import { BYTES } from "./prices.ts";

/** The fields of a table's command that its price depends on. */
export interface PricedCommand {
  round: number;
  bets?: object;
  position?: string;
}

/** One address at one table, and what it has paid for there. */
export class Visit {
  /** Those that have joined. Some may have left since the last round. */
  readonly connections = new Set<{ isAt(table: string): boolean }>();
  joinsInFlight = 0;
  /** Until when one who bet with no socket counts as being here. */
  calledUntil = 0;
  /** Whether a guest opened the table's room. Null until that has been read. */
  isGuests: boolean | null;
  readonly seated = new Set<string>();
  #round = 0;
  #paid = new Set<string>();
  #receipts = 0;
  #earlierReceipts = 0;

  constructor(table: string) {
    this.isGuests = policyOf(roomOf(table)).hasOwner ? null : false;
  }

  get isEmpty(): boolean {
    return this.connections.size + this.joinsInFlight === 0 && this.calledUntil <= elapsedMs();
  }

  /** For a command that the table took. It is less than nothing if it shows that many receipts have been dropped. */
  priceOf(name: string, { round, bets = {} }: PricedCommand, player = ""): number {
    let bytes = this.#enter(round) + BYTES.receipt;
    this.#receipts++;
    if (name.startsWith("share:")) return name === "share:commit" ? bytes + BYTES.share : bytes;
    bytes += name.startsWith("dealer:") ? BYTES.staffLine : BYTES.ledgerLine;
    if (name === "dealer:endShoe") bytes += BYTES.shoe;
    if (name !== "bet:set") return bytes;
    if (this.#isFirst("any slip")) bytes += BYTES.payment;
    if (this.#isFirst(player)) bytes += BYTES.slip;
    for (const bet of Object.keys(bets)) if (this.#isFirst(`${player} ${bet}`)) bytes += BYTES.bet;
    return bytes;
  }

  /** Whether a command that has just been priced adds to the history of each who bet. */
  addsNote(name: string, { position = "" }: PricedCommand): boolean {
    return name === "dealer:void" || name === "dealer:correct" || (name === "dealer:card" && !this.#isFirst(position));
  }

  /** A table keeps the receipts of two rounds. */
  #enter(round: number): number {
    if (round <= this.#round) return 0;
    const dropped = this.#earlierReceipts;
    [this.#round, this.#paid, this.#earlierReceipts, this.#receipts] = [round, new Set(), this.#receipts, 0];
    return BYTES.round - dropped * BYTES.receipt;
  }

  #isFirst(what: string): boolean {
    return !this.#paid.has(what) && !!this.#paid.add(what);
  }
}
