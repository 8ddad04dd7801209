import type { HistoryEntry, Page, StatementLine } from "@baccarat/shared";
import type { Paging } from "../store/paging.ts";
import {
  type CreditEntry,
  type Run,
  readBothBefore,
  readBothWhole,
  readCheckpoint,
} from "../store/repositories/histories.ts";
import { readWallet } from "../store/repositories/wallets.ts";
import type { Store } from "../store/store.ts";

// A statement is a guest's rounds and credits in the order in which they moved the wallet. Its `total` counts staked
// chips too, since a stake is the guest's until its round ends; so it adds up while they bet at several tables.

type Entry = HistoryEntry | CreditEntry;

const amountOf = (entry: Entry): number => ("amount" in entry ? entry.amount : entry.settlement.net);

function lineOf(entry: Entry, total: number): StatementLine {
  if (!("settlement" in entry)) {
    return { kind: entry.kind === "topUp" ? "rebuy" : entry.kind, at: entry.at, amount: entry.amount, total };
  }
  const { balance: _balance, balanceVersion: _version, ...round } = entry;
  return "kind" in round ? { ...round, total } : { kind: "round", amount: amountOf(entry), total, ...round };
}

const endOf = ({ start, entries }: Run<Entry>): number => start + entries.length;
const isSpent = (run: Run<Entry>): boolean => endOf(run) === run.first;
const newestOf = ({ entries }: Run<Entry>): number => entries.at(-1)?.balanceVersion ?? -1;

/** Newest first. A cursor holds the place in each log and the total there, so a page costs the same at any depth. */
export async function readStatement(
  store: Store,
  room: string,
  guest: string,
  { before, limit }: Paging<string>,
): Promise<Page<StatementLine, string>> {
  const wallet = await readWallet(store, room, guest);
  const end = Number.MAX_SAFE_INTEGER;
  const [roundsEnd = end, creditsEnd = end, opening = wallet.balance + wallet.staked] =
    before?.split(".").map(Number) ?? [];
  const { rounds, credits } = await readBothBefore(store, room, guest, [roundsEnd, creditsEnd], limit);
  const runs = [rounds, credits];
  const items: StatementLine[] = [];
  let total = opening;
  while (items.length < limit && !runs.every(isSpent) && runs.every((run) => run.entries.length > 0 || isSpent(run))) {
    const entry = (newestOf(rounds) > newestOf(credits) ? rounds : credits).entries.pop() as Entry;
    // It was written after the wallet was read.
    if (entry.balanceVersion > wallet.version) continue;
    items.push(lineOf(entry, total));
    total -= amountOf(entry);
  }
  // The end of a page that has skipped lines could still lie among them.
  if (items.length === 0 && !before && !runs.every(isSpent)) return readStatement(store, room, guest, { limit });
  const isPruned = runs.some(({ first }) => first > 0);
  if (!runs.every(isSpent) || (isPruned && items.length === limit)) {
    return { items, next: `${endOf(rounds)}.${endOf(credits)}.${total}` };
  }
  const checkpoint = isPruned ? await readCheckpoint(store, room, guest) : null;
  if (checkpoint) items.push({ kind: "broughtForward", at: checkpoint.at, amount: total, total });
  return { items, next: null };
}

/** Oldest first. */
export async function* wholeStatement(store: Store, room: string, guest: string): AsyncGenerator<StatementLine> {
  const { checkpoint, rounds, credits } = await readBothWhole(store, room, guest);
  let total = checkpoint ? checkpoint.balance + checkpoint.staked : 0;
  if (checkpoint) yield { kind: "broughtForward", at: checkpoint.at, amount: total, total };
  let [round, credit] = [await rounds.next(), await credits.next()];
  while (!round.done || !credit.done) {
    const isRound = credit.done || (!round.done && round.value.balanceVersion <= credit.value.balanceVersion);
    const entry: Entry = isRound ? round.value : credit.value;
    total += amountOf(entry);
    yield lineOf(entry, total);
    if (isRound) round = await rounds.next();
    else credit = await credits.next();
  }
}
