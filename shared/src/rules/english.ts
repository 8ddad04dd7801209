import type { BankerPay, Bet, Condition } from "./bets.ts";
import type { Decision, DrawReason } from "./drawing.ts";
import { formatChips } from "./money.ts";
import type { ShoeFault, ShoeVerdict } from "./record.ts";
import type { Position } from "./round.ts";
import type { VariantId } from "./variants.ts";

// The game's English wording. Placeholders follow i18next, so the web client loads these as they are.

export const BET_NAMES: Record<Bet, string> = {
  player: "Player",
  banker: "Banker",
  tie: "Tie",
  playerPair: "Player Pair",
  bankerPair: "Banker Pair",
  eitherPair: "Either Pair",
  perfectPair: "Perfect Pair",
  big: "Big",
  small: "Small",
  playerBonus: "Player Bonus",
  bankerBonus: "Banker Bonus",
  dragon7: "Dragon 7",
  panda8: "Panda 8",
  jinChan7: "Jin Chan 7",
  koi8: "Koi 8",
  eightOverSix: "8 over 6",
  naturalNineOverSeven: "Natural 9 over 7",
  nineOverOne: "9 over 1",
  nineOverSeven: "9 over 7",
  lucky6: "Lucky 6",
};

export const VARIANT_NAMES: Record<VariantId, string> = {
  mini: "Mini",
  classic: "Classic",
  "golden-frog": "Golden Frog",
  ez: "EZ",
  "no-commission": "No Commission",
};

export const BANKER_PAY_TEXTS: Record<BankerPay, string> = {
  commission: "Even money less commission",
  pushOnThreeCard7: "Even money; a win with a three-card 7 pushes",
  halfOn6: "Even money; a win on 6 pays half",
};

export const POSITION_NAMES: Record<Position, string> = {
  P1: "Player's first card",
  B1: "Banker's first card",
  P2: "Player's second card",
  B2: "Banker's second card",
  P3: "Player's third card",
  B3: "Banker's third card",
};

export const REASON_TEXTS: Record<DrawReason, string> = {
  natural: "{{side, bet}} has a natural {{total}} and stands",
  facesNatural: "{{side, bet}} has {{total}} and stands against a natural",
  playerLow: "Player has {{total}} and draws, as it does on 0 to 5",
  playerHigh: "Player has {{total}} and stands, as it does on 6 or 7",
  bankerLowAfterStand: "Banker has {{total}} and draws: Player stood, so 0–5 draw",
  bankerHighAfterStand: "Banker has {{total}} and stands: Player stood, so 6–7 stand",
  bankerAlwaysDraws: "Banker has {{total}} and draws against any third card",
  bankerAlwaysStands: "Banker has {{total}} and stands against any third card",
  bankerDrawsAgainst: "Banker has {{total}} and draws against Player's {{against}}",
  bankerStandsAgainst: "Banker has {{total}} and stands against Player's {{against}}",
};

export const CONDITION_TEXTS: Record<Condition, string> = {
  playerWins: "Player wins",
  bankerWins: "Banker wins",
  tie: "The hands tie",
  naturalTie: "Two naturals tie",
  playerPair: "Player's first two cards share a rank",
  bankerPair: "Banker's first two cards share a rank",
  eitherPair: "Either hand's first two cards share a rank",
  perfectPair: "Either hand's first two cards share rank and suit",
  fiveOrSixCards: "The round takes five or six cards",
  fourCards: "The round takes four cards",
  bankerThreeCard7: "Banker wins with a three-card 7",
  playerThreeCard8: "Player wins with a three-card 8",
  bankerWinsOn6: "Banker wins with 6",
  bankerTwoCard6: "Banker wins with a two-card 6",
  bankerThreeCard6: "Banker wins with a three-card 6",
  eightOverSix: "Either hand wins 8 over 6",
  naturalNineOverSeven: "A two-card 9 beats a two-card 7",
  nineOverOne: "A three-card 9 beats a three-card 1",
  nineOverSeven: "A three-card 9 beats a three-card 7",
  playerNatural: "Player wins with a natural",
  playerBy4: "Player wins by 4 without a natural",
  playerBy5: "Player wins by 5 without a natural",
  playerBy6: "Player wins by 6 without a natural",
  playerBy7: "Player wins by 7 without a natural",
  playerBy8: "Player wins by 8 without a natural",
  playerBy9: "Player wins by 9 without a natural",
  bankerNatural: "Banker wins with a natural",
  bankerBy4: "Banker wins by 4 without a natural",
  bankerBy5: "Banker wins by 5 without a natural",
  bankerBy6: "Banker wins by 6 without a natural",
  bankerBy7: "Banker wins by 7 without a natural",
  bankerBy8: "Banker wins by 8 without a natural",
  bankerBy9: "Banker wins by 9 without a natural",
};

const SHOE_FAULT_TEXTS: Record<ShoeFault, string> = {
  physicalShoe: "This shoe was dealt from real cards, so it cannot be verified",
  shoeInPlay: "This shoe has not ended, so its seed is still secret",
  unknownAlgorithm: "This shoe uses an algorithm that this version does not know",
  wrongSeed: "The seed is not the one that the server committed to",
  wrongOrder: "The seed and the cuts do not give the order that the server committed to",
  wrongBurnCard: "The burn card is not the first card of the shoe",
  missingRound: "Round {{round}} is missing from the record",
  noExchange: "Round {{round}} has no shares to draw its cards from",
  badList: "The list of shares of round {{round}} is not in the form that the algorithm gives",
  serverShareWithheld: "The server did not reveal its own share in round {{round}}",
  wrongShare: "A share of round {{round}} is not the one that was committed to",
  wrongCardsLeft: "Round {{round}} was not drawn from the cards that were left",
  wrongSlips: "The slips of round {{round}} are not the ones that were fixed when betting closed",
  slipsWithheld:
    "The cards hold, but the slips of round {{round}} are not in the record. A secret round's come when its contest ends",
  wrongCards: "The cards of round {{round}} are not the ones that the shoe gives",
  wrongWinner: "The winner of round {{round}} does not follow from its cards",
  voidWithCards: "Round {{round}} was voided after its cards were drawn",
  pastCutCard: "Round {{round}} was dealt after the cut card had ended the shoe",
  endedEarly: "The record says that the cut card ended the shoe, but rounds were still due",
  seedCommitmentChanged: "The record's seed commitment is not the one shown at the time",
  orderCommitmentChanged: "The record's order commitment is not the one shown at the time",
  burnCardChanged: "The record's burn card is not the one shown at the time",
  cutMissing: "Your cut was accepted but is not in the record",
  seenCardsChanged: "The record's cards for round {{round}} are not the ones shown at the time",
};

export type TextValues = Record<string, string | number | null | undefined>;

const FORMATS: Record<string, (value: string) => string> = {
  bet: (value) => BET_NAMES[value as Bet],
  chips: (value) => formatChips(Number(value)),
  position: (value) => POSITION_NAMES[value as Position],
};

export function fillText(template: string, values: TextValues): string {
  return template.replace(/\{\{(\w+)(?:, (\w+))?\}\}/g, (_, name: string, format = "") =>
    (FORMATS[format] ?? String)(String(values[name])),
  );
}

/** For example, "Banker has 5 and draws against Player's 4". */
export function explainDecision({ reason, side, total, against }: Decision): string {
  return fillText(REASON_TEXTS[reason], { side, total, against });
}

export function explainShoeFault({ fault, round }: Extract<ShoeVerdict, { ok: false }>): string {
  return fillText(SHOE_FAULT_TEXTS[fault], { round });
}
