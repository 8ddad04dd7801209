import {
  BET_NAMES,
  BETS,
  CHIP,
  formatChips,
  MAX_DECKS,
  parseChips,
  payTable,
  type Slip,
  stakesOf,
  VARIANT_IDS,
  VARIANT_NAMES,
  type VariantId,
} from "@baccarat/shared";
import { InvalidArgumentError, Option } from "commander";
import { Failure } from "../failure.ts";
import { wholeNumber } from "./arguments.ts";

/** Keeps the largest payout an exact integer. */
const MAX_STAKE = 1_000_000_000 * CHIP;

/** Finds an id by itself or by its printed name, whatever the case, accents and punctuation. */
function findNamed<Id extends string>(ids: readonly Id[], names: Record<Id, string>, typed: string): Id | undefined {
  const bare = (text: string): string =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\s_'’\p{M}-]/gu, "");
  return ids.find((id) => [id, names[id]].map(bare).includes(bare(typed)));
}

/** A parser for an option that takes one of these, by id or by name. */
export function oneOf<Id extends string>(
  plural: string,
  ids: readonly Id[],
  names: Record<Id, string>,
): (text: string) => Id {
  return (text) => {
    const id = findNamed(ids, names, text);
    if (!id) throw new InvalidArgumentError(`The ${plural} are ${ids.join(", ")}.`);
    return id;
  };
}

export function wholeChips(text: string): number {
  const amount = parseChips(text);
  if (amount && amount % CHIP === 0 && amount <= MAX_STAKE) return amount;
  throw new InvalidArgumentError(`An amount is a whole number of chips from 1 to ${formatChips(MAX_STAKE)}.`);
}

export function decksOption(): Option {
  return new Option("--decks <n>", `decks in the shoe, 1 to ${MAX_DECKS}`)
    .argParser(wholeNumber(1, MAX_DECKS))
    .default(MAX_DECKS);
}

export function variantOption(): Option {
  return new Option("--variant <id>", VARIANT_IDS.join(", "))
    .argParser(oneOf("variants", VARIANT_IDS, VARIANT_NAMES))
    .default("mini");
}

function addStake(slip: Slip, text: string): Slip {
  const [name = "", amount, ...rest] = text.split("=");
  if (amount === undefined || rest.length > 0) throw new InvalidArgumentError("Write a bet as banker=25.");
  const bet = findNamed(BETS, BET_NAMES, name);
  if (!bet) throw new InvalidArgumentError(`There is no bet called "${name}". The bets are ${BETS.join(", ")}.`);
  if (slip[bet]) throw new InvalidArgumentError(`${BET_NAMES[bet]} is named twice; give its whole stake once.`);
  return { ...slip, [bet]: wholeChips(amount) };
}

/** A comma parts two bets only where a name follows it, so that `banker=1,000,tie=5` reads as it was meant. */
const BETWEEN_BETS = /[,;](?=[^,;=]*=)/;

export function betOption(description: string): Option {
  return new Option("--bet <bet=chips>", description).argParser((text: string, slip: Slip = {}) =>
    text.split(BETWEEN_BETS).reduce(addStake, slip),
  );
}

export function checkOffered({ variant, bet: slip = {} }: { variant: VariantId; bet?: Slip | undefined }): void {
  for (const [bet] of stakesOf(slip)) {
    const offering = VARIANT_IDS.filter((id) => payTable(id).some((terms) => terms.bet === bet));
    if (offering.includes(variant)) continue;
    throw new Failure(`${VARIANT_NAMES[variant]} has no ${BET_NAMES[bet]} bet; use --variant ${offering.join(" or ")}`);
  }
}
