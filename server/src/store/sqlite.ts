import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { Failure } from "../failure.ts";
import {
  ACCOUNTS,
  type Account,
  type Commit,
  type CommitResult,
  checkFormat,
  FORMAT_VERSION,
  type Lease,
  makeAccount,
  parseAccount,
  type Ref,
  type Roster,
  type Snapshot,
  type Store,
  StoreUnavailable,
  type Value,
} from "./store.ts";

const SCHEMA = `
  BEGIN;
  CREATE TABLE docs (collection TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (collection, key)) WITHOUT ROWID;
  CREATE TABLE logs (log TEXT, n INTEGER, value TEXT NOT NULL, PRIMARY KEY (log, n));
  PRAGMA user_version = ${FORMAT_VERSION};
  COMMIT;`;

// A call into libsql costs more than the row that it moves, so each statement takes and gives its rows as JSON.
const QUERIES = {
  get: `SELECT json_group_array((SELECT value FROM docs WHERE collection = ref.value ->> 0 AND key = ref.value ->> 1))
        FROM json_each(?) AS ref`,
  getIn: `SELECT json_group_array((SELECT value FROM docs WHERE collection = ?1 AND key = ref.value))
          FROM json_each(?2) AS ref`,
  all: "SELECT json_group_array(json_array(key, value)) FROM docs WHERE collection = ?",
  length: "SELECT json(coalesce(max(n) + 1, 0)) FROM logs WHERE log = ?",
  slice: "SELECT json_group_array(value) FROM (SELECT value FROM logs WHERE log = ? AND n >= ? AND n < ? ORDER BY n)",
  snapshot: `SELECT json_object(
    'docs', json((SELECT json_group_array(json_array(collection, key, value)) FROM docs)),
    'logs', json((SELECT json_group_array(json_array(log, n)) FROM (SELECT log, max(n) + 1 AS n FROM logs GROUP BY log))))`,
};

const WRITES = {
  drop: "DELETE FROM docs WHERE collection = ?",
  remove: "DELETE FROM docs WHERE collection = ? AND key = ?",
  put: `INSERT INTO docs SELECT ?1, key, value FROM json_each(?2) WHERE true
        ON CONFLICT DO UPDATE SET value = excluded.value`,
  append: "INSERT INTO logs SELECT ?1, coalesce(max(n) + 1, 0), ?2 FROM logs WHERE log = ?1",
};

/** About the size of a round's commit. */
const PROBE_BYTES = 64 * 1024;
const PROBE: Ref = ["probe", "write"];

type Prepared<Sql> = Record<keyof Sql, Database.Statement<unknown[]>>;

function prepareAll<Sql extends Record<string, string>>(db: Database.Database, statements: Sql): Prepared<Sql> {
  return Object.fromEntries(Object.entries(statements).map(([name, sql]) => [name, db.prepare(sql)])) as Prepared<Sql>;
}

/** The operating system holds this lock, so it goes with the process however that ends. */
function lockFolder(folder: string): Database.Database {
  const lock = new Database(join(folder, "server.lock"));
  try {
    lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  } catch (error) {
    if ((error as { code?: string }).code !== "SQLITE_BUSY") throw error;
    throw new Failure(`Another server is already using the data folder ${folder}; stop it, or pass another --data`);
  }
  return lock;
}

function openDatabase(file: string): Database.Database {
  const db = new Database(file, { timeout: 2_000 });
  const [format] = db.prepare("PRAGMA user_version").raw().get() as [number];
  if (format !== 0) checkFormat(format, file);
  db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  if (format === 0) db.exec(SCHEMA);
  return db;
}

/** A store for one process, so its leases and messages live in memory. */
export class SqliteStore implements Store {
  readonly #db: Database.Database;
  readonly #lock: Database.Database | null;
  readonly #queries: Prepared<typeof QUERIES>;
  readonly #writes: Prepared<typeof WRITES>;
  readonly #listeners = new Map<string, (message: string) => void>();
  readonly #expiries = new Map<string, number>();
  readonly #owners = new Map<string, string>();
  readonly #fences = new Map<string, number>();
  #writeHasFailed = false;

  /** A writer makes the folder and locks it. A reader needs it to exist, and may run beside a server. */
  static open(folder: string, access: "write" | "read"): SqliteStore {
    const file = join(folder, "baccarat.db");
    if (access === "read" && !existsSync(file)) throw new Failure(`There is no Baccarat Table data in ${folder}`);
    try {
      // Private, because it holds the seeds of shoes in play.
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      accessSync(existsSync(file) ? file : folder, constants.W_OK);
      const lock = access === "write" ? lockFolder(folder) : null;
      return new SqliteStore(openDatabase(file), lock);
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw new Failure(`Cannot use the data folder ${folder}: ${(error as Error).message}`);
    }
  }

  static inMemory(): SqliteStore {
    return new SqliteStore(openDatabase(":memory:"), null);
  }

  private constructor(db: Database.Database, lock: Database.Database | null) {
    this.#db = db;
    this.#lock = lock;
    this.#queries = prepareAll(db, QUERIES);
    this.#writes = prepareAll(db, WRITES);
    for (const query of Object.values(this.#queries)) query.raw();
  }

  async get(...refs: Ref[]): Promise<(string | null)[]> {
    return this.#query("get", JSON.stringify(refs));
  }

  async all(collection: string): Promise<Map<string, string>> {
    return new Map(this.#query<[string, string][]>("all", collection));
  }

  async length(log: string): Promise<number> {
    return this.#query("length", log);
  }

  async slice(log: string, start: number, end: number): Promise<string[]> {
    return this.#query("slice", log, start, end);
  }

  async snapshot(): Promise<Snapshot> {
    return this.#query("snapshot");
  }

  async commit(commit: Commit): Promise<CommitResult> {
    const { lease, expect = [], postings = new Map(), put = [], append = [], publish = [] } = commit;
    if (lease && this.#fences.get(lease.table) !== lease.fence) return { outcome: "fenced" };
    const found = this.#query<(string | null)[]>("get", JSON.stringify(expect));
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
    this.#write(commit.drop ?? [], [...moved, ...put], append, textOf);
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
    this.#expiries.set(node, Date.now() + leaseMs);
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
    // Leaves everything in the one file, which is what people copy.
    if (this.#lock) this.#db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    this.#db.close();
    this.#lock?.close();
  }

  #isAlive(node: string): boolean {
    return (this.#expiries.get(node) ?? 0) > Date.now();
  }

  #query<Result>(name: keyof typeof QUERIES, ...parameters: (string | number)[]): Result {
    try {
      const [json] = this.#queries[name].get(parameters) as [string];
      return JSON.parse(json) as Result;
    } catch (error) {
      throw new StoreUnavailable(error);
    }
  }

  #readAccounts(names: string[]): Map<string, Account> {
    const stored = names.length > 0 ? this.#query<(string | null)[]>("getIn", ACCOUNTS, JSON.stringify(names)) : [];
    return new Map(names.map((name, index) => [name, parseAccount(stored[index])]));
  }

  #write(
    drop: string[],
    put: NonNullable<Commit["put"]>,
    append: NonNullable<Commit["append"]>,
    textOf: (value: Value) => string,
  ): void {
    const membersByCollection = new Map<string, string[]>();
    try {
      this.#db.exec("BEGIN IMMEDIATE");
      for (const collection of drop) this.#writes.drop.run([collection]);
      for (const [collection, key, value] of put) {
        if (value === null) this.#writes.remove.run([collection, key]);
        else {
          const members = membersByCollection.get(collection) ?? [];
          members.push(`${JSON.stringify(key)}:${JSON.stringify(textOf(value))}`);
          membersByCollection.set(collection, members);
        }
      }
      for (const [collection, members] of membersByCollection) this.#writes.put.run([collection, `{${members}}`]);
      for (const [log, value] of append) this.#writes.append.run([log, textOf(value)]);
      this.#db.exec("COMMIT");
      this.#writeHasFailed = false;
    } catch (error) {
      this.#writeHasFailed = true;
      if (this.#db.open && this.#db.inTransaction) this.#db.exec("ROLLBACK");
      throw new StoreUnavailable(error);
    }
  }
}
