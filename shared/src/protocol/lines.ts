/** Controls, unpaired surrogates, and the marks that could reverse the text around a name. Joiners stay. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u200b\ufeff]/gu;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Lower-case letters and digits, under the Latin letter that they or their capitals pass for. */
const TWINS = {
  a: "аαɑ",
  b: "вβ",
  c: "сςσ",
  d: "ԁ",
  e: "еε",
  g: "ɡ",
  h: "һнη",
  i: "l1|ıіιӏ",
  j: "ј",
  k: "кκ",
  m: "мμ",
  n: "ν",
  o: "0оο",
  p: "рρ",
  q: "ԛ",
  s: "ѕ",
  t: "тτ",
  w: "ԝ",
  x: "хχ",
  y: "уүυ",
  z: "ζ",
};
const LATIN_OF = new Map(Object.entries(TWINS).flatMap(([latin, twins]) => [...twins].map((twin) => [twin, latin])));

/** A name, a reason or a chat message as the server keeps it. */
export function tidyLine(text: string): string {
  return text.replace(/\s/g, " ").replace(UNPRINTABLE, "").replace(/ +/g, " ").trim().normalize();
}

const graphemes = "Segmenter" in Intl ? new Intl.Segmenter() : null;
/** Accents, skin tones and the joined parts of an emoji. */
const ATTACHED = /\p{M}|\u200d.|\p{EMod}/gu;

/** In characters as a reader would count them. Firefox before 125 cannot segment text, and gets an estimate. */
export function lengthOf(text: string): number {
  return [...(graphemes?.segment(text) ?? text.replace(ATTACHED, ""))].length;
}

export function isBlank(text: string): boolean {
  return /^[\s\p{M}]*$/u.test(text.replace(UNSEEN, ""));
}

/** The same for names that differ only in case, spacing, unseen characters or the common look-alike letters. */
export function lookOf(name: string): string {
  const seen = name.normalize("NFKD").toLowerCase().replace(UNSEEN, "").replace(/\s/g, "");
  return seen.replace(/./gu, (character) => LATIN_OF.get(character) ?? character).replace(/rn/g, "m");
}

/** Without case or accents, so that a search for "joel" finds Joël. */
export function plainOf(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{Diacritic}/gu, "")
    .trim()
    .toLowerCase();
}
