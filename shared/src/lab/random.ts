import { sha256 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";

/** Uniform from 0 up to 1. */
export type Random = () => number;

const WARM_UP = 12;

/**
 * The sfc32 generator, started from the seed's hash. It is for study only: a live shoe is shuffled by `shuffleShoe`,
 * which is a thousand times slower and cannot be foreseen. People share seeds, so its numbers must not change.
 */
export function seededRandom(seed: string): Random {
  const digest = new DataView(sha256(utf8ToBytes(seed)).buffer);
  const state = Int32Array.from([0, 4, 8, 12], (offset) => digest.getInt32(offset));
  const next = (): number => {
    const b = state[1] as number;
    const c = state[2] as number;
    const counter = state[3] as number;
    const word = ((state[0] as number) + b + counter) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + word;
    state[3] = counter + 1;
    return (word >>> 0) / 2 ** 32;
  };
  for (let count = 0; count < WARM_UP; count++) next();
  return next;
}

/** A seed that is short enough to read out. */
export function newSeed(): string {
  return String(100_000 + Math.floor(Math.random() * 900_000));
}
