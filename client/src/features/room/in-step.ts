import type { Contest, Stage } from "@baccarat/shared";

/**
 * The contest, as far on as the `stages` that are on screen. It is pushed at once and they are read a second or so
 * later, so its own count would be ahead of their cards.
 */
export function inStepWith(contest: Contest, stages: readonly Stage[] | null): Contest {
  const heats = stages?.at(-1)?.heats;
  if (!contest.stage || !heats) return contest;
  const heatsEnded = heats.filter(({ state }) => state === "ended").length;
  return { ...contest, stage: { ...contest.stage, number: stages.length, heats: heats.length, heatsEnded } };
}
