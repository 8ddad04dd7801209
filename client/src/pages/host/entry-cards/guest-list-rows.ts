import { isBlank, tidyLine } from "@baccarat/shared";
import Papa from "papaparse";

// Pasted text as rows of cells. Nothing here knows what a name is.

const DELIMITERS = { tabs: "\t", semicolons: ";", commas: ",", wideCommas: "，", bars: "|", spaces: "  " } as const;
const BETWEEN_NAMES = /[,;，；、\t\n]/;

/** What parts the columns. With `lines` there is one column, and with `list` a comma starts a new row too. */
export type Split = keyof typeof DELIMITERS | "lines" | "list";

export interface Row {
  /** From 1, with empty rows counted, as a spreadsheet does. */
  number: number;
  cells: string[];
}

export const filledIn = ({ cells }: Row): string[] => cells.filter(Boolean);

/** The splits that would make a difference to this text. */
export function splitsOf(text: string): Split[] {
  const delimited = (Object.keys(DELIMITERS) as (keyof typeof DELIMITERS)[]).filter((split) =>
    text.includes(DELIMITERS[split]),
  );
  return [...delimited, "lines", ...(/[,;，；、\t]/.test(text) ? (["list"] as const) : [])];
}

const unquoted = (cell: string): string => /^\s*"((?:[^"]|"")*)"\s*$/.exec(cell)?.[1]?.replace(/""/g, '"') ?? cell;

function cellsOf(text: string, split: Split): string[][] {
  const lines = text.split("\n");
  if (split === "lines") return lines.map((line) => [unquoted(line)]);
  if (split === "list") return text.split(BETWEEN_NAMES).map((name) => [unquoted(name)]);
  if (split === "spaces") return lines.map((line) => line.trim().split(/ {2,}/));
  const delimiter = DELIMITERS[split];
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  // Quotes that close no cell belong to a nickname, and those that swallow a row are ditto marks.
  const swallowsRow = (cell: string): boolean =>
    cell.includes("\n") && cell.includes(delimiter) && (split === "tabs" || cell.startsWith("\n"));
  const isQuoted = errors.length === 0 && !data.some((cells) => cells.some(swallowsRow));
  return isQuoted ? data : lines.map((line) => line.split(delimiter).map(unquoted));
}

/** Every row that holds anything. */
export function rowsOf(text: string, split: Split): Row[] {
  const tidy = (cell: string): string => (isBlank(cell) ? "" : tidyLine(cell));
  return cellsOf(text.replace(/^\ufeff/, "").replace(/\r\n?|[\u2028\u2029]/g, "\n"), split)
    .map((cells, index) => ({ number: index + 1, cells: cells.map(tidy) }))
    .filter(({ cells }) => cells.some(Boolean));
}

/** The columns that hold anything. */
export function columnsOf(rows: Row[]): number[] {
  const used = new Set<number>();
  for (const { cells } of rows) for (const [column, cell] of cells.entries()) if (cell) used.add(column);
  return [...used].sort((a, b) => a - b);
}
