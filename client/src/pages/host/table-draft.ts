import {
  type Bet,
  CHIP,
  type Condition,
  formatChips,
  isMainBet,
  parseChips,
  payTable,
  type Settings,
  type SideBet,
  settingsOf,
  type TableSpec,
  type Terms,
  type VariantId,
} from "@baccarat/shared";
import type { Texts } from "../../i18n/text.ts";
import { parseRatio, parseWholeChips } from "./typed-numbers.ts";

/** The milliseconds in the unit that each time is typed in. */
export const TIME_UNITS = {
  bettingMs: 1_000,
  cardMs: 1_000,
  resultMs: 1_000,
  seatHoldMs: 60_000,
  dealerAwayMs: 60_000,
} as const;

export type TimeField = keyof typeof TIME_UNITS;
export type PayField = `${Bet}.${Condition}`;
export type TypedField = "seats" | "min" | "max" | "sideMin" | "sideMax" | TimeField | PayField;

/** A table as the form holds it, with numbers as they were typed. */
export interface TableDraft extends Omit<Settings, "seats" | "limits" | "sideLimits" | "timing"> {
  name: string;
  sideBets: SideBet[];
  /** A pay line that is not here is at its standard ratio. */
  typed: Partial<Record<TypedField, string>>;
}

type Faults = Partial<Record<TypedField, keyof Texts["host"]["fault"]>>;

export const TIME_FIELDS = Object.keys(TIME_UNITS) as TimeField[];

/** The bets that a draft offers, at their standard ratios. */
export function standardTerms({ variant, bankerPay, sideBets }: Omit<TableDraft, "typed">): Terms[] {
  return payTable(variant, { bankerPay, sideBets });
}

function ratiosOf(table: Terms[]): [PayField, number][] {
  return table.flatMap(({ bet, lines }) => lines.map(({ when, pays }): [PayField, number] => [`${bet}.${when}`, pays]));
}

export function draftOf(spec: TableSpec): TableDraft {
  const { seats, limits, sideLimits, timing, offers, ...picked } = settingsOf(spec);
  const chosen = { ...picked, sideBets: offers.flatMap(({ bet }) => (isMainBet(bet) ? [] : [bet as SideBet])) };
  const standard = new Map(ratiosOf(standardTerms(chosen)));
  const hundredths: [TypedField, number][] = [
    ["min", limits.min],
    ["max", limits.max],
    ["sideMin", sideLimits.min],
    ["sideMax", sideLimits.max],
    ...TIME_FIELDS.map((field): [TimeField, number] => [field, Math.ceil((timing[field] * 100) / TIME_UNITS[field])]),
    ...ratiosOf(offers).filter(([field, pays]) => pays !== standard.get(field)),
  ];
  const typed = Object.fromEntries(hundredths.map(([field, value]) => [field, formatChips(value)]));
  return { ...chosen, typed: { ...typed, seats: String(seats ?? "") } };
}

/** Another game brings its own bets and pay, and its own seats, pace and squeeze unless the host has set those. */
export function withVariant(draft: TableDraft, variant: VariantId): TableDraft {
  const { typed: before, squeeze: usual } = draftOf({ name: "", variant: draft.variant });
  const { bankerPay, sideBets, typed: after, ...next } = draftOf({ name: "", variant });
  const { squeeze } = draft.squeeze === usual ? next : draft;
  const hostsOwn = (Object.keys(after) as TypedField[]).filter((field) => draft.typed[field] !== before[field]);
  const kept = Object.fromEntries(hostsOwn.map((field) => [field, draft.typed[field]]));
  return { ...draft, variant, bankerPay, sideBets, squeeze, typed: { ...after, ...kept } };
}

/** A kind of shoe brings the mode that suits it. */
export function withChange(draft: TableDraft, change: Partial<TableDraft>): TableDraft {
  const { variant, shoe } = change;
  if (variant) return withVariant(draft, variant);
  return { ...draft, ...change, ...(shoe && { mode: settingsOf({ name: "", shoe }).mode }) };
}

/** The side maximum follows the main one, until the host sets it apart. */
export function withTyped(draft: TableDraft, field: TypedField, text: string): TableDraft {
  const sideMaxFor = (typedMax = ""): string => {
    const max = parseWholeChips(typedMax) ?? CHIP;
    return formatChips(settingsOf({ name: "", limits: { max } }).sideLimits.max);
  };
  const follows = field === "max" && draft.typed.sideMax === sideMaxFor(draft.typed.max);
  return { ...draft, typed: { ...draft.typed, [field]: text, ...(follows && { sideMax: sideMaxFor(text) }) } };
}

/** The spec that a draft stands for. It may be sent only if there are no faults. */
export function readDraft({ typed, ...chosen }: TableDraft): { spec: TableSpec; faults: Faults } {
  const faults: Faults = {};
  const read = (
    field: TypedField,
    parse: (text: string) => number | null,
    fault: Faults[TypedField] & string,
  ): number => {
    const value = parse(typed[field] ?? "");
    if (value === null) faults[field] = fault;
    return value ?? 0;
  };
  const readLimits = (minField: TypedField, maxField: TypedField): { min: number; max: number } => {
    const limits = { min: read(minField, parseWholeChips, "chips"), max: read(maxField, parseWholeChips, "chips") };
    if (limits.max < limits.min) faults[maxField] ??= "belowMin";
    return limits;
  };
  const pays: Partial<Record<Bet, Partial<Record<Condition, number>>>> = {};
  for (const { bet, lines } of standardTerms(chosen)) {
    for (const { when, pays: standard } of lines) {
      const ratio = `${bet}.${when}` in typed ? read(`${bet}.${when}`, parseRatio, "ratio") : standard;
      if (ratio !== standard) pays[bet] = { ...pays[bet], [when]: ratio };
    }
  }
  const spec: TableSpec = {
    ...chosen,
    seats: typed.seats?.trim() ? read("seats", parseWholeChips, "seats") / CHIP : null,
    limits: readLimits("min", "max"),
    sideLimits: readLimits("sideMin", "sideMax"),
    timing: Object.fromEntries(
      TIME_FIELDS.map((field) => [field, (read(field, parseChips, "time") * TIME_UNITS[field]) / 100]),
    ),
    pays,
  };
  return { spec, faults };
}

/** What the server works out afresh from a field, where a table has no value of its own. */
const FOLLOWERS: Partial<Record<keyof TableSpec, (keyof TableSpec)[]>> = {
  variant: ["seats", "timing", "squeeze", "bankerPay", "sideBets", "pays"],
  shoe: ["mode"],
  limits: ["sideLimits"],
};

/** What the host touched and what would follow from it. The rest may have been set by the dealer meanwhile. */
export function changesBetween(before: TableSpec, after: TableSpec): Partial<TableSpec> {
  const touched = (Object.keys(after) as (keyof TableSpec)[]).filter(
    (field) => JSON.stringify(after[field]) !== JSON.stringify(before[field]),
  );
  const fields = touched.flatMap((field) => [field, ...(FOLLOWERS[field] ?? [])]);
  return Object.fromEntries(fields.map((field) => [field, after[field]]));
}
