import slotOf from "cluster-key-slot";
import { SERVER } from "../store.ts";

const SLOTS = 16_384;

/** From one slot to another, inclusive, with the address of their primary. */
export type SlotRange = [from: number, to: number, primary: string];

/**
 * Which primary has each slot, and what its shard is called. A script stays within one slot, so a shard's leases need
 * a partition that lies on it: the first of `server`, `shard-1`, `shard-2` and so on that does. Every node works out
 * the same, a failover changes none, and few moves of a slot do.
 */
export class SlotMap {
  readonly #served: (string | undefined)[] = new Array(SLOTS);
  /** A map that was read during a failover can have a hole, which must not give its rooms another shard. */
  readonly #lastServed: (string | undefined)[];
  readonly #names = new Map<string | undefined, string>();
  readonly primaries: string[];
  readonly names: string[];

  constructor(ranges: SlotRange[], earlier?: SlotMap) {
    this.#lastServed = earlier ? [...earlier.#lastServed] : new Array(SLOTS);
    for (const [from, to, primary] of ranges) {
      this.#served.fill(primary, from, to + 1);
      this.#lastServed.fill(primary, from, to + 1);
    }
    this.primaries = [...new Set(this.#lastServed)].filter((primary) => primary !== undefined);
    for (let index = 0; this.#names.size < this.primaries.length; index++) {
      const name = index === 0 ? SERVER : `shard-${index}`;
      const primary = this.addressOf(name);
      if (primary && !this.#names.has(primary)) this.#names.set(primary, name);
    }
    this.names = [...this.#names.values()];
  }

  primaryOf(key: string): string | undefined {
    return this.#served[slotOf(key)];
  }

  addressOf(partition: string): string | undefined {
    return this.#lastServed[slotOf(partition)];
  }

  shardOf(partition: string): string {
    return this.#names.get(this.addressOf(partition)) ?? SERVER;
  }
}
