import type { Side } from "./drawing.ts";
import type { RoundResult, Winner } from "./round.ts";

export const ROAD_ROWS = 6;

/** What the roads keep of a round. Flags that are false are left out, since a view carries a shoe of these. */
export interface RoadResult {
  winner: Winner;
  /** The winning total. */
  total?: number;
  natural?: true;
  playerPair?: true;
  bankerPair?: true;
}

export function roadResultOf(result: RoundResult): RoadResult {
  return {
    winner: result.winner,
    total: Math.max(result.playerTotal, result.bankerTotal),
    ...(result.natural && { natural: true }),
    ...(result.playerPair && { playerPair: true }),
    ...(result.bankerPair && { bankerPair: true }),
  };
}

export interface Cell {
  column: number;
  row: number;
}

export interface BigRoadMark extends RoadResult {
  /** `tie` only while a shoe has had nothing but ties. */
  winner: Winner;
  ties: number;
}

export type Colour = "red" | "blue";

export const DERIVED_ROADS = ["bigEyeBoy", "smallRoad", "cockroachPig"] as const;
export type DerivedRoad = (typeof DERIVED_ROADS)[number];

/** The mark that a result would add to each derived road, or null where that road would not have begun. */
export type Ask = Record<DerivedRoad, Colour | null>;

export interface Roads extends Record<DerivedRoad, (Cell & { colour: Colour })[]> {
  beadPlate: (Cell & RoadResult)[];
  bigRoad: (Cell & BigRoadMark)[];
  askBanker: Ask;
  askPlayer: Ask;
}

/** A column a streak. One that meets the bottom or a taken cell turns right and stays on that row. */
function layOut<Mark>(marks: readonly Mark[], streakOf: (mark: Mark) => string): (Cell & Mark)[] {
  const taken = new Set<number>();
  const isFree = (column: number, row: number): boolean => row < ROAD_ROWS && !taken.has(column * ROAD_ROWS + row);
  let streak: string | null = null;
  let start = -1;
  let column = 0;
  let row = 0;
  return marks.map((mark) => {
    if (streakOf(mark) !== streak) {
      streak = streakOf(mark);
      do start++;
      while (!isFree(start, 0));
      column = start;
      row = 0;
    } else if (column === start && isFree(column, row + 1)) {
      row++;
    } else {
      do column++;
      while (!isFree(column, row));
    }
    taken.add(column * ROAD_ROWS + row);
    return { ...mark, column, row };
  });
}

function bigRoadOf(results: readonly RoadResult[]): Roads["bigRoad"] {
  const marks: BigRoadMark[] = [];
  for (const result of results) {
    const last = marks.at(-1);
    if (result.winner !== "tie") {
      // Ties that open a shoe belong to its first cell.
      const ties = last?.winner === "tie" ? (marks.pop()?.ties ?? 0) : 0;
      marks.push({ ...result, ties });
    } else if (last) last.ties++;
    else marks.push({ winner: "tie", ties: 1 });
  }
  return layOut(marks, (mark) => mark.winner);
}

/** The colours of the road that looks `back` streaks back. It goes by streak lengths, never by drawn positions. */
function derivedColours(sides: readonly Side[], back: number): Colour[] {
  const finished: number[] = [];
  const colours: Colour[] = [];
  let depth = -1;
  sides.forEach((side, index) => {
    if (index > 0 && side !== sides[index - 1]) {
      finished.push(depth + 1);
      depth = 0;
    } else depth++;
    const streak = finished.length;
    if (depth === 0 && streak > back)
      colours.push(finished[streak - 1] === finished[streak - 1 - back] ? "red" : "blue");
    if (depth > 0 && streak >= back) colours.push(finished[streak - back] === depth ? "blue" : "red");
  });
  return colours;
}

function forEachDerived<T>(make: (back: number) => T): Record<DerivedRoad, T> {
  return { bigEyeBoy: make(1), smallRoad: make(2), cockroachPig: make(3) };
}

/** All five roads of a shoe's results, each as cells in the order that they were drawn. */
export function roadsOf(results: readonly RoadResult[]): Roads {
  const sides = results.flatMap(({ winner }) => (winner === "tie" ? [] : [winner]));
  // A road that has begun gains a mark with every result, so its last mark is the asked one.
  const ask = (side: Side): Ask => forEachDerived((back) => derivedColours([...sides, side], back).at(-1) ?? null);
  return {
    beadPlate: results.map((result, index) => ({
      ...result,
      column: Math.floor(index / ROAD_ROWS),
      row: index % ROAD_ROWS,
    })),
    bigRoad: bigRoadOf(results),
    ...forEachDerived((back) =>
      layOut(
        derivedColours(sides, back).map((colour) => ({ colour })),
        (mark) => mark.colour,
      ),
    ),
    askBanker: ask("banker"),
    askPlayer: ask("player"),
  };
}

export type ShoeCounts = Record<Winner | "rounds" | "natural" | "playerPair" | "bankerPair", number>;

export function shoeCounts(results: readonly RoadResult[]): ShoeCounts {
  const counts = { rounds: results.length, banker: 0, player: 0, tie: 0, natural: 0, playerPair: 0, bankerPair: 0 };
  for (const result of results) {
    counts[result.winner]++;
    for (const flag of ["natural", "playerPair", "bankerPair"] as const) if (result[flag]) counts[flag]++;
  }
  return counts;
}
