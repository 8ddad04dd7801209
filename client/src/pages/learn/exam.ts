import { seededRandom } from "@baccarat/shared/lab";
import { type Cell, exampleOf, nextCell, pick } from "./drill.ts";
import { type Given, type Question, questionOn, rightAnswer, SIDE_BET_TOPICS, SYLLABUS } from "./questions.ts";

export const EXAM_MS = 8 * 60_000;

const DRAWS = 10;
const CALLS = 4;
/** Commission, a push, half pay and the three-card 7 come first in the lesson. */
const MAIN_PAYS = 4;
const SIDE_PAYS = 2;

/** So that a seed which is read out to a class can be typed in any case. */
export function normalizeSeed(typed: string): string {
  return typed.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ");
}

/** Teachers keep links, so a seed must go on giving the same paper. */
export function examOf(seed: string): Question[] {
  const random = seededRandom(`exam ${seed}`);
  const some = (groups: string[][], count: number): string[][] => {
    const left = [...groups];
    return Array.from({ length: count }, () => left.splice(Math.floor(random() * left.length), 1).flat());
  };
  const ask = (lesson: keyof typeof SYLLABUS, groups: string[][]): Question[] =>
    groups.map((group) => questionOn(lesson, pick(group, random), random));
  const cells = new Set<Cell>();
  while (cells.size < DRAWS) cells.add(nextCell({}, null, random));
  return [
    ...ask("count", SYLLABUS.count),
    ...[...cells].map((cell) => exampleOf(cell, random)),
    ...ask("call", some(SYLLABUS.call, CALLS)),
    ...ask("pay", [...SYLLABUS.pay.slice(0, MAIN_PAYS), ...some(SIDE_BET_TOPICS, SIDE_PAYS)]),
  ];
}

/** One go at an exam. Its clock runs on through a reload. */
export interface Sitting {
  name: string;
  /** Counts the goes at this paper in this browser. */
  attempt: number;
  startedAt: number;
  answers: { given: Given; at: number }[];
}

export interface Marked {
  question: Question;
  /** Null where time ran out first. */
  given: Given | null;
  isRight: boolean;
  ms: number;
}

export function mark(questions: Question[], { startedAt, answers }: Sitting): Marked[] {
  return questions.map((question, place) => {
    const { given = null, at } = answers[place] ?? {};
    const ms = at === undefined ? 0 : at - (answers[place - 1]?.at ?? startedAt);
    return { question, given, isRight: given === rightAnswer(question), ms };
  });
}
