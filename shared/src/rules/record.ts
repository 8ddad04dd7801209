import type { Card } from "./cards.ts";
import { commitToSeed, FAIRNESS_ALGORITHM, SealedShoe } from "./fairness.ts";
import { cardsInOrder, dealRound, type Hands, type Position, resultOf, type Winner } from "./round.ts";
import { cardsBurned, cutCardIsOut } from "./shoe.ts";

export const SHOE_KINDS = ["virtual", "physical"] as const;
export type ShoeKind = (typeof SHOE_KINDS)[number];

export const SHOE_ENDINGS = ["cutCard", "dealer", "host"] as const;
export type ShoeEnding = (typeof SHOE_ENDINGS)[number];

export interface Correction {
  position: Position;
  was: Card;
  card: Card;
  /** The third cards that the correction took off the table. */
  dropped: Position[];
  reason: string | null;
  /** The round had been paid, and was paid again. */
  afterPayment?: true;
}

/** A finished round. `winner` is null, and `voidReason` set, if it was void. */
export interface RoundRecord extends Hands {
  round: number;
  at: number;
  winner: Winner | null;
  voidReason?: string;
  corrections?: Correction[];
  /** How many times it was corrected and paid again. */
  repaid?: number;
}

/** The public record of a shoe. A physical one has no commitments, cuts, burn card or seed. */
export interface ShoeRecord {
  algorithm: string;
  table: string;
  number: number;
  kind: ShoeKind;
  decks: number;
  seedCommitment: string | null;
  cuts: string[];
  /** Null until the shuffle is over. */
  orderCommitment: string | null;
  burnCard: Card | null;
  firstRound: number;
  /** Null while the shoe is in play. */
  endedBy: ShoeEnding | null;
  /** The number of rounds, void ones included. Null while the shoe is in play. */
  roundCount: number | null;
  /** Present only once the shoe has ended. */
  seed?: string;
  rounds: RoundRecord[];
}

/** What one client saw of a shoe at the time, to hold its record against. */
export interface ShoeWitness {
  seedCommitment?: string;
  orderCommitment?: string;
  burnCard?: Card;
  /** The cut that the server accepted from this client. */
  cut?: string;
  /** The cards seen in each round, in dealing order; a round left early has only its first ones. */
  rounds?: Record<number, Card[]>;
}

export type ShoeFault =
  | "physicalShoe"
  | "shoeInPlay"
  | "unknownAlgorithm"
  | "wrongSeed"
  | "wrongOrder"
  | "wrongBurnCard"
  | "missingRound"
  | "wrongCards"
  | "wrongWinner"
  | "voidWithCards"
  | "pastCutCard"
  | "endedEarly"
  | "seedCommitmentChanged"
  | "orderCommitmentChanged"
  | "burnCardChanged"
  | "cutMissing"
  | "seenCardsChanged";

export type ShoeVerdict = { ok: true } | { ok: false; fault: ShoeFault; round?: number };

function fails(fault: ShoeFault, round?: number): ShoeVerdict {
  return { ok: false, fault, ...(round !== undefined && { round }) };
}

function sameCards(a: readonly Card[], b: readonly Card[]): boolean {
  return a.join() === b.join();
}

function firstMissingRound({ rounds, firstRound, roundCount }: ShoeRecord): number | null {
  const gap = rounds.findIndex(({ round }, index) => round !== firstRound + index);
  if (gap >= 0) return firstRound + gap;
  return rounds.length === roundCount ? null : firstRound + rounds.length;
}

function replayRounds(record: ShoeRecord, cards: readonly Card[], burned: number): ShoeVerdict {
  let gone = burned;
  let spent = false;
  for (const round of record.rounds) {
    if (spent) return fails("pastCutCard", round.round);
    spent = cutCardIsOut(record.decks, gone);
    if (round.winner === null) {
      if (round.player.length + round.banker.length > 0) return fails("voidWithCards", round.round);
      continue;
    }
    const hands = dealRound(cards.slice(gone));
    const asDealt = sameCards(hands.player, round.player) && sameCards(hands.banker, round.banker);
    if (!asDealt) return fails("wrongCards", round.round);
    if (resultOf(hands).winner !== round.winner) return fails("wrongWinner", round.round);
    gone += cardsInOrder(hands).length;
  }
  return record.endedBy === "cutCard" && !spent ? fails("endedEarly") : { ok: true };
}

function againstWitness(record: ShoeRecord, seen: ShoeWitness): ShoeVerdict {
  for (const field of ["seedCommitment", "orderCommitment", "burnCard"] as const) {
    if (seen[field] && seen[field] !== record[field]) return fails(`${field}Changed`);
  }
  if (seen.cut && !record.cuts.includes(seen.cut)) return fails("cutMissing");
  for (const [number, cards] of Object.entries(seen.rounds ?? {})) {
    const round = record.rounds.find((each) => each.round === Number(number));
    const recorded = round ? cardsInOrder(round).slice(0, cards.length) : [];
    if (!sameCards(recorded, cards)) return fails("seenCardsChanged", Number(number));
  }
  return { ok: true };
}

function recompute(record: ShoeRecord): ShoeVerdict {
  if (record.kind === "physical") return fails("physicalShoe");
  if (record.algorithm !== FAIRNESS_ALGORITHM) return fails("unknownAlgorithm");
  if (!record.seed || !record.endedBy) return fails("shoeInPlay");
  if (commitToSeed(record.seed) !== record.seedCommitment) return fails("wrongSeed");
  const missing = firstMissingRound(record);
  if (missing !== null) return fails("missingRound", missing);
  const abandonedUnshuffled = record.orderCommitment === null && record.roundCount === 0 && record.endedBy === "host";
  if (abandonedUnshuffled) return { ok: true };
  const shoe = new SealedShoe(record.decks, record.seed, record.cuts);
  if (shoe.commitment !== record.orderCommitment) return fails("wrongOrder");
  if (shoe.cards[0] !== record.burnCard) return fails("wrongBurnCard");
  return replayRounds(record, shoe.cards, cardsBurned(record.burnCard));
}

/** Recomputes a finished shoe's shuffle, burn, cut card and rounds, then holds the record against what was seen. */
export function verifyShoe(record: ShoeRecord, seen: ShoeWitness = {}): ShoeVerdict {
  const verdict = recompute(record);
  return verdict.ok ? againstWitness(record, seen) : verdict;
}
