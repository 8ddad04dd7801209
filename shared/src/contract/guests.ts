import { z } from "zod";
import { FACES } from "../protocol/people.ts";
import { roundRecord, settlement, winner } from "./game.ts";
import { amount, count, flag, named, pageOf, text, time } from "./values.ts";

export const face = named("Face", "A person's picture.", z.enum(FACES));

export const person = named(
  "Person",
  "A player or a guest, as anyone may know them.",
  z.object({
    id: text,
    name: text,
    face: face.exactOptional().describe("Without one, the pages work one out from the id."),
    bot: flag,
  }),
);
export type Person = z.infer<typeof person>;

export const balance = z.object({
  balance: amount.describe("Chips in hand."),
  balanceVersion: count.describe("Rises with every change. Keep the balance with the highest."),
});
export type Balance = z.infer<typeof balance>;

export const profile = person.extend({
  ...balance.shape,
  staked: amount.describe("Chips on tables, which are not in `balance`."),
  net: amount.describe("Winnings less losses; rebuys and grants do not count."),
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

export const standing = named(
  "Standing",
  "A guest's chips, as staff see them.",
  profile.extend({
    removed: z.boolean(),
    unclaimed: flag.describe("Their entry card has not been used."),
    roundsToRank: count.exactOptional().describe("How many more rounds they must bet on to be ranked."),
  }),
);
export type Standing = z.infer<typeof standing>;

export const entrant = person.extend({
  namesake: flag.describe(
    "Another guest of the room has a name that looks the same, so this one is shown with its tag.",
  ),
});
export type Entrant = z.infer<typeof entrant>;

export const rankedGuest = named(
  "RankedGuest",
  "A row of the standings.",
  entrant.extend({
    net: amount,
    rank: count.nullable().describe("Level guests share one: 1, 1, 3. Null for a guest who is not ranked."),
    stage: count.exactOptional().describe("In a tournament's results, the stage that they reached."),
    wonBy: z
      .enum(["tieBreak", "lot"])
      .exactOptional()
      .describe("For a tournament's winner, if the final's rounds ended level."),
    rebuys: count.describe("How many rebuys they have taken."),
  }),
);
export type RankedGuest = z.infer<typeof rankedGuest>;

const place = z.object({
  rank: count.nullable(),
  gap: amount
    .nullable()
    .describe("How far behind the next better net they are. Null for a leader, and for one who is not ranked."),
  lead: amount.nullable().describe("For a leader, how far ahead of the next guest they are."),
});
export type Place = z.infer<typeof place>;

export const roomProfile = named(
  "RoomProfile",
  "A guest's own chips and place in a room.",
  standing.omit({ removed: true }).extend({
    ...rankedGuest.shape,
    ...place.shape,
    raffleDraw: count.exactOptional().describe("The raffle draw that they won, from 1, until the next contest."),
  }),
);
export type RoomProfile = z.infer<typeof roomProfile>;

export const hostedGuest = named(
  "HostedGuest",
  "A guest, as the host's list shows them.",
  standing.extend({
    ...rankedGuest.shape,
    frozen: flag.describe("The figures are from before a contest's secret rounds."),
    externalId: text.exactOptional().describe("The site's own id for a member."),
  }),
);
export type HostedGuest = z.infer<typeof hostedGuest>;

const grant = z.object({
  id: text,
  at: time,
  amount,
  takenBack: amount.exactOptional().describe("Less than `amount` if the guest had lost some of it."),
});
export type Grant = z.infer<typeof grant>;

export const guestDetails = named(
  "GuestDetails",
  "One guest in full, for the host.",
  hostedGuest.extend({ grants: z.array(grant).describe("Their last ten since a contest began."), hasCard: flag }),
);
export type GuestDetails = z.infer<typeof guestDetails>;

export const entryCard = person.extend({
  code: text.describe("Admits one guest. The page `/r/:room#guest=<code>` redeems it."),
  unnamed: flag.describe("`name` is only the card's number."),
});
export type EntryCard = z.infer<typeof entryCard>;

export const claimPreview = entryCard
  .omit({ code: true })
  .extend({ unclaimed: flag.describe("It is an entry card that nobody has used.") });
export type ClaimPreview = z.infer<typeof claimPreview>;

const playedRound = roundRecord.extend({ table: text, tableName: text, shoe: count, settlement });

const historyEntry = named(
  "HistoryEntry",
  "One round that a guest had stakes on, with their balance after it.",
  playedRound.extend(balance.shape),
);
export type HistoryEntry = z.infer<typeof historyEntry>;

export const historyPage = pageOf(historyEntry, count).extend({
  prunedThrough: count
    .exactOptional()
    .describe("On the last page: rounds up to this `balanceVersion` have been dropped for their age."),
});
export type HistoryPage = z.infer<typeof historyPage>;

const change = z.object({ at: time, amount, total: amount.describe("What they then had, stakes included.") });

const creditLine = change.extend({
  kind: z
    .enum(["welcome", "rebuy", "grant", "takeBack", "reset", "forgiven", "forfeit", "broughtForward"])
    .describe(
      "`welcome`, `rebuy` and `grant` are chips from the house. `takeBack` is a grant taken back, or points taken out. `reset` made the guest level for a contest. `forgiven` is the part of a correction that the guest could not give back. `forfeit` is the minimum, lost for missing a round of a heat, and counts in the net. `broughtForward` stands for all the lines that were [pruned](operating.md#retention).",
    ),
});
export type CreditLine = z.infer<typeof creditLine>;

const roundLine = playedRound.extend({
  ...change.shape,
  kind: z.literal("round").describe("`amount` is the round's net."),
});
export type RoundLine = z.infer<typeof roundLine>;

const correctionLine = roundLine.extend({
  kind: z
    .literal("correction")
    .describe("The round as it was paid again. `amount` is the difference, and the first payment keeps its own line."),
});
export type CorrectionLine = z.infer<typeof correctionLine>;

export const statementLine = named(
  "StatementLine",
  "One change to a guest's chips. A statement's amounts add up to `balance` plus `staked`.",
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
  expected: z.number().describe("The net that the house edge gives those stakes on average."),
});
export type SessionRound = z.infer<typeof sessionRound>;

export const playSession = named(
  "PlaySession",
  "A guest's latest run of play.",
  z.object({
    lines: z.array(z.union([creditLine, sessionRound])).describe("Oldest first."),
    isCutShort: z.boolean().describe("The session began before the first of `lines`."),
  }),
);
export type PlaySession = z.infer<typeof playSession>;

/** What a table may know of a guest's latest run of play. Void rounds are left out. */
export const evening = z.object({
  rounds: count.describe("Void rounds are left out."),
  won: count.describe("The rounds that they ended ahead."),
  net: amount.describe("Forfeits included."),
  bestWin: amount,
  isCutShort: z.boolean().describe("It began before the rounds that were counted."),
  rank: count
    .nullable()
    .exactOptional()
    .describe(
      "In the room, or null if they are not ranked. Left out when it would give away a round that `before` hides.",
    ),
});
export type Evening = z.infer<typeof evening>;
