import { pipeline } from "node:stream/promises";
import { BET_NAMES, CHIP, type HistoryEntry, ranker, type Standing, type StatementLine, tagOf } from "@baccarat/shared";
import { stringify } from "csv-stringify";
import type { Response } from "express";

type Row = (string | number)[];

/**
 * Text that a spreadsheet would run as a formula gets a leading apostrophe, also where it follows a mark that some
 * spreadsheets split cells on. Numbers, negative ones too, stay numbers.
 */
function asText(value: string): string {
  return value.replace(/(^|[;\t])(?=[ "]*[=+\-@\t\r＝＋－＠])/g, "$1'");
}

export async function sendCsv(response: Response, filename: string, rows: AsyncIterable<Row>): Promise<void> {
  response.attachment(filename).flushHeaders();
  // The byte order mark is what makes Excel read names in any script.
  await pipeline(
    rows,
    stringify({ bom: true, record_delimiter: "windows", quoted_string: true, cast: { string: asText } }),
    response,
  );
}

const ROUND_HEADINGS = "table,shoe,round,player cards,banker cards,winner,stakes,staked,paid,commission".split(",");

type PlayedSlip = Omit<HistoryEntry, "balance" | "balanceVersion">;

function roundCells({ tableName, shoe, round, player, banker, winner, settlement }: PlayedSlip): Row {
  const { bets, staked, paid, commission } = settlement;
  const stakes = bets.map(({ bet, stake }) => `${BET_NAMES[bet]}: ${stake / CHIP}`).join(" | ");
  const amounts = [staked, paid, commission].map((amount) => amount / CHIP);
  return [tableName, shoe, round, player.join(" "), banker.join(" "), winner ?? "void", stakes, ...amounts];
}

function noteOf({ corrections = [], voidReason }: PlayedSlip): string {
  const notes = corrections.map(
    ({ position, was, card, reason }) => `${position} corrected from ${was} to ${card}${reason ? ` (${reason})` : ""}`,
  );
  return [...notes, ...(voidReason ? [voidReason] : [])].join(" | ");
}

/** One row a round, in chips. */
export async function* historyRows(name: string, entries: AsyncIterable<HistoryEntry>): AsyncGenerator<Row> {
  yield ["time", "name", ...ROUND_HEADINGS, "net", "balance", "note"];
  for await (const entry of entries) {
    const amounts = [entry.settlement.net / CHIP, entry.balance / CHIP];
    yield [new Date(entry.at).toISOString(), name, ...roundCells(entry), ...amounts, noteOf(entry)];
  }
}

/** In chips. The amounts so far sum to each row's total. */
export async function* statementRows(name: string, lines: AsyncIterable<StatementLine>): AsyncGenerator<Row> {
  yield ["time", "name", "kind", "amount", "total", ...ROUND_HEADINGS, "note"];
  for await (const line of lines) {
    const kind = line.kind === "broughtForward" ? "brought forward" : line.kind;
    const details = line.kind === "round" ? [...roundCells(line), noteOf(line)] : [...ROUND_HEADINGS.map(() => ""), ""];
    yield [new Date(line.at).toISOString(), name, kind, line.amount / CHIP, line.total / CHIP, ...details];
  }
}

export async function* standingRows(pages: AsyncIterable<Standing[]>): AsyncGenerator<Row> {
  const withRank = ranker();
  yield ["rank", "name", "tag", "net", "balance", "staked", "note"];
  for await (const page of pages) {
    for (const { rank, id, name, net, balance, staked, removed, bot } of page.map(withRank)) {
      const amounts = [net, balance, staked].map((amount) => amount / CHIP);
      // The "#" keeps a spreadsheet from reading a tag such as 12E4 as a number.
      yield [rank ?? "", name, `#${tagOf(id)}`, ...amounts, removed ? "removed" : bot ? "bot" : ""];
    }
  }
}
