import { dealRound, payTable, VARIANT_IDS } from "@baccarat/shared";
import { seededRandom } from "@baccarat/shared/lab";
import { describe, expect, it } from "vitest";
import { examOf, mark, normalizeSeed } from "./exam.ts";
import { addressOf, FIRST_PLAN, planIn, readPlan } from "./lab/plan.ts";
import { afterQuestion, FRESH, GOALS, isPassed, nextQuestion } from "./progress.ts";
import { callsOf, questionOn, rightAnswer, SYLLABUS } from "./questions.ts";
import { readPayout } from "./read-payout.ts";

const dealt = (cards) => dealRound(cards.split(" "));

describe("the course", () => {
  it("can deal every topic, among them each side bet of each variant", () => {
    const random = seededRandom("topics");
    const asked = Object.entries(SYLLABUS).flatMap(([lesson, groups]) =>
      groups.flat().map((id) => questionOn(lesson, id, random)),
    );
    const sideBets = VARIANT_IDS.flatMap((variant) =>
      payTable(variant)
        .slice(3)
        .map(({ bet }) => `${variant} ${bet}`),
    );
    const won = asked.filter((each) => /^\d/.test(rightAnswer(each))).map(({ variant, bet }) => `${variant} ${bet}`);
    expect(won).toEqual(expect.arrayContaining(sideBets));
  });

  it.each([
    ["4H 3C 5S 4D", "playerWins"],
    ["QH 7C 7S JD", "tieWins"],
    ["6H 2C KS KD 5H", "banker bankerWins"],
    ["2H KC QS 5D 4C 2S", "player banker bankerWins"],
  ])("calls %s as %s", (cards, calls) => {
    expect(callsOf(dealt(cards)).join(" ")).toBe(calls);
  });

  it.each([
    ["mini", "2H KC QS 5D 4C 2S", "3325"],
    ["ez", "2H KC QS 5D 4C 2S", "push"],
    ["no-commission", "2H KC QS 6D 3C", "1750"],
    ["mini", "4H 3C 5S 4D", "lose"],
  ])("pays 35 on Banker at %s for %s with %s", (variant, cards, answer) => {
    expect(rightAnswer({ lesson: "pay", variant, bet: "banker", stake: 3_500, hands: dealt(cards) })).toBe(answer);
  });

  it.each(Object.keys(SYLLABUS))(
    "passes %s only once every group is covered and a miss is made good twice",
    (lesson) => {
      const random = seededRandom(lesson);
      const missed = nextQuestion(lesson, FRESH, random);
      let progress = afterQuestion(FRESH, missed, false);
      const ids = [];
      while (!isPassed(lesson, progress)) {
        const question = nextQuestion(lesson, progress, random);
        ids.push(question.id);
        progress = afterQuestion(progress, question, true);
      }
      expect(ids.length).toBeLessThanOrEqual(GOALS[lesson] + 2);
      expect(ids.filter((id) => id === missed.id).length).toBeGreaterThanOrEqual(2);
      expect(SYLLABUS[lesson].filter((group) => !group.some((id) => ids.includes(id)))).toEqual([]);
      expect(isPassed(lesson, afterQuestion(progress, missed, false))).toBe(true);
    },
  );

  it.each([
    ["33.25", 3_325],
    [" +33,25 ", 3_325],
    ["$1,163.75", 116_375],
    ["1 163,75 €", 116_375],
    ["３３。２５", 3_325],
    ["17.5 chips", 1_750],
    [".95", 95],
    ["35.", 3_500],
    ["1.225", null],
    ["-5", null],
    ["33.2.5", null],
    ["", null],
  ])("reads the payout %j as %s", (typed, amount) => {
    expect(readPayout(typed)).toBe(amount);
  });
});

describe("the exam", () => {
  it("is the same paper for the same seed, however it is typed", () => {
    const paper = examOf("class 4b");
    expect(examOf(normalizeSeed(" Class  ４B "))).toEqual(paper);
    expect(examOf("class 4c")).not.toEqual(paper);
    expect(paper.map(rightAnswer).join()).toMatchInlineSnapshot(
      `"8,6,8,2,draw,draw,draw,draw,draw,stand,draw,stand,draw,draw,bankerWins,playerWins,player banker bankerWins,banker bankerWins,3325,push,30750,push,18000,12500"`,
    );
  });

  it("counts what time cut off as missed", () => {
    const paper = examOf("1");
    const answers = [
      { given: rightAnswer(paper[0]), at: 1_500 },
      { given: "x", at: 4_000 },
    ];
    expect(mark(paper, { startedAt: 1_000, answers }).slice(0, 3)).toMatchObject([
      { isRight: true, ms: 500 },
      { isRight: false, ms: 2_500 },
      { isRight: false, given: null },
    ]);
  });
});

it.each([
  [{ stake: "2.5" }, "stake", "whole"],
  [{ sessions: "1.000" }, "sessions", "whole"],
  [{ stake: "6,000" }, "stake", "overMax"],
  [{ bankroll: "10" }, "bankroll", "underStake"],
  [{ on: "dragon7" }, "on", "choice"],
  [{ decks: "9" }, "decks", "choice"],
])("the lab refuses %j at its field", (change, field, problem) => {
  expect(readPlan({ ...FIRST_PLAN, ...change })).toEqual({ field, problem });
});

it("keeps the lab's address in bare digits, which every region reads alike", () => {
  expect(addressOf({ ...FIRST_PLAN, bankroll: "12 000", max: " " })).toContain("bankroll=12000&max=&sessions=10000&");
  expect(planIn(new URLSearchParams("bankroll=5,000&stake=2,5"))).toMatchObject({ bankroll: "5000", stake: "2,5" });
});
