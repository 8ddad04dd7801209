import { expect, it } from "vitest";
import { contestDraftOf, nextTimeOf, readContestDraft } from "./contest-draft.ts";

const NOW = new Date(2026, 11, 25, 21, 2).getTime();
const ROOM = { contest: null, startingBalance: 1_000_000, rebuys: null, topUps: true };

it("takes a time before now for tomorrow's", () => {
  expect(["23:30", "00:30", ""].map((typed) => nextTimeOf(typed, NOW))).toEqual([
    new Date(2026, 11, 25, 23, 30).getTime(),
    new Date(2026, 11, 26, 0, 30).getTime(),
    null,
  ]);
});

it("offers the last contest again, for as long", () => {
  const contest = { startedAt: 0, endsAt: 3_600_000, minRounds: 3 };
  expect(readContestDraft(contestDraftOf({ ...ROOM, contest, rebuys: 0 }, 1, NOW), NOW)).toEqual({
    terms: { endsAt: new Date(2026, 11, 25, 22, 5).getTime(), minRounds: 3 },
    settings: { startingBalance: 1_000_000, rebuys: 0 },
    faults: {},
  });
});

it("reads counts as they are typed, and marks what cannot be", () => {
  const draft = { ...contestDraftOf(ROOM, 1, NOW), rounds: " １０ ", secretRounds: "11", rebuys: "two" };
  expect(readContestDraft(draft, NOW)).toMatchObject({
    terms: { rounds: 10, minRounds: 1 },
    faults: { secretRounds: "aboveRounds", rebuys: "count" },
  });
});
