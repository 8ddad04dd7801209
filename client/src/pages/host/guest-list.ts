import { isBlank, tidyLine } from "@baccarat/shared";
import Papa from "papaparse";

// A list of names as people paste it: from a spreadsheet, a file or a message.

const HEADINGS = {
  whole:
    /^((full|guest|guest'?s|player|attendee|display) )?names?$|^(guests?|players?|attendees?|guest list)$|^(姓名|名字|名单|名單|客人|嘉宾|嘉賓)$/i,
  first: /^(first|given) ?name$|^forename$|^(first|名)$/i,
  last: /^(last|family) ?name$|^surname$|^(last|姓)$/i,
};
const HEADING_ROWS = 5;
const BULLET = /^(?:[-*•·–]\s+|•|\(?\d{1,4}\s*[.)、．）]\s*)(?=\S)/;
/** A cell that is an address, a number, a date or a tick is nobody's name. */
const NO_NAME = /^(\S+@\S+\.\S+|[\d\s+().,:/#$€£¥%-]+|yes|no|true|false|y|n|x)$/i;
const WITH_ADDRESS = /^"?(.+?)"?\s*<\S+@\S+>[,;]?$/;
const TOTAL = /^((grand )?totals?|sum|合计|合計|总计|總計)\s*[:：]?[\s\d]*$/i;
const CHINESE = /^\p{Script=Han}+$/u;

/** Where the names are, among columns with no heading to say so. */
export type ColumnChoice = number | "together";

export interface GuestList {
  names: string[];
  /** Lines that were taken for a title, headings or a total. */
  skipped: string[];
  /** The first entry of each column, if there are several that could hold the names. Until one is chosen there are none. */
  columns: string[];
}

function rowsOf(text: string, delimiter: string): string[][] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  // Quotes that do not close a cell belong to a nickname.
  const rows = errors.length > 0 ? text.split("\n").map((line) => line.split(delimiter)) : data;
  return rows.map((row) => row.map(tidyLine)).filter((row) => row.some((cell) => !isBlank(cell)));
}

function withHeadings(rows: string[][], leastCells = 1): GuestList | null {
  const columnOf = (row: string[], heading: RegExp): number =>
    row.findIndex((cell) => heading.test(cell.replace(/\s*[:：]$/, "").replace(/_/g, " ")));
  const top = rows.slice(0, HEADING_ROWS);
  // The last, since a title such as "Guests" can stand above the headings.
  const at = top.findLastIndex((row) => Object.values(HEADINGS).some((heading) => columnOf(row, heading) >= 0));
  const headings = top[at];
  if (!headings || headings.length < leastCells) return null;
  const [whole = -1, first = -1, last = -1] = Object.values(HEADINGS).map((heading) => columnOf(headings, heading));
  const nameIn = (row: string[]): string => {
    const [given = "", family = ""] = [row[first >= 0 && (last >= 0 || whole < 0) ? first : whole], row[last]];
    if (given.includes(family)) return given;
    return CHINESE.test(family + given) ? family + given : `${given} ${family}`.trim();
  };
  const skipped = rows.slice(0, at + 1).map((row) => row.filter(Boolean).join(", "));
  return { names: rows.slice(at + 1).map(nameIn), skipped, columns: [] };
}

function byColumns(rows: string[][], between: string, choice?: ColumnChoice): GuestList {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const holdsNames = (column: number): boolean => {
    const cells = rows.map((row) => row[column] ?? "").filter(Boolean);
    return cells.filter((cell) => !NO_NAME.test(cell)).length * 2 > cells.length;
  };
  const found = Array.from({ length: width }, (_, column) => column).filter(
    (column) => width === 1 || holdsNames(column),
  );
  const columns = found.length > 1 ? found.map((column) => rows.find((row) => row[column])?.[column] ?? "") : [];
  const chosen = columns.length === 0 || choice === "together" ? found : found.filter((_, index) => index === choice);
  const nameIn = (row: string[]): string =>
    chosen
      .map((column) => row[column])
      .filter(Boolean)
      .join(between);
  return { names: rows.map(nameIn), skipped: [], columns };
}

function readRows(text: string, choice?: ColumnChoice): GuestList {
  const lines = text.split("\n").filter((line) => !isBlank(line));
  const [only = "", second] = lines;
  const inOneLine = only.split(/[,;，；、]/);
  if (!second && !only.includes("\t") && (inOneLine.length > 2 || /[;；，、]/.test(only))) {
    return { names: inOneLine.map(tidyLine), skipped: [], columns: [] };
  }
  for (const delimiter of text.includes("\t") ? ["\t"] : [";", ","].filter((each) => text.includes(each))) {
    const rows = rowsOf(text, delimiter);
    // Under a lone heading, a comma is part of a name, as in "Lee, Ann".
    const headed = withHeadings(rows, delimiter === "\t" ? 1 : 2);
    if (headed) return headed;
    // A comma in a few lines is part of their names, as in "King, Jr.".
    if (delimiter === "\t" || rows.every((row) => row.length > 1))
      return byColumns(rows, delimiter === "," ? ", " : " ", choice);
  }
  const rows = rowsOf(text, "\t");
  return withHeadings(rows) ?? byColumns(rows, " ");
}

export function readGuestList(pasted: string, choice?: ColumnChoice): GuestList {
  const list = readRows(pasted.replace(/^\ufeff/, "").replace(/\r\n?|[\u2028\u2029]/g, "\n"), choice);
  const names = list.names
    .map((name) =>
      name
        .replace(BULLET, "")
        .replace(WITH_ADDRESS, "$1")
        .replace(/\s*[,;，；、]$/, ""),
    )
    .filter((name) => !isBlank(name) && !name.startsWith("```"));
  const total = TOTAL.test(names.at(-1) ?? "") ? names.splice(-1) : [];
  return { ...list, names, skipped: [...list.skipped, ...total] };
}
