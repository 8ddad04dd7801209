import { Refusal } from "@baccarat/shared";
import { elapsedMs } from "../clock.ts";
import { type LimitKind, tooMany } from "./allowance.ts";

const SWEEP_EVERY_MS = 60_000;

/**
 * An amount for each key that refills steadily, on this node. One who has anything left may overdraw it, so no single
 * piece of work is too large, and none needs to know its cost beforehand.
 */
export class TokenBucket {
  /** To all keys, ever. */
  charged = 0;
  /** When each key's bucket will be full again. */
  readonly #fullAt = new Map<string, number>();
  #sweptAt = elapsedMs();

  constructor(
    private readonly size: number,
    private readonly refillASecond: number,
    private readonly kind: LimitKind,
  ) {}

  isEmpty(key: string): boolean {
    return this.#waitMs(key, 0) > 0;
  }

  /** Throws unless more than `kept` is left. */
  check(key: string, kept = 0): void {
    const waitMs = this.#waitMs(key, kept);
    if (waitMs > 0) throw new Refusal(tooMany(this.kind, Math.ceil(waitMs / 1000)));
  }

  /** A negative amount gives back. */
  charge(key: string, amount: number): void {
    const now = elapsedMs();
    this.charged += amount;
    this.#fullAt.set(key, Math.max(now, this.#fullAt.get(key) ?? 0) + this.#msFor(amount));
    if (now - this.#sweptAt < SWEEP_EVERY_MS) return;
    this.#sweptAt = now;
    for (const [each, fullAt] of this.#fullAt) if (fullAt <= now) this.#fullAt.delete(each);
  }

  #waitMs(key: string, kept: number): number {
    return (this.#fullAt.get(key) ?? 0) - elapsedMs() - this.#msFor(this.size - kept);
  }

  #msFor(amount: number): number {
    return (1000 * amount) / this.refillASecond;
  }
}
