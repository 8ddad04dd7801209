/** A betting system within one session. A push leaves it as it is. */
export interface Progression {
  /** The next stake, as a multiple of the first. */
  units: number;
  after(won: boolean): void;
}

/** A system whose whole state is one count, which starts at 0. */
function counting(
  unitsAt: (count: number) => number,
  step: (count: number, won: boolean) => number,
): () => Progression {
  return () => {
    let count = 0;
    return {
      units: unitsAt(0),
      after(won) {
        count = step(count, won);
        this.units = unitsAt(count);
      },
    };
  };
}

/** Goes along the list while it wins, and starts again at its end or after a loss. */
function pressing(units: readonly number[]): () => Progression {
  return counting(
    (wins) => units[wins] as number,
    (wins, won) => (won ? (wins + 1) % units.length : 0),
  );
}

/** Far enough to pass any table's maximum. */
const FIBONACCI = [1, 1];
while (FIBONACCI.length < 70) FIBONACCI.push((FIBONACCI.at(-1) as number) + (FIBONACCI.at(-2) as number));

const LABOUCHERE_LINE = [1, 2, 3, 4];

/**
 * On a long shot the line grows for ever. But once it ends in `mostUnits`, so does all that is added to it, and a count
 * can stand for that end. The start is crossed off by moving `first`, since `shift` copies a long array.
 */
function labouchere(mostUnits: number): Progression {
  let line = [...LABOUCHERE_LINE];
  let first = 0;
  let atMost = 0;
  const length = (): number => line.length - first + atMost;
  const ends = (): number =>
    atMost > 0
      ? mostUnits
      : Math.min(mostUnits, (line[first] as number) + (length() > 1 ? (line.at(-1) as number) : 0));
  return {
    units: ends(),
    after(won) {
      if (!won) {
        if (this.units === mostUnits) atMost++;
        else line.push(this.units);
      } else if (length() <= 2) {
        line = [...LABOUCHERE_LINE];
        first = 0;
        atMost = 0;
      } else {
        if (first < line.length) first++;
        else atMost--;
        if (atMost > 0) atMost--;
        else line.pop();
      }
      this.units = ends();
    },
  };
}

export const SYSTEM_IDS = ["flat", "martingale", "paroli", "fibonacci", "dalembert", "labouchere", "1-3-2-6"] as const;
export type SystemId = (typeof SYSTEM_IDS)[number];

/** `mostUnits` is the multiple at which the table's maximum is reached. */
export const SYSTEMS: Record<SystemId, (mostUnits: number) => Progression> = {
  flat: () => ({ units: 1, after() {} }),
  martingale: counting(
    (losses) => 2 ** losses,
    (losses, won) => (won ? 0 : losses + 1),
  ),
  paroli: pressing([1, 2, 4]),
  fibonacci: counting(
    (place) => FIBONACCI[place] ?? Number.POSITIVE_INFINITY,
    (place, won) => (won ? Math.max(0, place - 2) : place + 1),
  ),
  dalembert: counting(
    (rise) => 1 + rise,
    (rise, won) => (won ? Math.max(0, rise - 1) : rise + 1),
  ),
  labouchere,
  "1-3-2-6": pressing([1, 3, 2, 6]),
};

export const SYSTEM_NAMES: Record<SystemId, string> = {
  flat: "Flat",
  martingale: "Martingale",
  paroli: "Paroli",
  fibonacci: "Fibonacci",
  dalembert: "D'Alembert",
  labouchere: "Labouchère",
  "1-3-2-6": "1-3-2-6",
};

/** Where the stake on a hand goes: always as given, with the shoe's last winner, or against it. */
export const PICKS = ["fixed", "follow", "oppose"] as const;
export type SidePick = (typeof PICKS)[number];
