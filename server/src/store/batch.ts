import type { Commit } from "./store.ts";

const ROWS_A_COMMIT = 2_000;
const BYTES_A_COMMIT = 512 * 1024;

type Rows = Required<Pick<Commit, "put" | "append" | "setAccounts">>;

/** Gathers many rows into commits of a bounded size. What one `add` brings is never split. */
export class Batch {
  #rows: Rows = { put: [], append: [], setAccounts: [] };
  #count = 0;
  #bytes = 0;

  constructor(private readonly write: (commit: Commit) => Promise<unknown>) {}

  async add({ put = [], append = [], setAccounts = [] }: Partial<Rows>): Promise<void> {
    for (const row of put) this.#rows.put.push(this.#counted(row));
    for (const row of append) this.#rows.append.push(this.#counted(row));
    for (const row of setAccounts) this.#rows.setAccounts.push(this.#counted(row));
    if (this.#count >= ROWS_A_COMMIT || this.#bytes >= BYTES_A_COMMIT) await this.flush();
  }

  async flush(): Promise<void> {
    if (this.#count === 0) return;
    const rows = this.#rows;
    this.#rows = { put: [], append: [], setAccounts: [] };
    this.#count = 0;
    this.#bytes = 0;
    await this.write(rows);
  }

  #counted<Row extends unknown[]>(row: Row): Row {
    const value = row.at(-1);
    this.#count++;
    if (typeof value === "string") this.#bytes += value.length;
    return row;
  }
}
