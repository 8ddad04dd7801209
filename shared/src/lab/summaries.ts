import { CHIP } from "../rules/money.ts";

// Summaries of a run that stay the same size however long it is.

const MOST_POINTS = 256;
const MOST_BARS = 60;

/** Evenly spaced points of a line. */
export class Downsampler<Point> {
  points: Point[] = [];
  #offered = 0;
  #stride = 1;

  /** `make` is called only for a point that is kept. */
  offer(make: () => Point): void {
    if (this.#offered++ % this.#stride !== 0) return;
    if (this.points.push(make()) <= MOST_POINTS) return;
    this.points = this.points.filter((_, place) => place % 2 === 0);
    this.#stride *= 2;
  }
}

/** Counts the amounts above `from`, up to and including `to`. */
export interface Bar {
  from: number;
  to: number;
  count: number;
}

/** Zero is always an edge, so no bar mixes gains with losses. */
export class Histogram {
  #width = CHIP;
  #counts = new Map<number, number>();
  #lowest = 0;
  #highest = 0;

  add(amount: number): void {
    this.#lowest = Math.min(this.#lowest, amount);
    this.#highest = Math.max(this.#highest, amount);
    while (this.#highest - this.#lowest > MOST_BARS * this.#width) {
      const narrow = this.#counts;
      this.#counts = new Map();
      this.#width *= 2;
      for (const [bar, count] of narrow) this.#count(bar / 2, count);
    }
    this.#count(amount / this.#width, 1);
  }

  #count(place: number, count: number): void {
    const bar = Math.ceil(place);
    this.#counts.set(bar, (this.#counts.get(bar) ?? 0) + count);
  }

  bars(): Bar[] {
    return [...this.#counts]
      .sort(([a], [b]) => a - b)
      .map(([bar, count]) => ({ from: (bar - 1) * this.#width, to: bar * this.#width, count }));
  }
}
