import { describe, expect, it } from "vitest";
import { CASINO_NIGHT } from "../protocol/presets.ts";
import { COMMANDS } from "./commands.ts";
import { paging, parse } from "./inputs.ts";
import { ROUTES } from "./routes.ts";
import { tableChange, tableSpec } from "./settings.ts";

const newPlayer = ROUTES["POST /players"].body;
const grant = ROUTES["POST /rooms/:room/guests/:guest/grants"].body;

const nameOf = (name) => parse(newPlayer, { name }).name;
const envelope = { id: "a", table: "t", round: 1 };

describe("a name", () => {
  it.each(["Zoë", "王小明", "محمد", "שרה", "अनुष्का", "สมชาย", "می\u200cخواهم", "👩‍👩‍👧", "O'Brien", "<b>x</b>", "=1+1"])(
    "is kept as typed: %s",
    (name) => {
      expect(nameOf(name)).toBe(name);
    },
  );

  it.each([
    ["  Ann \t\n Lee ", "Ann Lee"],
    ["Zoe\u0308", "Zoë"],
    ["王\u3000明", "王 明"],
    ["A\u202enn\u0000\u200b\ud800", "Ann"],
  ])("is tidied: %j", (typed, name) => {
    expect(nameOf(typed)).toBe(name);
  });

  it.each(["", "   ", "\u200b", "\u3164", "\u2800", "\u0301"])("may not be blank: %j", (name) => {
    expect(() => nameOf(name)).toThrow("name: must not be blank");
  });

  it.each(["a", "王", "👩‍👩‍👧"])("is measured as a reader counts %s", (character) => {
    expect(nameOf(character.repeat(32))).toBe(character.repeat(32));
    expect(() => nameOf(character.repeat(33))).toThrow("name: must be at most 32 characters");
  });
});

describe("a command", () => {
  it("takes a card as it is typed", () => {
    const command = parse(COMMANDS["dealer:card"].takes, { ...envelope, position: "P1", card: "10♥" });
    expect(command.card).toBe("TH");
  });

  it.each([
    ["dealer:card", { position: "P1", card: "K" }, /^card: must be a rank/],
    ["dealer:card", { position: "P4", card: "KS" }, /^position: /],
    ["dealer:void", { reason: " " }, /^reason: must not be blank/],
    ["dealer:advance", { phase: "lunch" }, /^phase: /],
    ["dealer:extend", { byMs: 0 }, /^byMs: /],
    ["bet:set", { bets: { banker: "25" } }, /^bets.banker: expected number/],
    ["bet:set", { bets: {}, round: 1.5 }, /^round: /],
    ["share:reveal", { share: "a,b" }, /^share: must be 32 to 64/],
    ["share:commit", { commitment: "a".repeat(32) }, /^commitment: must be 64/],
    ["chat:send", { text: "x".repeat(201) }, /^text: must be at most 200/],
  ])("%s names the field that is wrong in %j", (name, fields, message) => {
    expect(() => parse(COMMANDS[name].takes, { ...envelope, ...fields })).toThrow(message);
  });

  it.each([null, undefined, "text", []])("is refused as invalid when it is %j", (payload) => {
    const invalid = expect.objectContaining({ error: expect.objectContaining({ code: "invalid" }) });
    expect(() => parse(COMMANDS["table:join"].takes, payload)).toThrow(invalid);
  });
});

describe("a table", () => {
  it("needs only a name, and a change needs nothing", () => {
    expect(parse(tableSpec, { name: "A" })).toEqual({ name: "A" });
    expect(parse(tableSpec, CASINO_NIGHT)).toEqual(CASINO_NIGHT);
    expect(parse(tableChange, {})).toEqual({});
    expect(() => parse(tableSpec, {})).toThrow(/^name: /);
  });

  it.each([
    [{ varient: "ez" }, /varient/],
    [{ decks: 9 }, /^decks: /],
    [{ seats: 0 }, /^seats: /],
    [{ limits: { min: 5 } }, "limits.min: must be at least 1 chip, which is 100"],
    [{ sideLimits: { max: 550 } }, "sideLimits.max: must be whole chips"],
    [{ timing: { bettingMs: 0 } }, /^timing.bettingMs: /],
    [{ sideBets: ["banker"] }, /^sideBets.0: /],
    [{ pays: { tie: 8.5 } }, /^pays.tie: .*hundredths/],
    [{ pays: { tei: 900 } }, /tei/],
  ])("refuses %j", (fields, message) => {
    expect(() => parse(tableSpec, { name: "A", ...fields })).toThrow(message);
  });
});

it("grants hundredths, and leaves it to the room whether they must be whole chips", () => {
  for (const amount of [500, -500, 550]) expect(parse(grant, { amount })).toEqual({ amount });
  for (const amount of [5.5, "500", 1e15]) expect(() => parse(grant, { amount })).toThrow("amount");
});

it("reads paging from a query string", () => {
  expect([parse(paging, {}), parse(paging, { before: "7", limit: "2" })]).toEqual([
    { limit: 25 },
    { before: 7, limit: 2 },
  ]);
  expect(() => parse(paging, { limit: "many" })).toThrow(/^limit: /);
});
