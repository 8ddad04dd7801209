import { FORMAT_VERSION, type Ref, SERVER, type Shards, type Storage, type Store } from "../store.ts";
import { prefixOf, SqliteFile } from "./file.ts";
import { LocalLeases } from "./leases.ts";
import { LocalMessages } from "./messages.ts";
import { FORMAT_2_TABLES, putWrite, SET_FORMAT } from "./sql.ts";
import { sqliteStorage } from "./storage.ts";
import { Writer } from "./writer.ts";

export class SqliteStore implements Store {
  readonly warnings = [];
  readonly shards: Shards = { names: [SERVER], former: [], of: () => SERVER, addressOf: () => "SQLite" };
  readonly messages = new LocalMessages();
  readonly leases: LocalLeases;
  readonly storage: Storage;
  readonly #writer: Writer;

  /** Without `writerScript`, the built `writer-thread.ts`, each commit holds up the caller's thread until it is synced. */
  static open(folder: string, access: "write" | "read", writerScript?: URL): SqliteStore {
    return new SqliteStore(SqliteFile.open(folder, access), writerScript);
  }

  static inMemory(): SqliteStore {
    return new SqliteStore(SqliteFile.inMemory());
  }

  private constructor(
    private readonly file: SqliteFile,
    writerScript?: URL,
  ) {
    this.#writer = new Writer(file, writerScript);
    this.leases = new LocalLeases(file, this.#writer);
    this.storage = sqliteStorage(file, this.#writer, this.leases, this.messages);
  }

  get format(): number {
    return this.file.format;
  }

  /** The folder's lock has shown that no older server is running, and the new version keeps one from starting. */
  async beginUpgrade([collection, ...doc]: [...Ref, string]): Promise<void> {
    const { format } = this;
    if (format === FORMAT_VERSION) return;
    const [begun] = await this.storage.get(SERVER, [[collection, doc[0]]]);
    const writes = begun ? [] : [putWrite(prefixOf(SERVER) + collection, [doc])];
    this.file.transact(() => this.file.write(writes), (format === 1 ? FORMAT_2_TABLES : "") + SET_FORMAT);
  }

  async close(): Promise<void> {
    await this.#writer.close();
    this.file.close();
  }
}
