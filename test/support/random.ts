import { createHash } from "node:crypto";

/** A seeded source of choices, so that a failing run can be repeated. */
export function seededRandom(seed) {
  let count = 0;
  const hex = () => createHash("sha256").update(`${seed}/${count++}`).digest("hex");
  const next = () => Number.parseInt(hex().slice(0, 12), 16) / 2 ** 48;
  const between = (min, max) => min + Math.floor(next() * (max - min + 1));
  return { hex, next, between, chance: (odds) => next() < odds, pick: (items) => items[between(0, items.length - 1)] };
}
