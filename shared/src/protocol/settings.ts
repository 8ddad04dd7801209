import { type BankerPay, type Bet, isBet, isMainBet, PUSH, standardLines } from "../rules/bets.ts";
import { BET_NAMES } from "../rules/english.ts";
import { CHIP, formatChips } from "../rules/money.ts";
import { exactOdds } from "../rules/odds.ts";
import type { ShoeKind } from "../rules/record.ts";
import { MAX_DECKS } from "../rules/shoe.ts";
import { type HouseRules, type Pace, payTable, type Terms, VARIANTS, type VariantId } from "../rules/variants.ts";
import { type Refused, refuse } from "./errors.ts";

export const MODES = ["auto", "dealer"] as const;
export type Mode = (typeof MODES)[number];

export interface Limits {
  min: number;
  max: number;
}

export interface Timing extends Pace {
  /** How long an absent player keeps a seat. */
  seatHoldMs: number;
  /** How long a virtual round with stakes down waits for a dealer who has gone. */
  dealerAwayMs: number;
}

/** A bet that a table takes. */
export interface Offer extends Terms, Limits {}

/** A table as a host asks for it. Whatever is left out comes from the variant. */
export interface TableSpec extends HouseRules {
  name: string;
  variant?: VariantId;
  mode?: Mode;
  shoe?: ShoeKind;
  seats?: number | null;
  decks?: number;
  limits?: Partial<Limits>;
  sideLimits?: Partial<Limits>;
  timing?: Partial<Timing>;
  listed?: boolean;
}

export interface TableSettings {
  name: string;
  variant: VariantId;
  mode: Mode;
  shoe: ShoeKind;
  /** Null where there is no limit. */
  seats: number | null;
  decks: number;
  limits: Limits;
  sideLimits: Limits;
  timing: Timing;
  listed: boolean;
  bankerPay: BankerPay;
  offers: Offer[];
}

export const DEFAULT_LIMITS: Limits = { min: 5 * CHIP, max: 5_000 * CHIP };

/** Real cards, a dealer, room for everyone, and seats that outlast a sleeping phone. */
export const CASINO_NIGHT: TableSpec = {
  name: "Casino night",
  shoe: "physical",
  mode: "dealer",
  seats: null,
  timing: { seatHoldMs: 6 * 3_600_000 },
};

export function settingsOf(spec: TableSpec): TableSettings {
  const { name, variant = "mini", shoe = "virtual", decks = MAX_DECKS, listed = true } = spec;
  const standard = VARIANTS[variant];
  const limits = { ...DEFAULT_LIMITS, ...spec.limits };
  const tenthOfMax = Math.max(CHIP, Math.floor(limits.max / 10 / CHIP) * CHIP);
  const sideLimits = { min: CHIP, max: tenthOfMax, ...spec.sideLimits };
  return {
    name,
    variant,
    mode: spec.mode ?? (shoe === "virtual" ? "auto" : "dealer"),
    shoe,
    seats: spec.seats === undefined ? standard.seats : spec.seats,
    decks,
    limits,
    sideLimits,
    timing: { ...standard.pace, seatHoldMs: 120_000, dealerAwayMs: 120_000, ...spec.timing },
    listed,
    bankerPay: spec.bankerPay ?? standard.bankerPay,
    offers: payTable(variant, spec).map((terms) => ({ ...terms, ...(isMainBet(terms.bet) ? limits : sideLimits) })),
  };
}

/** Applies a host's change. A new variant brings its own bets and pay, unless the change names them too. */
export function changeSpec(spec: TableSpec, change: Partial<TableSpec>): TableSpec {
  const { bankerPay: _bankerPay, sideBets: _sideBets, pays: _pays, ...withoutRules } = spec;
  const sameVariant = !change.variant || change.variant === (spec.variant ?? "mini");
  return {
    ...(sameVariant ? spec : withoutRules),
    ...change,
    limits: { ...spec.limits, ...change.limits },
    sideLimits: { ...spec.sideLimits, ...change.sideLimits },
    timing: { ...spec.timing, ...change.timing },
  };
}

const EVEN_MONEY = 100;

function payProblem({ pays = {} }: TableSpec, settings: TableSettings): string | null {
  for (const [bet, override] of Object.entries(pays)) {
    if (!settings.offers.some((offer) => offer.bet === bet)) return `pays.${bet}: this table does not offer that bet`;
    const lines = standardLines(bet as Bet, settings.bankerPay);
    const names: string[] = lines.map((line) => line.when);
    const fits =
      typeof override === "number"
        ? lines.filter((line) => line.pays !== PUSH).length === 1
        : Object.keys(override).every((name) => names.includes(name));
    if (!fits) return `pays.${bet}: give a ratio for each line to change, from ${names.join(", ")}`;
    // Only a bet on a hand can sensibly pay less, so this is a ratio that was not given in hundredths.
    const isTiny = (ratio: number): boolean => ratio !== PUSH && ratio < EVEN_MONEY;
    const ratios = typeof override === "number" ? [override] : Object.values(override);
    if (bet !== "player" && bet !== "banker" && ratios.some(isTiny)) {
      return `pays.${bet}: must be at least 1:1, in hundredths: 900 is 9:1`;
    }
  }
  return null;
}

/** What is wrong between the fields of a spec whose fields are each valid. */
export function checkSpec(spec: TableSpec): Refused | null {
  const settings = settingsOf(spec);
  for (const field of ["limits", "sideLimits"] as const) {
    const { min, max } = settings[field];
    if (min > max) {
      const problem = `${field}: the minimum of ${formatChips(min)} chips is above the maximum of ${formatChips(max)}`;
      return refuse("invalid", { problem });
    }
  }
  const problem = payProblem(spec, settings);
  return problem ? refuse("invalid", { problem }) : null;
}

export interface EdgeWarning {
  bet: Bet;
  /** What bettors can expect to gain, as a fraction of the stake. */
  bettorEdge: number;
  message: string;
}

/** A warning for each bet that the table would lose on in the long run. */
export function edgeWarnings({ offers, decks }: TableSettings): EdgeWarning[] {
  return exactOdds(offers, decks)
    .bets.filter(({ houseEdge }) => houseEdge < 0)
    .map(({ bet, houseEdge }) => ({
      bet,
      bettorEdge: -houseEdge,
      message: `${BET_NAMES[bet]} gives bettors an edge of ${(-houseEdge * 100).toFixed(2)}%`,
    }));
}

/** Why a table would not take these stakes, or null if it would. */
export function checkSlip(stakes: Readonly<Record<string, number>>, offers: readonly Offer[]): Refused | null {
  for (const [name, stake] of Object.entries(stakes)) {
    const offer = offers.find(({ bet }) => bet === name);
    if (!offer) {
      const unknown = `"${name}", only ${offers.map(({ bet }) => bet).join(", ")}`;
      return refuse("bet-not-offered", { name: isBet(name) ? BET_NAMES[name] : unknown });
    }
    const { bet, min, max } = offer;
    // First, since 25 meant as chips would seem to be within the limits.
    if (stake % CHIP !== 0) return refuse("whole-chips", { bet });
    if (stake < min || stake > max) return refuse("outside-limits", { bet, min, max });
  }
  return null;
}
