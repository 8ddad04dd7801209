import type { Slip } from "../rules/bets.ts";
import type { Settlement } from "../rules/settlement.ts";

export interface Balance {
  balance: number;
  /** Rises with every change, so that a late update cannot displace a newer one. */
  balanceVersion: number;
}

/** A player's private state at one table. */
export interface SeatAndSlip {
  table: string;
  /** The table's version when this was true; it orders updates as `balanceVersion` does. */
  version: number;
  seat: number | null;
  /** The round that `bets`, `rev` and `settlement` belong to. */
  round: number;
  bets: Slip;
  rev: number;
  settlement: Settlement | null;
  /** They have said that they are done betting. Another slip takes that back. */
  ready?: true;
}

export type You = SeatAndSlip & Balance;

/** Chips from the house, or back to it, bring a balance alone. */
export type YouUpdate = You | (Balance & { table?: undefined; reason?: "grant" | "topUp" | "takeBack" | "reset" });

/** Takes from an update whatever is newer. Another table's update can only bring the balance. */
export function applyYouUpdate(you: You, update: YouUpdate): You {
  const own = update.table === you.table && update.version >= you.version ? update : you;
  const { balance, balanceVersion } = update.balanceVersion >= you.balanceVersion ? update : you;
  return { ...own, balance, balanceVersion };
}

/** A slip lasts one round, and the server sends no update to say so. */
export function youInRound(you: You, round: number): You {
  if (you.round >= round) return you;
  const { ready: _ready, ...lasting } = you;
  return { ...lasting, round, bets: {}, rev: 0, settlement: null };
}
