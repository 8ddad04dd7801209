import { z } from "zod";
import { BETS, CONDITIONS, type Condition, type PayLine, type Slip } from "../rules/bets.ts";
import { type Card, DECK } from "../rules/cards.ts";
import { type Decision, DRAW_REASONS, SIDES } from "../rules/drawing.ts";
import type { Exchange } from "../rules/exchange.ts";
import { type Correction, type RoundRecord, SHOE_ENDINGS, SHOE_KINDS, type ShoeRecord } from "../rules/record.ts";
import type { RoadResult } from "../rules/roads.ts";
import { type Hands, POSITIONS, type RoundResult } from "../rules/round.ts";
import type { Settlement } from "../rules/settlement.ts";
import { amount, count, flag, named, text, time } from "./values.ts";

// The rules' own types, as they are sent. The rules depend on nothing, so here the type comes first.

export const card: z.ZodType<Card> = named(
  "Card",
  "A rank and then a suit, such as `TH` for the ten of hearts.",
  z.enum(DECK),
);
export const bet = named("Bet", "A bet's id. See the [pay tables](pay-tables.md).", z.enum(BETS));
export const condition = named(
  "Condition",
  "What a pay line asks of a round. See the [pay tables](pay-tables.md#pay-lines).",
  z.enum(Object.keys(CONDITIONS) as Condition[]),
);
export const position = z.enum(POSITIONS);
export const winner = z.enum([...SIDES, "tie"]);
export const slip: z.ZodType<Slip> = named(
  "Slip",
  "All of a player's stakes in one round, by bet, such as `{banker: 2500, tie: 500}`.",
  z.partialRecord(bet, amount),
);
export const hands = named(
  "Hands",
  "The cards of each hand, in the order dealt.",
  z.object({ player: z.array(card), banker: z.array(card) }),
) satisfies z.ZodType<Hands>;
export const payLine: z.ZodType<PayLine> = z.object({
  when: condition,
  pays: count.describe("Hundredths of the stake won: 800 is 8:1, and 0 is a push."),
  commission: flag,
});

export const decision: z.ZodType<Decision> = named(
  "Decision",
  "Whether a hand draws a third card, and why.",
  z.object({
    side: z.enum(SIDES),
    draws: z.boolean(),
    reason: z.enum(DRAW_REASONS),
    total: count.describe("Of the hand's first two cards."),
    against: count.nullable().describe("For Banker, the value of Player's third card."),
  }),
);

export const exchange: z.ZodType<Exchange> = named(
  "Exchange",
  "Everything that a virtual round's cards are drawn from. See the [algorithm](fairness.md#the-algorithm).",
  z.object({
    left: text.describe("52 digits: how many of each card nobody has seen."),
    payTable: text.describe("A hash of the pay table."),
    stakes: text.describe("A salted hash of every slip."),
    shares: z
      .array(
        z.object({
          guest: text,
          commitment: text,
          slip: text,
          share: text.nullable().describe("Null until the result, and for good if it was left out."),
        }),
      )
      .describe("The server's comes first."),
  }),
);

export const correction: z.ZodType<Correction> = named(
  "Correction",
  "A real card that the dealer entered wrongly and then corrected.",
  z.object({
    position,
    was: card,
    card,
    dropped: z.array(position).describe("Third cards that came off, since they are no longer due."),
    reason: text.nullable(),
    afterPayment: flag,
  }),
);

export const roundResult: z.ZodType<RoundResult> = named(
  "RoundResult",
  "How a round ended.",
  z.object({
    winner,
    playerTotal: count,
    bankerTotal: count,
    natural: z.boolean(),
    playerPair: z.boolean(),
    bankerPair: z.boolean(),
  }),
);

export const roadResult: z.ZodType<RoadResult> = named(
  "RoadResult",
  "One round, as the roads show it.",
  z.object({ winner, total: count.exactOptional(), natural: flag, playerPair: flag, bankerPair: flag }),
);

const settledBet = z.object({
  bet,
  stake: amount,
  outcome: z.enum(["win", "push", "lose"]),
  won: amount,
  commission: amount,
});

export const settlement: z.ZodType<Settlement> = named(
  "Settlement",
  "What a slip was paid.",
  z.object({ bets: z.array(settledBet), staked: amount, paid: amount, commission: amount, net: amount }),
);

export const roundRecord = hands.extend({
  round: count,
  at: time,
  winner: winner.nullable().describe("Null for a void round."),
  voidReason: text.exactOptional(),
  corrections: z.array(correction).exactOptional(),
  repaid: count.exactOptional().describe("How many times it was corrected and paid again."),
}) satisfies z.ZodType<RoundRecord>;

export const recordedRound = named(
  "RecordedRound",
  "One finished round of a shoe.",
  roundRecord.extend({
    exchange: exchange.exactOptional(),
    fixed: z
      .object({ salt: text, slips: text })
      .exactOptional()
      .describe("The slips as they were fixed at the close. Missing while the round is secret."),
  }),
);

export const shoeRecord = named(
  "ShoeRecord",
  "A shoe and its finished rounds. `baccarat verify` [checks](checking-cards.md) a virtual one.",
  z.object({
    algorithm: text.describe(
      "For a virtual shoe, [`sha256-shares-1`](fairness.md#the-algorithm), or [`sha256-merkle-1`](seeded-shoes.md) if release 1.1.0 or earlier began it.",
    ),
    table: text,
    number: count,
    kind: z.enum(SHOE_KINDS),
    decks: count,
    burnCard: card.nullable().describe("The card shown before the first round. Null if the shoe never got that far."),
    firstRound: count,
    endedBy: z.enum(SHOE_ENDINGS).nullable().describe("Null while the shoe is in play."),
    roundCount: count.nullable().describe("Null while the shoe is in play."),
    rounds: z.array(recordedRound),
    names: z
      .record(text, text)
      .exactOptional()
      .describe("The present names of those who gave shares, by guest. They are in no hash."),
    seedCommitment: text.nullable().exactOptional(),
    cuts: z.array(text).exactOptional(),
    orderCommitment: text.nullable().exactOptional(),
    seed: text.exactOptional().describe("This and the three fields before it belong to `sha256-merkle-1`."),
  }),
) satisfies z.ZodType<ShoeRecord>;
