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

/** What joins the character before it: an Indic conjunct, a mark, a joined or toned emoji, a tag, or a Korean or Thai vowel. */
const ATTACHED =
  /(?:[\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d]\u200d?|\u200d)\P{M}|\p{M}|\p{Gr_Ext}|\p{EMod}|[\u0e33\u0eb3\u1160-\u11ff]/gu;

/** In characters as a reader would count them. Pages count too, and the oldest browsers have no `Intl.Segmenter`. */
export function lengthOf(text: string): number {
  return [...text.replace(ATTACHED, "").replace(/\p{RI}{2}/gu, "F")].length;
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
