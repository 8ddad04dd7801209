import { CARD_VALUES } from "./cards.ts";

export const SIDES = ["player", "banker"] as const;
/** One of the two hands. "Player" is also a person, so the code says `side` for the hand. */
export type Side = (typeof SIDES)[number];

export const DRAW_REASONS = [
  "natural",
  "facesNatural",
  "playerLow",
  "playerHigh",
  "bankerLowAfterStand",
  "bankerHighAfterStand",
  "bankerAlwaysDraws",
  "bankerAlwaysStands",
  "bankerDrawsAgainst",
  "bankerStandsAgainst",
] as const;
export type DrawReason = (typeof DRAW_REASONS)[number];

/** Whether a hand takes a third card, and why. */
export interface Decision {
  side: Side;
  draws: boolean;
  reason: DrawReason;
  /** The hand's two-card total. */
  total: number;
  /** The value of Player's third card, where Banker's decision follows one. */
  against: number | null;
}

/** For each Banker total, the values of Player's third card that Banker draws against. */
export const BANKER_DRAWS_AGAINST: readonly (readonly number[])[] = [
  CARD_VALUES,
  CARD_VALUES,
  CARD_VALUES,
  [0, 1, 2, 3, 4, 5, 6, 7, 9],
  [2, 3, 4, 5, 6, 7],
  [4, 5, 6, 7],
  [6, 7],
  [],
];

const HIGHEST_DRAWING_TOTAL = 5;

export function isNatural(twoCardTotal: number): boolean {
  return twoCardTotal >= 8;
}

function standOnNatural(side: Side, total: number, otherTotal: number): Decision | null {
  if (!isNatural(total) && !isNatural(otherTotal)) return null;
  return { side, draws: false, reason: isNatural(total) ? "natural" : "facesNatural", total, against: null };
}

/** Both arguments are two-card totals. */
export function playerDecision(total: number, bankerTotal: number): Decision {
  const draws = total <= HIGHEST_DRAWING_TOTAL;
  const reason = draws ? "playerLow" : "playerHigh";
  return standOnNatural("player", total, bankerTotal) ?? { side: "player", draws, reason, total, against: null };
}

/** Takes both two-card totals, and the value of Player's third card, or null if Player stood. */
export function bankerDecision(total: number, playerTotal: number, against: number | null): Decision {
  const natural = standOnNatural("banker", total, playerTotal);
  if (natural) return natural;
  if (against === null) {
    const draws = total <= HIGHEST_DRAWING_TOTAL;
    return { side: "banker", draws, reason: draws ? "bankerLowAfterStand" : "bankerHighAfterStand", total, against };
  }
  const row = BANKER_DRAWS_AGAINST[total] ?? [];
  const draws = row.includes(against);
  return { side: "banker", draws, reason: reasonInRow(row, draws), total, against };
}

function reasonInRow(row: readonly number[], draws: boolean): DrawReason {
  if (row.length === CARD_VALUES.length) return "bankerAlwaysDraws";
  if (row.length === 0) return "bankerAlwaysStands";
  return draws ? "bankerDrawsAgainst" : "bankerStandsAgainst";
}
