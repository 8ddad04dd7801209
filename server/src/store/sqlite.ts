import { elapsedMs } from "../clock.ts";
import { type Rows, SqliteFile } from "./sqlite-file.ts";
import {
  ACCOUNTS,
  type Account,
  type Commit,
  type CommitResult,
  type Lease,
  makeAccount,
  parseAccount,
  type Ref,
  type Roster,
  type Snapshot,
  type Store,
  type Value,
} from "./store.ts";

/** About the size of a round's commit. */
const PROBE_BYTES = 64 * 1024;
const PROBE: Ref = ["probe", "write"];

/** A store for one process, so its leases and messages live in memory. */
export class SqliteStore implements Store {
  readonly #listeners = new Map<string, (message: string) => void>();
  readonly #expiries = new Map<string, number>();
  readonly #owners = new Map<string, string>();
  readonly #fences = new Map<string, number>();
  #writeHasFailed = false;

  static open(folder: string, access: "write" | "read"): SqliteStore {
    return new SqliteStore(SqliteFile.open(folder, access));
  }

  static inMemory(): SqliteStore {
    return new SqliteStore(SqliteFile.inMemory());
  }

  private constructor(private readonly file: SqliteFile) {}

  async get(...refs: Ref[]): Promise<(string | null)[]> {
    return this.file.query("get", JSON.stringify(refs));
  }

  async all(collection: string): Promise<Map<string, string>> {
    return new Map(this.file.query<[string, string][]>("all", collection));
  }

  async length(log: string): Promise<number> {
    return this.file.query("length", log);
  }

  async slice(log: string, start: number, end: number): Promise<string[]> {
    return this.file.query("slice", log, start, end);
  }

  async snapshot(): Promise<Snapshot> {
    return this.file.query("snapshot");
  }

  async commit(commit: Commit): Promise<CommitResult> {
    const { lease, expect = [], postings = new Map(), put = [], append = [], publish = [] } = commit;
    if (lease && this.#fences.get(lease.table) !== lease.fence) return { outcome: "fenced" };
    const found = this.file.query<(string | null)[]>("get", JSON.stringify(expect));
    if (expect.some(([, , value], index) => found[index] !== value)) return { outcome: "conflict" };

    const named = new Set<string>(postings.keys());
    for (const rows of [put, append, publish]) {
      for (const row of rows) {
        const value = row.at(-1);
        if (value && typeof value === "object") named.add(value.stamp);
      }
    }
    const accounts = this.#readAccounts([...named]);
    const short = [...accounts].filter(([name, { balance }]) => balance < (postings.get(name)?.needs || -Infinity));
    if (short.length > 0) return { outcome: "short", accounts: new Map(short) };
    for (const [name, posting] of postings) {
      const account = accounts.get(name) as Account;
      account.balance += posting.balance;
      account.staked += posting.staked;
      account.net += posting.net;
      account.version++;
    }

    const textOf = (value: Value): string => {
      if (typeof value === "string") return value;
      const { balance, version } = accounts.get(value.stamp) as Account;
      return `{"balance":${balance},"balanceVersion":${version},${value.json.slice(1)}`;
    };
    const moved = [...postings.keys()].map((name): [...Ref, string] => [
      ACCOUNTS,
      name,
      makeAccount(accounts.get(name) as Account),
    ]);
    this.#write({
      drop: commit.drop ?? [],
      put: [
        ...moved,
        ...put.map(([collection, key, value]): Rows["put"][0] => [collection, key, value && textOf(value)]),
      ],
      append: append.map(([log, value]) => [log, textOf(value)]),
    });
    for (const [channel, value] of publish) this.#listeners.get(channel)?.(textOf(value));
    return { outcome: "done", accounts };
  }

  async subscribe(channel: string, listener: (message: string) => void): Promise<void> {
    this.#listeners.set(channel, listener);
  }

  unsubscribe(channel: string): void {
    this.#listeners.delete(channel);
  }

  async publish(channel: string, message: string): Promise<void> {
    this.#listeners.get(channel)?.(message);
  }

  async heartbeat(node: string, leaseMs: number): Promise<Roster> {
    // A full disk can still be read, so after a failed write only another write shows that the store is well.
    if (this.#writeHasFailed) {
      await this.commit({ put: [[...PROBE, JSON.stringify("x".repeat(PROBE_BYTES))]] });
      await this.commit({ put: [[...PROBE, null]] });
    }
    this.#expiries.set(node, elapsedMs() + leaseMs);
    const nodes = [...this.#expiries.keys()].filter((each) => this.#isAlive(each));
    return { nodes, owners: new Map(this.#owners), epoch: 0 };
  }

  async claim(table: string, node: string): Promise<Lease | null> {
    const owner = this.#owners.get(table);
    if (owner && owner !== node && this.#isAlive(owner)) return null;
    const fence = (this.#fences.get(table) ?? 0) + 1;
    this.#owners.set(table, node);
    this.#fences.set(table, fence);
    return { table, fence };
  }

  async release({ table, fence }: Lease): Promise<void> {
    if (this.#fences.get(table) !== fence) return;
    this.#owners.delete(table);
    this.#fences.set(table, fence + 1);
  }

  async warnings(): Promise<string[]> {
    return [];
  }

  async close(): Promise<void> {
    this.file.close();
  }

  #isAlive(node: string): boolean {
    return (this.#expiries.get(node) ?? 0) > elapsedMs();
  }

  #readAccounts(names: string[]): Map<string, Account> {
    const stored = names.length > 0 ? this.file.query<(string | null)[]>("getIn", ACCOUNTS, JSON.stringify(names)) : [];
    return new Map(names.map((name, index) => [name, parseAccount(stored[index])]));
  }

  #write(rows: Rows): void {
    this.#writeHasFailed = true;
    this.file.write(rows);
    this.#writeHasFailed = false;
  }
}
