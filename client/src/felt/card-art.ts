import type { Card, Rank, Suit } from "@baccarat/shared";

// The ranks, pips and court figures are from Adrian Kennard's deck (CC0). Glyphs fit a square of 1,000 about the origin.

export const RANK_STROKES: Record<Rank, string> = {
  A: "M-270 460h160m-90-10L0-460l200 910m-90 10h160m-390-330h240",
  2: "M-225-225c-20-40 25-235 225-235s225 135 225 235c0 200-450 385-450 685h450V300",
  3: "M-250-320v-140h450L-110-80c10-10 60-40 110-40 200 0 250 120 250 270 0 200-80 310-280 310s-230-160-230-160",
  4: "M50 460h200m-100 0v-920l-450 635v25h570",
  5: "M170-460h-345l-35 345s10-85 210-85c100 0 255 120 255 320S180 460-20 460s-235-175-235-175",
  6: "M-250 100a250 250 0 0 1 500 0v110a250 250 0 0 1-500 0v-420A250 250 0 0 1 0-460c150 0 180 60 200 85",
  7: "M-265-320v-140h530C135-200-90 100-90 460",
  8: "M-1-50a205 205 0 1 1 2 0h-2a255 255 0 1 0 2 0Z",
  9: "M250-100a250 250 0 0 1-500 0v-110a250 250 0 0 1 500 0v420A250 250 0 0 1 0 460c-150 0-180-60-200-85",
  T: "M-290 450v-900M-40 0v-290a170 170 0 0 1 340 0v580a170 170 0 0 1-340 0Z",
  J: "M50-460h200m-100 0v710a100 100 0 0 1-400 0v-30",
  Q: "M30 200q110 260 280 270M-250 0v-210a250 250 0 0 1 500 0v400a250 250 0 0 1-500 0Z",
  K: "M-285-460h200m-100 0v920m-100 0h200M85-460h200m-100 20-355 595M85 460h200m-100-20L-10-70",
};

export const SUIT_SHAPES: Record<Suit, string> = {
  S: "M0-500c100 250 355 400 355 685a150 150 0 0 1-300 0 10 10 0 0 0-20 0c0 200 50 215 95 315h-260c45-100 95-115 95-315a10 10 0 0 0-20 0 150 150 0 0 1-300 0c0-285 255-435 355-685Z",
  H: "M0-300c0-100 100-200 200-200s200 100 200 250C400 0 0 400 0 500 0 400-400 0-400-250c0-150 100-250 200-250S0-400 0-300Z",
  D: "M-400 0Q-170-220 0-500 170-220 400 0 170 220 0 500-170 220-400 0Z",
  C: "M30 150c5 235 55 250 100 350h-260c45-100 95-115 100-350a10 10 0 0 0-20 0 210 210 0 1 1-74-201 10 10 0 0 0 14-14 230 230 0 1 1 220 0 10 10 0 0 0 14 14 210 210 0 1 1-74 201 10 10 0 0 0-20 0Z",
};

type Point = [x: number, y: number];

const pairsAt = (...rows: number[]): Point[] =>
  rows.flatMap((y): Point[] => [
    [-44, y],
    [44, y],
  ]);
const centredAt = (...rows: number[]): Point[] => rows.map((y) => [0, y]);

/** Where the pips lie on a card of 240 by 336 about the origin. Those below the middle are upside down. */
export const PIPS: Partial<Record<Rank, Point[]>> = {
  A: centredAt(0),
  2: centredAt(-99, 99),
  3: centredAt(-99, 0, 99),
  4: pairsAt(-99, 99),
  5: [...pairsAt(-99, 99), ...centredAt(0)],
  6: pairsAt(-99, 0, 99),
  7: [...pairsAt(-99, 0, 99), ...centredAt(-50)],
  8: [...pairsAt(-99, 0, 99), ...centredAt(-50, 50)],
  9: [...pairsAt(-105, -35, 35, 105), ...centredAt(0)],
  T: [...pairsAt(-105, -35, 35, 105), ...centredAt(-70, 70)],
};

/** The courts whose figure leaves room for a pip on the right; the others have it on the left. */
export const PIP_ON_RIGHT: readonly Card[] = ["QS", "JH", "JD", "QD", "JC", "QC"];
