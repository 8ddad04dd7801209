import { setImmediate as nextTurn } from "node:timers/promises";
import { Failure } from "../failure.ts";

/** The version of everything in layout.ts. Raise it only together with a tested migration. */
export const FORMAT_VERSION = 1;

export function checkFormat(found: number, where: string): void {
  if (found === FORMAT_VERSION) return;
  const origin = found > FORMAT_VERSION ? "from a newer version of Baccarat Table" : "in a format that is not known";
  throw new Failure(`${where} holds data ${origin} (format ${found}; this version reads format ${FORMAT_VERSION})`);
}

/** The collection that postings move. */
export const ACCOUNTS = "accounts";

export interface Account {
  balance: number;
  staked: number;
  net: number;
  version: number;
}

export function parseAccount(stored: string | null | undefined): Account {
  const [balance = 0, staked = 0, net = 0, version = 0] = stored ? (JSON.parse(stored) as number[]) : [];
  return { balance, staked, net, version };
}

export function makeAccount({ balance, staked, net, version }: Account): string {
  return `[${balance},${staked},${net},${version}]`;
}

/** What one commit adds to one account. */
export interface Posting extends Omit<Account, "version"> {
  /** The balance needed beforehand, so that a win cannot pay for a stake placed earlier in the same commit. */
  needs: number;
}

export type Ref = [collection: string, key: string];

/**
 * JSON text. A balance is known only inside the commit, so an object that must carry one names an account in `stamp`,
 * and the store adds that account's new `balance` and `balanceVersion` to it.
 */
export type Value = string | { json: string; stamp: string };

export interface Lease {
  table: string;
  fence: number;
}

/** Applied whole or not at all, in the order of these fields. */
export interface Commit {
  lease?: Lease;
  /** Documents that must hold these values; null means absent. */
  expect?: [...Ref, value: string | null][];
  postings?: Map<string, Posting>;
  drop?: string[];
  /** A null value deletes. */
  put?: [...Ref, value: Value | null][];
  append?: [log: string, value: Value][];
  publish?: [channel: string, value: Value][];
}

export type CommitResult =
  /** Holds every account that was posted to or named in a stamp. */
  | { outcome: "done"; accounts: Map<string, Account> }
  /** Holds the accounts that could not cover their postings. */
  | { outcome: "short"; accounts: Map<string, Account> }
  | { outcome: "fenced" | "conflict" };

export interface Roster {
  nodes: string[];
  /** By table. An owner that is not in `nodes` has lost its lease. */
  owners: Map<string, string>;
  /** Changes when published messages may have been missed. */
  epoch: number;
}

/** One moment of a store. Logs only grow, so their lengths fix their contents. */
export interface Snapshot {
  docs: [...Ref, value: string][];
  logs: [log: string, length: number][];
}

/** The store could not be reached or could not write. A commit that throws this may have landed all the same. */
export class StoreUnavailable extends Error {
  constructor(cause: unknown) {
    super(`The store is unavailable: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}

/** Documents, append-only logs, accounts, messages and leases. It knows nothing of baccarat. */
export interface Store {
  /** Reads the documents as they were at one moment. */
  get(...refs: Ref[]): Promise<(string | null)[]>;
  all(collection: string): Promise<Map<string, string>>;
  length(log: string): Promise<number>;
  /** The lines from `start` up to but not including `end`. */
  slice(log: string, start: number, end: number): Promise<string[]>;
  snapshot(): Promise<Snapshot>;
  commit(commit: Commit): Promise<CommitResult>;

  /** A channel has one listener. Once this resolves, it hears every later commit in order. */
  subscribe(channel: string, listener: (message: string) => void): Promise<void>;
  unsubscribe(channel: string): void;
  publish(channel: string, message: string): Promise<void>;

  /** Renews a node's lease on all its tables; 0 gives it up. */
  heartbeat(node: string, leaseMs: number): Promise<Roster>;
  /** Takes a table unless another live node has it. Every claim fences off the ones before, the node's own too. */
  claim(table: string, node: string): Promise<Lease | null>;
  release(lease: Lease): Promise<void>;

  /** How the store is set up in ways that could lose data. */
  warnings(): Promise<string[]>;
  close(): Promise<void>;
}

const LINES_A_READ = 250;

/** The first `length` lines of a log, read a page at a time. */
export async function* linesOf(store: Store, log: string, length: number): AsyncGenerator<string> {
  for (let start = 0; start < length; start += LINES_A_READ) {
    yield* await store.slice(log, start, Math.min(length, start + LINES_A_READ));
    // SQLite answers without yielding, and a bet must not wait for the end of a download.
    await nextTurn();
  }
}
