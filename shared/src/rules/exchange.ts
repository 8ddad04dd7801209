import type { Slip } from "./bets.ts";
import { type Card, DECK, placeInDeck } from "./cards.ts";
import { hash, randomSource } from "./hash.ts";
import { dealRound, type Hands, POSITIONS, resultOf, type Winner } from "./round.ts";
import type { Terms } from "./variants.ts";

// How a virtual round's cards are drawn, after its bets have closed, from random shares that the server and the
// players' devices exchange. docs/fairness.md specifies every string hashed here, so they can never change.
export const SHARES_ALGORITHM = "sha256-shares-1";

/** Stands in a list where a guest's id would. */
export const SERVER_SHARE = "server";
/** The most guests that are asked for a share in one round. One honest share is enough. */
export const MAX_SHARES = 16;

export interface ListedShare {
  guest: string;
  commitment: string;
  /** The hash of that guest's own slip. The server's is empty. */
  slip: string;
  /** Null until the result, and for good if it was not revealed in time. */
  share: string | null;
}

/** All that a round's cards follow from. The server's share is first. */
export interface Exchange {
  left: CardsLeft;
  payTable: string;
  stakes: string;
  shares: ListedShare[];
}

/** Every slip of a round, as it was hashed. */
export interface FixedSlips {
  salt: string;
  slips: string;
}

export interface RoundName {
  table: string;
  round: number;
}

/** A digit for each card of `DECK`: how many of it nobody has seen. Unseen burned cards are among them. */
export type CardsLeft = string;

export function fullShoe(decks: number): CardsLeft {
  return String(decks).repeat(DECK.length);
}

export function withoutCards(left: CardsLeft, cards: readonly Card[]): CardsLeft {
  const counts = [...left].map(Number);
  for (const place of cards.map(placeInDeck)) counts[place] = Math.max(0, (counts[place] as number) - 1);
  return counts.join("");
}

export function countLeft(left: CardsLeft): number {
  return [...left].reduce((sum, count) => sum + Number(count), 0);
}

/** Each card is drawn with equal chances from those still left, which is the same as dealing from a shuffled shoe. */
export function drawCards(left: CardsLeft, key: string, count: number): Card[] {
  const randomBelow = randomSource(`draw:${key}`);
  const cards: Card[] = [];
  for (const [place, card] of DECK.entries())
    for (let copies = Number(left[place]); copies > 0; copies--) cards.push(card);
  return Array.from({ length: count }, () => cards.splice(randomBelow(cards.length), 1)[0] as Card);
}

const byName = ([one]: [string, unknown], [other]: [string, unknown]): number => (one < other ? -1 : 1);

export function slipText(bets: Slip): string {
  const stakes = Object.entries(bets).sort(byName);
  return stakes.map(([bet, stake]) => `${bet}=${stake}`).join(",");
}

export function slipsText(slips: [guest: string, bets: Slip][]): string {
  const staked = slips.filter(([, bets]) => Object.keys(bets).length > 0).sort(byName);
  return staked.map(([guest, bets]) => `${guest}:${slipText(bets)}`).join(";");
}

/** Whether `slipsText` could have written this. Any other text could be read in two ways. */
function isSlipsText(text: string): boolean {
  const betsIn = (slip = ""): Slip =>
    Object.fromEntries(Array.from(slip.matchAll(/(\w+)=(\d+)/g), ([, bet, stake]) => [bet, Number(stake)]));
  const slips = [...parseSlips(text)].filter(([guest]) => isGuest(guest));
  return slipsText(slips.map(([guest, slip]) => [guest, betsIn(slip)])) === text;
}

/** Each guest's `slipText`. */
export function parseSlips(slips: string): Map<string, string> {
  return new Map(slips ? slips.split(";").map((line) => line.split(":") as [string, string]) : []);
}

export function hashStakes({ salt, slips }: FixedSlips): string {
  return hash(`stakes:${salt}:${slips}`);
}

/** It lets one guest check their own slip while the others' are secret. */
export function saltFor(salt: string, guest: string): string {
  return hash(`salt:${salt}:${guest}`);
}

export function hashSlip(ownSalt: string, guest: string, slip: string): string {
  return hash(`slip:${ownSalt}:${guest}:${slip}`);
}

export function hashPayTable(offers: readonly Terms[]): string {
  const lines = offers.flatMap(({ bet, lines }) => lines.map(({ when, pays }) => `${bet}:${when}=${pays}`));
  return hash(`pays:${lines.join(",")}`);
}

export function commitToShare({ table, round }: RoundName, guest: string, share: string): string {
  return hash(`share:${table}:${round}:${guest}:${share}`);
}

/** What a device notes before it reveals its share. After that, only leaving shares out can change the cards. */
export function digestOf({ table, round }: RoundName, { left, payTable, stakes, shares }: Exchange): string {
  const list = shares.map(({ guest, commitment, slip }) => `${guest}:${commitment}:${slip}`).join(",");
  return hash(`round:${table}:${round}:${left}:${payTable}:${stakes}:${list}`);
}

/** `revealed` is in the order of the list, with nothing for a share that was left out. */
export function withShares(exchange: Exchange, revealed: readonly (string | null | undefined)[]): Exchange {
  return {
    ...exchange,
    shares: exchange.shares.map((listed, place) => ({ ...listed, share: revealed[place] ?? null })),
  };
}

/** The most cards that the round can need, in dealing order. */
export function cardsOf(name: RoundName, exchange: Exchange): Card[] {
  const shares = exchange.shares.map(({ share }) => share ?? "").join(",");
  return drawCards(exchange.left, hash(`cards:${digestOf(name, exchange)}:${shares}`), POSITIONS.length);
}

const isHash = (text: string): boolean => /^[0-9a-f]{64}$/.test(text);
const isGuest = (text: string): boolean => /^[\w-]+$/.test(text);
export const SHARE_FORM = /^[0-9a-f]{32,64}$/;

/** A separator inside a field would let two different lists have one digest. */
export function isWellFormed({ left, payTable, stakes, shares }: Exchange): boolean {
  const [first, ...guests] = shares;
  return (
    /^[0-8]{52}$/.test(left) &&
    countLeft(left) >= POSITIONS.length &&
    [payTable, stakes, ...shares.map(({ commitment }) => commitment), ...guests.map(({ slip }) => slip)].every(
      isHash,
    ) &&
    first?.guest === SERVER_SHARE &&
    first.slip === "" &&
    guests.every(({ guest }) => isGuest(guest)) &&
    new Set(shares.map(({ guest }) => guest)).size === shares.length
  );
}

export type ExchangeFault = "badList" | "serverShareWithheld" | "wrongShare" | "wrongCards" | "wrongWinner";

export function sameHands(one: Hands, other: Hands): boolean {
  return JSON.stringify([one.player, one.banker]) === JSON.stringify([other.player, other.banker]);
}

/** What is wrong with a finished round, taken by itself, or null. */
export function checkExchange(
  name: RoundName,
  exchange: Exchange,
  played: Hands & { winner: Winner | null },
): ExchangeFault | null {
  if (!isWellFormed(exchange)) return "badList";
  if (!exchange.shares[0]?.share) return "serverShareWithheld";
  const isOpened = ({ guest, commitment, share }: ListedShare): boolean =>
    share === null || (SHARE_FORM.test(share) && commitToShare(name, guest, share) === commitment);
  if (!exchange.shares.every(isOpened)) return "wrongShare";
  const hands = dealRound(cardsOf(name, exchange));
  if (!sameHands(hands, played)) return "wrongCards";
  return resultOf(hands).winner === played.winner ? null : "wrongWinner";
}

/** Whether these are the slips that were fixed before any share was revealed. */
export function slipsMatch({ stakes, shares }: Exchange, fixed: FixedSlips): boolean {
  const slips = parseSlips(fixed.slips);
  const isOwn = ({ guest, slip }: ListedShare): boolean =>
    hashSlip(saltFor(fixed.salt, guest), guest, slips.get(guest) ?? "") === slip;
  return isHash(fixed.salt) && isSlipsText(fixed.slips) && hashStakes(fixed) === stakes && shares.slice(1).every(isOwn);
}

/** The guests whose shares were listed and not revealed. Any of them could have been held back for a second try. */
export function unopenedIn({ shares }: Exchange): string[] {
  return shares.flatMap(({ guest, share }) => (share === null ? [guest] : []));
}
