import { tableChange } from "../../shared/src/contract/settings.ts";

const VALUES = {
  name: ["Jade", "Onyx"],
  variant: ["mini", "classic", "golden-frog", "ez", "no-commission"],
  mode: ["auto", "dealer"],
  shoe: ["virtual", "physical"],
  seats: [null, 200],
  decks: [1, 2],
  limits: [{ min: 500 }, { min: 1_000, max: 400_000 }],
  sideLimits: [{ min: 100 }, { min: 500, max: 5_000 }],
  timing: [
    { cardMs: 100, resultMs: 100 },
    { cardMs: 250, resultMs: 250, dealerAwayMs: 700 },
  ],
  listed: [true, false],
  dealWhenReady: [true, false],
  squeeze: [true, false],
  bankerPay: ["commission", "pushOnThreeCard7", "halfOn6"],
  sideBets: [[], ["playerPair", "bankerPair"]],
  pays: [{ tie: 900 }, { tie: 800, player: 95 }],
};

/** From the schema, so that a new setting cannot be left out. */
export const TABLE_SETTINGS = Object.keys(tableChange.shape);

/** Gives changes of `count` settings each, going round them all. */
export function hostChanges(random, count = 1) {
  let next = 0;
  const one = () => {
    const setting = TABLE_SETTINGS[next++ % TABLE_SETTINGS.length];
    return [setting, random.pick(VALUES[setting])];
  };
  return () => Object.fromEntries(Array.from({ length: count }, one));
}
