import type { Slip } from "../rules/bets.ts";
import type { Card } from "../rules/cards.ts";
import type { Decision, Side } from "../rules/drawing.ts";
import { type CardProof, proofHolds } from "../rules/fairness.ts";
import type { Correction } from "../rules/record.ts";
import type { RoadResult } from "../rules/roads.ts";
import { cardsInOrder, type Hands, NO_CARDS, type Position, type RoundResult } from "../rules/round.ts";
import type { Contest } from "./contest.ts";
import { type Refused, refuse } from "./errors.ts";
import type { TableSettings } from "./settings.ts";
import type { Camera } from "./video.ts";

export const PHASES = ["shuffling", "betting", "dealing", "playerThirdCard", "bankerThirdCard", "settlement"] as const;
export type Phase = (typeof PHASES)[number];

export interface Person {
  id: string;
  name: string;
  bot?: true;
}

/** Four characters that tell apart guests with the same name. */
export function tagOf(playerId: string): string {
  return playerId.slice(0, 4).toUpperCase();
}

export interface Seat extends Person {
  /** From 1. */
  seat: number;
  /** The player has no connection to the table, or none that is looking, and the seat is being held. */
  away?: true;
  /** They have said that they are done betting. */
  ready?: true;
}

export interface Crowd {
  seated: number;
  /** Connections, by role. */
  players: number;
  spectators: number;
  dealers: number;
}

export interface Stakes {
  totals: Slip;
  bettors: number;
  /** Slips by seat number; empty where seats are unlimited. */
  bySeat: Record<number, Slip>;
}

export interface Payout extends Person {
  seat: number;
  staked: number;
  net: number;
}

export interface Payouts {
  /** Best first: every bettor where seats are limited, otherwise the ten best. */
  top: Payout[];
  winners: number;
  /** The sum of the winners' net gains. */
  won: number;
}

export interface ChatMessage {
  /** Rises by one a message. */
  number: number;
  from: Person;
  text: string;
  /** No player can set this, whatever their name. */
  dealer?: true;
}

export interface ShoeView {
  number: number;
  /** The commitments and the burn card are null for a physical shoe; the last two also while shuffling. */
  seedCommitment: string | null;
  orderCommitment: string | null;
  burnCard: Card | null;
  /** Cards that had left the shoe when this round began, which is where its proof must start. */
  cardsGone: number;
  /** A new shoe follows this round. */
  lastRound: boolean;
  results: RoadResult[];
}

/** Which contest a round of real cards was paid in, with 0 for none. */
export interface Correctable {
  contest: number;
}

/** All that is public about a table. Undealt cards and seeds have no place here. */
export interface TableView extends TableSettings {
  id: string;
  seq: number;
  round: number;
  /** Cards entered and phases changed, over the table's life. */
  step: number;
  phase: Phase;
  /** When the clock ends this phase, in Unix milliseconds. */
  deadline: number | null;
  hands: Hands;
  /** The card that a physical shoe is waiting for in this phase. */
  due: Position | null;
  decisions: Record<Side, Decision | null>;
  proof: CardProof | null;
  corrections: Correction[];
  result: RoundResult | null;
  payouts: Payouts | null;
  /** See `canCorrectPayment`. */
  correctable?: Correctable;
  /** How many times this round has been corrected and paid again. */
  repaid?: number;
  stakes: Stakes;
  /** Set while the round before this one was void. */
  lastVoid: { round: number; reason: string } | null;
  currentShoe: ShoeView;
  /** In seat order; only the first 40 where seats are unlimited. */
  seating: Seat[];
  crowd: Crowd;
  /** The clock will not start another round. */
  paused: boolean;
  /** The dealer has gone with stakes down, and at this time the clock plays the round out. */
  takeoverAt: number | null;
  /** What the host has ordered for the end of this round. */
  pending: "settings" | "close" | null;
  closed: boolean;
  chat: ChatMessage[];
  /** Ids of muted players. */
  muted: string[];
  chatMuted: boolean;
  /** The room's latest, if it has had one. */
  contest?: Contest;
  /** This round's stakes and payouts are sent to nobody. */
  secret?: boolean;
  /** The latest, if the table has had one. */
  camera?: Camera;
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
