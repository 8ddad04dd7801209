import { LEDGER } from "./layout.ts";
import type { Commit, Posting } from "./store.ts";

/** Each kind of entry moves chips from one account to another, so the ledger always sums to zero. */
const ENTRY_KINDS = {
  welcome: ["house", "player"],
  topUp: ["house", "player"],
  grant: ["house", "player"],
  stake: ["player", "escrow"],
  return: ["escrow", "player"],
  lose: ["escrow", "house"],
  win: ["house", "player"],
} as const;

export type EntryKind = keyof typeof ENTRY_KINDS;

export type Entry = [kind: EntryKind, player: string, amount: number, round?: number];

export interface LedgerLine {
  at: number;
  table?: string;
  entries: Entry[];
}

export const HOUSE_ACCOUNT = "house";
export const playerAccount = (player: string): string => `player:${player}`;
export const escrowAccount = (table: string): string => `escrow:${table}`;

function postingOf(postings: Map<string, Posting>, account: string): Posting {
  const known = postings.get(account);
  if (known) return known;
  const posting = { balance: 0, staked: 0, net: 0, needs: 0 };
  postings.set(account, posting);
  return posting;
}

/** Adds an entry's effect to the running totals of its accounts. */
export function post(postings: Map<string, Posting>, [kind, player, amount]: Entry, table = ""): void {
  const [from, to] = ENTRY_KINDS[kind];
  const own = postingOf(postings, playerAccount(player));
  const side = (name: typeof from): Posting =>
    name === "player" ? own : postingOf(postings, name === "house" ? HOUSE_ACCOUNT : escrowAccount(table));
  const payer = side(from);
  payer.balance -= amount;
  // The house issues the chips, so it alone may go below zero.
  if (from !== "house") payer.needs = Math.max(payer.needs, -payer.balance);
  side(to).balance += amount;
  if (to === "escrow") own.staked += amount;
  if (from === "escrow") own.staked -= amount;
  if (kind === "win") own.net += amount;
  if (kind === "lose") own.net -= amount;
}

/** The entries of one commit. It is the only source of postings, so no balance moves without a ledger line. */
export class Journal {
  readonly postings = new Map<string, Posting>();
  readonly #line: LedgerLine;

  constructor(at: number, table?: string) {
    this.#line = { at, ...(table && { table }), entries: [] };
  }

  record(...entry: Entry): this {
    if (entry[2] === 0) return this;
    this.#line.entries.push(entry);
    post(this.postings, entry, this.#line.table);
    return this;
  }

  /** What the entries so far add to a player's balance. */
  moved(player: string): number {
    return this.postings.get(playerAccount(player))?.balance ?? 0;
  }

  addTo(commit: Commit): Commit {
    if (this.#line.entries.length === 0) return commit;
    const append: Commit["append"] = [...(commit.append ?? []), [LEDGER, JSON.stringify(this.#line)]];
    return { ...commit, postings: this.postings, append };
  }
}
