import type {
  Card,
  Exchange,
  FixedSlips,
  Grant,
  Heat,
  HistoryEntry,
  Person,
  Place,
  RankedGuest,
  RoomSummary,
  RoundRecord,
  Seat,
  Settlement,
  ShoeEnding,
  ShoeRecord,
  Slip,
  TableSpec,
  Terms,
} from "@baccarat/shared";
import type { StoredLink } from "../secrets.ts";
import type { Account } from "./accounts.ts";
import type { GiftKind } from "./ledger.ts";

// The shape of each record of format 3. layout.ts says where each is kept.

export interface StoredPlayer extends Person {
  joinedAt: number;
  /** One for each device, newest last. */
  tokenHashes: string[];
  link?: StoredLink;
  removed?: true;
  /** The rooms besides `main` in which this player may have a guest. */
  rooms?: string[];
  /** For a site's member: the one room in which they are anybody. */
  onlyIn?: string;
}

export interface StoredRoom extends RoomSummary {
  openedAt: number;
  /** The player who opened it, or to whom it was last handed over. The admin's rooms have none. */
  maker?: string;
  hostKeyHash?: string;
  /** The wall key is derived from this count, so none is stored. */
  wallKeysReplaced?: number;
}

/** One entry in one room. Its name and face are copies of its player's, so that a room can be read by itself. */
export interface StoredGuest extends Person {
  /** Absent until their entry card is used, and once they are retired. */
  player?: string;
  joinedAt: number;
  rebuys: number;
  /** By the admin, with their player, or because they are `barred`. */
  removed?: true;
  /** By this room's host. */
  barred?: true;
  /** Their player took up another guest before this one had played. It is in no list. */
  retired?: true;
  /** `isNamed` says that the host gave the name, which then stays. */
  card?: { hash: string; isNamed: boolean };
  link?: StoredLink;
  grants?: Grant[];
  /** What the room's site calls its member. */
  externalId?: string;
}

/** A guest in standings that no longer move. `chips` are what they had. */
export interface SnapshotRow extends RankedGuest, Place {
  chips: number;
}

export interface StoredLogo {
  type: string;
  base64: string;
}

/** A session on the media server, which outlives the node that opened it. */
export interface StoredViewer {
  session: string;
  table: string;
  camera: string;
  watcher: { player?: string; keyHash?: string; isAdmin?: true; expiresAt?: number };
  isMember: boolean;
}

export interface Gift {
  kind: GiftKind;
  at: number;
  amount: number;
}

/** A line of a statement that is not a round's first payment. */
export type Credit = Gift | (PlayedRound & { kind: "correction"; amount: number; settlement: Settlement });

/** What the history of every bettor says of a round. */
export type PlayedRound = Omit<HistoryEntry, "settlement" | "balance" | "balanceVersion">;

export type Absence = [guest: string, since: number];

/** The private part of a table. */
export interface TableSecrets {
  spec: TableSpec;
  /** What the host has ordered for the end of the round. */
  nextSpec: TableSpec | null;
  shoe: {
    firstRound: number;
    /** Why this round is the last, if it is. */
    ending: ShoeEnding | null;
    /** How often each card of a physical shoe has appeared in finished rounds. */
    seen: Partial<Record<Card, number>>;
    /** For a shoe that was in play at the upgrade to format 3: what its record gets when it ends. */
    seeded?: Pick<ShoeRecord, "algorithm" | "seedCommitment" | "cuts" | "orderCommitment" | "seed">;
  };
  /** From the close of a virtual round's bets. Both lists are by guest, and `shares` has the server's too. */
  exchange?: { salt: string; commitments: Record<string, string>; shares: Record<string, string> } | undefined;
  /** The most cards that a virtual round can need, once they are drawn. */
  drawn?: Card[] | undefined;
  /** Guests whose devices have lately held the table up: how often, and the first round in which to ask them again. */
  misses?: Record<string, { count: number; askFrom: number }>;
  /** Guests who have lately held a hand, the latest last. */
  holders?: string[];
  chatCount: number;
  /** The last round of real cards, as it was first paid. */
  paid?: StoredRound;
  /** The contest that was under way when this round's betting closed. */
  countsFor?: number | undefined;
  /** From the close of a round that counts in a heat: the heat as it then was, and what each who missed the round forfeits. */
  heatRound?: { heat: Heat; forfeits: Record<string, number> } | undefined;
  /** What the clock was cut by, since it was waiting only for players who are away. */
  clockCutMs?: number | undefined;
  /** The contest at whose end the table closes. */
  openedFor?: number;
  openedAt: number;
  /** While it is unloaded: since when, and since when each seat's guest has been gone. */
  asleep?: { at: number; absentSince: Absence[] } | undefined;
}

export type StoredSeat = Omit<Seat, "away" | "ready" | "idle">;

export interface StoredSlip {
  /** Copied from the seat, which may be given up before the round is paid. */
  who: StoredSeat;
  bets: Slip;
  rev: number;
  /** What the house has set aside for it. */
  reserved?: number;
  settlement?: Settlement;
  ready?: true;
  secret?: true;
}

/** Proof that a command took effect, with what is needed to give its first answer again. */
export interface Receipt {
  digest: string;
  answer?: object;
  /** For a slip: what the guest's balance moved by later in the same commit, and the store's stamp. */
  movedLater?: number;
  balance?: number;
  balanceVersion?: number;
}

/** The last is a slip's `movedLater`, or another command's `answer`. */
export type StoredReceipt = [sender: string, id: string, digest: string, more: number | object | null];

export type StoredShoe = Omit<ShoeRecord, "rounds" | "names">;

export interface StoredRound extends RoundRecord {
  /** The pay lines of the bets that had stakes on them, so that an audit can pay the round again. */
  terms?: Terms[];
  exchange?: Exchange;
}

/** Kept apart from its round, since a crowd's are long and few readers need them. */
export interface StoredSlips extends FixedSlips {
  /** The contest until whose end they are secret. */
  secretIn?: number;
}

/** What one payment moved for up to 100 guests, for the feed of results. */
export interface StoredResults {
  at: number;
  table: string;
  round: number;
  kind?: "correction" | "forfeit";
  /** The contest until whose end it is secret. */
  secretIn?: number;
  moved: [guest: string, staked: number, net: number][];
}

export interface EndedShoe {
  table: string;
  number: number;
  endedAt: number;
  lastRound: number;
}

/** An account as it stood where the ledger now begins. */
export interface Checkpoint extends Pick<Account, "balance" | "staked" | "net" | "version"> {
  at: number;
  /** A guest's stakes in rounds that had not ended by then. */
  holds?: [table: string, round: number, amount: number][];
}

/** The ledger is folded up to `line`, and for that line's first `guests`. */
export interface Folded {
  line: number;
  guests: number;
}
