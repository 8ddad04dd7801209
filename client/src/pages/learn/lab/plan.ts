import { type Bet, CHIP, MAX_DECKS, parseChips, payTable, settingsOf, VARIANT_IDS } from "@baccarat/shared";
import { type SimulationOptions, SYSTEM_IDS, SYSTEMS } from "@baccarat/shared/lab";

/** The lab's form, which is also its address. */
export const FIRST_PLAN = {
  system: "martingale",
  on: "banker",
  variant: "mini",
  decks: String(MAX_DECKS),
  stake: "25",
  bankroll: "5000",
  max: "",
  sessions: "10000",
  sessionShoes: "1",
  seed: "1",
};
export type Plan = typeof FIRST_PLAN;

export const MOVING_BETS = ["follow", "oppose"] as const;

export const isMoving = (on: string): on is (typeof MOVING_BETS)[number] => MOVING_BETS.some((each) => each === on);

export interface FieldError {
  field: keyof Plan;
  problem: "choice" | "whole" | "overMax" | "underStake";
}

const NUMBERS = ["stake", "bankroll", "max", "sessions", "sessionShoes"] as const;

/** An address means the same in every region, so a comma in it always marks thousands. */
export function planIn(search: URLSearchParams): Plan {
  const plan = Object.fromEntries(
    Object.entries(FIRST_PLAN).map(([name, usual]) => [name, search.get(name) ?? usual]),
  ) as Plan;
  for (const name of NUMBERS)
    if (/^[1-9]\d{0,2}(,\d{3})+$/.test(plan[name])) plan[name] = plan[name].replaceAll(",", "");
  return plan;
}

/** A plan that has been accepted, with its numbers in bare digits. */
export function addressOf(plan: Plan): string {
  const search = new URLSearchParams(plan);
  for (const name of NUMBERS) search.set(name, String(whole(plan[name]) || ""));
  return search.toString();
}

export function betsAt(variant: string): Bet[] {
  return payTable(VARIANT_IDS.find((id) => id === variant) ?? "mini").map(({ bet }) => bet);
}

/** A standard table's, which is lower on a side bet. */
export function usualMax({ variant, on }: Plan): number {
  const { offers, limits } = settingsOf({ name: "", variant: VARIANT_IDS.find((id) => id === variant) ?? "mini" });
  return (offers.find(({ bet }) => bet === on) ?? limits).max;
}

export const LARGEST = 10_000_000;

function whole(typed: string): number {
  const count = (parseChips(typed) ?? 0) / CHIP;
  return Number.isInteger(count) && count <= LARGEST ? count : 0;
}

export function readPlan(plan: Plan): SimulationOptions | FieldError {
  const system = SYSTEM_IDS.find((id) => id === plan.system);
  const variant = VARIANT_IDS.find((id) => id === plan.variant);
  const pick = isMoving(plan.on) ? plan.on : undefined;
  const bet = pick ? "banker" : betsAt(plan.variant).find((each) => each === plan.on);
  const decks = whole(plan.decks);
  if (!system) return { field: "system", problem: "choice" };
  if (!variant) return { field: "variant", problem: "choice" };
  if (!bet) return { field: "on", problem: "choice" };
  if (!decks || decks > MAX_DECKS) return { field: "decks", problem: "choice" };
  const isLeftOut = (name: keyof Plan): boolean => (name === "bankroll" || name === "max") && plan[name].trim() === "";
  const field = NUMBERS.find((name) => !whole(plan[name]) && !isLeftOut(name));
  if (field) return { field, problem: "whole" };
  const stake = whole(plan.stake) * CHIP;
  const max = whole(plan.max) * CHIP || usualMax(plan);
  const sessionShoes = whole(plan.sessionShoes);
  const bankroll = isLeftOut("bankroll") ? undefined : whole(plan.bankroll) * CHIP;
  if (stake > max) return { field: "stake", problem: "overMax" };
  if (bankroll && bankroll < Math.min(max, stake * SYSTEMS[system](LARGEST).units))
    return { field: "bankroll", problem: "underStake" };
  const shoes = whole(plan.sessions) * sessionShoes;
  return {
    system,
    variant,
    decks,
    pick,
    bet: { [bet]: stake },
    max,
    bankroll,
    shoes,
    sessionShoes,
    seed: plan.seed.trim(),
  };
}
