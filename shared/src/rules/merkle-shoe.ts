import type { Card } from "./cards.ts";
import { hash, randomSource } from "./hash.ts";
import { shuffledDecks } from "./shoe.ts";

// Releases up to 1.1.0 fixed a shoe's whole order from a seed. No shoe is dealt so now, but their records verify for ever.
export const MERKLE_ALGORITHM = "sha256-merkle-1";

export function commitToSeed(seed: string): string {
  return hash(`seed:${seed}`);
}

function shoeKey(seed: string, cuts: readonly string[]): string {
  return hash(`key:${seed}:${cuts.join(",")}`);
}

/** The order of a shoe, from a seed and any cuts. */
export function shuffleShoe(decks: number, seed: string, cuts: readonly string[]): Card[] {
  return shuffledDecks(decks, randomSource(`shuffle:${shoeKey(seed, cuts)}`));
}

export function commitToOrder(order: readonly Card[], seed: string, cuts: readonly string[]): string {
  const key = shoeKey(seed, cuts);
  const tree = (from: number, to: number): string => {
    if (to - from === 1) return hash(`card:${from}:${order[from]}:${hash(`salt:${key}:${from}`).slice(0, 32)}`);
    const middle = Math.floor((from + to) / 2);
    return hash(`node:${tree(from, middle)}:${tree(middle, to)}`);
  };
  return tree(0, order.length);
}
