import type { ShoeView, Stakes, TableSettings, TableView } from "../contract/types.ts";
import { checkExchange } from "../rules/exchange.ts";
import { NO_CARDS } from "../rules/round.ts";
import { type Refused, refuse } from "./errors.ts";
import { squeezeAt } from "./squeeze.ts";
import { isHeatOn } from "./tournament.ts";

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
  corrections: [],
  result: null,
  payouts: null,
  stakes: NO_STAKES,
} satisfies Partial<TableView>;

export function newShoeView(number: number): ShoeView {
  return { number, burnCard: null, cardsGone: 0, lastRound: false, results: [] };
}

/** A table before its first event. */
export function newView(id: string, settings: TableSettings): TableView {
  return {
    id,
    ...settings,
    squeeze: squeezeAt(settings),
    ...EMPTY_ROUND,
    seq: 0,
    round: 1,
    step: 0,
    phase: "shuffling",
    deadline: null,
    lastVoid: null,
    currentShoe: newShoeView(0),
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

/** Whether the table ever waits for a player, and so needs to know if their page is in sight. */
export function waitsForPlayers({ dealWhenReady, squeeze, heat }: TableView): boolean {
  return dealWhenReady || squeeze !== null || isHeatOn(heat);
}

/** Why a player may not write in the chat or react, or null if they may. */
export function checkMute({ chatMuted, muted }: TableView, player: string): Refused | null {
  if (muted.includes(player)) return refuse("muted", { kind: "you" });
  return chatMuted ? refuse("muted") : null;
}

/** Whether a virtual round's cards follow from its shares. Null until its result, and where there is nothing to check. */
export function cardsAreProven({ id, round, shoe, hands, result, exchange, currentShoe }: TableView): boolean | null {
  if (shoe === "physical" || !result) return null;
  if (!exchange || exchange.left !== currentShoe.left) return false;
  return checkExchange({ table: id, round }, exchange, { ...hands, winner: result.winner }) === null;
}
