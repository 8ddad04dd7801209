import { hash } from "node:crypto";
import type { Shuffle } from "./heat.ts";

/** Every order is as likely, for a fresh seed. */
export function shuffleBy(newSeed: () => string): Shuffle {
  return (items) => {
    const seed = items.length > 1 ? newSeed() : "";
    return items
      .map((item, index) => ({ item, key: hash("sha256", `${seed} ${index}`) }))
      .sort((a, b) => (a.key < b.key ? -1 : 1))
      .map(({ item }) => item);
  };
}
