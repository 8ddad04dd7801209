import { z } from "zod";
import { BANKER_PAYS, BETS, CONDITIONS, type Condition, SIDE_BETS } from "../rules/bets.ts";
import { parseCard } from "../rules/cards.ts";
import { CHIP, formatChips } from "../rules/money.ts";
import { SHOE_ENDINGS, SHOE_KINDS, type ShoeRecord } from "../rules/record.ts";
import { POSITIONS } from "../rules/round.ts";
import { MAX_DECKS } from "../rules/shoe.ts";
import { VARIANT_IDS } from "../rules/variants.ts";
import { PLAYERS_KEPT } from "./api.ts";
import {
  type CommandName,
  MAX_CHAT_LENGTH,
  MAX_NAME_LENGTH,
  MAX_REASON_LENGTH,
  type Payload,
  ROLES,
} from "./commands.ts";
import { type Invalidity, invalid, Refusal } from "./errors.ts";
import { isBlank, tidyLine } from "./lines.ts";
import { DAY_MS, DOORS, MAX_CARDS_A_REQUEST, MAX_ROOM_NAME_LENGTH } from "./rooms.ts";
import { MODES, type TableSpec } from "./settings.ts";
import { CAMERA_STATUSES } from "./video.ts";
import { PHASES } from "./view.ts";

// A separate entry point, so that browsers do not download zod.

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

const graphemes = new Intl.Segmenter();

/** One line of a person's text, in any script, measured in characters as a reader would count them. */
function line(limit: number): z.ZodType<string> {
  const tooLong = orElse(`must be at most ${limit} characters`, { rule: "maxLength", limit });
  return (
    z
      .string()
      // One character can carry any number of marks, and views hold these lines.
      .refine((text) => text.length <= limit * 3 + 300, tooLong)
      .transform(tidyLine)
      .refine((text) => !isBlank(text), orElse("must not be blank", { rule: "blank" }))
      .refine((text) => [...graphemes.segment(text)].length <= limit, tooLong)
  );
}

const card = z.string().transform((text, context) => {
  const parsed = parseCard(text);
  if (!parsed) context.addIssue("must be a rank from A23456789TJQK and a suit from SHDC, such as TH");
  return parsed ?? z.NEVER;
});

const MOST = 10_000_000 * CHIP;
const wholeChips = z
  .int()
  .refine(
    (amount) => amount >= CHIP,
    orElse("must be at least 1 chip, which is 100", { rule: "minChips", limit: CHIP }),
  )
  .refine(
    (amount) => amount <= MOST,
    orElse(`must be at most ${formatChips(MOST)} chips`, { rule: "maxChips", limit: MOST }),
  )
  .refine(
    (amount) => amount % CHIP === 0,
    orElse("must be whole chips, in hundredths: 500 is 5 chips", { rule: "wholeChips" }),
  );

const identifier = z.string().min(1).max(128);
const count = z.int().min(0);
const hex = z.string().regex(/^[0-9a-f]{32,64}$/, "must be 32 to 64 lower-case hexadecimal digits");
const atTable = { table: identifier };
const envelope = { id: identifier, ...atTable, round: count };
const step = count.exactOptional();

const plainName = z.string().regex(/^[\w-]{1,64}$/, "must be 1 to 64 letters, digits or dashes");
export const whipQuery = z.object({ source: plainName.optional(), resume: z.string().optional() });
export const videoSession = z.object({ camera: plainName, session: plainName });

export const COMMAND_SCHEMAS: { [Name in CommandName]: z.ZodType<Payload<Name>> } = {
  "table:join": z.object({ ...atTable, role: z.enum(ROLES), key: z.string().max(512).exactOptional() }),
  "table:leave": z.object({
    ...atTable,
    holdSeat: z.boolean().exactOptional(),
    seen: z.object({ round: z.int(), rev: z.int() }).exactOptional(),
  }),
  "table:attend": z.object({ ...atTable, looking: z.boolean() }),
  "video:publish": z.object({
    ...atTable,
    key: z.string().max(512),
    source: plainName,
    status: z.enum(CAMERA_STATUSES),
    sound: z.boolean().exactOptional(),
    takeOver: z.boolean().exactOptional(),
  }),
  "link:ping": z.object({}),
  "lobby:watch": z.object({
    room: z.string().min(1).max(64).exactOptional(),
    page: z.int().min(1).max(1_000).exactOptional(),
    key: z.string().max(1_000).exactOptional(),
    brief: z.boolean().exactOptional(),
  }),
  "lobby:leave": z.object({}),
  // The table checks the names and stakes, since only it can say what it takes.
  "bet:set": z.object({ ...envelope, bets: z.record(z.string().max(40), z.number()), rev: count.exactOptional() }),
  "bet:ready": z.object(envelope),
  "shoe:cut": z.object({ ...envelope, cut: hex }),
  "chat:send": z.object({ ...envelope, text: line(MAX_CHAT_LENGTH) }),
  "dealer:advance": z.object({ ...envelope, phase: z.enum(PHASES), step }),
  "dealer:card": z.object({
    ...envelope,
    position: z.enum(POSITIONS),
    card,
    step,
    reason: line(MAX_REASON_LENGTH).exactOptional(),
  }),
  "dealer:correct": z.object({
    ...envelope,
    cards: z.array(card).max(POSITIONS.length),
    step,
    reason: line(MAX_REASON_LENGTH).exactOptional(),
  }),
  "dealer:void": z.object({ ...envelope, reason: line(MAX_REASON_LENGTH) }),
  "dealer:pause": z.object({ ...envelope, paused: z.boolean() }),
  "dealer:extend": z.object({ ...envelope, byMs: z.int().min(1).max(600_000) }),
  "dealer:mode": z.object({ ...envelope, mode: z.enum(MODES) }),
  "dealer:endShoe": z.object(envelope),
  "dealer:freeSeat": z.object({ ...envelope, player: identifier }),
  "dealer:mute": z.object({ ...envelope, player: identifier.exactOptional(), muted: z.boolean() }),
  "dealer:roster": z.object(atTable),
};

const duration = z.int().min(0).max(DAY_MS).exactOptional();
const limits = z.strictObject({ min: wholeChips.exactOptional(), max: wholeChips.exactOptional() });
const ratio = z.int("must be a whole number of hundredths: 900 is 9:1").min(0).max(1_000_000);
const conditions = z.enum(Object.keys(CONDITIONS) as Condition[]);
const decks = z.int().min(1).max(MAX_DECKS);
const tableName = line(60);

// Strict, because a mistyped setting that was ignored would change the game without a word.
const tableOptions = z.strictObject({
  variant: z.enum(VARIANT_IDS).exactOptional(),
  mode: z.enum(MODES).exactOptional(),
  shoe: z.enum(SHOE_KINDS).exactOptional(),
  seats: z.int().min(1).max(200).nullable().exactOptional(),
  decks: decks.exactOptional(),
  limits: limits.exactOptional(),
  sideLimits: limits.exactOptional(),
  timing: z
    .strictObject({
      bettingMs: z.int().min(1).max(DAY_MS).exactOptional(),
      cardMs: duration,
      resultMs: duration,
      seatHoldMs: duration,
      dealerAwayMs: duration,
    })
    .exactOptional(),
  listed: z.boolean().exactOptional(),
  dealWhenReady: z.boolean().exactOptional(),
  bankerPay: z.enum(BANKER_PAYS).exactOptional(),
  sideBets: z.array(z.enum(SIDE_BETS)).exactOptional(),
  pays: z
    .partialRecord(
      z.enum(BETS),
      z.union([ratio, z.partialRecord(conditions, ratio)], "must be hundredths (900 is 9:1), or those by pay line"),
    )
    .exactOptional(),
});

export const tableSpec: z.ZodType<TableSpec> = tableOptions.extend({ name: tableName });
export const tableChange: z.ZodType<Partial<TableSpec>> = tableOptions.extend({ name: tableName.exactOptional() });

export const newPlayer = z.object({ name: line(MAX_NAME_LENGTH), bot: z.boolean().optional() });
export const topUp = z.object({ table: identifier.optional() });
/** The secrets in an answer are made from it, so it must be as hard to guess as they are. */
export const attempt = z.string().regex(/^(?:[0-9a-f]{32,64}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/i);
export const claim = z.object({ code: identifier });
export const playerChange = z.strictObject({ name: line(MAX_NAME_LENGTH) });
export const keptPlayers = z.object({ tokens: z.array(z.string().max(128)).max(PLAYERS_KEPT) });
export const grant = z.object({ amount: wholeChips, id: identifier.optional() });
export const houseChange = z.strictObject({
  startingBalance: wholeChips.exactOptional(),
  topUps: z.boolean().exactOptional(),
});
const roomName = line(MAX_ROOM_NAME_LENGTH);
const roomOptions = houseChange.extend({
  rebuys: count.max(1_000).nullable().exactOptional(),
  door: z.enum(DOORS).exactOptional(),
});
export const newRoom = roomOptions.extend({ name: roomName });
export const roomChange = roomOptions.extend({ name: roomName.exactOptional() });

const roundCount = count.max(10_000);
const endTime = count.max(Date.UTC(2200, 0));
export const contestTerms = z.strictObject({
  endsAt: endTime.exactOptional(),
  rounds: roundCount.min(1).exactOptional(),
  secretRounds: roundCount.exactOptional(),
  minRounds: roundCount.exactOptional(),
});
export const contestChange = z.strictObject({ endsAt: endTime });
export const playOn = z.strictObject({ table: identifier, after: count.min(1).optional() });
export const handOver = z.strictObject({ guest: identifier });
export const raffleDraw = z.object({ number: count.min(1).optional() });
export const roundVoid = z.object({ round: count, reason: line(MAX_REASON_LENGTH) });

export const newCards = z
  .strictObject({
    names: z.array(line(MAX_NAME_LENGTH)).min(1).max(MAX_CARDS_A_REQUEST).exactOptional(),
    count: count.min(1).max(MAX_CARDS_A_REQUEST).exactOptional(),
  })
  .refine(({ names, count: blank }) => !names !== !blank, "give either names or a count");

function isTimeZone(timeZone: string): boolean {
  try {
    return !!new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    return false;
  }
}

export const csvStyle = z.object({
  zone: z.string().refine(isTimeZone, "must be a time zone such as Asia/Macau").optional(),
  words: z.record(z.string(), z.string().max(200)).optional(),
});

export const paging = z.object({
  before: z.coerce.number().int().min(0).optional(),
  limit: z.coerce.number().int().min(1).max(200).default(25),
});

const cursor = (form: RegExp): z.ZodOptional<z.ZodString> =>
  z.string().regex(form, "must be the `next` of a page").optional();
export const statementPaging = paging.extend({ before: cursor(/^\d{1,15}\.\d{1,15}\.\d{1,16}$/) });
export const standingsPaging = paging.extend({ before: cursor(/^[\w-]{1,200}$/) });
export const guestSearch = standingsPaging.extend({ find: z.string().trim().max(100).optional() });

export const shoeRecord: z.ZodType<ShoeRecord> = z.object({
  algorithm: z.string(),
  table: z.string(),
  number: count,
  kind: z.enum(SHOE_KINDS),
  decks,
  seedCommitment: z.string().nullable(),
  cuts: z.array(hex),
  orderCommitment: z.string().nullable(),
  burnCard: card.nullable(),
  firstRound: count,
  endedBy: z.enum(SHOE_ENDINGS).nullable(),
  roundCount: count.nullable(),
  seed: z.string().exactOptional(),
  rounds: z.array(
    z.object({
      round: count,
      at: count,
      player: z.array(card),
      banker: z.array(card),
      winner: z.enum(["player", "banker", "tie"]).nullable(),
    }),
  ),
});
