import {
  applyEvent,
  markedIfSecret,
  type SeatAndSlip,
  type StaffEntry,
  type TableEvent,
  type TableView,
} from "@baccarat/shared";
import { type Funds, Journal } from "../store/ledger.ts";
import type { Receipt, StoredSeat, StoredShoe, StoredSlip, TableSecrets } from "../store/records.ts";
import {
  type CorrectedRound,
  type FinishedRound,
  type KeptReceipt,
  type Receipts,
  receiptsFrom,
  type TableChange,
  type TableState,
} from "../store/table-state.ts";
import { seatAndSlipOf } from "./seat-and-slip.ts";

/** Time, randomness, who is there and who is short of chips reach a table only through these. */
export interface Moment {
  now: number;
  newSeed: () => string;
  isAway?: (guest: string) => boolean;
  /** Whether Ready waits for the guest in that round. */
  isAwaited?: (guest: string, round: number) => boolean;
  /** Whether the guest is here, awake and willing to squeeze; and whether one who holds a hand has stopped being so. */
  mayHold?: (guest: string) => boolean;
  hasLetGo?: (guest: string) => boolean;
  /** Whether the guest is here, and awake, on a device that takes part in the exchange. */
  givesShares?: (guest: string) => boolean;
  funds?: Funds;
}

/**
 * What has been decided since a table's last commit. It knows nothing of how that is stored. Its maps are changed in
 * place, since copying ten thousand slips for each bet is quadratic; nothing else reads them, and `discard` undoes it.
 */
export class Draft implements TableChange {
  readonly state: TableState;
  readonly events: TableEvent[] = [];
  readonly journal: Journal;
  /** The guests whose seats, and whose slips of the round now in play, have changed. */
  readonly changedSeats = new Set<string>();
  readonly changedSlips = new Set<string>();
  readonly receipts: KeptReceipt[] = [];
  readonly shoes = new Map<number, StoredShoe>();
  readonly rounds: FinishedRound[] = [];
  readonly correctedRounds: CorrectedRound[] = [];
  readonly forfeits: TableChange["forfeits"] = [];
  readonly staffEntries: StaffEntry[] = [];
  /** Seats may be numbered afresh with no seat's own row changing. */
  seatsChanged = false;
  slipsChanged = false;
  readonly #updatesOfEarlierRounds: [guest: string, update: SeatAndSlip][] = [];
  readonly #toTell = new Set<string>();
  readonly #undo: (() => void)[] = [];

  constructor(
    readonly before: TableState,
    readonly moment: Moment,
  ) {
    this.state = { ...before, version: before.version + 1 };
    this.journal = new Journal(moment.now, before.view.id);
  }

  get view(): TableView {
    return this.state.view;
  }

  get isEmpty(): boolean {
    const changes = this.events.length + this.#toTell.size + this.receipts.length + this.staffEntries.length;
    return changes === 0 && this.state.secrets === this.before.secrets;
  }

  emit(told: TableEvent): void {
    const event = markedIfSecret(this.view, told);
    this.events.push(event);
    this.state.view = applyEvent(this.state.view, event);
  }

  recordStaffAction(entry: Omit<StaffEntry, "at" | "table">): void {
    this.staffEntries.push({ at: this.moment.now, table: this.view.id, ...entry });
  }

  changeSecrets(change: Partial<TableSecrets>): void {
    this.state.secrets = { ...this.state.secrets, ...change };
  }

  changeShoe(change: Partial<TableSecrets["shoe"]>): void {
    this.changeSecrets({ shoe: { ...this.state.secrets.shoe, ...change } });
  }

  setSeat(guest: string, seat: StoredSeat | undefined): void {
    this.#setRow(this.state.seats, guest, seat);
    this.changedSeats.add(guest);
    this.#toTell.add(guest);
    this.seatsChanged = true;
  }

  setSlip(guest: string, slip: StoredSlip): void {
    this.#setRow(this.state.slips, guest, slip);
    this.changedSlips.add(guest);
    this.#toTell.add(guest);
    this.slipsChanged = true;
  }

  forfeit(guest: string, amount: number): void {
    this.journal.record("forfeit", guest, -amount);
    this.forfeits.push([guest, amount]);
    this.#toTell.add(guest);
  }

  /** The receipts of the current round or the one before; no others are kept. */
  receiptsFor(round: number): Receipts | undefined {
    return [this.state.receipts, this.state.earlierReceipts][this.view.round - round];
  }

  /** A slip's receipt also comes to hold its sender's balance as of this command. */
  keepReceipt(round: number, sender: string, id: string, receipt: Receipt, isSlip: boolean): void {
    const receipts = this.receiptsFor(round);
    if (!receipts) return;
    this.#setRow(receiptsFrom(receipts, sender), id, receipt);
    this.receipts.push({ round, sender, id, receipt, ...(isSlip && { moved: this.journal.moved(sender) }) });
  }

  startNextRound(): void {
    // Slips that were paid or returned in this same commit are about to go, and their owners must still hear of it.
    for (const update of this.#updatesNow()) this.#updatesOfEarlierRounds.push(update);
    this.changedSlips.clear();
    Object.assign(this.state, { slips: new Map(), receipts: new Map(), earlierReceipts: this.state.receipts });
    this.emit({ type: "roundStarted", round: this.view.round + 1 });
  }

  /** What to tell each guest whose seat or slip has changed, oldest first. */
  updates(): [guest: string, update: SeatAndSlip][] {
    return [...this.#updatesOfEarlierRounds, ...this.#updatesNow()];
  }

  discard(): void {
    for (const undo of this.#undo.reverse()) undo();
  }

  #updatesNow(): [guest: string, update: SeatAndSlip][] {
    const { seats, slips, version } = this.state;
    const at = { table: this.view.id, version, round: this.view.round };
    return [...this.#toTell].map((guest) => [guest, seatAndSlipOf(at, seats.get(guest), slips.get(guest))]);
  }

  #setRow<Row>(rows: Map<string, Row>, key: string, row: Row | undefined): void {
    const write = (value: Row | undefined): unknown => (value === undefined ? rows.delete(key) : rows.set(key, value));
    const old = rows.get(key);
    this.#undo.push(() => write(old));
    write(row);
  }
}
