import type { Person } from "../contract/types.ts";

/** Their order decides the face of everyone who has not picked one. */
// biome-ignore format: as the picker shows them
export const FACES = [
  "fox", "panda", "cat", "frog",
  "owl", "tiger", "rabbit", "pig",
  "bear", "monkey", "dog", "penguin",
  "koala", "lion", "chick", "dragon",
] as const;
export type FaceName = (typeof FACES)[number];

/** The same one of `choices` for the same text, on every device. */
export function chosenBy<Choice>(text: string, choices: readonly Choice[]): Choice {
  const hash = [...text].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 65_521, 0);
  return choices[hash % choices.length] as Choice;
}

export function faceOf({ id, face }: Pick<Person, "id" | "face">): FaceName {
  return face ?? chosenBy(id, FACES);
}

/** Only what anyone may know of somebody. */
export function personOf({ id, name, face, bot }: Person): Person {
  return { id, name, ...(face && { face }), ...(bot && { bot }) };
}
