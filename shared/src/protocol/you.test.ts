import { describe, expect, it } from "vitest";
import { applyYouUpdate, youInRound } from "./you.ts";

const place = { table: "t", version: 5, seat: 2, round: 3, bets: { tie: 500 }, rev: 1, settlement: null };
const you = { ...place, balance: 1000, balanceVersion: 7 };
const newerPlace = { version: 6, bets: {} };
const newerBalance = { balance: 1500, balanceVersion: 8 };

describe("an update", () => {
  it.each([
    ["that is newer", { ...you, ...newerPlace, ...newerBalance }, { ...newerPlace, ...newerBalance }],
    ["that is late", { ...you, version: 4, bets: {}, balance: 1, balanceVersion: 6 }, {}],
    ["with a late balance", { ...you, ...newerPlace, balance: 1, balanceVersion: 6 }, newerPlace],
    ["from another table", { ...you, table: "u", ...newerPlace, ...newerBalance }, newerBalance],
    ["from a grant", newerBalance, newerBalance],
  ])("%s gives only what is new", (_, update, taken) => {
    expect(applyYouUpdate(you, update)).toEqual({ ...you, ...taken });
  });
});

it("ends a slip with its round, and keeps the seat and balance", () => {
  expect(youInRound(you, 3)).toBe(you);
  expect(youInRound(you, 2)).toBe(you);
  expect(youInRound({ ...you, settlement: { net: 0 } }, 4)).toEqual({ ...you, round: 4, bets: {}, rev: 0 });
});
