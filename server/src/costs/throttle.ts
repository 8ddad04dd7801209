import { nextTick } from "node:process";
import { setImmediate, setTimeout } from "node:timers/promises";
import { Refusal } from "@baccarat/shared";
import { elapsedMs } from "../clock.ts";
import { type LimitKind, tooMany } from "./allowance.ts";

/** Work that comes together after a quiet spell starts together, up to this much of it. */
const SLACK_MS = 50;
/** How long one key may hold the event loop before everybody else has a turn. */
const TURN_MS = 4;

interface Waiting {
  arrivedAt: number;
  startAt: number;
  start: () => void;
}

interface Queue {
  freeAt: number;
  waiting: Waiting[];
  isDraining: boolean;
}

/** Starts each key's work in order and spaced out, so that a key that sends too much waits only for itself. */
export class Throttle {
  readonly #queues = new Map<string, Queue>();
  #sweptAt = elapsedMs();

  constructor(
    private readonly longestWaitMs: number,
    private readonly kind: LimitKind,
  ) {}

  /** Resolves when the work may start, and the key's next starts `gapMs` later. Throws if the wait would be too long. */
  enter(key: string, gapMs: number): Promise<void> {
    const now = elapsedMs();
    this.#sweep(now);
    const queue = this.#queues.get(key) ?? { freeAt: Number.NEGATIVE_INFINITY, waiting: [], isDraining: false };
    this.#queues.set(key, queue);
    const startAt = Math.max(queue.freeAt, now - SLACK_MS);
    // Work that takes longer than its gap falls behind its times.
    const waitMs = Math.max(startAt - now, now - (queue.waiting[0]?.arrivedAt ?? now));
    if (waitMs > this.longestWaitMs) throw new Refusal(tooMany(this.kind, Math.ceil(waitMs / 1000)));
    queue.freeAt = startAt + gapMs;
    const started = new Promise<void>((start) => queue.waiting.push({ arrivedAt: now, startAt, start }));
    if (!queue.isDraining) void this.#drain(queue);
    return started;
  }

  async #drain(queue: Queue): Promise<void> {
    queue.isDraining = true;
    let turnEndsAt = Number.NEGATIVE_INFINITY;
    for (let next = queue.waiting[0]; next; next = queue.waiting[0]) {
      const now = elapsedMs();
      if (next.startAt > now || now >= turnEndsAt) {
        await (next.startAt > now ? setTimeout(next.startAt - now) : setImmediate());
        turnEndsAt = elapsedMs() + TURN_MS;
      }
      queue.waiting.shift();
      next.start();
      // Lets the work run as far as it can, so that its time is counted in this turn.
      await new Promise((resolve) => nextTick(resolve));
    }
    queue.isDraining = false;
  }

  #sweep(now: number): void {
    if (now - this.#sweptAt < this.longestWaitMs) return;
    this.#sweptAt = now;
    for (const [key, queue] of this.#queues)
      if (!queue.isDraining && queue.freeAt < now - SLACK_MS) this.#queues.delete(key);
  }
}
