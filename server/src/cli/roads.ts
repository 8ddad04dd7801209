import { styleText } from "node:util";
import {
  type Ask,
  type BigRoadMark,
  type Cell,
  type Colour,
  DERIVED_ROADS,
  type DerivedRoad,
  ROAD_ROWS,
  type RoadResult,
  type Roads,
  roadsOf,
  shoeCounts,
} from "@baccarat/shared";
import { Command } from "commander";
import { Failure } from "../failure.ts";
import { readUpTo } from "./input.ts";
import { readResults } from "./parse/results.ts";

const LARGEST_INPUT_MIB = 1;
const COLOURS = { banker: "red", player: "blue", tie: "green" } as const;
const TITLES: Record<DerivedRoad, string> = {
  bigEyeBoy: "Big Eye Boy",
  smallRoad: "Small Road",
  cockroachPig: "Cockroach Pig",
};

/** Six lines of text, with `blank` in each empty cell. */
function grid<Mark extends Cell>(marks: readonly Mark[], blank: string, draw: (mark: Mark) => string): string[] {
  const rows = Array.from({ length: ROAD_ROWS }, (): string[] => []);
  for (const mark of marks) (rows[mark.row] ?? [])[mark.column] = draw(mark);
  return rows.map((row) => Array.from(row, (cell = blank) => cell).join(""));
}

const letterOf = ({ winner }: RoadResult): string => winner.charAt(0).toUpperCase();

function asJson(roads: Roads): string {
  const letters = (colours: (Colour | null)[]): string => colours.map((colour) => colour?.[0] ?? "").join("");
  const asked = (ask: Ask): string => letters(DERIVED_ROADS.map((road) => ask[road]));
  const decided = roads.bigRoad.filter(({ winner }) => winner !== "tie");
  return JSON.stringify({
    bigRoad: grid(decided, " ", letterOf),
    ...Object.fromEntries(DERIVED_ROADS.map((road) => [road, letters(roads[road].map(({ colour }) => colour))])),
    askBanker: asked(roads.askBanker),
    askPlayer: asked(roads.askPlayer),
  });
}

function coloured(colour: Colour | "green", text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(colour, text) : text;
}

function bigRoadCell(mark: BigRoadMark): string {
  return (
    coloured(COLOURS[mark.winner], letterOf(mark)) +
    (mark.ties ? coloured("green", "⁰¹²³⁴⁵⁶⁷⁸⁹"[mark.ties] ?? "⁺") : " ")
  );
}

function asText(roads: Roads, results: RoadResult[]): string {
  const board = <Mark extends Cell>(title: string, marks: Mark[], draw: (mark: Mark) => string): string =>
    [title, ...(marks.length > 0 ? grid(marks, "  ", draw) : ["(not begun)"])]
      .map((row) => row.trimEnd())
      .join("\n")
      .trimEnd();
  const asked = (ask: Ask): string =>
    DERIVED_ROADS.map((road) => `${TITLES[road]} ${ask[road] ? coloured(ask[road], ask[road]) : "none"}`).join(", ");
  const hasTotals = results.some(({ total }) => total !== undefined);
  const { rounds, banker, player, tie } = shoeCounts(results);
  return [
    `Rounds ${rounds}, Banker ${banker}, Player ${player}, Tie ${tie}`,
    board(
      "Bead plate",
      roads.beadPlate,
      (mark) => `${coloured(COLOURS[mark.winner], letterOf(mark) + (mark.total ?? (hasTotals ? " " : "")))} `,
    ),
    board("Big road (a raised number counts ties)", roads.bigRoad, bigRoadCell),
    ...DERIVED_ROADS.map((road) =>
      board(`${TITLES[road]} (r red, b blue)`, roads[road], ({ colour }) => `${coloured(colour, colour.charAt(0))} `),
    ),
    `Ask Banker: ${asked(roads.askBanker)}\nAsk Player: ${asked(roads.askPlayer)}`,
  ].join("\n\n");
}

async function readInput(): Promise<RoadResult[]> {
  if (process.stdin.isTTY) console.error("Type results, such as BBPTB. Ctrl+D ends.");
  const results = readResults(await readUpTo(LARGEST_INPUT_MIB, process.stdin), (note) =>
    console.error(`note: ${note}`),
  );
  if (results.length === 0) throw new Failure("no results were given; try: baccarat roads BBPTB");
  return results;
}

export const roadsCommand = new Command("roads")
  .description("draw the five roads of a shoe's results")
  .argument("[results...]", "such as BBPTB, banker tie, 庄闲和 or B9 P7; with none, from stdin")
  .option("--json", "print JSON")
  .action(async (words: string[], { json }: { json?: true }) => {
    const results = words.length === 0 || words.join() === "-" ? await readInput() : readResults(words.join(" "));
    const roads = roadsOf(results);
    console.log(json ? asJson(roads) : asText(roads, results));
  });
