import { formatChips, slipTotal } from "@baccarat/shared";
import type { Posting } from "../../store/accounts.ts";
import {
  escrowAccount,
  guestAccount,
  HOUSE_ACCOUNT,
  heldBy,
  post,
  postReserve,
  RESERVE_ACCOUNT,
} from "../../store/ledger.ts";
import type { RoomRecords } from "../../store/repositories/room-records.ts";
import { Repayments } from "./corrections.ts";
import { followFixedSlips } from "./fixed-slips.ts";
import type { Flows } from "./flows.ts";
import { checkPayouts } from "./payouts.ts";
import type { Findings } from "./report.ts";

/** What each account should hold, worked out in two ways. */
export interface Books {
  byLedger: Map<string, Posting>;
  /** Balance and stakes together. */
  byStatement: Map<string, number>;
  reservedBySlips: number;
  /** For each table that pruning has reached: its first round from which every bettor's history is still there. */
  firstWhole: Map<string, number>;
}

async function replayLedger(records: RoomRecords, books: Books, flows: Flows, { counts }: Findings): Promise<void> {
  for await (const [account, { balance, staked, net, holds = [] }] of records.checkpoints()) {
    books.byLedger.set(account, { balance, staked, net, needs: -balance });
    books.byStatement.set(account, balance + staked);
    if (account.startsWith(escrowAccount(""))) books.firstWhole.set(account.slice(escrowAccount("").length), Infinity);
    const guest = account.slice(guestAccount("").length);
    for (const [table, round, amount] of holds) flows.moved({ table, round, guest }, [amount, 0, 0]);
  }
  for await (const { table = "", entries, reserved = 0, isPart } of records.ledger()) {
    postReserve(books.byLedger, reserved);
    for (const entry of entries) {
      post(books.byLedger, entry, table);
      counts.entries++;
      const [kind, guest, amount, round] = entry;
      if (round === undefined) continue;
      // The round is paid in this line or a later one, and a history is pruned only with the line that made it.
      if (!isPart && books.firstWhole.get(table) === Infinity) books.firstWhole.set(table, round);
      flows.moved({ table, round, guest }, [heldBy(entry), kind === "lose" ? amount : 0, kind === "win" ? amount : 0]);
    }
  }
}

/** Reads the ledger, the slips that were fixed, those in play and the histories of `guests`, by default all, into `flows`. */
export async function followChips(
  records: RoomRecords,
  flows: Flows,
  findings: Findings,
  guests?: string[],
): Promise<Books> {
  const books: Books = { byLedger: new Map(), byStatement: new Map(), reservedBySlips: 0, firstWhole: new Map() };
  const firstWhole = (table: string): number => books.firstWhole.get(table) ?? 1;
  const addToStatement = (guest: string, amount: number): void => {
    const account = guestAccount(guest);
    books.byStatement.set(account, (books.byStatement.get(account) ?? 0) + amount);
  };
  await replayLedger(records, books, flows, findings);
  for await (const table of records.tables()) {
    await followFixedSlips(records, table, firstWhole(table), flows, findings);
    const round = await records.roundInPlay(table);
    for await (const [guest, { bets, settlement, reserved = 0 }] of records.slips(table)) {
      if (settlement) continue;
      flows.expect({ table, round, guest }, [slipTotal(bets), 0, 0]);
      books.reservedBySlips += reserved;
    }
  }
  const repayments = new Repayments(await records.correctedRounds(), findings.fault);
  for await (const [guest, credits] of records.credits()) {
    for (const credit of credits) {
      repayments.noteCredit(guest, credit);
      addToStatement(guest, credit.amount);
    }
  }
  for await (const [guest, entries] of records.histories(guests)) {
    for (const entry of entries) {
      repayments.check(guest, entry);
      addToStatement(guest, entry.settlement.net);
    }
    await checkPayouts(records, guest, entries, firstWhole, flows, findings);
  }
  return books;
}

export async function checkAccounts(records: RoomRecords, books: Books, { counts, fault }: Findings): Promise<void> {
  const check = (name: string, account: Omit<Posting, "needs">): void => {
    const expected = books.byLedger.get(name);
    books.byLedger.delete(name);
    const compare = (what: string, has: number, source: string, due: number): void => {
      if (has !== due) fault(`Account ${name}: its ${what} is ${formatChips(has)}, and ${source} ${formatChips(due)}`);
    };
    for (const field of ["balance", "staked", "net"] as const) {
      compare(field, account[field], "the ledger gives", expected?.[field] ?? 0);
    }
    if (name !== HOUSE_ACCOUNT && (expected?.needs ?? 0) > 0) fault(`Account ${name}: the ledger takes it below zero`);
    if (name === RESERVE_ACCOUNT) compare("balance", account.balance, "the slips in play need", books.reservedBySlips);
    if (records.hasStatements && name.startsWith(guestAccount(""))) {
      compare("total", account.balance + account.staked, "its statement sums to", books.byStatement.get(name) ?? 0);
    }
    counts.accounts++;
  };
  let sum = 0;
  for await (const [name, account] of records.accounts()) {
    check(name, account);
    sum += account.balance;
  }
  for (const name of [...books.byLedger.keys()]) check(name, { balance: 0, staked: 0, net: 0 });
  if (sum !== 0) fault(`The accounts sum to ${formatChips(sum)}, not to zero`);
}
