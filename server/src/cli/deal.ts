import { once } from "node:events";
import {
  BET_NAMES,
  decisionsOf,
  explainDecision,
  formatChips,
  formatNumber,
  payTable,
  type RoundResult,
  resultOf,
  type SettledBet,
  type Settlement,
  SIDES,
  type Slip,
  settleSlip,
  showdownOf,
  type VariantId,
} from "@baccarat/shared";
import { Command } from "commander";
import { Failure } from "../failure.ts";
import { readLines } from "../lines.ts";
import { columns } from "./columns.ts";
import { betOption, checkOffered, variantOption } from "./game-options.ts";
import { cardsIn, isCard, readerUnder, type TypedCards, wordsOf } from "./parse/card-line.ts";
import { checkPairsKnown, readRound, sideWithUnknownPair, type TypedRound } from "./parse/round.ts";
import { checkIsText, SEP_LINE } from "./parse/spreadsheet.ts";

/** Room for a sheet's row with every empty cell saved. */
const LONGEST_LINE = 20_000;
const TITLE_HINT =
  ". If this is a title, delete it; a sheet's columns may be headed Player and Banker, or Card 1, Card 2…";

interface DealOptions {
  variant: VariantId;
  bet?: Slip;
  json?: true;
}

function settle(round: TypedRound, slip: Slip, variant: VariantId): Settlement {
  checkPairsKnown(round, slip);
  const unknown = slip.perfectPair && sideWithUnknownPair(round);
  if (unknown) throw new Failure(`Perfect Pair depends on the suits of ${BET_NAMES[unknown]}'s pair; type them both`);
  return settleSlip(slip, payTable(variant), showdownOf(round.hands));
}

function announce({ winner, playerTotal, bankerTotal }: RoundResult): string {
  if (winner === "tie") return `Tie at ${playerTotal}.`;
  return `${BET_NAMES[winner]} wins, ${Math.max(playerTotal, bankerTotal)} over ${Math.min(playerTotal, bankerTotal)}.`;
}

function explainBet({ bet, stake, outcome, won, commission }: SettledBet): string {
  const win = `wins ${formatChips(won)}${commission ? `, after ${formatChips(commission)} commission` : ""}`;
  return `${formatChips(stake)} on ${BET_NAMES[bet]} ${{ win, push: "pushes", lose: "loses" }[outcome]}.`;
}

function explain({ hands, shown, note }: TypedRound, result: RoundResult, settlement: Settlement | undefined): string {
  const decisions = decisionsOf(hands);
  const rows = SIDES.map((side) => [BET_NAMES[side], shown[side].join(" "), `= ${result[`${side}Total`]}`]);
  const reasons = SIDES.flatMap((side) => (decisions[side] ? `${explainDecision(decisions[side])}.` : []));
  const money = settlement
    ? [...settlement.bets.map(explainBet), `Net: ${settlement.net > 0 ? "+" : ""}${formatChips(settlement.net)}`]
    : [];
  return [...(note ? [note] : []), ...columns(rows, 3), ...reasons, announce(result), ...money].join("\n");
}

function play(cards: TypedCards, { variant, bet, json }: DealOptions): string {
  const round = readRound(cards);
  const result = resultOf(round.hands);
  const settlement = bet && settle(round, bet, variant);
  const { playerTotal, bankerTotal, winner } = result;
  return json
    ? JSON.stringify({ ...round.shown, playerTotal, bankerTotal, winner, settlement, note: round.note })
    : explain(round, result, settlement);
}

/** A bad line is reported and sets the exit code, and the lines after it are still played. */
async function playLines(options: DealOptions): Promise<void> {
  if (process.stdin.isTTY) console.error("Type a round a line, such as 9H 2C KD 5S. Ctrl+D ends.");
  let played = 0;
  let read = cardsIn;
  const tooLong = (number: number): Failure =>
    new Failure(`line ${number} is over the limit of ${formatNumber(LONGEST_LINE)} characters`);
  for await (const [lineNumber, line] of readLines(process.stdin, LONGEST_LINE, tooLong)) {
    // What a slow reader has not taken yet would otherwise pile up in memory.
    for (const output of [process.stdout, process.stderr]) if (output.writableNeedDrain) await once(output, "drain");
    checkIsText(line);
    const words = wordsOf(line);
    if (words.length === 0 || SEP_LINE.test(line)) continue;
    const hasProse = words.some((word) => !isCard(word));
    const reader = hasProse && readerUnder(line);
    if (reader) {
      read = reader;
      continue;
    }
    try {
      const text = play(read(line), options);
      console.log(played++ > 0 && !options.json ? `\n${text}` : text);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      const mayBeTitle = played === 0 && read === cardsIn && !isCard(words[0] as string);
      console.error(`error: line ${lineNumber}: ${error.message}${mayBeTitle ? TITLE_HINT : ""}`);
      process.exitCode = 1;
    }
  }
  if (played === 0 && !process.exitCode) throw new Failure("no cards were given; try: baccarat deal 9H 2C KD 5S");
}

export const dealCommand = new Command("deal")
  .description("play a round from its cards, and explain each draw")
  .argument("[card...]", "in dealing order, or as Player 4 5 Banker K 3; with none, a round a line from stdin")
  .addOption(variantOption())
  .addOption(betOption("a stake to settle, such as banker=25; repeat it for more"))
  .option("--json", "print a line of JSON a round")
  .action(async (cards: string[], options: DealOptions) => {
    checkOffered(options);
    if (cards.length === 0) await playLines(options);
    // With tabs, so that a quoted group of cards stays a group.
    else console.log(play(cardsIn(cards.join("\t")), options));
  });
