import { type Contest, checkContest, isTournamentOn } from "@baccarat/shared";

/** Whether a room with this contest, if any, would take a rebuy now. A page offers none that would be refused. */
export function allowsRebuys(contest: Contest | null | undefined): boolean {
  return !checkContest(contest) && !isTournamentOn(contest);
}
