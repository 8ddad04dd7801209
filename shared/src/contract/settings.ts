import { z } from "zod";
import { type Settings, TABLE_SETTINGS } from "../protocol/table-settings.ts";
import { BETS, SIDE_BETS } from "../rules/bets.ts";
import { bet, condition, payLine } from "./game.ts";
import { line, wholeChips } from "./inputs.ts";
import { amount, named, text } from "./values.ts";

// The schemas of what `TABLE_SETTINGS` declares.

function mapShape(shape: Record<string, z.ZodType>, map: (schema: z.ZodType) => z.ZodType): Record<string, z.ZodType> {
  return Object.fromEntries(Object.entries(shape).map(([name, schema]) => [name, map(schema)]));
}

/** Strict, because a mistyped setting that was ignored would change the game without a word. */
function optional(schema: z.ZodType): z.ZodType {
  if (!(schema instanceof z.ZodObject)) return schema.exactOptional();
  return z
    .strictObject(mapShape(schema.shape, optional))
    .exactOptional()
    .meta(schema.meta() ?? {});
}

const declared = Object.fromEntries(
  Object.entries(TABLE_SETTINGS).map(([name, { schema, means }]) => [name, schema(z, wholeChips).describe(means)]),
) as { [Name in keyof Settings]: z.ZodType<Settings[Name]> };

const given = mapShape(declared, optional) as {
  [Name in keyof Settings]: z.ZodExactOptional<z.ZodType<Partial<Settings[Name]>, Partial<Settings[Name]>>>;
};

/** A bet that a table takes. */
const offer = z.object({
  min: amount,
  max: amount,
  bet,
  lines: z.array(payLine).describe("The first line whose condition holds settles the bet. If none does, it loses."),
});
export type Offer = z.infer<typeof offer>;

export const tableSettings = z.object({
  name: text,
  ...declared,
  offers: z.array(offer).describe("The bets that the table takes, with their limits and pay lines."),
});
export type TableSettings = z.infer<typeof tableSettings>;

const ratio = z.int("must be a whole number of hundredths: 900 is 9:1").min(0).max(1_000_000);
const tableName = line(60).describe("Up to 60 characters.");

const tableOptions = z.strictObject({
  ...given,
  sideBets: z
    .array(z.enum(SIDE_BETS))
    .exactOptional()
    .describe("The side bets to offer, from any variant, in place of the variant's own."),
  pays: z
    .partialRecord(
      z.enum(BETS),
      z.union([ratio, z.partialRecord(condition, ratio)], "must be hundredths (900 is 9:1), or those by pay line"),
    )
    .exactOptional()
    .describe(
      "[House rules](pay-tables.md#house-rules): a bet's ratio in hundredths, or ratios by pay line. 0 is a push.",
    ),
});

export const tableSpec = named(
  "TableSpec",
  "The settings of a new table. Only `name` is required, and an unknown field is refused.",
  tableOptions.extend({ name: tableName }),
);
export type TableSpec = z.infer<typeof tableSpec>;
export const tableChange = named(
  "TableChange",
  "Any of a table's settings. Whatever is left out stays as it is.",
  tableOptions.extend({ name: tableName.exactOptional() }),
);
