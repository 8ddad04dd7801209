import {
  BET_NAMES,
  BETS,
  CHIP,
  formatChips,
  parseChips,
  type Slip,
  VARIANT_IDS,
  VARIANT_NAMES,
  type VariantId,
} from "@baccarat/shared";
import { InvalidArgumentError, Option } from "commander";

/** Keeps the largest payout an exact integer. */
const MAX_STAKE = 1_000_000_000 * CHIP;

/** Finds an id by itself or by its printed name, whatever the case, spaces and hyphens. */
function findNamed<Id extends string>(ids: readonly Id[], names: Record<Id, string>, typed: string): Id | undefined {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  return ids.find((id) => [id, names[id]].map(bare).includes(bare(typed)));
}

function parseVariant(text: string): VariantId {
  const variant = findNamed(VARIANT_IDS, VARIANT_NAMES, text);
  if (!variant) throw new InvalidArgumentError(`The variants are ${VARIANT_IDS.join(", ")}.`);
  return variant;
}

export function variantOption(): Option {
  return new Option("--variant <id>", VARIANT_IDS.join(", ")).argParser(parseVariant).default("mini");
}

function addStake(slip: Slip, text: string): Slip {
  const [name = "", amount, ...rest] = text.split("=");
  if (amount === undefined || rest.length > 0) throw new InvalidArgumentError("Write a bet as banker=25.");
  const bet = findNamed(BETS, BET_NAMES, name);
  if (!bet) throw new InvalidArgumentError(`There is no bet called "${name}". The bets are ${BETS.join(", ")}.`);
  if (slip[bet]) throw new InvalidArgumentError(`${BET_NAMES[bet]} is named twice; give its whole stake once.`);
  const stake = parseChips(amount);
  if (!stake || stake % CHIP !== 0 || stake > MAX_STAKE) {
    throw new InvalidArgumentError(`A stake is a whole number of chips from 1 to ${formatChips(MAX_STAKE)}.`);
  }
  return { ...slip, [bet]: stake };
}

/** A comma parts two bets only where a name follows it, so that `banker=1,000,tie=5` reads as it was meant. */
const BETWEEN_BETS = /[,;](?=[^,;=]*=)/;

export function betOption(): Option {
  return new Option("--bet <bet=chips>", "a stake to settle, such as banker=25; repeat it for more").argParser(
    (text: string, slip: Slip = {}) => text.split(BETWEEN_BETS).reduce(addStake, slip),
  );
}
