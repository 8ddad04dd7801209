import { nextTick } from "node:process";
import { setImmediate, setTimeout } from "node:timers/promises";
import { Refusal, type Refused } from "@baccarat/shared";
import { elapsedMs } from "../clock.ts";

/** Work that comes together after a quiet spell starts together, up to this much of it. */
const SLACK_MS = 50;
/** How long one key may hold the event loop before everybody else has a turn. */
const TURN_MS = 4;

interface Waiting {
  arrivedAt: number;
  startAt: number;
  start: () => void;
}

interface Line {
  freeAt: number;
  waiting: Waiting[];
  isMoving: boolean;
}

/** Starts each key's work in order and spaced out, so that a key that sends too much waits only for itself. */
export class Lane {
  readonly #lines = new Map<string, Line>();
  #sweptAt = elapsedMs();

  constructor(
    private readonly longestWaitMs: number,
    private readonly refusal: (seconds: number) => Refused,
  ) {}

  /** Resolves when the work may start, and the key's next starts `gapMs` later. Throws if the wait would be too long. */
  enter(key: string, gapMs: number): Promise<void> {
    const now = elapsedMs();
    this.#sweep(now);
    const line = this.#lines.get(key) ?? { freeAt: Number.NEGATIVE_INFINITY, waiting: [], isMoving: false };
    this.#lines.set(key, line);
    const startAt = Math.max(line.freeAt, now - SLACK_MS);
    // Work that takes longer than its gap falls behind its times.
    const waitMs = Math.max(startAt - now, now - (line.waiting[0]?.arrivedAt ?? now));
    if (waitMs > this.longestWaitMs) throw new Refusal(this.refusal(Math.ceil(waitMs / 1000)));
    line.freeAt = startAt + gapMs;
    const turn = new Promise<void>((start) => line.waiting.push({ arrivedAt: now, startAt, start }));
    if (!line.isMoving) void this.#move(line);
    return turn;
  }

  async #move(line: Line): Promise<void> {
    line.isMoving = true;
    let turnEndsAt = Number.NEGATIVE_INFINITY;
    for (let next = line.waiting[0]; next; next = line.waiting[0]) {
      const now = elapsedMs();
      if (next.startAt > now || now >= turnEndsAt) {
        await (next.startAt > now ? setTimeout(next.startAt - now) : setImmediate());
        turnEndsAt = elapsedMs() + TURN_MS;
      }
      line.waiting.shift();
      next.start();
      // Lets the work run as far as it can, so that its time is counted in this turn.
      await new Promise((resolve) => nextTick(resolve));
    }
    line.isMoving = false;
  }

  #sweep(now: number): void {
    if (now - this.#sweptAt < this.longestWaitMs) return;
    this.#sweptAt = now;
    for (const [key, line] of this.#lines) if (!line.isMoving && line.freeAt < now - SLACK_MS) this.#lines.delete(key);
  }
}
