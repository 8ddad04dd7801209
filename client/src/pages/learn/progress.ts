import type { Random } from "@baccarat/shared/lab";
import { Stored } from "../../browser/stored.ts";
import { afterAnswer, type Owed, pick, SHARE_OF_REVIEWS } from "./drill.ts";
import { type LessonId, type Question, questionOn, SYLLABUS } from "./questions.ts";

interface Progress {
  asked: number;
  right: number;
  streak: number;
  owed: Owed;
  /** The lesson's groups that have been answered rightly in turn. */
  covered?: number;
  /** Kept, so that practising on cannot fail a lesson again. */
  passed?: boolean;
}

export const FRESH: Progress = { asked: 0, right: 0, streak: 0, owed: {} };

export const PROGRESS: Record<LessonId, Stored<Progress>> = {
  count: new Stored("drill.count", FRESH),
  draw: new Stored("drill", FRESH),
  call: new Stored("drill.call", FRESH),
  pay: new Stored("drill.pay", FRESH),
};

export const GOALS: Record<LessonId, number> = {
  count: 2 * SYLLABUS.count.length,
  draw: 20,
  call: SYLLABUS.call.length,
  pay: SYLLABUS.pay.length,
};

/** Up to the lesson's goal. */
export function stepsDone(lesson: LessonId, { right, covered = 0 }: Progress): number {
  return Math.min(GOALS[lesson], lesson === "draw" ? right : covered);
}

export function isPassed(lesson: LessonId, progress: Progress): boolean {
  return progress.passed || (stepsDone(lesson, progress) === GOALS[lesson] && Object.keys(progress.owed).length === 0);
}

function groupDue(lesson: keyof typeof SYLLABUS, { covered = 0 }: Progress): string[] {
  return SYLLABUS[lesson][covered % SYLLABUS[lesson].length] as string[];
}

export function afterQuestion(progress: Progress, question: Question, isRight: boolean): Progress {
  const { asked, right, streak, owed, covered = 0 } = progress;
  const { lesson, id } = question;
  const next = {
    asked: asked + 1,
    right: right + Number(isRight),
    streak: isRight ? streak + 1 : 0,
    owed: afterAnswer(owed, question, isRight),
    covered: covered + Number(isRight && lesson !== "draw" && groupDue(lesson, progress).includes(id)),
  };
  return { ...next, passed: isPassed(lesson, progress) || isPassed(lesson, next) };
}

export function record(question: Question, isRight: boolean): void {
  const stored = PROGRESS[question.lesson];
  stored.set(afterQuestion(stored.get(), question, isRight));
}

/** For a miss in the exam, which the lesson then brings back without counting it in the score. */
export function queueForReview(question: Question): void {
  const stored = PROGRESS[question.lesson];
  const before = stored.get();
  stored.set({ ...before, passed: isPassed(question.lesson, before), owed: afterAnswer(before.owed, question, false) });
}

/** A miss half the time, or always once nothing else stands between the student and a pass. */
export function nextQuestion(
  lesson: keyof typeof SYLLABUS,
  progress: Progress,
  random: Random = Math.random,
): Question {
  const missed = Object.keys(progress.owed).filter((id) => SYLLABUS[lesson].flat().includes(id));
  const isReview = missed.length > 0 && (stepsDone(lesson, progress) === GOALS[lesson] || random() < SHARE_OF_REVIEWS);
  return questionOn(lesson, pick(isReview ? missed : groupDue(lesson, progress), random), random);
}
