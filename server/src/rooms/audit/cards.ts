import { isDeepStrictEqual } from "node:util";
import {
  cardsInOrder,
  dealRound,
  explainShoeFault,
  nextPosition,
  type RoundRecord,
  resultOf,
  verifyShoe,
} from "@baccarat/shared";
import type { RoomRecords } from "../../store/repositories/room-records.ts";
import type { Findings } from "./report.ts";

export function checkRound(table: string, round: RoundRecord, fault: Findings["fault"]): void {
  if (round.winner === null) return;
  const hands = dealRound(cardsInOrder(round));
  const isLawful = !nextPosition(hands) && isDeepStrictEqual(hands, { player: round.player, banker: round.banker });
  if (!isLawful || resultOf(hands).winner !== round.winner) {
    fault(`Table ${table}, round ${round.round}: its cards and winner do not follow the rules`);
  }
}

/** Every round follows the drawing rules, and every finished virtual shoe follows from its seed. */
export async function checkCards(records: RoomRecords, table: string, { counts, fault }: Findings): Promise<void> {
  for await (const [number, round] of records.rounds(table)) {
    counts.rounds++;
    if (round.round !== number) fault(`Table ${table}: round ${round.round} is recorded out of turn`);
    checkRound(table, round, fault);
  }
  for await (const [, shoe] of records.shoes(table)) {
    if (shoe.kind === "physical" || shoe.roundCount === null) continue;
    const [run] = await records.roundsIn([{ table, first: shoe.firstRound, count: shoe.roundCount }]);
    // After a step of the clock, a shoe's rounds can be pruned a little before its record is.
    if (!run || shoe.firstRound < run.firstKept) continue;
    const verdict = verifyShoe({ ...shoe, rounds: [...run.rounds.values()] });
    if (!verdict.ok && verdict.fault !== "slipsWithheld")
      fault(`Table ${table}, shoe ${shoe.number}: ${explainShoeFault(verdict)}`);
    counts.shoes++;
  }
}
