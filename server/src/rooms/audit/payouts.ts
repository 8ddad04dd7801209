import { isDeepStrictEqual } from "node:util";
import {
  formatChips,
  type HistoryEntry,
  type Settlement,
  settleSlip,
  showdownOf,
  slipOf,
  slipText,
} from "@baccarat/shared";
import type { RoomRecords, RoundRun } from "../../store/repositories/room-records.ts";
import { type Flows, nameOf } from "./flows.ts";
import type { Findings } from "./report.ts";

/** The rounds behind a page of history, in as few runs as there can be. Gives each entry's run too. */
function runsOf(entries: HistoryEntry[]): { runs: RoundRun[]; places: number[] } {
  const runs: RoundRun[] = [];
  const latest = new Map<string, number>();
  const places = entries.map(({ table, round }) => {
    const run = runs[latest.get(table) ?? -1];
    if (run && run.first + run.count === round) run.count++;
    else latest.set(table, runs.push({ table, first: round, count: 1 }) - 1);
    return latest.get(table) as number;
  });
  return { runs, places };
}

/** Pays a page of one guest's history again, from the tables' own records of those rounds. */
export async function checkPayouts(
  records: RoomRecords,
  guest: string,
  entries: HistoryEntry[],
  firstWhole: (table: string) => number,
  flows: Flows,
  { counts, fault }: Findings,
): Promise<void> {
  const { runs, places } = runsOf(entries);
  const found = await records.roundsIn(runs);
  for (const [index, { table, round, settlement: recorded }] of entries.entries()) {
    const stake = { table, round, guest };
    const run = found[places[index] as number];
    const played = run?.rounds.get(round);
    const slip = slipOf(recorded);
    counts.slips++;
    if (played?.exchange && round >= firstWhole(table)) flows.paid(stake, slipText(slip));
    try {
      const isPruned = round < (run?.firstKept ?? 1);
      const due: Settlement = isPruned
        ? recorded
        : settleSlip(slip, played?.terms ?? [], played?.winner ? showdownOf(played) : null);
      if (!isDeepStrictEqual(due, recorded)) {
        fault(
          `${nameOf(stake)}: the history pays ${formatChips(recorded.paid)}, and the cards pay ${formatChips(due.paid)}`,
        );
      }
      const won = due.bets.reduce((sum, bet) => sum + bet.won, 0);
      flows.expect(stake, [0, won - due.net, won]);
    } catch (error) {
      fault(`${nameOf(stake)}: ${(error as Error).message}`);
    }
  }
}
