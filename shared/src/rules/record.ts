import type { Card } from "./cards.ts";
import {
  checkExchange,
  type Exchange,
  type ExchangeFault,
  type FixedSlips,
  fullShoe,
  SHARES_ALGORITHM,
  sameHands,
  slipsMatch,
  withoutCards,
} from "./exchange.ts";
import { commitToOrder, commitToSeed, MERKLE_ALGORITHM, shuffleShoe } from "./merkle-shoe.ts";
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

/** A round as a shoe's record has it. Only a virtual round that was played has an exchange. */
export interface RecordedRound extends RoundRecord {
  exchange?: Exchange;
  /** Left out while the round's stakes are secret. */
  fixed?: FixedSlips;
}

/** The public record of a shoe. */
export interface ShoeRecord {
  algorithm: string;
  table: string;
  number: number;
  kind: ShoeKind;
  decks: number;
  /** Null for a physical shoe, and until the shuffle is over. */
  burnCard: Card | null;
  firstRound: number;
  /** Null while the shoe is in play. */
  endedBy: ShoeEnding | null;
  /** The number of rounds, void ones included. Null while the shoe is in play. */
  roundCount: number | null;
  rounds: RecordedRound[];
  /** The present names of the guests who gave shares, by id. */
  names?: Record<string, string>;
  /** These four are only in a record of `sha256-merkle-1`, and the seed only once the shoe has ended. */
  seedCommitment?: string | null;
  cuts?: string[];
  orderCommitment?: string | null;
  seed?: string;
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
  | ExchangeFault
  | "physicalShoe"
  | "shoeInPlay"
  | "unknownAlgorithm"
  | "wrongSeed"
  | "wrongOrder"
  | "wrongBurnCard"
  | "missingRound"
  | "noExchange"
  | "wrongCardsLeft"
  | "wrongSlips"
  | "slipsWithheld"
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

function firstMissingRound({ rounds, firstRound, roundCount, endedBy }: ShoeRecord): number | null {
  const gap = rounds.findIndex(({ round }, index) => round !== firstRound + index);
  if (gap >= 0) return firstRound + gap;
  return rounds.length === (endedBy === null ? rounds.length : roundCount) ? null : firstRound + rounds.length;
}

/** Follows the burn and the cut card, and has `check` look at each round that was played. */
function replayRounds(
  record: ShoeRecord,
  burnCard: Card,
  check: (round: RecordedRound, gone: number) => ShoeFault | null,
): ShoeVerdict {
  let gone = cardsBurned(burnCard);
  let spent = false;
  for (const round of record.rounds) {
    if (spent) return fails("pastCutCard", round.round);
    spent = cutCardIsOut(record.decks, gone);
    const { length: dealt } = cardsInOrder(round);
    const hasCards = round.player.length + round.banker.length > 0 || !!round.exchange;
    const fault = round.winner !== null ? check(round, gone) : hasCards && "voidWithCards";
    if (fault) return fails(fault, round.round);
    gone += dealt;
  }
  return record.endedBy === "cutCard" && !spent ? fails("endedEarly") : { ok: true };
}

function verifyShares(record: ShoeRecord, burnCard: Card): ShoeVerdict {
  let left = withoutCards(fullShoe(record.decks), [burnCard]);
  const verdict = replayRounds(record, burnCard, (played) => {
    const { round, exchange, fixed } = played;
    if (!exchange) return "noExchange";
    if (exchange.left !== left) return "wrongCardsLeft";
    left = withoutCards(left, cardsInOrder(played));
    const fault = checkExchange({ table: record.table, round }, exchange, played);
    return fault ?? (fixed && !slipsMatch(exchange, fixed) ? "wrongSlips" : null);
  });
  const withheld = record.rounds.find(({ exchange, fixed }) => exchange && !fixed);
  return verdict.ok && withheld ? fails("slipsWithheld", withheld.round) : verdict;
}

function verifyOrder(record: ShoeRecord, burnCard: Card): ShoeVerdict {
  const { decks, seed = "", cuts = [] } = record;
  const order = shuffleShoe(decks, seed, cuts);
  if (commitToOrder(order, seed, cuts) !== record.orderCommitment) return fails("wrongOrder");
  if (order[0] !== burnCard) return fails("wrongBurnCard");
  return replayRounds(record, burnCard, (played, gone) => {
    const hands = dealRound(order.slice(gone));
    if (!sameHands(hands, played)) return "wrongCards";
    return resultOf(hands).winner === played.winner ? null : "wrongWinner";
  });
}

function againstWitness(record: ShoeRecord, seen: ShoeWitness): ShoeVerdict {
  for (const field of ["seedCommitment", "orderCommitment", "burnCard"] as const) {
    if (seen[field] && seen[field] !== record[field]) return fails(`${field}Changed`);
  }
  if (seen.cut && !record.cuts?.includes(seen.cut)) return fails("cutMissing");
  for (const [number, cards] of Object.entries(seen.rounds ?? {})) {
    const round = record.rounds.find((each) => each.round === Number(number));
    const recorded = round ? cardsInOrder(round).slice(0, cards.length) : [];
    if (!sameCards(recorded, cards)) return fails("seenCardsChanged", Number(number));
  }
  return { ok: true };
}

function recompute(record: ShoeRecord): ShoeVerdict {
  if (record.kind === "physical") return fails("physicalShoe");
  const isSeeded = record.algorithm === MERKLE_ALGORITHM;
  if (!isSeeded && record.algorithm !== SHARES_ALGORITHM) return fails("unknownAlgorithm");
  if (isSeeded && !(record.seed && record.endedBy)) return fails("shoeInPlay");
  if (isSeeded && commitToSeed(record.seed as string) !== record.seedCommitment) return fails("wrongSeed");
  const missing = firstMissingRound(record);
  if (missing !== null) return fails("missingRound", missing);
  if (record.burnCard) return (isSeeded ? verifyOrder : verifyShares)(record, record.burnCard);
  const isUnshuffled = !record.orderCommitment && record.rounds.length === 0 && (record.endedBy ?? "host") === "host";
  return isUnshuffled ? { ok: true } : fails("wrongBurnCard");
}

/** Recomputes a shoe's rounds, burn and cut card, then holds the record against what was seen. */
export function verifyShoe(record: ShoeRecord, seen: ShoeWitness = {}): ShoeVerdict {
  const verdict = recompute(record);
  if (!verdict.ok && verdict.fault !== "slipsWithheld") return verdict;
  // That the slips are withheld is said last, since it says that all else holds.
  const witnessed = againstWitness(record, seen);
  return witnessed.ok ? verdict : witnessed;
}
