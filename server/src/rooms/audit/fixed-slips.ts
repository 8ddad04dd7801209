import { explainShoeFault, type FixedSlips, parseSlips, slipsMatch } from "@baccarat/shared";
import type { RoomRecords } from "../../store/repositories/room-records.ts";
import { virtualShoes } from "./cards.ts";
import type { Flows } from "./flows.ts";
import type { Findings } from "./report.ts";

/** Holds each round's slips against the hashes that its cards follow from, and reads those from `firstWhole` on into `flows`. */
export async function followFixedSlips(
  records: RoomRecords,
  table: string,
  firstWhole: number,
  flows: Flows,
  { fault }: Findings,
): Promise<void> {
  for await (const shoe of virtualShoes(records, table)) {
    const stored = records.fixedSlips(shoe);
    for (const { round, exchange } of shoe.rounds) {
      if (!exchange) continue;
      const fixed: FixedSlips | undefined = (await stored.next()).value;
      if (!fixed || !slipsMatch(exchange, fixed)) {
        const problem = fixed
          ? explainShoeFault({ ok: false, fault: "wrongSlips", round })
          : `The slips of round ${round} are missing`;
        fault(`Table ${table}, shoe ${shoe.number}: ${problem}`);
      }
      if (!fixed || round < firstWhole) continue;
      for (const [guest, slip] of parseSlips(fixed.slips)) flows.fixed({ table, round, guest }, slip);
    }
  }
}
