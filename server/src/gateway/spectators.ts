import { policyOf, roomOf } from "@baccarat/shared";
import { placeOf } from "../access/keys.ts";
import { type Watcher, whyKeptOut } from "../access/watchers.ts";
import { Coalescer } from "../coalescer.ts";
import { pauseLongRead } from "../pacing.ts";
import type { Services } from "../services.ts";
import type { Packet, Wire } from "./wire.ts";

const CHECKS_A_TURN = 25;

interface Unchecked {
  watcher: Watcher;
  held: Packet[];
}

/** Asks again whether a table's spectators may watch. Each is sent nothing until its answer is known. */
export class SpectatorCheck {
  /** Rises whenever somebody may have lost the right to watch. */
  changes = 0;
  readonly #unchecked = new Map<Wire, Unchecked>();
  readonly #runs = new Coalescer<void>();

  constructor(
    private readonly table: string,
    private readonly services: Services,
    private readonly remove: (wire: Wire) => void,
  ) {}

  suspend(spectators: [Wire, Watcher][]): void {
    if (!policyOf(roomOf(this.table)).hasDoor) return;
    this.changes++;
    for (const [wire, watcher] of spectators) {
      this.#unchecked.set(wire, { watcher, held: this.#unchecked.get(wire)?.held ?? [] });
    }
  }

  /** For one who has left, or joined afresh. */
  forget(wire: Wire): void {
    this.#unchecked.delete(wire);
  }

  send(wires: Iterable<Wire>, packet: Packet): void {
    if (this.#unchecked.size === 0) for (const wire of wires) wire.send(packet);
    else for (const wire of wires) this.#unchecked.get(wire)?.held.push(packet) ?? wire.send(packet);
  }

  /** Throws if the store is away, and can then be called again. */
  run(): Promise<void> {
    return this.#runs.run(() => this.#checkAll());
  }

  async #checkAll(): Promise<void> {
    for (let checks = 1; this.#unchecked.size > 0; checks++) {
      const [wire, entry] = this.#unchecked.entries().next().value as [Wire, Unchecked];
      const refusal = await whyKeptOut(this.services, placeOf(this.table), entry.watcher);
      // Otherwise something changed meanwhile, and this answer may be out of date.
      if (this.#unchecked.get(wire) === entry) {
        this.#unchecked.delete(wire);
        if (refusal) {
          this.remove(wire);
          wire.socket.emit("you:signedOut", { table: this.table, error: refusal.error });
        } else for (const packet of entry.held) wire.send(packet);
      }
      if (checks % CHECKS_A_TURN === 0) await pauseLongRead();
    }
  }
}
