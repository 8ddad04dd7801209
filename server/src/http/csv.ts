import { pipeline } from "node:stream/promises";
import {
  BET_NAMES,
  CHIP,
  fillText,
  type Heat,
  type HeatSeat,
  type HistoryEntry,
  heatOutcome,
  type RaffleDraw,
  ranker,
  type Stage,
  type Standing,
  type StatementLine,
  stockKeyOf,
  tagOf,
} from "@baccarat/shared";
import { stringify } from "csv-stringify";
import type { SnapshotRow } from "../store/records.ts";
import { withFirstRead } from "./lists.ts";
import type { Send } from "./router.ts";

type Row = (string | number)[];

/**
 * Text that a spreadsheet would run as a formula gets a leading apostrophe, also where it follows a mark that some
 * spreadsheets split cells on. Numbers, negative ones too, stay numbers.
 */
function escapeFormulas(value: string): string {
  return value.replace(/(^|[;\t])(?=[ "]*[=+\-@\t\r＝＋－＠])/g, "$1'");
}

async function csvFile<Read>(
  name: string,
  headings: Row,
  reads: AsyncGenerator<Read>,
  rowsOf: (read: Read) => Row[],
): Promise<Send> {
  const begun = await withFirstRead(reads);
  async function* rows(): AsyncGenerator<Row> {
    yield headings;
    for await (const read of begun) yield* rowsOf(read);
  }
  // The byte order mark is what makes Excel read names in any script.
  const csv = stringify({
    bom: true,
    record_delimiter: "windows",
    quoted_string: true,
    cast: { string: escapeFormulas },
  });
  return (response) => {
    response.attachment(`baccarat-${name}.csv`).flushHeaders();
    return pipeline(rows, csv, response);
  };
}

const ROUND_HEADINGS = "table,shoe,round,player cards,banker cards,winner,stakes,staked,paid,commission".split(",");

type PlayedSlip = Omit<HistoryEntry, "balance" | "balanceVersion">;

/** The word for a key in the reader's language, or else `english`, which is by default the key. */
type Say = (key: string, english?: string) => string;

const sayWith =
  (words: CsvStyle["words"] = {}): Say =>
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
  words?: Record<string, string> | undefined;
}

const KIND_NAMES: Partial<Record<StatementLine["kind"], string>> = {
  broughtForward: "brought forward",
  takeBack: "taken back",
  forgiven: "borne by the house",
};

/** In chips. The amounts so far sum to each row's total. */
export function statementCsv(name: string, lines: AsyncGenerator<StatementLine>, style: CsvStyle): Promise<Send> {
  const { zone, words } = style;
  const say = sayWith(words);
  // Swedish writes 2026-12-25 21:30:00, which spreadsheets in any country read as a time.
  const clock = zone && new Intl.DateTimeFormat("sv-SE", { timeZone: zone, dateStyle: "short", timeStyle: "medium" });
  const headings = ["name", "kind", "amount", "total", ...ROUND_HEADINGS, "note"].map((key) => say(key));
  return csvFile("statement", [zone ? `${say("time")} (${zone})` : say("time"), ...headings], lines, (line) => {
    const time = clock ? clock.format(line.at) : new Date(line.at).toISOString();
    const kind = say(`kind ${line.kind}`, KIND_NAMES[line.kind] ?? line.kind);
    const cells = "settlement" in line ? roundCells(line, say) : [];
    // A correction stakes nothing, and what it pays is its amount.
    const shown = line.kind === "correction" ? cells.slice(0, ROUND_HEADINGS.indexOf("staked")) : cells;
    const details = ROUND_HEADINGS.map((_, index) => shown[index] ?? "");
    const note = "settlement" in line ? noteOf(line, say) : "";
    return [[time, name, kind, line.amount / CHIP, line.total / CHIP, ...details, note]];
  });
}

const GUEST_HEADINGS = ["rank", "name", "tag", "net"];

function guestCells({ rank, id, name, net }: Pick<SnapshotRow, "rank" | "id" | "name" | "net">): Row {
  // The "#" keeps a spreadsheet from reading a tag such as 12E4 as a number.
  return [rank ?? "", name, `#${tagOf(id)}`, net / CHIP];
}

const HEAT_HEADINGS = ["heat", "seat", "chips", "outcome"];

function outcomeWithLot(heat: Heat, seat: HeatSeat): string {
  const outcome = heatOutcome(heat, seat) ?? "undecided";
  return !seat.withdrawn && heat.lots?.includes(seat.id) ? `${outcome} by lot` : outcome;
}

/** By guest, their cells for one stage. */
function stageCells({ heats }: Stage, say: Say): Map<string, Row> {
  return new Map(
    heats.flatMap((heat) =>
      heat.seats.map((seat) => [
        seat.id,
        [heat.number, seat.seat, seat.balance / CHIP, say(outcomeWithLot(heat, seat))],
      ]),
    ),
  );
}

export function resultsCsv(
  contest: number,
  pages: AsyncGenerator<SnapshotRow[]>,
  draws: RaffleDraw[],
  stages: Stage[],
  { words }: CsvStyle,
): Promise<Send> {
  const say = sayWith(words);
  const keys = [...GUEST_HEADINGS, "rebuys", "raffle draw", "raffle ticket", "tickets held", "tickets in draw"];
  const played = stages.map((stage) => stageCells(stage, say));
  const rowOf = (guest: SnapshotRow): Row => {
    const place = draws.findIndex(({ id }) => id === guest.id);
    const draw = draws[place];
    const won = draw ? [place + 1, draw.ticket, draw.tickets, draw.total] : ["", "", "", ""];
    const heats = played.flatMap((cells) => cells.get(guest.id) ?? HEAT_HEADINGS.map(() => ""));
    return [...guestCells(guest), guest.rebuys, ...won, ...heats];
  };
  const stageHeadings = stages.flatMap(({ heats }, index) => {
    const name = heats[0]?.isFinal ? say("final") : `${say("stage")} ${index + 1}`;
    return HEAT_HEADINGS.map((key) => `${name}: ${say(key)}`);
  });
  return csvFile(`contest-${contest}`, [...keys.map((key) => say(key)), ...stageHeadings], pages, (page) =>
    page.map(rowOf),
  );
}

export function standingsCsv(pages: AsyncGenerator<Standing[]>, { words }: CsvStyle): Promise<Send> {
  const say = sayWith(words);
  const withRank = ranker();
  const headings = [...GUEST_HEADINGS, "balance", "staked", "note"].map((key) => say(key));
  const rowOf = (guest: Standing): Row => {
    const note = guest.removed ? "removed" : guest.unclaimed ? "card not used" : guest.bot ? "bot" : "";
    return [...guestCells(withRank(guest)), guest.balance / CHIP, guest.staked / CHIP, say(note)];
  };
  return csvFile("standings", headings, pages, (page) => page.map(rowOf));
}
