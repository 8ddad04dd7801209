import { expect, it } from "vitest";
import { checkRebuy, termsAgain } from "./contest.ts";

const MINUTE = 60_000;
const NOW = 500 * MINUTE;
const ENDED = { startedAt: 10 * MINUTE, endedAt: 40 * MINUTE };
const ROUNDS = { rounds: 20, secretRounds: 3, minRounds: 2 };

it.each([
  ["the same rounds", ROUNDS, 1, ROUNDS],
  ["the same time, though it was ended early", { endsAt: 70 * MINUTE }, 1, { endsAt: NOW + 60 * MINUTE }],
  ["both", { ...ROUNDS, endsAt: 70 * MINUTE }, 1, { ...ROUNDS, endsAt: NOW + 60 * MINUTE }],
  ["the time that it took, if the host ended it", {}, 1, { endsAt: NOW + 30 * MINUTE }],
  ["that too, if a second table has opened", ROUNDS, 2, { endsAt: NOW + 30 * MINUTE, minRounds: 2 }],
  ["a minute at least", { endsAt: 9 * MINUTE }, 1, { endsAt: NOW + MINUTE }],
])("plays a contest again for %s", (_, terms, tables, again) => {
  expect(termsAgain({ ...ENDED, ...terms }, tables, NOW)).toEqual(again);
});

it.each([
  [null, undefined],
  [{ state: "running" }, undefined],
  [{ state: "starting" }, "contest-holds"],
  [{ state: "finishing" }, "contest-holds"],
  [{ state: "ended" }, "contest-holds"],
  [{ state: "running", heats: {} }, "no-rebuys"],
])("refuses a rebuy in the contest %j with %s", (contest, code) => {
  expect(checkRebuy(contest)?.error.code).toBe(code);
});
