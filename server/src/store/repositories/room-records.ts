import type { HistoryEntry } from "@baccarat/shared";
import { type Account, parseAccount } from "../accounts.ts";
import {
  CHECKPOINTS,
  CORRECTED_ROUNDS,
  creditsOf,
  FOLDED,
  GUESTS,
  historyOf,
  LEDGER,
  roundsOf,
  shoesOf,
  slipsOf,
  subjectOf,
  VERSIONS,
} from "../layout.ts";
import { entriesOf, type LedgerLine } from "../ledger.ts";
import { pagesOf } from "../paging.ts";
import type { Checkpoint, StoredRound, StoredShoe, StoredSlip, StoredSlips } from "../records.ts";
import { ACCOUNTS, type Collection, type Contents, FORMAT_1, type Slice, type Store } from "../store.ts";
import { accountInFormat2 } from "../upgrade/format-1.ts";
import { type CreditEntry, parseCreditLine, parseHistoryLine } from "./histories.ts";
import { fixedSlipsIn } from "./tables.ts";

export interface RoundRun {
  table: string;
  first: number;
  count: number;
}

/** One moment of a room's money and cards, read a little at a time. A store of format 1 reads as `main`. */
export class RoomRecords {
  static async open(store: Store, room: string): Promise<RoomRecords> {
    const isFormat1 = store.format === 1;
    return new RoomRecords(await store.storage.snapshot(isFormat1 ? FORMAT_1 : room), isFormat1);
  }

  private constructor(
    private readonly contents: Contents,
    private readonly isFormat1: boolean,
  ) {}

  get hasStatements(): boolean {
    return !this.isFormat1;
  }

  async *accounts(): AsyncGenerator<[name: string, account: Account]> {
    for await (const page of this.contents.docs(ACCOUNTS)) {
      for (const [name, stored] of page) yield [this.isFormat1 ? accountInFormat2(name) : name, parseAccount(stored)];
    }
  }

  checkpoints(): AsyncGenerator<[account: string, checkpoint: Checkpoint]> {
    return this.#docs(CHECKPOINTS);
  }

  /** What follows the checkpoints. The first line may have lost some of its guests to them. */
  async *ledger(): AsyncGenerator<LedgerLine & { isPart?: true }> {
    let foldedGuests = 0;
    for await (const [key, folded] of this.#docs(FOLDED[0])) if (key === FOLDED[1]) foldedGuests = folded.guests;
    for await (const [, { lines }] of pagesOf(this.contents, [LEDGER])) {
      for (const text of lines) {
        const line = JSON.parse(text) as LedgerLine;
        yield foldedGuests > 0 ? { ...line, entries: entriesOf(line, foldedGuests), isPart: true } : line;
        foldedGuests = 0;
      }
    }
  }

  async *tables(): AsyncGenerator<string> {
    for await (const [table] of this.#docs(VERSIONS)) yield table;
  }

  /** Each with the number that its place in the log gives it. */
  async *rounds(table: string): AsyncGenerator<[number: number, round: StoredRound]> {
    for await (const [, { start, lines }] of pagesOf(this.contents, [roundsOf(table)])) {
      for (const [index, line] of lines.entries()) yield [start + index + 1, JSON.parse(line) as StoredRound];
    }
  }

  async roundInPlay(table: string): Promise<number> {
    const [{ length }] = (await this.contents.slices([{ log: roundsOf(table), from: 0, limit: 0 }])) as [Slice];
    return length + 1;
  }

  /** Each run's rounds by number. `firstKept` is its table's oldest round that has not been pruned. */
  async roundsIn(runs: RoundRun[]): Promise<{ firstKept: number; rounds: Map<number, StoredRound> }[]> {
    const ranges = runs.map(({ table, first, count }) => ({ log: roundsOf(table), from: first - 1, limit: count }));
    return (await this.contents.slices(ranges)).map(({ first, start, lines }) => ({
      firstKept: first + 1,
      rounds: new Map(lines.map((line, index) => [start + index + 1, JSON.parse(line) as StoredRound])),
    }));
  }

  /** By table and number. There are few enough to hold. */
  async correctedRounds(): Promise<Map<string, Map<number, StoredRound>>> {
    const rounds = new Map<string, Map<number, StoredRound>>();
    for await (const [key, round] of this.#docs(CORRECTED_ROUNDS)) {
      const table = key.slice(0, key.lastIndexOf(" "));
      rounds.set(table, (rounds.get(table) ?? new Map()).set(round.round, round));
    }
    return rounds;
  }

  shoes(table: string): AsyncGenerator<[number: string, shoe: StoredShoe]> {
    return this.#docs(shoesOf(table));
  }

  fixedSlips(shoe: StoredShoe): AsyncGenerator<StoredSlips> {
    return fixedSlipsIn(this.contents, shoe);
  }

  async names(): Promise<Record<string, string>> {
    const names: Record<string, string> = {};
    for await (const [id, { name }] of this.#docs(GUESTS)) names[id] = name;
    return names;
  }

  slips(table: string): AsyncGenerator<[guest: string, slip: StoredSlip]> {
    return this.#docs(slipsOf(table));
  }

  /** Pages of every guest's history, or of only these guests'. */
  histories(guests?: string[]): AsyncGenerator<[guest: string, entries: HistoryEntry[]]> {
    return this.#logs(historyOf, this.isFormat1 ? (line) => JSON.parse(line) : parseHistoryLine, guests);
  }

  credits(): AsyncGenerator<[guest: string, entries: CreditEntry[]]> {
    return this.#logs(creditsOf, parseCreditLine);
  }

  close(): Promise<void> {
    return this.contents.close();
  }

  async *#docs<Doc>(collection: Collection<Doc>): AsyncGenerator<[string, Doc]> {
    for await (const page of this.contents.docs(collection)) {
      for (const [key, stored] of page) yield [key, JSON.parse(stored) as Doc];
    }
  }

  async *#logs<Entry>(
    logOf: (guest: string) => string,
    parse: (line: string) => Entry,
    guests?: string[],
  ): AsyncGenerator<[string, Entry[]]> {
    const logs = guests?.map(logOf) ?? (await this.contents.logs()).filter((log) => subjectOf(log, logOf));
    for await (const [log, { lines }] of pagesOf(this.contents, logs)) {
      yield [subjectOf(log, logOf) as string, lines.map((line) => parse(line))];
    }
  }
}
