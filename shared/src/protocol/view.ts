import type { ShoeView, Stakes, TableSettings, TableView } from "../contract/types.ts";
import { proofHolds } from "../rules/fairness.ts";
import { cardsInOrder, NO_CARDS } from "../rules/round.ts";
import { type Refused, refuse } from "./errors.ts";

export const PHASES = ["shuffling", "betting", "dealing", "playerThirdCard", "bankerThirdCard", "settlement"] as const;
export type Phase = (typeof PHASES)[number];

/** Four characters that tell apart guests with the same name. */
export function tagOf(playerId: string): string {
  return playerId.slice(0, 4).toUpperCase();
}

export const NO_STAKES: Stakes = { totals: {}, bettors: 0, bySeat: {} };

export const EMPTY_ROUND = {
  hands: NO_CARDS,
  due: null,
  decisions: { player: null, banker: null },
  proof: null,
  corrections: [],
  result: null,
  payouts: null,
  stakes: NO_STAKES,
} satisfies Partial<TableView>;

export function newShoeView(number: number, seedCommitment: string | null): ShoeView {
  return { number, seedCommitment, orderCommitment: null, burnCard: null, cardsGone: 0, lastRound: false, results: [] };
}

/** A table before its first event. */
export function newView(id: string, settings: TableSettings): TableView {
  return {
    id,
    ...settings,
    ...EMPTY_ROUND,
    seq: 0,
    round: 1,
    step: 0,
    phase: "shuffling",
    deadline: null,
    lastVoid: null,
    currentShoe: newShoeView(0, null),
    seating: [],
    crowd: { seated: 0, players: 0, spectators: 0, dealers: 0 },
    paused: false,
    takeoverAt: null,
    pending: null,
    closed: false,
    chat: [],
    muted: [],
    chatMuted: false,
  };
}

/** Whether the table cannot go on until someone opens its dealer console. */
export function awaitsDealer({ mode, shoe, crowd }: Pick<TableView, "mode" | "shoe" | "crowd">): boolean {
  return (mode === "dealer" || shoe === "physical") && crowd.dealers === 0;
}

/** Why a player may not write in the chat, or null if they may. */
export function checkMute({ chatMuted, muted }: TableView, player: string): Refused | null {
  if (muted.includes(player)) return refuse("muted", { kind: "you" });
  return chatMuted ? refuse("muted") : null;
}

/** Whether the cards on the felt are the next ones of the committed order; null where there is nothing to check. */
export function cardsAreProven({ shoe, decks, hands, proof, currentShoe }: TableView): boolean | null {
  const cards = cardsInOrder(hands);
  if (shoe === "physical" || cards.length === 0) return null;
  const { orderCommitment, cardsGone } = currentShoe;
  if (!proof || !orderCommitment || proof.start !== cardsGone) return false;
  return proofHolds(orderCommitment, decks, cards, proof);
}
