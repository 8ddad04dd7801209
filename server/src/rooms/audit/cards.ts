import { isDeepStrictEqual } from "node:util";
import {
  cardsInOrder,
  dealRound,
  explainShoeFault,
  MERKLE_ALGORITHM,
  nextPosition,
  type RoundRecord,
  resultOf,
  type ShoeRecord,
  unopenedIn,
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

/** The virtual shoes that can be recomputed, each with its rounds and without their slips. */
export async function* virtualShoes(records: RoomRecords, table: string): AsyncGenerator<ShoeRecord> {
  for await (const [, shoe] of records.shoes(table)) {
    const { kind, algorithm, firstRound: first, roundCount } = shoe;
    // A seeded shoe's record gets its seed when it ends.
    if (kind === "physical" || (roundCount === null && algorithm === MERKLE_ALGORITHM)) continue;
    const count = roundCount ?? (await records.roundInPlay(table)) - first;
    const [run] = await records.roundsIn([{ table, first, count }]);
    // After a step of the clock, a shoe's rounds can be pruned a little before its record is.
    if (run && first >= run.firstKept) yield { ...shoe, rounds: [...run.rounds.values()] };
  }
}

/** Every round follows the drawing rules, and every virtual one follows from its shares or its shoe's seed. */
export async function checkCards(
  records: RoomRecords,
  table: string,
  { counts, fault }: Findings,
  onShoe: (shoe: ShoeRecord) => void,
): Promise<void> {
  for await (const [number, round] of records.rounds(table)) {
    counts.rounds++;
    if (round.round !== number) fault(`Table ${table}: round ${round.round} is recorded out of turn`);
    checkRound(table, round, fault);
    const { exchange } = round;
    if (!exchange) continue;
    counts.drawn[unopenedIn(exchange).length > 0 ? "leftOut" : exchange.shares[1] ? "withGuests" : "serverAlone"]++;
  }
  for await (const shoe of virtualShoes(records, table)) {
    const verdict = verifyShoe(shoe);
    // That verdict says that all else holds. A crowd's slips are too many to hold, so fixed-slips.ts takes them in turn.
    if (verdict.ok || verdict.fault === "slipsWithheld") onShoe(shoe);
    else fault(`Table ${table}, shoe ${shoe.number}: ${explainShoeFault(verdict)}`);
    if (shoe.endedBy) counts.shoes++;
  }
}
