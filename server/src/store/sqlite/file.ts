import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { Failure } from "../../failure.ts";
import { checkFormat, FORMAT_1, StoreUnavailable } from "../store.ts";
import { FORMAT_1_TABLES, FORMAT_2_TABLES, QUERIES, SET_FORMAT, WRITES, type Write } from "./sql.ts";

/** The names of format 1 start with a letter, so they lie after every partition's. */
export function prefixOf(partition: string): string {
  return partition === FORMAT_1 ? "" : `/${partition}/`;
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

function formatOf(db: Database.Database): number {
  return (db.prepare("PRAGMA user_version").raw().get() as [number])[0];
}

export function openDatabase(file: string): Database.Database {
  const db = new Database(file, { timeout: 2_000 });
  const format = formatOf(db);
  if (format !== 0) checkFormat(format, file);
  // On a Mac, a sync reaches the disk itself only with fullfsync.
  db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
  if (format === 0) db.exec(`BEGIN; ${FORMAT_1_TABLES} ${FORMAT_2_TABLES} ${SET_FORMAT} COMMIT`);
  return db;
}

/** One connection to the database file. */
export class SqliteFile {
  readonly #statements = new Map<string, Database.Statement<unknown[]>>();

  /** A writer makes the folder and locks it. A reader needs it to exist, and may run beside a server. */
  static open(folder: string, access: "write" | "read"): SqliteFile {
    const file = join(folder, "baccarat.db");
    if (access === "read" && !existsSync(file)) throw new Failure(`There is no Baccarat Table data in ${folder}`);
    try {
      // Private, because it holds undealt cards and the admin key. SQLite gives its other files the same mode.
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 });
      accessSync(file, constants.W_OK);
      const lock = access === "write" ? lockFolder(folder) : null;
      return new SqliteFile(openDatabase(file), file, lock);
    } catch (error) {
      if (error instanceof Failure) throw error;
      throw new Failure(`Cannot use the data folder ${folder}: ${(error as Error).message}`);
    }
  }

  static inMemory(): SqliteFile {
    return new SqliteFile(openDatabase(":memory:"), null, null);
  }

  /** A second connection to a file that is open, for all of a server's writing. */
  static forWriting(path: string): SqliteFile {
    const db = openDatabase(path);
    // Rooms in play keep rewriting the same pages, which the default 2 MiB would keep reading again.
    db.exec("PRAGMA cache_size = -32768");
    return new SqliteFile(db, null, null);
  }

  private constructor(
    private readonly db: Database.Database,
    readonly path: string | null,
    private readonly lock: Database.Database | null,
  ) {}

  get format(): number {
    return formatOf(this.db);
  }

  /** A second connection, which goes on seeing this moment. A database in memory has none. */
  freeze(): SqliteFile | null {
    if (!this.path) return null;
    const db = openDatabase(this.path);
    db.exec("BEGIN; SELECT 1 FROM docs LIMIT 1");
    return new SqliteFile(db, null, null);
  }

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

  /** One transaction, which may begin by changing the schema. */
  transact<Result>(work: () => Result, schemaChange = ""): Result {
    try {
      this.db.exec(`BEGIN IMMEDIATE; ${schemaChange}`);
      const result = work();
      this.db.exec("COMMIT");
      return result;
    } catch (error) {
      // Asking a closed database about its transaction aborts the process.
      if (this.db.open && this.db.inTransaction) this.db.exec("ROLLBACK");
      throw error instanceof StoreUnavailable ? error : new StoreUnavailable(error);
    }
  }

  /** Within `transact`. */
  write(writes: Write[]): void {
    for (const [name, ...parameters] of writes) this.#prepared(WRITES[name]).run(parameters);
  }

  close(): void {
    try {
      if (this.db.open && this.db.inTransaction) this.db.exec("ROLLBACK");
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
