import type { z as Zod } from "zod";
import { BANKER_PAYS } from "../rules/bets.ts";
import { CHIP } from "../rules/money.ts";
import { SHOE_KINDS, type ShoeKind } from "../rules/record.ts";
import { MAX_DECKS } from "../rules/shoe.ts";
import { VARIANT_IDS, VARIANTS, type VariantId } from "../rules/variants.ts";
import { DAY_MS } from "./rooms.ts";
import { DEFAULT_LIMITS, type Limits } from "./slips.ts";

export const MODES = ["auto", "dealer"] as const;

interface Setting<Value> {
  means: string;
  /** It is handed zod, since pages need the defaults and must not download that. */
  schema: (z: typeof Zod, wholeChips: Zod.ZodType<number>) => Zod.ZodType<Value>;
  /** It may follow from settings that are declared above it. */
  byDefault: (above: { variant: VariantId; shoe: ShoeKind; limits: Limits }) => Value;
}

const setting = <Value>(declared: Setting<Value>): Setting<Value> => declared;

/** Every setting of a table, besides its name and the house rules that make its pay table. */
export const TABLE_SETTINGS = {
  variant: setting<VariantId>({
    means: "The game. It brings its own seats, times and pay table.",
    schema: (z) => z.enum(VARIANT_IDS),
    byDefault: () => "mini",
  }),
  shoe: setting<ShoeKind>({
    means: "`physical` for real cards.",
    schema: (z) => z.enum(SHOE_KINDS),
    byDefault: () => "virtual",
  }),
  mode: setting({
    means: "`dealer` is the default with real cards, where `auto` times only betting and the result.",
    schema: (z) => z.enum(MODES),
    byDefault: ({ shoe }) => (shoe === "virtual" ? "auto" : "dealer"),
  }),
  seats: setting({
    means: "1 to 200, or `null` for no limit.",
    schema: (z) => z.int().min(1).max(200).nullable(),
    byDefault: ({ variant }) => VARIANTS[variant].seats,
  }),
  decks: setting({
    means:
      "1 to 8 decks. Changing this or `shoe` ends the shoe, unless the change is taken back before the round is paid.",
    schema: (z) => z.int().min(1).max(MAX_DECKS),
    byDefault: () => MAX_DECKS,
  }),
  limits: setting({
    means: "The stakes allowed on each main bet.",
    schema: (z, wholeChips) => z.object({ min: wholeChips, max: wholeChips }),
    byDefault: () => DEFAULT_LIMITS,
  }),
  sideLimits: setting({
    means: "The same for a side bet. By default up to a tenth of `limits.max`.",
    schema: (z, wholeChips) => z.object({ min: wholeChips, max: wholeChips }),
    byDefault: ({ limits }) => ({ min: CHIP, max: Math.max(CHIP, Math.floor(limits.max / 10 / CHIP) * CHIP) }),
  }),
  timing: setting({
    means:
      "In a room that a guest opened, the first three are at least 3,000, 500 and 1,000. `seatHoldMs` is how long an absent player keeps a seat, and `dealerAwayMs` how long a virtual round with stakes down waits for a dealer who has gone. A virtual shuffle lasts `resultMs`, up to 3 seconds.",
    schema: (z) => {
      const ms = z.int().min(0).max(DAY_MS);
      return z.object({
        bettingMs: z.int().min(1).max(DAY_MS),
        cardMs: ms,
        resultMs: ms,
        seatHoldMs: ms,
        dealerAwayMs: ms,
      });
    },
    byDefault: ({ variant }) => ({ ...VARIANTS[variant].pace, seatHoldMs: 120_000, dealerAwayMs: 120_000 }),
  }),
  listed: setting({ means: "Whether the lobby shows it.", schema: (z) => z.boolean(), byDefault: () => true }),
  dealWhenReady: setting({
    means: "Betting also closes on `bet:ready`, in either mode.",
    schema: (z) => z.boolean(),
    byDefault: () => false,
  }),
  squeeze: setting({
    means:
      "The biggest stake on each hand holds its cards, for eight times `cardMs`, up to 15 seconds. It does nothing with real cards. In a view it is who holds what, or null.",
    schema: (z) => z.boolean(),
    byDefault: ({ variant }) => VARIANTS[variant].squeeze,
  }),
  bankerPay: setting({
    means: "What a winning Banker bet is paid.",
    schema: (z) => z.enum(BANKER_PAYS),
    byDefault: ({ variant }) => VARIANTS[variant].bankerPay,
  }),
};

type Declared = typeof TABLE_SETTINGS;
export type Settings = { [Name in keyof Declared]: ReturnType<Declared[Name]["byDefault"]> };
/** Any of them, and any part of a group such as `timing`. */
type GivenSettings = { [Name in keyof Settings]?: Partial<Settings[Name]> | undefined };

const isGroup = (value: unknown): value is object => typeof value === "object" && value !== null;

/** A group that is changed keeps the parts that the change leaves out. */
export function changeSetting<Value>(before: Value, change: unknown): Value {
  if (change === undefined) return before;
  return (isGroup(before) && isGroup(change) ? { ...before, ...change } : change) as Value;
}

/** Every setting, at its default unless it is given. */
export function withDefaults(given: GivenSettings): Settings {
  const settings = {} as Settings;
  for (const [name, { byDefault }] of Object.entries(TABLE_SETTINGS)) {
    Object.assign(settings, { [name]: changeSetting(byDefault(settings), given[name as keyof Settings]) });
  }
  return settings;
}
