import {
  BET_NAMES,
  type BetOdds,
  CONDITION_TEXTS,
  exactOdds,
  formatNumber,
  formatPercent,
  formatRatio,
  type Odds,
  PUSH,
  payTable,
  VARIANT_NAMES,
  type VariantId,
} from "@baccarat/shared";
import { Command } from "commander";
import { columns } from "./columns.ts";
import { decksOption, variantOption } from "./game-options.ts";

interface OddsOptions {
  variant: VariantId;
  decks: number;
  json?: true;
}

const percent = (fraction: number): string => formatPercent(fraction, 4);

function rowsOf({ bet, chance, houseEdge, lines }: BetOdds): string[][] {
  const [first, ...others] = lines.map((line) => [
    `  ${CONDITION_TEXTS[line.when]}`,
    line.pays === PUSH ? "push" : formatRatio(line.pays),
    percent(line.chance),
  ]);
  if (first && others.length === 0) return [[BET_NAMES[bet], ...first.slice(1), percent(houseEdge)]];
  return [[BET_NAMES[bet], "", percent(chance), percent(houseEdge)], first ?? [], ...others];
}

function asText({ combinations, bets }: Odds, { variant, decks }: OddsOptions): string {
  return [
    `${VARIANT_NAMES[variant]}, first round of a fresh ${decks}-deck shoe`,
    `Exact, over all ${formatNumber(combinations.total)} six-card sequences`,
    "",
    ...columns([["Bet", "Pays", "Chance", "House edge"], ...bets.flatMap(rowsOf)], 1),
  ].join("\n");
}

function asJson({ combinations, bets }: Odds): string {
  const byBet = (field: "houseEdge" | "chance"): object =>
    Object.fromEntries(bets.map((odds) => [odds.bet, odds[field]]));
  return JSON.stringify({ combinations, houseEdge: byBet("houseEdge"), chance: byBet("chance") });
}

export const oddsCommand = new Command("odds")
  .description("give each bet's exact chance and house edge")
  .addOption(variantOption())
  .addOption(decksOption())
  .option("--json", "print JSON")
  .action((options: OddsOptions) => {
    const odds = exactOdds(payTable(options.variant), options.decks);
    console.log(options.json ? asJson(odds) : asText(odds, options));
  });
