import type {
  Card,
  Person,
  RoundRecord,
  Seat,
  Settlement,
  ShoeEnding,
  ShoeRecord,
  Slip,
  TableSpec,
  Terms,
} from "@baccarat/shared";

// The shape of each record of format 1. layout.ts says where each is kept.

export interface StoredPlayer extends Person {
  joinedAt: number;
  /** One for each device, newest last. */
  tokenHashes: string[];
  link?: { hash: string; expiresAt: number };
  removed?: true;
}

/** The private part of a table. */
export interface TableSecrets {
  spec: TableSpec;
  /** What the host has ordered for the end of the round. */
  nextSpec: TableSpec | null;
  shoe: {
    /** Null for a physical shoe. */
    seed: string | null;
    cuts: { player: string; cut: string }[];
    firstRound: number;
    /** Why this round is the last, if it is. */
    ending: ShoeEnding | null;
    /** How often each card of a physical shoe has appeared in finished rounds. */
    seen: Partial<Record<Card, number>>;
  };
  chatCount: number;
}

export type StoredSeat = Omit<Seat, "away">;

export interface StoredSlip {
  /** Copied from the seat, which may be given up before the round is paid. */
  who: StoredSeat;
  bets: Slip;
  rev: number;
  settlement?: Settlement;
}

/** Proof that a command took effect, with what is needed to give its first answer again. */
export interface Receipt {
  digest: string;
  answer?: object;
  /** For a slip: what the player's balance moved by later in the same commit, and the store's stamp. */
  movedLater?: number;
  balance?: number;
  balanceVersion?: number;
}

export type StoredShoe = Omit<ShoeRecord, "rounds">;

export interface StoredRound extends RoundRecord {
  /** The pay lines of the bets that had stakes on them, so that an audit can pay the round again. */
  terms?: Terms[];
}
