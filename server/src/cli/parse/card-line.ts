import { parseTypedCard, type Side } from "@baccarat/shared";
import { Failure } from "../../failure.ts";
import { cellsOf, delimiterOf, plainText, quoted } from "./spreadsheet.ts";

// Which of a line's words are cards, and whose.

/** In dealing order, or hand by hand. */
export type TypedCards = string[] | Record<Side, string[]>;

const SEPARATORS = /([\s,;|、"'[\]]+)/u;
const SIDE = "(?:(?<player>player|p|[闲閒]家?)|banker|b|[庄莊]家?)";
const LABEL = new RegExp(`^${SIDE}:?$`, "i");
const HAND_HEADING = new RegExp(
  `^${SIDE}(?:'s)?[ _]?(?<nth>first|second|third|1st|2nd|3rd)?[ _]?(?:cards?|hand|牌)?[ _]?(?<place>[123])?$`,
  "i",
);
const CARD_HEADING = /^(?:(?:cards?|c|牌)[ _]?(?<place>[1-6])?|(?<nth>[1-6])(?:st|nd|rd|th) card)$/i;
const ORDINALS = ["first", "second", "third"];

/** The words of a line, and what stands between them. A suit that stands apart ("10 ♥") is joined to its rank. */
function partsOf(line: string): { words: string[]; gaps: string[] } {
  const words: string[] = [];
  const gaps: string[] = [];
  const pieces = plainText(line).replace(/:/g, ": ").split(SEPARATORS);
  for (let place = 0; place < pieces.length; place += 2) {
    // A column of numbers may be saved as 9.0.
    const word = (pieces[place] as string).replace(/^(\d+)\.0+$/, "$1");
    const last = words.at(-1);
    if (!word) continue;
    if (last && parseTypedCard(last)?.suit === null && parseTypedCard(last + word)?.suit)
      words.push(words.pop() + word);
    else if (words.push(word) > 1) gaps.push((pieces[place - 1] as string).replace(/ +/g, " "));
  }
  return { words, gaps };
}

export const wordsOf = (line: string): string[] => partsOf(line).words;

/** Or a point value. */
export const isCard = (word: string): boolean => !!parseTypedCard(word) || /^[01]$/.test(word);

const sideIn = (match: RegExpExecArray): Side => (match.groups?.player ? "player" : "banker");

/** Cards in dealing order, or each hand after its name. */
export function cardsIn(line: string): TypedCards {
  const { words, gaps } = partsOf(line);
  if (LABEL.test(words[0] ?? "")) {
    const hands: Record<Side, string[]> = { player: [], banker: [] };
    let side: Side = "player";
    for (const word of words) {
      const label = LABEL.exec(word);
      if (label) side = sideIn(label);
      else hands[side].push(word);
    }
    return hands;
  }
  const partsHands = (size: number): boolean => {
    const within = new Set(gaps.filter((_, place) => place !== size - 1));
    return [2, 3].includes(words.length - size) && within.size === 1 && !within.has(gaps[size - 1] as string);
  };
  const size = words.every(isCard) && [2, 3].find(partsHands);
  if (!size) return words;
  const [one, other] = [words.slice(0, size).join(" "), words.slice(size).join(" ")];
  throw new Failure(
    `the cards stand in two groups, which may be hands. Name them, as in "Player ${one} Banker ${other}", or head a sheet's columns Player and Banker. For dealing order, part all the cards alike`,
  );
}

/** They stop at an empty cell among the first `needed`, so that no later card slides into its place. */
function cardsOf(cells: string[], needed: number): string[] {
  const gap = cells.slice(0, needed).indexOf("");
  return (gap < 0 ? cells : cells.slice(0, gap)).flatMap(wordsOf);
}

/** If this line heads a sheet's columns of cards, how to read the lines below it. Other columns are not read. */
export function readerUnder(heading: string): ((line: string) => TypedCards) | null {
  const plain = plainText(heading);
  const delimiter = delimiterOf(plain);
  const headings = cellsOf(plain, delimiter);
  if (headings.some((cell) => isCard(wordsOf(cell)[0] ?? ""))) return null;
  const columnsUnder = (words: RegExp): { column: number; match: RegExpExecArray }[] => {
    const placeOf = ({ groups: { place, nth = "" } = {} }: RegExpExecArray): number =>
      Number.parseInt(place ?? nth, 10) || ORDINALS.indexOf(nth.toLowerCase()) + 1;
    return headings
      .flatMap((cell, column) => {
        const match = words.exec(cell);
        return match ? { column, match } : [];
      })
      .sort((a, b) => placeOf(a.match) - placeOf(b.match));
  };
  const [ofSides, inOrder] = [columnsUnder(HAND_HEADING), columnsUnder(CARD_HEADING)];
  // Beside columns of cards, a bare Player or Banker heads a total.
  const ofCards = ofSides.filter(({ match }) => !LABEL.test(match[0]));
  const ofHands = ofCards.length > 0 ? ofCards : ofSides;
  const ofSide = (side: Side): typeof ofHands => ofHands.filter(({ match }) => sideIn(match) === side);
  const read = (line: string, columns: typeof ofHands): string[] => {
    const cells = cellsOf(plainText(line), delimiter);
    const extra = cells.slice(headings.length).find(Boolean);
    if (extra)
      throw new Failure(`${quoted(extra)} is under no heading; put quotes round a cell that holds several cards`);
    return columns.map(({ column }) => cells[column] ?? "");
  };
  if (inOrder.length === 1 && headings.length === 1) return cardsIn;
  if (inOrder.length === 1) return (line) => cardsIn(read(line, inOrder).join());
  if (inOrder.length > 1) return (line) => cardsOf(read(line, inOrder), 4);
  if (ofSide("player").length === 0 || ofSide("banker").length === 0) return null;
  return (line) => ({
    player: cardsOf(read(line, ofSide("player")), 2),
    banker: cardsOf(read(line, ofSide("banker")), 2),
  });
}
