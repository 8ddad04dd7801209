import { pipeline } from "node:stream/promises";
import { BET_NAMES, CHIP, type HistoryEntry, ranked, type Standing, tagOf } from "@baccarat/shared";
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

export async function sendCsv(
  response: Response,
  filename: string,
  rows: Iterable<Row> | AsyncIterable<Row>,
): Promise<void> {
  response.attachment(filename);
  // The byte order mark is what makes Excel read names in any script.
  await pipeline(
    rows,
    stringify({ bom: true, record_delimiter: "windows", quoted_string: true, cast: { string: asText } }),
    response,
  );
}

/** One row a round, in chips. */
export async function* historyRows(name: string, lines: AsyncIterable<string>): AsyncGenerator<Row> {
  yield "time,name,table,shoe,round,player cards,banker cards,winner,stakes,staked,paid,commission,net,balance,note".split(
    ",",
  );
  for await (const line of lines) {
    const entry = JSON.parse(line) as HistoryEntry;
    const { bets, staked, paid, commission, net } = entry.settlement;
    const corrections = (entry.corrections ?? []).map(
      ({ position, was, card, reason }) =>
        `${position} corrected from ${was} to ${card}${reason ? ` (${reason})` : ""}`,
    );
    yield [
      new Date(entry.at).toISOString(),
      name,
      entry.tableName,
      entry.shoe,
      entry.round,
      entry.player.join(" "),
      entry.banker.join(" "),
      entry.winner ?? "void",
      bets.map(({ bet, stake }) => `${BET_NAMES[bet]}: ${stake / CHIP}`).join(" | "),
      ...[staked, paid, commission, net, entry.balance].map((amount) => amount / CHIP),
      [...corrections, ...(entry.voidReason ? [entry.voidReason] : [])].join(" | "),
    ];
  }
}

export function* standingRows(standings: Standing[]): Generator<Row> {
  yield ["rank", "name", "tag", "net", "balance", "staked", "note"];
  for (const { rank, id, name, net, balance, staked, removed, bot } of ranked(standings)) {
    // The "#" keeps a spreadsheet from reading a tag such as 12E4 as a number.
    yield [
      rank ?? "",
      name,
      `#${tagOf(id)}`,
      net / CHIP,
      balance / CHIP,
      staked / CHIP,
      removed ? "removed" : bot ? "bot" : "",
    ];
  }
}
