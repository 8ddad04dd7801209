import { SIDE_BETS, settingsOf, VARIANT_IDS } from "@baccarat/shared";
import { expect, it } from "vitest";
import { rowsOf } from "./layouts.ts";

const SIDE_BET_SETS = [undefined, [], ["lucky6"], [...SIDE_BETS]];

it.each(VARIANT_IDS)("prints each bet of a %s table once, whichever side bets it offers", (variant) => {
  for (const sideBets of SIDE_BET_SETS) {
    const settings = settingsOf({ name: "T", variant, sideBets });
    const rows = rowsOf(settings);
    expect(rows.flat().sort()).toEqual(settings.offers.map(({ bet }) => bet).sort());
    expect(Math.max(...rows.map((row) => row.length))).toBeLessThanOrEqual(5);
  }
});
