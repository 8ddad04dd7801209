import {
  type BankerPay,
  type Bet,
  type Condition,
  MAIN_BETS,
  type PayLine,
  PUSH,
  type SideBet,
  standardLines,
} from "./bets.ts";

export const VARIANT_IDS = ["mini", "classic", "golden-frog", "ez", "no-commission"] as const;
export type VariantId = (typeof VARIANT_IDS)[number];

export interface Pace {
  bettingMs: number;
  /** How long each dealing phase stays on the felt. */
  cardMs: number;
  resultMs: number;
}

export interface Variant {
  seats: number;
  pace: Pace;
  bankerPay: BankerPay;
  sideBets: SideBet[];
  /** Whether its tables have the squeeze, unless their host says. */
  squeeze: boolean;
}

const FAST: Pace = { bettingMs: 12_000, cardMs: 2_500, resultMs: 4_500 };
const STEADY: Pace = { bettingMs: 18_000, cardMs: 3_000, resultMs: 5_000 };
const SLOW: Pace = { bettingMs: 25_000, cardMs: 4_000, resultMs: 6_000 };

export const VARIANTS: Record<VariantId, Variant> = {
  mini: {
    seats: 7,
    pace: FAST,
    bankerPay: "commission",
    sideBets: ["playerPair", "bankerPair", "playerBonus", "bankerBonus"],
    squeeze: false,
  },
  classic: {
    seats: 14,
    pace: SLOW,
    bankerPay: "commission",
    sideBets: ["playerPair", "bankerPair", "eitherPair", "perfectPair", "big", "small"],
    squeeze: true,
  },
  "golden-frog": {
    seats: 7,
    pace: STEADY,
    bankerPay: "pushOnThreeCard7",
    sideBets: ["jinChan7", "koi8", "eightOverSix", "naturalNineOverSeven", "nineOverOne", "nineOverSeven"],
    squeeze: false,
  },
  ez: { seats: 7, pace: STEADY, bankerPay: "pushOnThreeCard7", sideBets: ["dragon7", "panda8"], squeeze: false },
  "no-commission": {
    seats: 7,
    pace: STEADY,
    bankerPay: "halfOn6",
    sideBets: ["playerPair", "bankerPair", "lucky6"],
    squeeze: false,
  },
};

/** A bet and how it is paid. */
export interface Terms {
  bet: Bet;
  lines: PayLine[];
}

/** A ratio in hundredths for a bet with one winning line, or a ratio for each named line. */
export type PayOverride = number | Partial<Record<Condition, number>>;

export interface HouseRules {
  bankerPay?: BankerPay | undefined;
  sideBets?: SideBet[] | undefined;
  pays?: Partial<Record<Bet, PayOverride>> | undefined;
}

function overridden(line: PayLine, override: PayOverride = {}): PayLine {
  if (typeof override === "number") return line.pays === PUSH ? line : { ...line, pays: override };
  return { ...line, pays: override[line.when] ?? line.pays };
}

/** The bets of a variant, main bets first, with any house rules applied. */
export function payTable(variant: VariantId, rules: HouseRules = {}): Terms[] {
  const { bankerPay = VARIANTS[variant].bankerPay, sideBets = VARIANTS[variant].sideBets, pays = {} } = rules;
  return [...MAIN_BETS, ...new Set(sideBets)].map((bet) => ({
    bet,
    lines: standardLines(bet, bankerPay).map((line) => overridden(line, pays[bet])),
  }));
}
