import { afterEach, describe, expect, it, vi } from "vitest";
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

describe("an end time typed across a change of the clocks", () => {
  afterEach(() => vi.unstubAllEnvs());

  it.each([
    ["after they go forward", "Europe/Berlin", "2027-03-27T23:00+01:00", "03:00", "2027-03-28T03:00+02:00"],
    ["on the night after", "Europe/Berlin", "2027-03-28T22:00+02:00", "02:30", "2027-03-29T02:30+02:00"],
    ["after they go back", "America/New_York", "2027-11-06T23:00-04:00", "02:00", "2027-11-07T02:00-05:00"],
    ["before the repeated hour", "Europe/Berlin", "2027-10-31T00:10+02:00", "02:30", "2027-10-31T02:30+02:00"],
    ["in its first pass", "Europe/Berlin", "2027-10-31T02:45+02:00", "02:30", "2027-10-31T02:30+01:00"],
    ["in its second pass", "Europe/Berlin", "2027-10-31T02:15+01:00", "02:30", "2027-10-31T02:30+01:00"],
    ["a whole day ahead", "Europe/Berlin", "2027-10-30T21:00+02:00", "21:00", "2027-10-31T21:00+01:00"],
    ["just gone by", "Europe/Berlin", "2027-10-31T01:59+02:00", "01:58", "2027-11-01T01:58+01:00"],
  ])("is the next time that the clock shows it, %s", (_, zone, now, typed, expected) => {
    vi.stubEnv("TZ", zone);
    expect(nextTimeOf(typed, Date.parse(now))).toBe(Date.parse(expected));
  });

  it.each(["02:00", "02:30", "02:59"])("is refused if the clocks skip it, as %s", (time) => {
    vi.stubEnv("TZ", "Europe/Berlin");
    const now = Date.parse("2027-03-27T23:00+01:00");
    expect(readContestDraft({ ...contestDraftOf(ROOM, 2, now), time }, now).faults).toEqual({ time: "skippedTime" });
  });
});

describe("a tournament's form", () => {
  const draft = { ...contestDraftOf(ROOM, 2, NOW, true), kind: "tournament" };

  it("plans 40 players in six heats, then two, then a final, and leaves the room's rebuys alone", () => {
    expect(readContestDraft(draft, NOW, 40)).toEqual({
      terms: { rounds: 8, heats: { seats: 7, advance: 2, inTurn: true, secretBets: 1, hostStarts: true } },
      settings: { startingBalance: 1_000_000 },
      faults: {},
      plan: [6, 2, 1],
    });
  });

  it.each([
    [{ advance: "6" }, { advance: "tooMany" }, 3],
    [{ heatRounds: "101" }, { heatRounds: "tooMany" }, 100],
    [{ secretBets: "9" }, { secretBets: "tooMany" }, 8],
    [{ seats: "41", advance: "" }, { seats: "heatSeats", advance: "advance" }, undefined],
  ])("marks the field that cannot be %j", (typed, faults, limit) => {
    const read = readContestDraft({ ...draft, ...typed }, NOW, 40);
    expect([read.faults, read.limit, read.plan]).toEqual([faults, limit, undefined]);
  });

  it("makes friends who bet in turn one final, and offers the same again", () => {
    const { terms, plan } = readContestDraft({ ...contestDraftOf(ROOM, 1, NOW), friendsInTurn: true }, NOW, 16);
    expect([terms, plan]).toEqual([{ rounds: 20, heats: { seats: 16, advance: 1, inTurn: true, secretBets: 0 } }, [1]]);
    const again = contestDraftOf({ ...ROOM, contest: { ...terms, stage: { number: 1, heats: 1 } } }, 1, NOW);
    expect([again.kind, readContestDraft(again, NOW, 16).terms]).toEqual(["contest", terms]);
  });
});
