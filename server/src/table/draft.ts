import { applyEvent, type Frame, type StaffEntry, type TableEvent, type TableView } from "@baccarat/shared";
import {
  DEALER_KEYS,
  FRAMES,
  HEADS,
  type Head,
  playerChannel,
  type Receipt,
  receiptKey,
  receiptsOf,
  STAFF_LOG,
  type StoredSeat,
  type StoredSlip,
  seatsOf,
  slipsOf,
  tableChannel,
  VERSIONS,
  VIEWS,
} from "../store/layout.ts";
import { Journal, playerAccount } from "../store/ledger.ts";
import type { Account, Commit, Value } from "../store/store.ts";
import { placeOf } from "./place.ts";
import { type Receipts, receiptsFrom } from "./receipts.ts";
import type { TableState } from "./state.ts";

/** Time and randomness reach a table only through these. */
export interface Moment {
  now: number;
  newSeed: () => string;
}

/**
 * The next commit of a table, as it is put together. Its maps are changed in place, since copying ten thousand slips
 * for each bet is quadratic; nothing else reads them, and `discard` undoes the changes.
 */
export class Draft {
  readonly state: TableState;
  readonly events: TableEvent[] = [];
  readonly journal: Journal;
  slipsChanged = false;
  seatsChanged = false;
  readonly #before: TableState;
  readonly #puts = new Map<string, Map<string, unknown>>();
  readonly #drops: string[] = [];
  readonly #appends: [string, Value][] = [];
  readonly #updates: [string, Value][] = [];
  readonly #toTell = new Set<string>();
  readonly #slipReceipts = new Map<Receipt, { player: string; moved: number }>();
  readonly #undo: (() => void)[] = [];

  constructor(
    before: TableState,
    readonly moment: Moment,
  ) {
    this.#before = before;
    this.state = { ...before, version: before.version + 1 };
    this.journal = new Journal(moment.now, before.view.id);
  }

  get view(): TableView {
    return this.state.view;
  }

  get isEmpty(): boolean {
    return this.events.length + this.#puts.size + this.#appends.length === 0;
  }

  emit(event: TableEvent): void {
    this.events.push(event);
    this.state.view = applyEvent(this.state.view, event);
  }

  /** An undefined document is deleted. */
  put(collection: string, key: string, doc: unknown): void {
    const docs = this.#puts.get(collection) ?? new Map();
    this.#puts.set(collection, docs.set(key, doc));
  }

  append(log: string, value: Value): void {
    this.#appends.push([log, value]);
  }

  recordStaffAction(entry: Omit<StaffEntry, "at" | "table">): void {
    this.append(STAFF_LOG, JSON.stringify({ at: this.moment.now, table: this.view.id, ...entry }));
  }

  changeHead(change: Partial<Head>): void {
    this.state.head = { ...this.state.head, ...change };
    this.put(HEADS, this.view.id, this.state.head);
  }

  changeShoe(change: Partial<Head["shoe"]>): void {
    this.changeHead({ shoe: { ...this.state.head.shoe, ...change } });
  }

  setDealerKey(hash: string): void {
    this.state.dealerKeyHash = hash;
    this.put(DEALER_KEYS, this.view.id, hash);
  }

  setSeat(player: string, seat: StoredSeat | undefined): void {
    this.#setRow(this.state.seats, player, seat);
    this.put(seatsOf(this.view.id), player, seat);
    this.#toTell.add(player);
    this.seatsChanged = true;
  }

  setSlip(player: string, slip: StoredSlip): void {
    this.#setRow(this.state.slips, player, slip);
    this.put(slipsOf(this.view.id), player, slip);
    this.#toTell.add(player);
    this.slipsChanged = true;
  }

  /** The receipts of the current round or the one before; no others are kept. */
  receiptsFor(round: number): Receipts | undefined {
    return [this.state.receipts, this.state.earlierReceipts][this.view.round - round];
  }

  /** With a `player`, the receipt also comes to hold that player's balance as of this command. */
  keepReceipt(round: number, sender: string, id: string, receipt: Receipt, player?: string): void {
    const receipts = this.receiptsFor(round);
    if (!receipts) return;
    this.#setRow(receiptsFrom(receipts, sender), id, receipt);
    this.put(receiptsOf(this.view.id, round), receiptKey(this.state.version, sender, id), receipt);
    if (player) this.#slipReceipts.set(receipt, { player, moved: this.journal.moved(player) });
  }

  startNextRound(): void {
    const { id, round } = this.view;
    // Slips that were paid or returned in this same commit are about to go, and their owners must still hear of it.
    this.#tellPlayers();
    for (const collection of [slipsOf(id), receiptsOf(id, round - 1)]) {
      this.#puts.delete(collection);
      this.#drops.push(collection);
    }
    Object.assign(this.state, { slips: new Map(), receipts: new Map(), earlierReceipts: this.state.receipts });
    this.emit({ type: "roundStarted", round: round + 1 });
  }

  /** Ends the draft. The commit lands only on top of the version that the draft began from. */
  toCommit(): Commit {
    const { id } = this.view;
    const frames: [string, Value][] = [];
    this.put(VERSIONS, id, this.state.version);
    if (this.events.length > 0) {
      this.state.view = { ...this.view, seq: this.view.seq + 1 };
      const frame: Frame = { table: id, seq: this.view.seq, events: this.events };
      this.put(VIEWS, id, this.view);
      this.put(FRAMES, id, frame);
      frames.push([tableChannel(id), JSON.stringify(frame)]);
    }
    this.#tellPlayers();
    for (const [receipt, { player, moved }] of this.#slipReceipts)
      receipt.movedLater = this.journal.moved(player) - moved;
    const put: Commit["put"] = [];
    for (const [collection, docs] of this.#puts) {
      for (const [key, doc] of docs) put.push([collection, key, this.#valueOf(doc)]);
    }
    const { version } = this.#before;
    const expect: Commit["expect"] = [[VERSIONS, id, version === 0 ? null : String(version)]];
    const publish = [...frames, ...this.#updates];
    return this.journal.addTo({ expect, drop: this.#drops, put, append: this.#appends, publish });
  }

  /** Copies the store's stamps into the receipts in memory. */
  landed(accounts: Map<string, Account>): void {
    for (const [receipt, { player }] of this.#slipReceipts) {
      const { balance, version } = accounts.get(playerAccount(player)) as Account;
      receipt.balance = balance;
      receipt.balanceVersion = version;
    }
  }

  discard(): void {
    for (const undo of this.#undo.reverse()) undo();
  }

  #tellPlayers(): void {
    const at = { table: this.view.id, version: this.state.version, round: this.view.round };
    for (const player of this.#toTell) {
      const json = JSON.stringify(placeOf(at, this.state.seats.get(player), this.state.slips.get(player)));
      this.#updates.push([playerChannel(player), { json, stamp: playerAccount(player) }]);
    }
  }

  #valueOf(doc: unknown): Value | null {
    if (doc === undefined) return null;
    const json = JSON.stringify(doc);
    const player = this.#slipReceipts.get(doc as Receipt)?.player;
    return player ? { json, stamp: playerAccount(player) } : json;
  }

  #setRow<Row>(rows: Map<string, Row>, key: string, row: Row | undefined): void {
    const write = (value: Row | undefined): unknown => (value === undefined ? rows.delete(key) : rows.set(key, value));
    const old = rows.get(key);
    this.#undo.push(() => write(old));
    write(row);
  }
}
