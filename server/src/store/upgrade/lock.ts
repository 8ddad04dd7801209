import { setTimeout as pause } from "node:timers/promises";
import { MAIN } from "@baccarat/shared";
import { elapsedMs } from "../../clock.ts";
import { newId } from "../../secrets.ts";
import { docRow, SETTINGS, UPGRADING } from "../layout.ts";
import { type Commit, type Ref, SERVER, type Store } from "../store.ts";

const HEARTBEAT: Ref = [SETTINGS, "upgradePulse"];
const HEARTBEAT_EVERY_MS = 1_000;
const SILENCE_MS = 5_000;
const POLL_EVERY_MS = 100;

interface Mark {
  by?: string;
  /** The format that the data is in. Release 1.1.0 left it out, since it upgraded only from format 1. */
  from?: number;
  /** Format 1's data is needed no more, and may be partly gone. */
  isCopied?: true;
}

const TAKEN_OVER = "Another node has taken the upgrade over";

/**
 * One node's hold on an upgrade. A node that was killed cannot be told from one at work, so a newcomer takes over at
 * once. Every write checks the mark, so the former one stops, and waits.
 */
export class UpgradeLock {
  readonly #by = newId();
  #mark = "";
  #heartbeatAt = Number.NEGATIVE_INFINITY;
  from = 1;
  isCopied = false;

  /** Null if the upgrade is over. */
  static async take(store: Store): Promise<UpgradeLock | null> {
    const lock = new UpgradeLock(store);
    for (;;) {
      const [found = null] = await store.storage.get(SERVER, [UPGRADING]);
      if (found === null) return null;
      const { from = 1, isCopied = false } = JSON.parse(found) as Mark;
      Object.assign(lock, { from, isCopied });
      if (await lock.#setMark(found)) return lock;
    }
  }

  /** Resolves when the upgrade is over, or whoever has it has fallen silent. */
  static async watch({ storage }: Store): Promise<void> {
    for (let last: string | null = null, heardAt = elapsedMs(); elapsedMs() - heardAt < SILENCE_MS; ) {
      await pause(POLL_EVERY_MS);
      const [mark, heartbeat = null] = await storage.get(SERVER, [UPGRADING, HEARTBEAT]);
      if (!mark) return;
      if (heartbeat !== last) [last, heardAt] = [heartbeat, elapsedMs()];
    }
  }

  private constructor(private readonly store: Store) {}

  /** A commit can check only its own partition, so `main` gets a mark too. */
  async guardMain(): Promise<void> {
    const { storage } = this.store;
    for (;;) {
      const [found = null] = await storage.get(MAIN, [UPGRADING]);
      await this.write(SERVER, {});
      const commit: Commit = { expect: [[...UPGRADING, found]], put: [docRow(...UPGRADING, this.#by)] };
      if ((await storage.commit(MAIN, commit)).outcome === "done") return this.write(SERVER, {});
    }
  }

  async write(partition: typeof SERVER | typeof MAIN, commit: Commit): Promise<void> {
    const mark = partition === SERVER ? this.#mark : JSON.stringify(this.#by);
    const { outcome } = await this.store.storage.commit(partition, { ...commit, expect: [[...UPGRADING, mark]] });
    if (outcome !== "done") throw new Error(TAKEN_OVER);
  }

  /** Shows any waiting node that work is going on. True about once a second. */
  async heartbeat(): Promise<boolean> {
    if (elapsedMs() < this.#heartbeatAt + HEARTBEAT_EVERY_MS) return false;
    this.#heartbeatAt = elapsedMs();
    await this.write(SERVER, { put: [docRow(...HEARTBEAT, newId())] });
    return true;
  }

  async isLost(): Promise<boolean> {
    return (await this.store.storage.get(SERVER, [UPGRADING]))[0] !== this.#mark;
  }

  async markCopied(): Promise<void> {
    this.isCopied = true;
    if (!(await this.#setMark(this.#mark))) throw new Error(TAKEN_OVER);
  }

  async markStepDone(): Promise<void> {
    this.from++;
    this.isCopied = false;
    if (!(await this.#setMark(this.#mark))) throw new Error(TAKEN_OVER);
  }

  async end(): Promise<void> {
    await this.write(MAIN, { put: [[...UPGRADING, null]] });
    await this.write(SERVER, { put: [UPGRADING, HEARTBEAT].map((ref) => docRow(...ref, undefined)) });
  }

  async #setMark(found: string): Promise<boolean> {
    this.#mark = JSON.stringify({
      by: this.#by,
      from: this.from,
      ...(this.isCopied && { isCopied: true }),
    } satisfies Mark);
    const commit: Commit = { expect: [[...UPGRADING, found]], put: [[...UPGRADING, this.#mark]] };
    return (await this.store.storage.commit(SERVER, commit)).outcome === "done";
  }
}
