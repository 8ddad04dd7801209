import type { RoadResult } from "@baccarat/shared";
import { Failure } from "../../failure.ts";
import { isOnlyResults, type Line, readMarks } from "./result-notation.ts";
import { cellsOf, checkIsText, delimiterOf, plainText, quoted, rowsOf, SEP_LINE } from "./spreadsheet.ts";

// Where in a file the results are.

const RESULT_HEADING = /^(winners?|results?|outcomes?|winning (hand|side)|who won|[胜勝]方|[结結]果|[赢贏]家)[ :?]*$/i;
const ROUND_HEADING = /^((round|hand|game|coup)s?( ?(#|no\.?|number))?|no\.?|#|局[数數号號]?|序[号號])$/i;
const SHOE_HEADING = /^(shoe( ?(#|no\.?|number))?|靴[数數号號]?)$/i;
const SIDE_HEADING = /^(banker|player|tie|[庄莊闲閒]家|和局)$/i;
/** How far down a heading may stand. */
const TOP_LINES = 20;
const BOARD_ROWS = 6;

type Note = (text: string) => void;

/** The cells of the column of results, from a sheet whose heading is on line `headingAt`. */
function resultColumn([heading = [], ...below]: string[][], headingAt: number, note: Note): Line[] {
  const column = heading.findIndex((cell) => RESULT_HEADING.test(cell));
  if (heading.findLastIndex((cell) => RESULT_HEADING.test(cell)) !== column)
    throw new Failure(`line ${headingAt}: several columns are headed as results; keep one`);
  const all = below
    .map((cells, index) => ({ number: headingAt + index + 1, cells, text: cells[column] ?? "" }))
    .filter(({ cells }) => cells.some(Boolean) && cells.join() !== heading.join());
  const rows = all.slice(0, all.findLastIndex(({ text }) => text) + 1);
  const [gap, unplayed] = [rows.find(({ text }) => !text), all[rows.length]];
  if (gap)
    throw new Failure(
      `line ${gap.number} has nothing under ${quoted(heading[column] ?? "")}; fill it in, or delete the line`,
    );
  if (unplayed) note(`left out from line ${unplayed.number} on, where there are no results`);

  const [round = -1, shoe = -1] = [ROUND_HEADING, SHOE_HEADING].map((words) =>
    heading.findIndex((cell) => words.test(cell)),
  );
  const shoes = rows.filter(({ cells }) => cells[shoe]);
  const nextShoe = shoes.find(({ cells }) => cells[shoe] !== shoes[0]?.cells[shoe]);
  if (nextShoe) throw new Failure(`line ${nextShoe.number} starts another shoe; give one shoe at a time`);
  const roundOf = (index: number): number => Number.parseInt(rows[index]?.cells[round] ?? "", 10);
  const back = rows.find((_, index) => roundOf(index) < roundOf(index - 1));
  if (back) throw new Failure(`line ${back.number}: the round's number goes back; give one shoe, oldest round first`);
  return rows;
}

/** A board is read down its columns and a list along its lines, and a grid of results could be either. */
function checkIsNoGrid(lines: Line[]): void {
  const [first, ...others] = lines;
  if (!first || others.length === 0) return;
  const delimiter = delimiterOf(first.text);
  const top = cellsOf(first.text, delimiter);
  const below = others.slice(0, BOARD_ROWS).map(({ text }) => cellsOf(text, delimiter));
  const countOf = (cells: string[]): number => cells.filter(Boolean).length;
  const width = countOf(top);
  if (width < 2) return;
  if (
    top.every((cell) => !cell || SIDE_HEADING.test(cell)) &&
    below.every((cells) => cells.length > 1 && countOf(cells) === 1)
  )
    throw new Failure(
      `line ${first.number} seems to head a column for each side; put the results in one, headed Result`,
    );
  if (others.length >= BOARD_ROWS || ![top, ...below].flat().every((cell) => /^(.\d?|banker|player|tie)?$/i.test(cell)))
    return;
  const isBeadPlate =
    others.length === BOARD_ROWS - 1 && below.every((cells) => [0, 1].includes(width - countOf(cells)));
  const second = below[0] ?? [];
  const isBigRoad =
    second.slice(0, countOf(second)).includes("") &&
    second.every((cell, column) => !cell || cell[0] === top[column]?.[0]);
  if (isBeadPlate || isBigRoad)
    throw new Failure(
      "these lines may be a board, which is read down its columns; give the results in the order played, in one line or one column",
    );
}

/** A shoe's results as people keep them: in a line, in many, or in a sheet's column. `note` hears of lines left out. */
export function readResults(typed: string, note: Note = () => {}): RoadResult[] {
  checkIsText(typed);
  const [raised] = /.?[⁰¹²³⁴-⁹⁺]/u.exec(typed) ?? [];
  if (raised) throw new Failure(`${quoted(raised)} is a big road's count of ties; write each tie as T, in order`);
  const texts = plainText(typed).split(/\r\n?|\n/);
  const lines = texts.flatMap((text, index) =>
    /[^\s,;|"]/.test(text) && !SEP_LINE.test(text) ? { number: index + 1, text } : [],
  );
  const top = lines.slice(0, TOP_LINES);
  const firstResults = top.findIndex(({ text }) => isOnlyResults(text));
  const headings = (firstResults < 0 ? top : top.slice(0, firstResults)).filter(({ text }) =>
    cellsOf(text).some((cell) => RESULT_HEADING.test(cell)),
  );
  // The widest, since a title can say "Results" too.
  const widthOf = ({ text }: Line): number => cellsOf(text).filter(Boolean).length;
  const [heading] = headings.sort((a, b) => widthOf(b) - widthOf(a));
  if (!heading) {
    checkIsNoGrid(lines);
    const hint = ". If this is a title, or a sheet with other columns, put the heading Result above the results";
    return readMarks(lines, lines.length > 1, lines.length > 1 && firstResults !== 0 ? hint : "");
  }
  for (const { number, text } of top.slice(0, top.indexOf(heading)))
    note(`left out line ${number}, ${quoted(text)}, which is above the heading`);
  const below = lines.filter(({ number }) => number > heading.number);
  if (widthOf(heading) === 1 && cellsOf(heading.text)[0]) {
    checkIsNoGrid(below);
    return readMarks(below, true);
  }
  const rows = rowsOf(texts.slice(heading.number - 1).join("\n"), delimiterOf(heading.text));
  return readMarks(resultColumn(rows, heading.number, note), true);
}
