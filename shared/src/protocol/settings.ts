import type { EdgeWarning, TableSettings, TableSpec } from "../contract/types.ts";
import { type Bet, isMainBet, PUSH, standardLines } from "../rules/bets.ts";
import { BET_NAMES } from "../rules/english.ts";
import { formatChips, formatPercent } from "../rules/money.ts";
import { exactOdds } from "../rules/odds.ts";
import { type HouseRules, type Pace, payTable } from "../rules/variants.ts";
import { invalid, type Refused } from "./errors.ts";
import type { Limits } from "./slips.ts";
import { changeSetting, type Settings, TABLE_SETTINGS, withDefaults } from "./table-settings.ts";

export function settingsOf(spec: Omit<TableSpec, keyof HouseRules> & HouseRules): TableSettings {
  const settings = withDefaults(spec);
  const limitsOf = (bet: Bet): Limits => (isMainBet(bet) ? settings.limits : settings.sideLimits);
  const offers = payTable(settings.variant, spec).map((terms) => ({ ...terms, ...limitsOf(terms.bet) }));
  return { name: spec.name, ...settings, offers };
}

/** Applies a host's change. A new variant brings its own bets and pay, unless the change names them too. */
export function changeSpec(spec: TableSpec, change: Partial<TableSpec>): TableSpec {
  const { bankerPay: _bankerPay, sideBets: _sideBets, pays: _pays, ...withoutRules } = spec;
  const sameVariant = !change.variant || change.variant === withDefaults(spec).variant;
  const changed: Record<string, unknown> = { ...(sameVariant ? spec : withoutRules) };
  for (const [name, value] of Object.entries(change)) {
    changed[name] = name in TABLE_SETTINGS ? changeSetting(changed[name], value) : value;
  }
  return changed as TableSpec;
}

export function needsNewShoe({ shoe, decks }: Pick<Settings, "shoe" | "decks">, nextSpec: TableSpec): boolean {
  const next = withDefaults(nextSpec);
  return next.shoe !== shoe || next.decks !== decks;
}

const EVEN_MONEY = 100;
/** No table pays a line that is usually above this at less than even money. */
const LONG_ODDS = 200;

function checkPays({ pays = {} }: TableSpec, settings: TableSettings): Refused | null {
  for (const [bet, override] of Object.entries(pays)) {
    const field = `pays.${bet}`;
    if (!settings.offers.some((offer) => offer.bet === bet)) {
      return invalid({ field, rule: "unknownField", problem: `${field}: this table does not offer that bet` });
    }
    const lines = standardLines(bet as Bet, settings.bankerPay);
    const names: string[] = lines.map((line) => line.when);
    const fits =
      typeof override === "number"
        ? lines.filter((line) => line.pays !== PUSH).length === 1
        : Object.keys(override).every((name) => names.includes(name));
    if (!fits) {
      const problem = `${field}: give a ratio for each line to change, from ${names.join(", ")}`;
      return invalid({ field, rule: "form", problem });
    }
    const notInHundredths = lines.find(({ when, pays: usual }) => {
      const ratio = typeof override === "number" ? override : (override[when] ?? usual);
      return usual > LONG_ODDS && ratio !== PUSH && ratio < EVEN_MONEY;
    });
    if (notInHundredths) {
      const problem = `${field}: must be at least 1:1, in hundredths: 900 is 9:1`;
      return invalid({ field: `${field}.${notInHundredths.when}`, rule: "min", limit: EVEN_MONEY, problem });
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
      return invalid({ field: `${field}.max`, rule: "belowMin", limit: min, problem });
    }
  }
  return checkPays(spec, settings);
}

/** The shortest times in a room that a guest opened. Faster rounds would cost the server more than people can play. */
export const SHORTEST_PACE: Pace = { bettingMs: 3_000, cardMs: 500, resultMs: 1_000 };

/** Those of these times that are too short for a guest's room, each at its shortest. */
export function raisedTimes(timing: Partial<Settings["timing"]> = {}): Partial<Pace> {
  const isShort = ([field, least]: [string, number]): boolean => (timing[field as keyof Pace] ?? least) < least;
  return Object.fromEntries(Object.entries(SHORTEST_PACE).filter(isShort));
}

export function checkPace({ timing }: Partial<TableSpec>): Refused | null {
  const [short] = Object.entries(raisedTimes(timing));
  if (!short) return null;
  const [field, limit] = [`timing.${short[0]}`, short[1]];
  return invalid({
    field,
    rule: "min",
    limit,
    problem: `${field}: must be at least ${limit} in a room that a guest opened`,
  });
}

/** How far a bet's house edge may rise above that of its usual pay without a warning. */
const ABSURD_RISE = 0.1;

/** A warning for each bet that the table would lose on in the long run, or that takes far more than it usually does. */
export function edgeWarnings({ offers, decks, bankerPay }: TableSettings): EdgeWarning[] {
  const usual = exactOdds(
    offers.map(({ bet }) => ({ bet, lines: standardLines(bet, bankerPay) })),
    decks,
  ).bets;
  return exactOdds(offers, decks)
    .bets.filter(({ houseEdge }, index) => houseEdge < 0 || houseEdge > (usual[index]?.houseEdge ?? 0) + ABSURD_RISE)
    .map(({ bet, houseEdge }) => ({
      bet,
      bettorEdge: -houseEdge,
      message: `${BET_NAMES[bet]} gives ${houseEdge < 0 ? "bettors" : "the house"} an edge of ${formatPercent(Math.abs(houseEdge))}`,
    }));
}
