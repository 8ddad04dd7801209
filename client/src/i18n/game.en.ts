import {
  BANKER_PAY_TEXTS,
  BET_NAMES,
  CONDITION_TEXTS,
  ERROR_TEXTS,
  type Phase,
  POSITION_NAMES,
  type Rank,
  REASON_TEXTS,
  SHOE_FAULT_TEXTS,
  type Suit,
  VARIANT_NAMES,
  type Winner,
} from "@baccarat/shared";

export default {
  bet: BET_NAMES,
  variant: VARIANT_NAMES,
  bankerPay: BANKER_PAY_TEXTS,
  position: POSITION_NAMES,
  reason: REASON_TEXTS,
  condition: CONDITION_TEXTS,
  shoeFault: SHOE_FAULT_TEXTS,
  error: ERROR_TEXTS,
  phase: {
    shuffling: "Shuffling",
    betting: "Betting",
    dealing: "Dealing",
    playerThirdCard: "Player's third card",
    bankerThirdCard: "Banker's third card",
    settlement: "Result",
  } satisfies Record<Phase, string>,
  result: {
    player: "Player wins {{high}} to {{low}}",
    banker: "Banker wins {{high}} to {{low}}",
    tie: "Tie at {{high}}",
  } satisfies Record<Winner, string>,
  /** One character, for roads and seats. */
  initial: { player: "P", banker: "B", tie: "T" } satisfies Record<Winner, string>,
  card: "{{rank}} of {{suit}}",
  rank: { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" } satisfies Partial<Record<Rank, string>>,
  suit: { S: "spades", H: "hearts", D: "diamonds", C: "clubs" } satisfies Record<Suit, string>,
};
