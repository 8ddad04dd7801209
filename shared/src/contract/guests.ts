import { z } from "zod";
import { FACES } from "../protocol/people.ts";
import { roundRecord, settlement, winner } from "./game.ts";
import { amount, count, flag, named, pageOf, text, time } from "./values.ts";

export const face = named("Face", z.enum(FACES));

/** With no `face`, they have the one that `faceOf` works out from their id. */
export const person = z.object({ id: text, name: text, face: face.exactOptional(), bot: flag });
export type Person = z.infer<typeof person>;

export const balance = z.object({
  balance: amount,
  /** Rises with every change, so that a late update cannot displace a newer one. */
  balanceVersion: count,
});
export type Balance = z.infer<typeof balance>;

export const profile = person.extend({
  ...balance.shape,
  /** Chips on tables, which are not in `balance`. */
  staked: amount,
  /** Winnings less losses; rebuys and grants do not count. */
  net: amount,
});
export type Profile = z.infer<typeof profile>;

export const identity = profile.extend({ token: text });
export type Identity = z.infer<typeof identity>;

/** A one-time code that signs a device in as a player, or gives it a guest. */
export const playerLink = z.object({ code: text, expiresAt: time });
export type PlayerLink = z.infer<typeof playerLink>;

export const stakeAtTable = z.object({ table: text, tableName: text, staked: amount });
export type StakeAtTable = z.infer<typeof stakeAtTable>;

export const leader = person.extend({ net: amount });
export type Leader = z.infer<typeof leader>;

export const standing = named(
  "Standing",
  profile.extend({
    removed: z.boolean(),
    /** Their entry card has not been used. */
    unclaimed: flag,
    /** How many more rounds they must bet on to be ranked. */
    roundsToRank: count.exactOptional(),
  }),
);
export type Standing = z.infer<typeof standing>;

export const entrant = person.extend({
  /** Another guest of the room has a name that looks the same, so this one is shown with its tag. */
  namesake: flag,
});
export type Entrant = z.infer<typeof entrant>;

export const rankedGuest = named(
  "RankedGuest",
  entrant.extend({
    net: amount,
    /** Level guests share one. Null for a guest who is not ranked. */
    rank: count.nullable(),
    /** In a tournament's results, the stage that they reached. */
    stage: count.exactOptional(),
    /** For a tournament's winner, if the final's rounds ended level. */
    wonBy: z.enum(["tieBreak", "lot"]).exactOptional(),
    /** How many they have taken. */
    rebuys: count,
  }),
);
export type RankedGuest = z.infer<typeof rankedGuest>;

const place = z.object({
  rank: count.nullable(),
  /** How far behind the next better net they are. Null for a leader, and for one who is not ranked. */
  gap: amount.nullable(),
  /** For a leader, how far ahead of the next guest they are. */
  lead: amount.nullable(),
});
export type Place = z.infer<typeof place>;

export const roomProfile = named(
  "RoomProfile",
  standing.omit({ removed: true }).extend({
    ...rankedGuest.shape,
    ...place.shape,
    /** The draw that they won, from 1, until the next contest. */
    raffleDraw: count.exactOptional(),
  }),
);
export type RoomProfile = z.infer<typeof roomProfile>;

/** With `frozen`, the figures are from before a contest's secret rounds. A site's member has an `externalId`. */
export const hostedGuest = named(
  "HostedGuest",
  standing.extend({ ...rankedGuest.shape, frozen: flag, externalId: text.exactOptional() }),
);
export type HostedGuest = z.infer<typeof hostedGuest>;

/** One that can be taken back. `takenBack` is less than `amount` if the guest had lost some of it. */
const grant = z.object({ id: text, at: time, amount, takenBack: amount.exactOptional() });
export type Grant = z.infer<typeof grant>;

export const guestDetails = named("GuestDetails", hostedGuest.extend({ grants: z.array(grant), hasCard: flag }));
export type GuestDetails = z.infer<typeof guestDetails>;

/** A guest who has no player yet, and the code that admits them. With `unnamed`, `name` is only the card's number. */
export const entryCard = person.extend({ code: text, unnamed: flag });
export type EntryCard = z.infer<typeof entryCard>;

/** `unclaimed` marks an entry card that nobody has used. */
export const claimPreview = entryCard.omit({ code: true }).extend({ unclaimed: flag });
export type ClaimPreview = z.infer<typeof claimPreview>;

const playedRound = roundRecord.extend({ table: text, tableName: text, shoe: count, settlement });

/** One round that a guest had stakes on, with their balance after it. */
const historyEntry = named("HistoryEntry", playedRound.extend(balance.shape));
export type HistoryEntry = z.infer<typeof historyEntry>;

export const historyPage = pageOf(historyEntry, count).extend({
  /** On the last page: rounds up to this `balanceVersion` have been dropped for their age. */
  prunedThrough: count.exactOptional(),
});
export type HistoryPage = z.infer<typeof historyPage>;

/** A change to a guest's chips. `total` is what they then had, stakes included. */
const change = z.object({ at: time, amount, total: amount });

const creditLine = change.extend({
  kind: z.enum(["welcome", "rebuy", "grant", "takeBack", "reset", "forgiven", "forfeit", "broughtForward"]),
});
export type CreditLine = z.infer<typeof creditLine>;

const roundLine = playedRound.extend({ ...change.shape, kind: z.literal("round") });
export type RoundLine = z.infer<typeof roundLine>;

/** A round as it was paid again. `amount` is what that changed. */
const correctionLine = roundLine.extend({ kind: z.literal("correction") });
export type CorrectionLine = z.infer<typeof correctionLine>;

export const statementLine = named(
  "StatementLine",
  z.discriminatedUnion("kind", [creditLine, roundLine, correctionLine]),
);
export type StatementLine = z.infer<typeof statementLine>;

const sessionRound = change.extend({
  kind: z.literal("round"),
  table: text,
  round: count,
  winner: winner.nullable(),
  staked: amount,
  commission: amount,
  /** The net that the house edge gives those stakes on average. */
  expected: z.number(),
});
export type SessionRound = z.infer<typeof sessionRound>;

/** A guest's latest run of play, oldest first. With `isCutShort`, it began before the first of `lines`. */
export const playSession = z.object({ lines: z.array(z.union([creditLine, sessionRound])), isCutShort: z.boolean() });
export type PlaySession = z.infer<typeof playSession>;

/** What a table may know of a guest's latest run of play. Void rounds are left out. */
export const evening = z.object({
  rounds: count,
  /** The rounds that they ended ahead. */
  won: count,
  /** With their forfeits. */
  net: amount,
  bestWin: amount,
  /** It began before the rounds that were counted. */
  isCutShort: z.boolean(),
  /** In the room, or null if they are not ranked. Left out when it would tell of a round that was left out. */
  rank: count.nullable().exactOptional(),
});
export type Evening = z.infer<typeof evening>;
