import { elapsedMs } from "../../clock.ts";
import { type Lease, type Leases, type Ownership, SERVER } from "../store.ts";
import { prefixOf, type SqliteFile } from "./file.ts";
import { putWrite, type Write } from "./sql.ts";
import type { Writer } from "./writer.ts";

/** About the size of a round's commit. */
const PROBE_BYTES = 64 * 1024;
const PROBE = `${prefixOf(SERVER)}probe`;

/** A SQLite store has one process, so only the due times are stored. */
export class LocalLeases implements Leases {
  readonly #expiries = new Map<string, number>();
  readonly #claims = new Map<string, { node: string; fence: number }>();
  /** Due times from releases, to share one sync. If they are lost, their tables are only loaded once more. */
  readonly #unwritten = new Map<string, number>();
  /** The tables whose stored time is known to have come. */
  #due = new Set<string>();
  #lastFence = 0;

  constructor(
    private readonly file: SqliteFile,
    private readonly writer: Writer,
  ) {}

  holds({ table, fence }: Lease): boolean {
    return this.#claims.get(table)?.fence === fence;
  }

  async heartbeat(node: string, leaseMs: number, now: number): Promise<Ownership> {
    // A full disk can still be read, so after a failed write only another write shows that the store is well.
    if (this.writer.hasFailed) {
      await this.writer.run({ writes: [putWrite(PROBE, [["write", "x".repeat(PROBE_BYTES)]])] });
      await this.writer.run({ writes: [["drop", PROBE]] });
    }
    await this.#writeDueTimes();
    const due = this.file.query<string[]>("due", now);
    this.#due = new Set(due.filter((table) => !this.#unwritten.has(table)));
    this.#expiries.set(node, elapsedMs() + leaseMs);
    const nodes = [...this.#expiries.keys()].filter((each) => this.#isAlive(each));
    return { nodes, owners: new Map([...this.#claims].map(([table, claim]) => [table, claim.node])), due, epoch: 0 };
  }

  async wake(tables: string[]): Promise<void> {
    for (const table of tables) this.#unwritten.set(table, 0);
    await this.#writeDueTimes();
  }

  async claim(table: string, node: string): Promise<Lease | null> {
    const owner = this.#claims.get(table)?.node;
    if (owner && owner !== node && this.#isAlive(owner)) return null;
    this.#unwritten.set(table, 0);
    const fence = ++this.#lastFence;
    this.#claims.set(table, { node, fence });
    if (!this.#due.has(table)) await this.#writeDueTimes();
    return { table, fence };
  }

  async release(lease: Lease, dueAt: number): Promise<void> {
    if (!this.holds(lease)) return;
    this.#claims.delete(lease.table);
    this.#due.delete(lease.table);
    this.#unwritten.set(lease.table, dueAt);
  }

  async forget(table: string): Promise<void> {
    this.#claims.delete(table);
    this.#unwritten.set(table, Number.POSITIVE_INFINITY);
    await this.#writeDueTimes();
  }

  #isAlive(node: string): boolean {
    return (this.#expiries.get(node) ?? 0) > elapsedMs();
  }

  async #writeDueTimes(): Promise<void> {
    const times = [...this.#unwritten];
    if (times.length === 0) return;
    const writes = times.map(
      ([table, at]): Write => (Number.isFinite(at) ? ["setDue", table, at] : ["clearDue", table]),
    );
    await this.writer.run({ writes });
    // A time that was set meanwhile is still to be written.
    for (const [table, at] of times) if (this.#unwritten.get(table) === at) this.#unwritten.delete(table);
  }
}
