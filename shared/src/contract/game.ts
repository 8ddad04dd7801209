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

export const card: z.ZodType<Card> = named("Card", z.enum(DECK));
export const bet = named("Bet", z.enum(BETS));
export const condition = named("Condition", z.enum(Object.keys(CONDITIONS) as Condition[]));
export const position = z.enum(POSITIONS);
export const winner = z.enum([...SIDES, "tie"]);
export const slip: z.ZodType<Slip> = named("Slip", z.partialRecord(bet, amount));
export const hands = named(
  "Hands",
  z.object({ player: z.array(card), banker: z.array(card) }),
) satisfies z.ZodType<Hands>;
export const payLine: z.ZodType<PayLine> = z.object({ when: condition, pays: count, commission: flag });

export const decision: z.ZodType<Decision> = named(
  "Decision",
  z.object({
    side: z.enum(SIDES),
    draws: z.boolean(),
    reason: z.enum(DRAW_REASONS),
    total: count,
    against: count.nullable(),
  }),
);

export const exchange: z.ZodType<Exchange> = named(
  "Exchange",
  z.object({
    left: text,
    payTable: text,
    stakes: text,
    shares: z.array(z.object({ guest: text, commitment: text, slip: text, share: text.nullable() })),
  }),
);

export const correction: z.ZodType<Correction> = named(
  "Correction",
  z.object({ position, was: card, card, dropped: z.array(position), reason: text.nullable(), afterPayment: flag }),
);

export const roundResult: z.ZodType<RoundResult> = named(
  "RoundResult",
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
  z.object({ bets: z.array(settledBet), staked: amount, paid: amount, commission: amount, net: amount }),
);

export const roundRecord = hands.extend({
  round: count,
  at: time,
  winner: winner.nullable(),
  voidReason: text.exactOptional(),
  corrections: z.array(correction).exactOptional(),
  repaid: count.exactOptional(),
}) satisfies z.ZodType<RoundRecord>;

export const recordedRound = named(
  "RecordedRound",
  roundRecord.extend({
    exchange: exchange.exactOptional(),
    fixed: z.object({ salt: text, slips: text }).exactOptional(),
  }),
);

export const shoeRecord = named(
  "ShoeRecord",
  z.object({
    algorithm: text,
    table: text,
    number: count,
    kind: z.enum(SHOE_KINDS),
    decks: count,
    burnCard: card.nullable(),
    firstRound: count,
    endedBy: z.enum(SHOE_ENDINGS).nullable(),
    roundCount: count.nullable(),
    rounds: z.array(recordedRound),
    names: z.record(text, text).exactOptional(),
    seedCommitment: text.nullable().exactOptional(),
    cuts: z.array(text).exactOptional(),
    orderCommitment: text.nullable().exactOptional(),
    seed: text.exactOptional(),
  }),
) satisfies z.ZodType<ShoeRecord>;
