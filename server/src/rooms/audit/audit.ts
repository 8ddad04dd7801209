import { MAIN, type ShoeRecord } from "@baccarat/shared";
import { RoomRecords } from "../../store/repositories/room-records.ts";
import { everyRoom, readRoom } from "../../store/repositories/rooms.ts";
import type { Store } from "../../store/store.ts";
import { checkCards } from "./cards.ts";
import { ExactFlows, FlowDigests } from "./flows.ts";
import { checkAccounts, followChips } from "./money.ts";
import { type AuditReport, emptyReport, type Findings, PROBLEMS_KEPT } from "./report.ts";

/** Goes through the room again for the guests whose digests are off, to say in which rounds. */
async function explain(records: RoomRecords, suspects: string[], fault: Findings["fault"]): Promise<void> {
  const some = suspects.slice(0, PROBLEMS_KEPT);
  const flows = new ExactFlows(new Set(some), fault);
  await followChips(records, flows, { counts: emptyReport(), fault: () => {} }, some);
  flows.reportUnused();
  for (const guest of suspects.slice(PROBLEMS_KEPT)) fault(`Player ${guest}: the ledger and the slips disagree`);
}

type OnShoe = (shoe: ShoeRecord) => void;

async function auditRoom(records: RoomRecords, findings: Findings, onShoe?: OnShoe): Promise<void> {
  const digests = new FlowDigests();
  await checkAccounts(records, await followChips(records, digests, findings), findings);
  const names = onShoe ? await records.names() : {};
  for await (const table of records.tables())
    await checkCards(records, table, findings, (shoe) => onShoe?.({ ...shoe, names }));
  const suspects = digests.suspects();
  if (suspects.length > 0) await explain(records, suspects, findings.fault);
}

/**
 * Recomputes every balance from the ledger, every payout from its cards, and every virtual round from its shares. It
 * works from one moment of each room, so it may run beside live servers. `onShoe` gets each virtual shoe whose cards hold.
 */
export async function audit(store: Store, onShoe?: OnShoe): Promise<AuditReport> {
  const report = emptyReport();
  for await (const room of everyRoom(store)) {
    const fault = (problem: string): void => {
      if (++report.problemCount <= PROBLEMS_KEPT)
        report.problems.push(room === MAIN ? problem : `Room ${room}: ${problem}`);
    };
    const records = await RoomRecords.open(store, room);
    try {
      // One that has been closed meanwhile may be half erased.
      if (await readRoom(store, room)) await auditRoom(records, { counts: report, fault }, onShoe);
    } finally {
      await records.close();
    }
  }
  return report;
}
