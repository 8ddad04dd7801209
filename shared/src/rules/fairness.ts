import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Card } from "./cards.ts";
import { shoeSize, shuffledDecks } from "./shoe.ts";

// docs/fairness.md specifies every string hashed here. Published shoes depend on them, so they can never change.
export const FAIRNESS_ALGORITHM = "sha256-merkle-1";

/** The most cuts that one shoe takes. One honest cut is enough to make the order unforeseeable. */
export const MAX_CUTS = 64;

/** SHA-256 of a text's UTF-8, in hexadecimal. */
type Hash = (text: string) => string;

const portableHash: Hash = (text) => bytesToHex(sha256(utf8ToBytes(text)));

export function commitToSeed(seed: string): string {
  return portableHash(`seed:${seed}`);
}

function randomSource(hash: Hash, key: string): (bound: number) => number {
  let block = 0;
  let unused = "";
  const nextWord = (): number => {
    unused ||= hash(`shuffle:${key}:${block++}`);
    const word = Number.parseInt(unused.slice(0, 8), 16);
    unused = unused.slice(8);
    return word;
  };
  return (bound) => {
    // Words past the last whole multiple of the bound would favour small results.
    const limit = 2 ** 32 - (2 ** 32 % bound);
    let word = nextWord();
    while (word >= limit) word = nextWord();
    return word % bound;
  };
}

function shoeKey(hash: Hash, seed: string, cuts: readonly string[]): string {
  return hash(`key:${seed}:${cuts.join(",")}`);
}

/** The order of a shoe, from the server's seed and the players' cuts. */
export function shuffleShoe(decks: number, seed: string, cuts: readonly string[]): Card[] {
  return shuffledDecks(decks, randomSource(portableHash, shoeKey(portableHash, seed, cuts)));
}

/** Shows that a run of cards lies at `start` in the committed order, and tells nothing of any other card. */
export interface CardProof {
  start: number;
  salts: string[];
  /** The hashes of the subtrees outside the run, left to right. */
  siblings: string[];
}

function leafHash(hash: Hash, index: number, card: Card | undefined, salt: string | undefined): string {
  return hash(`card:${index}:${card}:${salt}`);
}

function halves(from: number, to: number): [from: number, to: number][] {
  const middle = Math.floor((from + to) / 2);
  return [
    [from, middle],
    [middle, to],
  ];
}

function nodeHash(hash: Hash, from: number, to: number, subtree: (from: number, to: number) => string): string {
  const [left, right] = halves(from, to).map((half) => subtree(...half));
  return hash(`node:${left}:${right}`);
}

/** Smaller ones are most of the tree, which every table in play holds, and a proof can soon hash them again. */
const SMALLEST_KEPT_SUBTREE = 8;

/** A shuffled shoe with its commitment. It holds every undealt card, so it never leaves the server. */
export class SealedShoe {
  readonly cards: readonly Card[];
  readonly commitment: string;
  readonly #hash: Hash;
  readonly #key: string;
  readonly #subtrees = new Map<number, string>();

  /** Sealing takes 1,300 hashes, so a server passes its platform's own. */
  constructor(decks: number, seed: string, cuts: readonly string[], hash = portableHash) {
    this.#hash = hash;
    this.#key = shoeKey(hash, seed, cuts);
    this.cards = shuffledDecks(decks, randomSource(hash, this.#key));
    this.commitment = this.#subtree(0, this.cards.length);
  }

  prove(start: number, count: number): CardProof {
    const siblings: string[] = [];
    const collect = (from: number, to: number): void => {
      if (to <= start || from >= start + count) siblings.push(this.#subtree(from, to));
      else if (to - from > 1) for (const half of halves(from, to)) collect(...half);
    };
    collect(0, this.cards.length);
    return { start, salts: Array.from({ length: count }, (_, offset) => this.#salt(start + offset)), siblings };
  }

  #salt(index: number): string {
    return this.#hash(`salt:${this.#key}:${index}`).slice(0, 32);
  }

  #subtree(from: number, to: number): string {
    if (to - from === 1) return leafHash(this.#hash, from, this.cards[from], this.#salt(from));
    const id = from * (this.cards.length + 1) + to;
    const found = this.#subtrees.get(id) ?? nodeHash(this.#hash, from, to, (...half) => this.#subtree(...half));
    if (to - from >= SMALLEST_KEPT_SUBTREE) this.#subtrees.set(id, found);
    return found;
  }
}

/** Whether `cards` are the ones committed to at `proof.start`. */
export function proofHolds(commitment: string, decks: number, cards: readonly Card[], proof: CardProof): boolean {
  const { start, salts } = proof;
  const end = start + cards.length;
  if (!Number.isInteger(start) || start < 0 || end > shoeSize(decks) || salts.length !== cards.length) return false;
  const siblings = [...proof.siblings];
  const subtree = (from: number, to: number): string => {
    if (to <= start || from >= end) return siblings.shift() ?? "";
    return to - from === 1
      ? leafHash(portableHash, from, cards[from - start], salts[from - start])
      : nodeHash(portableHash, from, to, subtree);
  };
  return subtree(0, shoeSize(decks)) === commitment && siblings.length === 0;
}
