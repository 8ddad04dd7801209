import {
  BET_NAMES,
  formatChips,
  formatNumber,
  formatPercent,
  type Slip,
  stakesOf,
  VARIANT_NAMES,
  type VariantId,
} from "@baccarat/shared";
import {
  formatShare,
  PICKS,
  type SidePick,
  Simulation,
  type SimulationOptions,
  type SimulationReport,
  SYSTEM_IDS,
  SYSTEM_NAMES,
  type SystemId,
} from "@baccarat/shared/lab";
import { Command, Option } from "commander";
import { Failure } from "../failure.ts";
import { wholeNumber } from "./arguments.ts";
import { columns } from "./columns.ts";
import { betOption, checkOffered, decksOption, oneOf, variantOption, wholeChips } from "./game-options.ts";

interface SimulateOptions extends SimulationOptions {
  system: SystemId;
  pick: SidePick;
  variant: VariantId;
  json?: true;
}

const USUAL_BET: Slip = { banker: 2_500 };
const MOST_SHOES = 1_000_000_000;
const SHOES_BETWEEN_UPDATES = 20_000;
const PICK_TEXTS: Record<SidePick, string> = {
  fixed: "",
  follow: ", following the last winner",
  oppose: ", opposing the last winner",
};

const signed = (fraction: number): string => (fraction > 0 ? "+" : "") + formatPercent(fraction, 3);

function rareLossLines({ rareLoss }: SimulationReport): string[] {
  if (!rareLoss) return [];
  const { losses, cost, oneIn } = rareLoss;
  return [
    "",
    "The rare loss has not come yet.",
    `${losses} losses in a row would take this system to its limit, and cost ${formatChips(cost)}.`,
    `Each time it starts from the base stake, the chance of that is about 1 in ${formatNumber(oneIn)}.`,
  ];
}

function asText(report: SimulationReport, { system, pick, variant, bet = {}, bankroll }: SimulateOptions): string {
  const { interval, shoes, sessions, rounds, net } = report;
  const stakes = stakesOf(bet).map(([name, stake]) => `${formatChips(stake)} on ${BET_NAMES[name]}`);
  return [
    `${SYSTEM_NAMES[system]} with a base of ${stakes.join(" and ")}${PICK_TEXTS[pick]}, at ${VARIANT_NAMES[variant]}`,
    `Seed ${report.seed}, shoes ${formatNumber(shoes)}, sessions ${formatNumber(sessions)}, rounds ${formatNumber(rounds)}`,
    "",
    ...columns(
      [
        ["Wagered", formatChips(report.wagered)],
        ["Net", (net > 0 ? "+" : "") + formatChips(net)],
        ["Result per chip wagered", signed(report.perChip)],
        [`  ${formatPercent(interval.confidence, 1)} interval`, `${signed(interval.low)} to ${signed(interval.high)}`],
        ["  By the exact edge", signed(-report.houseEdge)],
        ["Sessions that ended ahead", formatShare(report.ahead)],
        ["Sessions ruined (could not cover a stake)", bankroll ? formatShare(report.ruined) : "no --bankroll"],
        ["Worst drawdown", formatChips(report.worstDrawdown)],
      ],
      1,
    ),
    ...rareLossLines(report),
  ].join("\n");
}

function start(options: SimulateOptions): Simulation {
  checkOffered(options);
  try {
    const { json: _json, ...asked } = options;
    return new Simulation(asked);
  } catch (error) {
    throw error instanceof RangeError ? new Failure(error.message) : error;
  }
}

function run(options: SimulateOptions): void {
  const simulation = start(options);
  const { stderr } = process;
  while (simulation.progress < 1) {
    if (stderr.isTTY) stderr.write(`\rDealing… ${Math.floor(simulation.progress * 100)}%`);
    simulation.play(SHOES_BETWEEN_UPDATES);
  }
  if (stderr.isTTY) stderr.write("\r\x1b[K");
  const report = simulation.report();
  const { paths: _paths, total: _total, ...figures } = report;
  console.log(options.json ? JSON.stringify(figures) : asText(report, options));
}

export const simulateCommand = new Command("simulate")
  .description("play a betting system through shuffled shoes")
  .option("--system <name>", SYSTEM_IDS.join(", "), oneOf("systems", SYSTEM_IDS, SYSTEM_NAMES), "flat")
  .addOption(betOption("the base stake (default: banker=25); repeat it for more"))
  .addOption(
    new Option("--pick <how>", "move the stake with or against the last winner").choices(PICKS).default("fixed"),
  )
  .addOption(variantOption())
  .addOption(decksOption())
  .option("--shoes <n>", "shoes in the whole run", wholeNumber(1, MOST_SHOES), 10_000)
  .option("--session-shoes <n>", "shoes in a session", wholeNumber(1, MOST_SHOES), 1)
  .option("--bankroll <chips>", "what each session starts with (default: no end to them)", wholeChips)
  .option("--max <chips>", "the table's maximum (default: 5,000, and 500 on side bets)", wholeChips)
  .option("--seed <text>", "repeats a run exactly")
  .option("--json", "print JSON")
  .action((options: SimulateOptions) => run({ bet: USUAL_BET, ...options }));
