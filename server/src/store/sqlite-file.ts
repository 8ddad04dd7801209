import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { Failure } from "../failure.ts";
import { checkFormat, FORMAT_VERSION, type Ref, StoreUnavailable } from "./store.ts";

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

/** One transaction, applied in the order of these fields. */
export interface Rows {
  drop: string[];
  /** A null value deletes. */
  put: [...Ref, value: string | null][];
  append: [log: string, value: string][];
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

export function openDatabase(file: string): Database.Database {
  const db = new Database(file, { timeout: 2_000 });
  const [format] = db.prepare("PRAGMA user_version").raw().get() as [number];
  if (format !== 0) checkFormat(format, file);
  // On a Mac, a sync reaches the disk itself only with fullfsync.
  db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
  if (format === 0) db.exec(SCHEMA);
  return db;
}

/** The database file, and all the SQL. */
export class SqliteFile {
  readonly #statements = new Map<string, Database.Statement<unknown[]>>();

  /** A writer makes the folder and locks it. A reader needs it to exist, and may run beside a server. */
  static open(folder: string, access: "write" | "read"): SqliteFile {
    const file = join(folder, "baccarat.db");
    if (access === "read" && !existsSync(file)) throw new Failure(`There is no Baccarat Table data in ${folder}`);
    try {
      // Private, because it holds the seeds of shoes in play. SQLite gives its other files the same mode.
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 });
      accessSync(file, constants.W_OK);
      const lock = access === "write" ? lockFolder(folder) : null;
      return new SqliteFile(openDatabase(file), lock);
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw new Failure(`Cannot use the data folder ${folder}: ${(error as Error).message}`);
    }
  }

  static inMemory(): SqliteFile {
    return new SqliteFile(openDatabase(":memory:"), null);
  }

  private constructor(
    private readonly db: Database.Database,
    private readonly lock: Database.Database | null,
  ) {}

  query<Result>(name: keyof typeof QUERIES, ...parameters: (string | number)[]): Result {
    const sql = QUERIES[name];
    try {
      const [json] = this.#prepared(sql).get(parameters) as [string];
      return JSON.parse(json) as Result;
    } catch (error) {
      // libsql does not reset a query that failed, and would answer the next call with this one's parameters.
      this.#statements.delete(sql);
      throw new StoreUnavailable(error);
    }
  }

  write({ drop, put, append }: Rows): void {
    const run = (name: keyof typeof WRITES, ...parameters: string[]): unknown =>
      this.#prepared(WRITES[name]).run(parameters);
    const membersByCollection = new Map<string, string[]>();
    try {
      this.db.exec("BEGIN IMMEDIATE");
      for (const collection of drop) run("drop", collection);
      for (const [collection, key, value] of put) {
        if (value === null) run("remove", collection, key);
        else {
          const members = membersByCollection.get(collection) ?? [];
          members.push(`${JSON.stringify(key)}:${JSON.stringify(value)}`);
          membersByCollection.set(collection, members);
        }
      }
      for (const [collection, members] of membersByCollection) run("put", collection, `{${members}}`);
      for (const [log, value] of append) run("append", log, value);
      this.db.exec("COMMIT");
    } catch (error) {
      // Asking a closed database about its transaction aborts the process.
      if (this.db.open && this.db.inTransaction) this.db.exec("ROLLBACK");
      throw new StoreUnavailable(error);
    }
  }

  close(): void {
    try {
      // Leaves everything in the one file, which is what people copy.
      if (this.lock) this.db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    } catch (error) {
      const { message } = error as Error;
      throw new Failure(`Cannot fold baccarat.db-wal into baccarat.db (${message}); nothing is lost if you keep both`);
    } finally {
      this.db.close();
      this.lock?.close();
    }
  }

  #prepared(sql: string): Database.Statement<unknown[]> {
    const known = this.#statements.get(sql);
    if (known) return known;
    const statement = this.db.prepare(sql);
    this.#statements.set(sql, statement.reader ? statement.raw() : statement);
    return statement;
  }
}
