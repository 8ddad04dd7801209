import { roomOf } from "@baccarat/shared";
import { type Account, parseStamped, parseStamps } from "../accounts.ts";
import { parseOldReceiptKey, receiptsKey, receiptsOf } from "../layout.ts";
import { guestAccount } from "../ledger.ts";
import type { Receipt, StoredReceipt } from "../records.ts";
import type { Put, Store } from "../store.ts";
import { type KeptReceipt, type Receipts, receiptsFrom, type TableChange } from "../table-state.ts";

/** A document costs the store far more than its bytes, until it outgrows the quarter of a page that SQLite gives it. */
const RECEIPTS_A_DOC = 10;

function docOf(receipts: KeptReceipt[]): Put[2] {
  const stamp: string[] = [];
  const stored = receipts.map(({ sender, id, receipt }): StoredReceipt => {
    if (receipt.movedLater !== undefined) stamp.push(guestAccount(sender));
    return [sender, id, receipt.digest, receipt.movedLater ?? receipt.answer ?? null];
  });
  return { text: JSON.stringify(stored), stamp };
}

/** Only those of the round in play and the one before are kept. */
export function receiptRows(draft: TableChange): Put[] {
  const { version, view } = draft.state;
  const rows: Put[] = [];
  for (const round of [view.round - 1, view.round]) {
    const kept = draft.receipts.filter((each) => each.round === round);
    for (let first = 0; first < kept.length; first += RECEIPTS_A_DOC) {
      const doc = docOf(kept.slice(first, first + RECEIPTS_A_DOC));
      rows.push([receiptsOf(view.id, round), receiptsKey(version, first), doc]);
    }
  }
  return rows;
}

/** Copies into the receipts of slips the balances that only the store knew. */
export function stampReceipts(receipts: KeptReceipt[], accounts: Map<string, Account>): void {
  for (const { receipt, sender, moved } of receipts) {
    if (moved === undefined) continue;
    const { balance, version } = accounts.get(guestAccount(sender)) as Account;
    receipt.balance = balance;
    receipt.balanceVersion = version;
  }
}

function parseOldReceipt(stored: string): Receipt {
  if (stored.startsWith("{")) return JSON.parse(stored) as Receipt;
  const [balance, receipt] = parseStamped<[Receipt]>(stored);
  return { ...receipt, ...balance };
}

export async function readReceipts({ storage }: Store, table: string, round: number): Promise<Receipts> {
  const receipts: Receipts = new Map();
  for (const [key, doc] of await storage.all(roomOf(table), receiptsOf(table, round))) {
    const old = parseOldReceiptKey(key);
    if (old) {
      receiptsFrom(receipts, old.sender).set(old.id, parseOldReceipt(doc));
      continue;
    }
    const [stamps, stored] = parseStamps<StoredReceipt[]>(doc);
    for (const [sender, id, digest, more] of stored) {
      const rest = typeof more === "number" ? { movedLater: more, ...stamps.shift() } : more && { answer: more };
      receiptsFrom(receipts, sender).set(id, { digest, ...rest });
    }
  }
  return receipts;
}
