import type { Balance } from "@baccarat/shared";
import type { Value } from "./store.ts";

// Accounts, their order in the standings, and their stamps. redis/commit-script.ts says the same in Lua.

/** An account may be in one of two lists, each in order of net. Only in the first can its place be counted. */
export const UNLISTED = 0;
export const COUNTED = 1;
export const UNCOUNTED = 2;
export type StandingsList = typeof COUNTED | typeof UNCOUNTED;

export interface Account {
  balance: number;
  staked: number;
  net: number;
  /** How many commits have posted to it. */
  version: number;
  /** Orders accounts that are level. */
  since: number;
  list: StandingsList | typeof UNLISTED;
  /** It waits in the uncounted list until postings have brought this to zero. */
  countdown: number;
}

export const ACCOUNT_FIELDS = ["balance", "staked", "net", "version", "since", "list", "countdown"] as const;

export function listOf({ list, countdown }: Account): Account["list"] {
  return list === COUNTED && countdown > 0 ? UNCOUNTED : list;
}

export function parseAccount(stored: string | null | undefined): Account {
  return accountOf(stored ? (JSON.parse(stored) as number[]) : []);
}

export function accountOf(fields: number[]): Account {
  const [balance = 0, staked = 0, net = 0, version = 0, since = 0, list = UNLISTED, countdown = 0] = fields;
  return { balance, staked, net, version, since, list: list as Account["list"], countdown };
}

export function encodeAccount({ balance, staked, net, version, since, list, countdown }: Account): string {
  return JSON.stringify([balance, staked, net, version, since, list, ...(countdown > 0 ? [countdown] : [])]);
}

/** What one commit adds to one account. */
export interface Posting extends Pick<Account, "balance" | "staked" | "net"> {
  /** The balance needed beforehand, so that a win cannot pay for a stake placed earlier in the same commit. */
  needs: number;
  /** What it takes off `countdown`. */
  countsDown?: number;
}

export function afterPosting(account: Account, by: Posting): Account {
  return {
    ...account,
    balance: account.balance + by.balance,
    staked: account.staked + by.staked,
    net: account.net + by.net,
    version: account.version + 1,
    countdown: Math.max(0, account.countdown - (by.countsDown ?? 0)),
  };
}

/** Above any net that the ledger allows, and half of what a number holds exactly. */
export const BEST_NET = 4.5e15;
const DIGITS = 16;

/** A number as text that sorts as it does. */
export function sortable(value: number): string {
  return String(value).padStart(DIGITS, "0");
}

/** Sorts the best net first. */
export function netKey(net: number): string {
  return sortable(Math.max(0, BEST_NET - net));
}

/** The net in a key of the standings. */
export function netIn(key: string): number {
  return BEST_NET - Number(key.slice(0, DIGITS));
}

export function standingKey(name: string, { net, since }: Account): string {
  return `${netKey(net)} ${sortable(since)} ${name}`;
}

export const NAME_IN_STANDING_KEY = 2 * (DIGITS + 1);

export interface Listed {
  /** Its place in the order, to pass as `after`. */
  key: string;
  name: string;
  account: Account;
}

export function listedOf(rows: [key: string, account: string][]): Listed[] {
  return rows.map(([key, stored]) => ({ key, name: key.slice(NAME_IN_STANDING_KEY), account: parseAccount(stored) }));
}

/** A stamp stands before its value, apart from it by a tab, which JSON never holds. */
export function withStamp({ balance, version }: Pick<Account, "balance" | "version">, text: string): string {
  return `${balance}\t${version}\t${text}`;
}

export function stampedText(value: Value, accounts: Map<string, Account>): string {
  if (typeof value === "string") return value;
  const stamped = (text: string, name: string): string => withStamp(accounts.get(name) as Account, text);
  return stampsOf(value).reduceRight(stamped, value.text);
}

/** The accounts that a value names. */
export function stampsOf(value: Value | null): string[] {
  if (value === null || typeof value === "string") return [];
  return typeof value.stamp === "string" ? [value.stamp] : value.stamp;
}

/** Any number of stamps, and the one JSON value after them. */
export function parseStamps<Held>(stamped: string): [Balance[], Held] {
  const fields = stamped.split("\t");
  const stamps: Balance[] = [];
  for (let at = 0; at + 1 < fields.length; at += 2)
    stamps.push({ balance: Number(fields[at]), balanceVersion: Number(fields[at + 1]) });
  return [stamps, JSON.parse(fields.at(-1) as string) as Held];
}

/** The stamp, and the JSON values after it. */
export function parseStamped<Values extends unknown[]>(stamped: string): [Balance, ...Values] {
  const [balance, version, ...values] = stamped.split("\t");
  const stamp = { balance: Number(balance), balanceVersion: Number(version) };
  return [stamp, ...(values.map((json) => JSON.parse(json)) as Values)];
}

export function versionOf(stamped: string): number {
  return Number(stamped.split("\t", 2)[1]);
}
