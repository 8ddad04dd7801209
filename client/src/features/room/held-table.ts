import { type Contest, checkContest, isTournamentOn } from "@baccarat/shared";

/** The number of the heat that is being played at a table, for a page that has only the room's feed. */
export function heatNumberAt(contest: Contest | null | undefined, table: string): number | null {
  const call = isTournamentOn(contest) ? contest?.stage?.tables[table] : undefined;
  return call && call.freeAt === undefined ? call.heat : null;
}

export function heatsInPlay(contest: Contest | null | undefined): number {
  return Object.values(contest?.stage?.tables ?? {}).filter(({ freeAt }) => freeAt === undefined).length;
}

/** `checkPlay`, for a page that has only the room's feed. */
export function isTableHeld(contest: Contest | null | undefined, table: string): boolean {
  return !!checkContest(contest) || (isTournamentOn(contest) && heatNumberAt(contest, table) === null);
}
