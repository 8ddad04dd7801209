import {
  BANKER_PAY_TEXTS,
  BET_NAMES,
  CONDITION_TEXTS,
  POSITION_NAMES,
  REASON_TEXTS,
  STOCK_TEXTS,
  VARIANT_NAMES,
} from "@baccarat/shared";

/** The part of the `game` section whose English the rules package holds. Other languages have it in their files. */
export const GAME_ENGLISH = {
  bet: BET_NAMES,
  variant: VARIANT_NAMES,
  bankerPay: BANKER_PAY_TEXTS,
  position: POSITION_NAMES,
  reason: REASON_TEXTS,
  condition: CONDITION_TEXTS,
  stock: STOCK_TEXTS,
};
