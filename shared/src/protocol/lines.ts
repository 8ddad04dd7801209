/** Controls, unpaired surrogates, and the marks that could reverse the text around a name. Joiners stay. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u200b\ufeff]/gu;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Cyrillic and Greek letters, and digits, under the Latin letter that they pass for. */
const TWINS = {
  a: "аАαΑ",
  b: "ВΒ",
  c: "сСϲϹ",
  e: "еЕΕ",
  h: "һНΗ",
  i: "l1|ıіІιΙӀ",
  j: "јЈ",
  k: "кКκΚ",
  m: "МΜ",
  n: "Ν",
  o: "0оОοΟ",
  p: "рРρΡ",
  s: "ѕЅ",
  t: "ТΤ",
  x: "хХΧ",
  y: "уУΥ",
  z: "Ζ",
};
const LATIN_OF = new Map(Object.entries(TWINS).flatMap(([latin, twins]) => [...twins].map((twin) => [twin, latin])));

/** A name, a reason or a chat message as the server keeps it. */
export function tidyLine(text: string): string {
  return text.replace(/\s/g, " ").replace(UNPRINTABLE, "").replace(/ +/g, " ").trim().normalize();
}

export function isBlank(text: string): boolean {
  return /^[\s\p{M}]*$/u.test(text.replace(UNSEEN, ""));
}

/** The same for any two names that a reader could take for each other. */
export function lookOf(name: string): string {
  const asLatin = (text: string): string => text.replace(/./gu, (character) => LATIN_OF.get(character) ?? character);
  return asLatin(asLatin(name.normalize("NFKD").replace(UNSEEN, "").replace(/\s/g, "")).toLowerCase());
}
