import { columnsOf, filledIn, type Row, rowsOf, type Split, splitsOf } from "./guest-list-rows.ts";

// First guesses only. The form shows each one, and the host can change it, so a rare list needs no rule here.

const WHOLE = /^((full|guest'?s?|player|attendee|display|your) ?)?names?( ?\(.*\))?$|^(姓名|名字)$/i;
const GIVEN = /^(first|given) ?names?$|^forenames?$|^(first|名)$/i;
const FAMILY = /^(last|family) ?name$|^surname$|^(last|姓氏?)$/i;
const ASKED = /\byour (full )?name\b|[你您]的(姓名|名字)/i;
/** It marks a row of headings, but may be a company's or a table's name. */
const ANY_NAME = /\bnames?\b|姓名/i;
/** A heading, or else a kind of ticket. */
const PEOPLE = /^(guests?|players?|attendees?|participants?|guest list|名单|名單|客人|嘉宾|嘉賓)$/i;
/** An address, a number, a date or a tick. */
const NO_NAME = /^(\S+@\S+|[\d\s+().,:/#$€£¥%-]+|yes|no|true|false|y|n|x)$/i;
const TOTAL = /^((grand )?totals?|sum|合计|合計|总计|總計)\s*[:：]?[\s\d]*$/i;
const ONLY_MARKS = /^[\p{P}\s=]+$|^```/u;

/** How far down a heading row may stand. */
export const HEADING_ROWS = 20;
const SAMPLE_CHARACTERS = 20_000;

const columnUnder = (heading: Row | undefined, words: RegExp): number =>
  heading?.cells.findIndex((cell) => words.test(cell.replace(/[\s:：*]+$/, "").replace(/_/g, " "))) ?? -1;

export const familyColumnOf = (heading: Row | undefined): number => columnUnder(heading, FAMILY);

function columnsOfText(rows: Row[]): number[] {
  return columnsOf(rows).filter((column) => {
    const cells = rows.map((row) => row.cells[column]).filter((cell): cell is string => !!cell);
    return cells.filter((cell) => !NO_NAME.test(cell)).length * 2 > cells.length;
  });
}

export function guessHeading(rows: Row[]): Row | undefined {
  const top = rows.slice(0, HEADING_ROWS);
  const widthOf = (row: Row): number => filledIn(row).length;
  const has = (row: Row, ...words: RegExp[]): boolean => words.some((each) => columnUnder(row, each) >= 0);
  // A word that a guest's row could hold too counts only where nothing but a title stands above it.
  const upper = top.filter((row, index) => top.slice(0, index).every((above) => widthOf(above) < widthOf(row)));
  const headsPeople = (row: Row): boolean => {
    const below = rows.filter(({ number }) => number > row.number);
    const column = columnUnder(row, PEOPLE);
    const isRepeated = below.some(({ cells }) => cells[column] === row.cells[column]);
    return column >= 0 && !isRepeated && columnsOfText(below)[0] === column;
  };
  const sure = top.filter((row) => has(row, WHOLE, GIVEN, FAMILY));
  const likely = upper.filter((row) => has(row, ASKED, ANY_NAME) || headsPeople(row));
  // The widest, since a title can hold such a word too.
  return [...sure, ...likely].sort((a, b) => widthOf(b) - widthOf(a))[0];
}

export function guessSplit(text: string): Split {
  const offered = splitsOf(text);
  if (offered.includes("tabs")) return "tabs";
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const lines = rowsOf(sample, "lines");
  if (lines.length === 1 && /[;；，、]|,.*,/.test(text)) return "list";
  const partsColumns = (split: Split): boolean => {
    const rows = rowsOf(sample, split);
    const heading = guessHeading(rows);
    // Under a lone heading, or in a few lines only, a comma is part of a name: "Lee, Ann", "King, Jr.".
    if (heading) return heading.cells.length > 1;
    return rows.filter((row) => filledIn(row).length > 1).length * 2 > rows.length;
  };
  return offered.find((split) => split !== "list" && partsColumns(split)) ?? "lines";
}

/** None where several could be meant, so that the host is asked. */
export function guessColumns(heading: Row | undefined, body: Row[]): number[] {
  const used = columnsOf(body);
  const [whole = -1, given = -1, family = -1, asked = -1, people = -1] = [WHOLE, GIVEN, FAMILY, ASKED, PEOPLE]
    .map((words) => columnUnder(heading, words))
    .map((column) => (used.includes(column) ? column : -1));
  if (given >= 0 && family >= 0) return [given, family];
  if (whole >= 0) {
    const hasFamily = ({ cells: { [whole]: name = "", [family]: last = "" } }: Row): boolean =>
      name.split(/[ ,]/).includes(last) ||
      name.endsWith(` ${last}`) ||
      (/^\p{sc=Han}/u.test(last) && name.startsWith(last));
    return body.every((row) => !row.cells[family] || hasFamily(row)) ? [whole] : [whole, family];
  }
  if (asked >= 0 || given >= 0) return [asked >= 0 ? asked : given];
  const texts = used.length === 1 ? used : columnsOfText(body);
  if (texts.includes(people) && family < 0) return [people];
  return texts.length === 1 ? texts : [];
}

export const seemsNoName = (name: string, isLast: boolean): boolean =>
  ONLY_MARKS.test(name) || (isLast && TOTAL.test(name));
