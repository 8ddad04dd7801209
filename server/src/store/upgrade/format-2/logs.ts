import { type HistoryEntry, MAIN } from "@baccarat/shared";
import { type Posting, withStamp } from "../../accounts.ts";
import { creditsOf, historyOf, LEDGER, subjectOf } from "../../layout.ts";
import { type GiftKind, guestAccount, guestsIn, type LedgerLine, post } from "../../ledger.ts";
import { inGroups, pagesOf, readSlice } from "../../paging.ts";
import type { Credit } from "../../records.ts";
import { historyText } from "../../repositories/histories.ts";
import { FORMAT_1 } from "../../store.ts";
import type { CopyContext } from "./context.ts";

// A log's copy is as long as what has been copied of it, so a run that was killed goes on from there.

const LOGS_A_STEP = 200;

/** Copies the ledger, with a statement line for each gift. Returns each guest's count of rebuys. */
export async function copyLedger({ store, old, main, report }: CopyContext): Promise<Map<string, number>> {
  const { length: copied } = await readSlice(store, MAIN, { log: LEDGER, from: 0, limit: 0 });
  const totals = new Map<string, Posting>();
  const versions = new Map<string, number>();
  const rebuys = new Map<string, number>();
  for await (const [, { start, length, lines }] of pagesOf(old, [LEDGER])) {
    for (const [index, text] of lines.entries()) {
      const line = JSON.parse(text) as LedgerLine;
      const append: [string, string][] = [[LEDGER, text]];
      for (const guest of guestsIn(line)) versions.set(guest, (versions.get(guest) ?? 0) + 1);
      for (const entry of line.entries) {
        post(totals, entry, line.table);
        const [kind, guest, amount, round] = entry;
        if (round !== undefined) continue;
        if (kind === "topUp") rebuys.set(guest, (rebuys.get(guest) ?? 0) + 1);
        const stamp = { balance: totals.get(guestAccount(guest))?.balance ?? 0, version: versions.get(guest) ?? 0 };
        const credit: Credit = { kind: kind as GiftKind, at: line.at, amount };
        append.push([creditsOf(guest), withStamp(stamp, JSON.stringify(credit))]);
      }
      if (start + index >= copied) await main.add({ append });
    }
    await report("ledger lines", start + lines.length, length);
  }
  await main.flush();
  return rebuys;
}

function historyLineOf(text: string): string {
  const { balance, balanceVersion, settlement, ...round } = JSON.parse(text) as HistoryEntry;
  return withStamp({ balance, version: balanceVersion }, historyText(settlement, JSON.stringify(round)));
}

/** Every log but the ledger. Each is dropped once it is copied, so that the store never holds them all twice. */
export async function moveLogs({ store, old, main, report }: CopyContext): Promise<void> {
  const logs = (await old.logs()).filter((log) => log !== LEDGER);
  let done = 0;
  for (const some of inGroups(logs, LOGS_A_STEP)) {
    const copies = await store.storage.slices(
      MAIN,
      some.map((log) => ({ log, from: 0, limit: 0 })),
    );
    for await (const [log, { start, lines }] of pagesOf(old, some)) {
      const fresh = lines.slice(Math.max(0, (copies[some.indexOf(log)]?.length ?? 0) - start));
      const isHistory = subjectOf(log, historyOf) !== null;
      await main.add({ append: fresh.map((line) => [log, isHistory ? historyLineOf(line) : line]) });
      await report("histories", done + some.indexOf(log), logs.length);
    }
    await main.flush();
    await store.storage.commit(FORMAT_1, { dropLogs: some });
    done += some.length;
  }
}
