import { pipeline } from "node:stream/promises";
import {
  BET_NAMES,
  CHIP,
  fillText,
  type HistoryEntry,
  type RaffleDraw,
  ranker,
  type Standing,
  type StatementLine,
  stockKeyOf,
  tagOf,
} from "@baccarat/shared";
import { stringify } from "csv-stringify";
import type { SnapshotRow } from "../store/records.ts";
import type { Send } from "./router.ts";

type Row = (string | number)[];

/**
 * Text that a spreadsheet would run as a formula gets a leading apostrophe, also where it follows a mark that some
 * spreadsheets split cells on. Numbers, negative ones too, stay numbers.
 */
function asText(value: string): string {
  return value.replace(/(^|[;\t])(?=[ "]*[=+\-@\t\r＝＋－＠])/g, "$1'");
}

export function csvFile(filename: string, rows: AsyncIterable<Row>): Send {
  return async (response) => {
    response.attachment(filename).flushHeaders();
    // The byte order mark is what makes Excel read names in any script.
    await pipeline(
      rows,
      stringify({ bom: true, record_delimiter: "windows", quoted_string: true, cast: { string: asText } }),
      response,
    );
  };
}

const ROUND_HEADINGS = "table,shoe,round,player cards,banker cards,winner,stakes,staked,paid,commission".split(",");

type PlayedSlip = Omit<HistoryEntry, "balance" | "balanceVersion">;

/** The word for a key in the reader's language, or else `english`, which is by default the key. */
type Say = (key: string, english?: string) => string;

type Words = Record<string, string> | undefined;

const sayWith =
  (words: Words = {}): Say =>
  (key, english = key) =>
    words[key] ?? english;

/** Only our own names and reasons are looked up, so that a table called "note" keeps its name. */
const sayStock = (text: string, say: Say): string => (stockKeyOf(text) ? say(text) : text);

function roundCells({ tableName, shoe, round, player, banker, winner, settlement }: PlayedSlip, say: Say): Row {
  const { bets, staked, paid, commission } = settlement;
  const stakes = bets.map(({ bet, stake }) => `${say(bet, BET_NAMES[bet])}: ${stake / CHIP}`).join(" | ");
  const amounts = [staked, paid, commission].map((amount) => amount / CHIP);
  return [
    sayStock(tableName, say),
    shoe,
    round,
    player.join(" "),
    banker.join(" "),
    say(winner ?? "void"),
    stakes,
    ...amounts,
  ];
}

function noteOf({ corrections = [], voidReason }: PlayedSlip, say: Say): string {
  const corrected = say("corrected", "{{position}} corrected from {{was}} to {{card}}");
  const notes = corrections.map(
    ({ position, was, card, reason }) => fillText(corrected, { position, was, card }) + (reason ? ` (${reason})` : ""),
  );
  return [...notes, ...(voidReason ? [sayStock(voidReason, say)] : [])].join(" | ");
}

export interface CsvStyle {
  zone?: string | undefined;
  words?: Words;
}

const KIND_NAMES: Partial<Record<StatementLine["kind"], string>> = {
  broughtForward: "brought forward",
  takeBack: "taken back",
  forgiven: "borne by the house",
};

/** In chips. The amounts so far sum to each row's total. */
export async function* statementRows(
  name: string,
  lines: AsyncIterable<StatementLine>,
  { zone, words }: CsvStyle,
): AsyncGenerator<Row> {
  const say = sayWith(words);
  // Swedish writes 2026-12-25 21:30:00, which spreadsheets in any country read as a time.
  const clock = zone && new Intl.DateTimeFormat("sv-SE", { timeZone: zone, dateStyle: "short", timeStyle: "medium" });
  const headings = ["name", "kind", "amount", "total", ...ROUND_HEADINGS, "note"].map((key) => say(key));
  yield [zone ? `${say("time")} (${zone})` : say("time"), ...headings];
  for await (const line of lines) {
    const time = clock ? clock.format(line.at) : new Date(line.at).toISOString();
    const kind = say(`kind ${line.kind}`, KIND_NAMES[line.kind] ?? line.kind);
    const cells = "settlement" in line ? roundCells(line, say) : [];
    // A correction stakes nothing, and what it pays is its amount.
    const shown = line.kind === "correction" ? cells.slice(0, ROUND_HEADINGS.indexOf("staked")) : cells;
    const details = [
      ...ROUND_HEADINGS.map((_, index) => shown[index] ?? ""),
      "settlement" in line ? noteOf(line, say) : "",
    ];
    yield [time, name, kind, line.amount / CHIP, line.total / CHIP, ...details];
  }
}

/** The "#" keeps a spreadsheet from reading a tag such as 12E4 as a number. */
const tagCell = (id: string): string => `#${tagOf(id)}`;

export async function* resultRows(
  pages: AsyncIterable<SnapshotRow[]>,
  draws: RaffleDraw[],
  words?: Words,
): AsyncGenerator<Row> {
  const say = sayWith(words);
  yield ["rank", "name", "tag", "net", "rebuys", "raffle draw", "raffle ticket", "tickets held", "tickets in draw"].map(
    (key) => say(key),
  );
  for await (const page of pages) {
    for (const { rank, id, name, net, rebuys } of page) {
      const place = draws.findIndex((each) => each.id === id);
      const draw = draws[place];
      const won = draw ? [place + 1, draw.ticket, draw.tickets, draw.total] : ["", "", "", ""];
      yield [rank ?? "", name, tagCell(id), net / CHIP, rebuys, ...won];
    }
  }
}

export async function* standingRows(pages: AsyncIterable<Standing[]>, words?: Words): AsyncGenerator<Row> {
  const say = sayWith(words);
  const withRank = ranker();
  yield ["rank", "name", "tag", "net", "balance", "staked", "note"].map((key) => say(key));
  for await (const page of pages) {
    for (const { rank, id, name, net, balance, staked, removed, unclaimed, bot } of page.map(withRank)) {
      const amounts = [net, balance, staked].map((amount) => amount / CHIP);
      yield [
        rank ?? "",
        name,
        tagCell(id),
        ...amounts,
        say(removed ? "removed" : unclaimed ? "card not used" : bot ? "bot" : ""),
      ];
    }
  }
}
