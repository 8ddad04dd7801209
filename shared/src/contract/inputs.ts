import { z } from "zod";
import { MAX_NAME_LENGTH, MAX_REASON_LENGTH } from "../protocol/commands.ts";
import { type Invalidity, invalid, Refusal } from "../protocol/errors.ts";
import { isBlank, lengthOf, tidyLine } from "../protocol/lines.ts";
import { DOORS, MAX_CARDS_A_REQUEST, MAX_ORIGINS, MAX_ROOM_NAME_LENGTH, originIn } from "../protocol/rooms.ts";
import { parseCard } from "../rules/cards.ts";
import { SHARE_FORM } from "../rules/exchange.ts";
import { CHIP, formatChips } from "../rules/money.ts";
import { MAX_DECKS } from "../rules/shoe.ts";
import { recordedRound, shoeRecord } from "./game.ts";
import { count } from "./values.ts";

// What callers send, and how it is refused.

type Broken = Pick<Invalidity, "rule" | "limit">;

function brokenBy(issue: z.core.$ZodIssue): Broken {
  if (issue.code === "custom" && issue.params) return issue.params as Broken;
  if (issue.code === "unrecognized_keys") return { rule: "unknownField" };
  if (issue.code === "too_big") {
    return { rule: issue.origin === "string" ? "maxLength" : "max", limit: Number(issue.maximum) };
  }
  if (issue.code !== "too_small") return { rule: "form" };
  return issue.origin === "string" ? { rule: "blank" } : { rule: "min", limit: Number(issue.minimum) };
}

/** Zod reports this ahead of the field's own limit, which is the one that a person can use. */
function isPastSafeIntegers(issue: z.core.$ZodIssue): boolean {
  return (issue.code === "too_big" || issue.code === "too_small") && issue.origin === "int";
}

/** Returns the value in its clean form, or throws a `Refusal` that names the field and the fault. */
export function parse<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const issue = issues.find((each) => !isPastSafeIntegers(each)) ?? (issues[0] as z.core.$ZodIssue);
  const strayKeys = issue.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
  const field = [...issue.path, ...strayKeys].join(".").slice(0, 100);
  const problem = [issue.path.join("."), issue.message.replace(/^Invalid (input|option): /, "")]
    .filter(Boolean)
    .join(": ");
  throw new Refusal(invalid({ field, ...brokenBy(issue), problem: problem.slice(0, 300) }));
}

function orElse(message: string, params: Broken): z.core.$ZodCustomParams {
  return { message, params, abort: true };
}

/** One line of a person's text, in any script. */
export function line(limit: number): z.ZodType<string, string> {
  const tooLong = orElse(`must be at most ${limit} characters`, { rule: "maxLength", limit });
  return (
    z
      .string()
      // One character can carry any number of marks, and views hold these lines.
      .refine((text) => text.length <= limit * 3 + 300, tooLong)
      .transform(tidyLine)
      .refine((text) => !isBlank(text), orElse("must not be blank", { rule: "blank" }))
      .refine((text) => lengthOf(text) <= limit, tooLong)
  );
}

export const typedCard = z.string().transform((text, context) => {
  const parsed = parseCard(text);
  if (!parsed) context.addIssue("must be a rank from A23456789TJQK and a suit from SHDC, such as TH");
  return parsed ?? z.NEVER;
});

const MOST = 10_000_000 * CHIP;
/** Whether it may be less than a chip, or a part of one, depends on the room. */
export const hundredths = z
  .int()
  .refine(
    (amount) => amount <= MOST,
    orElse(`must be at most ${formatChips(MOST)} chips`, { rule: "maxChips", limit: MOST }),
  );

const chips = (mayBeNone: boolean): z.ZodInt =>
  hundredths
    .refine(
      (amount) => amount >= CHIP || (mayBeNone && amount === 0),
      orElse("must be at least 1 chip, which is 100", { rule: "minChips", limit: CHIP }),
    )
    .refine(
      (amount) => amount % CHIP === 0,
      orElse("must be whole chips, in hundredths: 500 is 5 chips", { rule: "wholeChips" }),
    );
export const wholeChips = chips(false);

export const name = line(MAX_NAME_LENGTH).describe(
  `1 to ${MAX_NAME_LENGTH} characters, in any script. It need not be unique.`,
);
export const reason = line(MAX_REASON_LENGTH).describe(`Up to ${MAX_REASON_LENGTH} characters, which everyone sees.`);
export const identifier = z.string().min(1).max(128);
/** Long enough for any email address, and for an OpenID subject. */
export const externalId = z.string().min(1).max(256);
export const hex = z.string().regex(SHARE_FORM, "must be 32 to 64 lower-case hexadecimal digits");

export const plainName = z.string().regex(/^[\w-]{1,64}$/, "must be 1 to 64 letters, digits or dashes");
const origin = z
  .string()
  .max(300)
  .refine((typed) => originIn(typed) !== null, "must be one site's address, such as https://club.example")
  .overwrite((typed) => originIn(typed) ?? typed);
const colour = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^#[0-9a-f]{6}$/, "must be a colour such as #0b5d3b");

export const videoSession = z.object({ camera: plainName, session: plainName });

/** The secrets in an answer are made from it, so it must be as hard to guess as they are. */
export const idempotencyKey = z.string().regex(/^(?:[0-9a-f]{32,64}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/i);
export const claim = z.object({ code: identifier.trim() });
export const roomName = line(MAX_ROOM_NAME_LENGTH).describe(`Up to ${MAX_ROOM_NAME_LENGTH} characters.`);
export const roomOptions = z.strictObject({
  startingBalance: chips(true)
    .exactOptional()
    .describe(
      "The chips that a guest starts with. 0 makes it a [room of points](embedding.md#move-points-in-and-out), which has no contests or rebuys. It cannot then be raised while any guest has chips.",
    ),
  topUps: z.boolean().exactOptional().describe("Whether guests may rebuy."),
  rebuys: count
    .max(1_000)
    .nullable()
    .exactOptional()
    .describe("How many rebuys a guest may take, or null for no limit."),
  door: z
    .enum(DOORS)
    .exactOptional()
    .describe(
      "Who may enter or watch. `locked` and `cards` both admit only those who have entered, and whoever has an entry card or a host's link. `members` admits only the members of the room's site.",
    ),
  origins: z
    .array(origin)
    .max(MAX_ORIGINS)
    .overwrite((origins) => [...new Set(origins)])
    .exactOptional()
    .describe(
      "The sites that may frame the room's tables, and call its routes from a page by the room's id. The scheme and port count, and there are no wildcards.",
    ),
  theme: z
    .strictObject({ felt: colour.exactOptional(), accent: colour.exactOptional() })
    .exactOptional()
    .describe(
      "The colours of an embedded table, as `#rrggbb`: `felt` for the cloth, and `accent` for headings and buttons. Each keeps its hue, but is darkened or lightened until text has a contrast of 4.5:1.",
    ),
});

export const newCards = z
  .strictObject({
    names: z.array(name).min(1).max(MAX_CARDS_A_REQUEST).exactOptional().describe("One card for each name."),
    count: count.min(1).max(MAX_CARDS_A_REQUEST).exactOptional().describe("Or this many cards with no name."),
  })
  .refine(({ names, count: blank }) => !names !== !blank, "give either names or a count");

function isTimeZone(timeZone: string): boolean {
  try {
    return !!new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    return false;
  }
}

export const zone = z
  .string()
  .refine(isTimeZone, "must be a time zone such as Asia/Macau")
  .optional()
  .describe("A time zone such as `Asia/Macau`, for local times.");
export const words = z.record(z.string(), z.string().max(200)).optional();

export const paging = z.object({
  before: z.coerce.number().int().min(0).optional(),
  limit: z.coerce.number().int().min(1).max(200).default(25).describe("The most items in a page."),
});

const cursor = (form: RegExp): z.ZodOptional<z.ZodString> =>
  z.string().regex(form, "must be the `next` of a page").optional();
export const statementPaging = paging.extend({ before: cursor(/^\d{1,15}\.\d{1,15}\.\d{1,16}$/) });
export const standingsPaging = paging.extend({ before: cursor(/^[\w-]{1,200}$/) });

/** As somebody has saved it, with cards in any spelling and no field that `verify` does not read. */
export const shoeRecordFile = shoeRecord.extend({
  decks: z.int().min(1).max(MAX_DECKS),
  cuts: z.array(hex).exactOptional(),
  burnCard: typedCard.nullable(),
  rounds: z.array(
    recordedRound.pick({ round: true, at: true, winner: true, exchange: true, fixed: true }).extend({
      player: z.array(typedCard),
      banker: z.array(typedCard),
    }),
  ),
});
