import Papa from "papaparse";
import { Failure } from "../../failure.ts";

// What `roads` and `deal` share in reading a spreadsheet's file.

const DELIMITERS = ["\t", ";", ",", "|"];

/** Excel's first line, which names the delimiter. */
export const SEP_LINE = /^\s*"?sep=."?\s*$/i;

export function checkIsText(text: string): void {
  if (/[\0\ufffd]/.test(text))
    throw new Failure('the input is not UTF-8 text; from a spreadsheet, save it as "CSV UTF-8"');
}

/** One at a time, since normalising a long run of accents is quadratic. */
export const plainText = (text: string): string =>
  text.replace(/\P{ASCII}/gu, (character) => character.normalize("NFKC"));

/** A heading's line settles it for the lines below. */
export const delimiterOf = (line: string): string => DELIMITERS.find((each) => line.includes(each)) ?? "\t";

export function rowsOf(text: string, delimiter: string): string[][] {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  // A quote that closes no cell would swallow the rows below it.
  const rows = errors.length > 0 ? text.split("\n").map((line) => line.split(delimiter)) : data;
  return rows.map((cells) => cells.map((cell) => cell.trim().replace(/^"(.*)"$/, "$1")));
}

export const cellsOf = (line: string, delimiter = delimiterOf(line)): string[] => rowsOf(line, delimiter)[0] ?? [];

export const quoted = (text: string): string => JSON.stringify(text.slice(0, 20));
