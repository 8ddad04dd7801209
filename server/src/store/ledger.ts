import type { Posting } from "./accounts.ts";

/** Each kind of entry moves chips from one account to another, so a room's ledger always sums to zero. */
const ENTRY_KINDS = {
  welcome: ["house", "guest"],
  topUp: ["house", "guest"],
  grant: ["house", "guest"],
  takeBack: ["house", "guest"],
  reset: ["house", "guest"],
  /** For a round of a heat with no stake on either hand. It is negative, and counts as a loss. */
  forfeit: ["house", "guest"],
  /** A round's net, taken back and given again after a correction. Either may be negative. */
  reverse: ["house", "guest"],
  repay: ["house", "guest"],
  /** What a mistaken winner could not give back. */
  forgiven: ["house", "guest"],
  stake: ["guest", "escrow"],
  return: ["escrow", "guest"],
  lose: ["escrow", "house"],
  win: ["house", "guest"],
  /** It moves no chips, and takes its amount off the guest's net. */
  clearNet: ["guest", "guest"],
} as const;

export type EntryKind = keyof typeof ENTRY_KINDS;
export type GiftKind = Extract<
  EntryKind,
  "welcome" | "topUp" | "grant" | "takeBack" | "reset" | "forgiven" | "forfeit"
>;

/** One with no round moves no stake, and its amount may be negative. */
export type Entry = [kind: EntryKind, guest: string, amount: number, round?: number];

export interface LedgerLine {
  at: number;
  table?: string;
  entries: Entry[];
  /** The round that its `reverse` and `repay` entries are for. */
  corrects?: number;
  /** What the house set aside for the most that new stakes could win, less what it took back. */
  reserved?: number;
}

export const HOUSE_ACCOUNT = "house";
export const RESERVE_ACCOUNT = "reserve";
export const guestAccount = (guest: string): string => `guest:${guest}`;
export const escrowAccount = (table: string): string => `escrow:${table}`;

/**
 * The house issues the chips, so it alone goes below zero: this far and no further, which keeps every sum in a room
 * exact. Bets stop sooner than gifts, so that new guests can still come in.
 */
const HOUSE_FLOORS = { reserve: -4e15, gift: -4.4e15 };

function postingOf(postings: Map<string, Posting>, account: string): Posting {
  const known = postings.get(account);
  if (known) return known;
  const posting = { balance: 0, staked: 0, net: 0, needs: Number.NEGATIVE_INFINITY };
  postings.set(account, posting);
  return posting;
}

function take(payer: Posting, amount: number, floor: number): void {
  payer.balance -= amount;
  payer.needs = Math.max(payer.needs, floor - payer.balance);
}

/** Adds an entry's effect to the running totals of its accounts. */
export function post(postings: Map<string, Posting>, [kind, guest, amount]: Entry, table = ""): void {
  const own = postingOf(postings, guestAccount(guest));
  if (kind === "clearNet") {
    own.net -= amount;
    return;
  }
  const [from, to] = amount < 0 ? (["guest", "house"] as const) : ENTRY_KINDS[kind];
  const side = (name: typeof from): Posting =>
    name === "guest" ? own : postingOf(postings, name === "house" ? HOUSE_ACCOUNT : escrowAccount(table));
  const isWinnings = kind === "win" || kind === "reverse" || kind === "repay";
  // Winnings were reserved for, and are never refused.
  take(side(from), Math.abs(amount), from !== "house" ? 0 : isWinnings ? Number.NEGATIVE_INFINITY : HOUSE_FLOORS.gift);
  side(to).balance += Math.abs(amount);
  if (to === "escrow") own.staked += amount;
  if (from === "escrow") own.staked -= amount;
  if (isWinnings || kind === "forfeit") own.net += amount;
  if (kind === "lose") own.net -= amount;
}

export function postReserve(postings: Map<string, Posting>, amount: number): void {
  if (amount === 0) return;
  take(postingOf(postings, HOUSE_ACCOUNT), amount, amount > 0 ? HOUSE_FLOORS.reserve : Number.NEGATIVE_INFINITY);
  postingOf(postings, RESERVE_ACCOUNT).balance += amount;
}

/** Balances by account, known only once the store has said that these are short. */
export type Funds = ReadonlyMap<string, number>;

/** The entries of one commit. It is the only source of postings, so no balance moves without a ledger line. */
export class Journal {
  readonly postings = new Map<string, Posting>();
  readonly line: LedgerLine;

  constructor(at: number, table?: string) {
    this.line = { at, ...(table && { table }), entries: [] };
  }

  get isEmpty(): boolean {
    return this.postings.size === 0;
  }

  record(...entry: Entry): this {
    // A gift has a line in a statement, even if it is of nothing.
    if (entry[2] === 0 && entry[3] !== undefined) return this;
    this.line.entries.push(entry);
    post(this.postings, entry, this.line.table);
    return this;
  }

  /** What adds to the balance comes first, so that it never passes through less than it ends at. */
  repay(guest: string, round: number, { was, now, forgiven }: Record<"was" | "now" | "forgiven", number>): void {
    this.line.corrects = round;
    if (forgiven > 0) this.record("forgiven", guest, forgiven);
    const entries: Entry[] = [
      ["reverse", guest, 0 - was],
      ["repay", guest, now],
    ];
    for (const entry of was > 0 && now > 0 ? entries.reverse() : entries) this.record(...entry);
  }

  /** Counts a round towards those that a guest must bet on to be ranked. */
  qualify(guest: string): void {
    postingOf(this.postings, guestAccount(guest)).countsDown = 1;
  }

  reserve(amount: number): void {
    if (amount === 0) return;
    this.line.reserved = (this.line.reserved ?? 0) + amount;
    postReserve(this.postings, amount);
  }

  /** What the entries so far add to a guest's balance. */
  moved(guest: string): number {
    return this.postings.get(guestAccount(guest))?.balance ?? 0;
  }

  /** A guest's balance after the entries so far, or Infinity if the store has not found it short. */
  balanceOf(guest: string, funds: Funds | undefined): number {
    const found = funds?.get(guestAccount(guest));
    return found === undefined ? Number.POSITIVE_INFINITY : found + this.moved(guest);
  }

  canReserve(amount: number, funds: Funds): boolean {
    const found = funds.get(HOUSE_ACCOUNT);
    if (found === undefined || amount <= 0) return true;
    return found + (this.postings.get(HOUSE_ACCOUNT)?.balance ?? 0) - amount >= HOUSE_FLOORS.reserve;
  }
}

/** The guests of a line, in the order in which a long one is folded. */
export function guestsIn({ entries }: LedgerLine): string[] {
  return [...new Set(entries.map(([, guest]) => guest))];
}

/** The entries of some of a line's guests. */
export function entriesOf(line: LedgerLine, start: number, end?: number): Entry[] {
  const guests = new Set(guestsIn(line).slice(start, end));
  return line.entries.filter(([, guest]) => guests.has(guest));
}

/** What an entry adds to the stakes that its round holds for its guest. */
export function heldBy([kind, , amount]: Entry): number {
  const [from, to] = ENTRY_KINDS[kind];
  return to === "escrow" ? amount : from === "escrow" ? -amount : 0;
}
