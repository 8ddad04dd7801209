import { type Ref, SERVER, type Store } from "../store.ts";
import { prefixOf, SqliteFile } from "./file.ts";
import { LocalLeases } from "./leases.ts";
import { LocalMessages } from "./messages.ts";
import { FORMAT_2_TABLES } from "./sql.ts";
import { SqliteStorage } from "./storage.ts";

export class SqliteStore implements Store {
  readonly messages = new LocalMessages();
  readonly leases: LocalLeases;
  readonly storage: SqliteStorage;

  static open(folder: string, access: "write" | "read"): SqliteStore {
    return new SqliteStore(SqliteFile.open(folder, access));
  }

  static inMemory(): SqliteStore {
    return new SqliteStore(SqliteFile.inMemory());
  }

  private constructor(private readonly file: SqliteFile) {
    this.leases = new LocalLeases(file);
    this.storage = new SqliteStorage(file, this.leases, this.messages);
  }

  get format(): number {
    return this.file.format;
  }

  /** The folder's lock has shown that no older server is running, and the new version keeps one from starting. */
  async beginUpgrade([collection, ...doc]: [...Ref, string]): Promise<void> {
    if (this.format !== 1) return;
    this.file.write([["put", prefixOf(SERVER) + collection, JSON.stringify([doc])]], FORMAT_2_TABLES);
  }

  async warnings(): Promise<string[]> {
    return [];
  }

  async close(): Promise<void> {
    this.file.close();
  }
}
