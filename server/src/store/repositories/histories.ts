import type { Balance, HistoryEntry, HistoryPage, Settlement } from "@baccarat/shared";
import { parseStamped } from "../accounts.ts";
import { CHECKPOINTS, creditsOf, historyOf, readDoc } from "../layout.ts";
import { guestAccount } from "../ledger.ts";
import { type Paging, pagesFrom, readPage, readSlice } from "../paging.ts";
import type { Checkpoint, Credit, PlayedRound } from "../records.ts";
import type { Slice, Store } from "../store.ts";
import { withCorrections } from "./corrections.ts";

// A guest's two logs, of rounds and of credits. Each line's `balanceVersion` orders it among those of both.

export type CreditEntry = Credit & Balance;

/** The round comes as JSON, since it is the same for each of ten thousand bettors. */
export function historyText(settlement: Settlement, roundJson: string): string {
  return `${JSON.stringify(settlement)}\t${roundJson}`;
}

export function parseHistoryLine(line: string): HistoryEntry {
  const [balance, settlement, round] = parseStamped<[Settlement, PlayedRound]>(line);
  return Object.assign(balance, { settlement }, round);
}

export function parseCreditLine(line: string): CreditEntry {
  const [balance, credit] = parseStamped<[Credit]>(line);
  return { ...balance, ...credit };
}

export async function readHistory(store: Store, room: string, guest: string, paging: Paging): Promise<HistoryPage> {
  const { items, next } = await readPage(store, room, historyOf(guest), paging, parseHistoryLine);
  const page = { items: await withCorrections(store, room, items), next };
  const checkpoint = page.next === null && (await readCheckpoint(store, room, guest));
  return checkpoint ? { ...page, prunedThrough: checkpoint.version } : page;
}

export async function hasPlayed(store: Store, room: string, guest: string): Promise<boolean> {
  return (await readSlice(store, room, { log: historyOf(guest), from: 0, limit: 0 })).length > 0;
}

export function readCheckpoint(store: Store, room: string, guest: string): Promise<Checkpoint | null> {
  return readDoc(store, room, CHECKPOINTS, guestAccount(guest));
}

export interface Run<Entry> extends Pick<Slice, "first" | "start"> {
  entries: Entry[];
}

/** The last `limit` lines of each log before these places, as of one moment. */
export async function readBothBefore(
  { storage }: Store,
  room: string,
  guest: string,
  [roundsEnd, creditsEnd]: [number, number],
  limit: number,
): Promise<{ rounds: Run<HistoryEntry>; credits: Run<CreditEntry> }> {
  const [rounds, credits] = (await storage.slices(room, [
    { log: historyOf(guest), before: roundsEnd, limit },
    { log: creditsOf(guest), before: creditsEnd, limit },
  ])) as [Slice, Slice];
  return {
    rounds: { first: rounds.first, start: rounds.start, entries: rounds.lines.map(parseHistoryLine) },
    credits: { first: credits.first, start: credits.start, entries: credits.lines.map(parseCreditLine) },
  };
}

/** Both logs, oldest first, as of one moment, with the checkpoint that they follow. */
export async function readBothWhole(
  store: Store,
  room: string,
  guest: string,
): Promise<{
  checkpoint: Checkpoint | null;
  rounds: AsyncIterator<HistoryEntry>;
  credits: AsyncIterator<CreditEntry>;
}> {
  const reader = store.storage.contents(room);
  async function* entries<Entry>(log: string, opening: Slice, parse: (line: string) => Entry): AsyncGenerator<Entry> {
    for await (const { lines } of pagesFrom(reader, log, opening)) yield* lines.map(parse);
  }
  for (;;) {
    const checkpoint = await readCheckpoint(store, room, guest);
    const ranges = [historyOf(guest), creditsOf(guest)].map((log) => ({ log, from: 0, limit: 100 }));
    const [rounds, credits] = (await reader.slices(ranges)) as [Slice, Slice];
    if (checkpoint?.version !== (await readCheckpoint(store, room, guest))?.version) continue;
    return {
      checkpoint,
      rounds: entries(historyOf(guest), rounds, parseHistoryLine),
      credits: entries(creditsOf(guest), credits, parseCreditLine),
    };
  }
}
