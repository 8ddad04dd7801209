// `baccarat-table/rules`. Whatever is exported here is supported for good.

export type { OwnSystem, Situation } from "./lab/bettors.ts";
export { seededShoes } from "./lab/fast-shoe.ts";
export { type SimulationOptions, type SimulationReport, simulate } from "./lab/simulation.ts";
export { type SidePick, SYSTEM_IDS, type SystemId } from "./lab/systems.ts";
export {
  type BankerPay,
  BETS,
  type Bet,
  type Condition,
  type PayLine,
  type SideBet,
  type Slip,
  slipTotal,
} from "./rules/bets.ts";
export { type Card, cardValue, DECK, handTotal, parseCard, type Rank, type Suit } from "./rules/cards.ts";
export { bankerDecision, type Decision, type DrawReason, playerDecision, type Side } from "./rules/drawing.ts";
export { explainDecision, explainShoeFault } from "./rules/english.ts";
export type { Exchange, FixedSlips, ListedShare } from "./rules/exchange.ts";
export { commitToSeed, shuffleShoe } from "./rules/merkle-shoe.ts";
export { CHIP, formatChips, parseChips } from "./rules/money.ts";
export { type BetOdds, exactOdds, type Odds } from "./rules/odds.ts";
export {
  type RecordedRound,
  type RoundRecord,
  type ShoeRecord,
  type ShoeVerdict,
  type ShoeWitness,
  verifyShoe,
} from "./rules/record.ts";
export { type RoadResult, type Roads, roadsOf } from "./rules/roads.ts";
export {
  dealRound,
  decisionsOf,
  type Hands,
  nextPosition,
  type Position,
  type RoundResult,
  resultOf,
  type Showdown,
  showdownOf,
  type Winner,
} from "./rules/round.ts";
export { type SettledBet, type Settlement, settleSlip } from "./rules/settlement.ts";
export { roundsOfShoe, type ShoeRound } from "./rules/shoe.ts";
export { type HouseRules, payTable, type Terms, VARIANT_IDS, type VariantId } from "./rules/variants.ts";
