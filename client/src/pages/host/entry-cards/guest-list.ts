import { lengthOf, MAX_NAME_LENGTH } from "@baccarat/shared";
import { familyColumnOf, guessColumns, guessHeading, guessSplit, seemsNoName } from "./guest-list-guess.ts";
import { columnsOf, type Row, rowsOf, type Split } from "./guest-list-rows.ts";

// A list of names as people paste it: from a spreadsheet, a file or a message. Every row gets a card or a reason.

const BULLET = /^(?:[-*•·–]\s+|•|\(?\d{1,4}\s*[.)、．）]\s*)(?=\S)/;
const WITH_ADDRESS = /^"?(.+?)"?\s*<\S+@\S+>[,;]?$/;
const CHINESE = /^\p{Script=Han}+$/u;

/** What the host has said. The rest is guessed. */
export interface Choices {
  split?: Split;
  /** A row's number, or 0 for none. */
  heading?: number;
  /** In the order in which they are joined. */
  columns?: number[];
  /** Whether a row gets a card, by its `key`. */
  ticks?: Record<string, boolean>;
}

type LeftOut = "heading" | "aboveHeading" | "empty" | "noName" | "unticked";

export interface ReadRow extends Row {
  /** It stays the same when other rows are added or taken away. */
  key: string;
  name: string;
  leftOut: LeftOut | null;
  /** Of a row that gets a card. */
  doubt: "tooLong" | "unlike" | "repeated" | null;
}

export interface GuestList {
  split: Split;
  heading: Row | undefined;
  columns: number[];
  allColumns: number[];
  rows: ReadRow[];
  names: string[];
  /** A column that may say how many guests each row stands for. */
  counts: { column: number; total: number } | null;
}

function nameIn({ cells }: Row, columns: number[], family: number): string {
  const partsIn = (order: number[]): string[] => order.map((column) => cells[column] ?? "").filter(Boolean);
  const familyFirst = [...columns].sort((a, b) => Number(b === family) - Number(a === family));
  const inChinese = partsIn(familyFirst).join("");
  return (CHINESE.test(inChinese) ? inChinese : partsIn(columns).join(" "))
    .replace(BULLET, "")
    .replace(WITH_ADDRESS, "$1")
    .replace(/(\s*[,;，；、])+$/, "");
}

const isCount = (cell = ""): boolean => /^[1-9]\d?$/.test(cell);

/** Whether a row near the top has one cell where those below have several, or words above their numbers. */
function isUnlikeRest({ number, cells }: Row, body: Row[]): boolean {
  const rest = body.slice(-2);
  if (number > (body[2]?.number ?? 0) || rest.some((row) => row.number <= number)) return false;
  const filled = (row: string[]): number => row.filter(Boolean).length;
  if (filled(cells) === 1 && rest.every((row) => filled(row.cells) > 2)) return true;
  return cells.some(
    (cell, column) => /\p{L}/u.test(cell) && rest.every((row) => /^\d+$/.test(row.cells[column] ?? "")),
  );
}

/** Small numbers of which most are 1, so neither a numbering of the rows nor of tables. */
function countsIn(carded: Row[], columns: number[]): GuestList["counts"] {
  for (const column of columns) {
    const counts = carded.map(({ cells }) => cells[column] || "1");
    const total = counts.reduce((sum, cell) => sum + Number(cell), 0);
    const ones = counts.filter((cell) => cell === "1").length;
    if (counts.every(isCount) && total > counts.length && 2 * ones >= counts.length) return { column, total };
  }
  return null;
}

function counter(): (text: string) => number {
  const counts = new Map<string, number>();
  return (text) => counts.set(text, (counts.get(text) ?? 0) + 1).get(text) as number;
}

export function readGuestList(pasted: string, choices: Choices = {}): GuestList {
  const split = choices.split ?? guessSplit(pasted);
  const all = rowsOf(pasted, split);
  const heading =
    choices.heading === undefined ? guessHeading(all) : all.find(({ number }) => number === choices.heading);
  const headingAt = heading?.number ?? 0;
  const allColumns = columnsOf(all);
  const body = all.filter(({ number }) => number > headingAt);
  const columns = choices.columns?.filter((column) => allColumns.includes(column)) ?? guessColumns(heading, body);
  const family = familyColumnOf(heading);
  const [countRow, countName] = [counter(), counter()];

  const whyLeftOut = (row: Row, name: string, tick: boolean | undefined): LeftOut | null => {
    if (tick && name) return null;
    if (row.number <= headingAt) return row === heading ? "heading" : "aboveHeading";
    if (!name) return "empty";
    // Lists that were pasted one after another each bring their heading.
    if (heading && row.cells.length > 1 && row.cells.join() === heading.cells.join()) return "heading";
    if (seemsNoName(name, row === all.at(-1))) return "noName";
    return tick === false ? "unticked" : null;
  };
  const doubtOf = (row: Row, name: string): ReadRow["doubt"] => {
    if (lengthOf(name) > MAX_NAME_LENGTH) return "tooLong";
    if (!heading && isUnlikeRest(row, body)) return "unlike";
    return countName(name) > 1 ? "repeated" : null;
  };
  const rows = all.map((row): ReadRow => {
    const text = row.cells.join("\t");
    const key = `${countRow(text)} ${text}`;
    const name = nameIn(row, columns, family);
    const leftOut = whyLeftOut(row, name, choices.ticks?.[key]);
    return { ...row, key, name, leftOut, doubt: leftOut ? null : doubtOf(row, name) };
  });
  const carded = rows.filter(({ leftOut }) => !leftOut);
  const counts = countsIn(carded, allColumns);
  return { split, heading, columns, allColumns, rows, names: carded.map(({ name }) => name), counts };
}
