import { describe, expect, it } from "vitest";
import { VARIANT_IDS } from "../rules/variants.ts";
import { CASINO_NIGHT } from "./presets.ts";
import { changeSpec, checkSpec, edgeWarnings, settingsOf } from "./settings.ts";
import { checkSlip } from "./slips.ts";

const settings = (fields) => settingsOf({ name: "A", ...fields });

describe("a table's settings", () => {
  it("default to an automatic Mini table", () => {
    expect(settings({})).toMatchObject({ variant: "mini", mode: "auto", shoe: "virtual", seats: 7, decks: 8 });
    expect(settings({ variant: "classic" }).seats).toBe(14);
    expect(settings({ shoe: "physical" }).mode).toBe("dealer");
    expect(settingsOf(CASINO_NIGHT)).toMatchObject({ shoe: "physical", mode: "dealer", seats: null });
  });

  it.each([
    [500_000, 50_000],
    [2500, 200],
    [500, 100],
  ])("run side bets from 1 chip to a tenth of a maximum of %i, in whole chips", (max, sideMax) => {
    const [player, , , pair] = settings({ limits: { max } }).offers;
    expect([player, pair]).toMatchObject([
      { min: 500, max },
      { min: 100, max: sideMax },
    ]);
  });

  it("take side limits that are set apart", () => {
    expect(settings({ sideLimits: { min: 200, max: 900 } }).offers.at(-1)).toMatchObject({ min: 200, max: 900 });
  });
});

describe("a change", () => {
  const spec = { name: "A", limits: { min: 100, max: 900 }, sideBets: ["big"], pays: { big: 60 } };

  it("merges limits, and keeps what it does not name", () => {
    expect(changeSpec(spec, { limits: { max: 800 }, variant: "mini" })).toMatchObject({
      ...spec,
      limits: { min: 100, max: 800 },
    });
  });

  it("drops the old house rules with a new variant, unless it names its own", () => {
    const changed = changeSpec(spec, { variant: "ez", pays: { tie: 900 } });
    expect([changed.sideBets, changed.pays]).toEqual([undefined, { tie: 900 }]);
  });
});

describe("checking a spec", () => {
  it.each([
    [{ limits: { min: 600_000 } }, "limits: the minimum of 6,000 chips is above the maximum of 5,000"],
    [{ sideLimits: { min: 60_000 } }, "sideLimits: the minimum of 600 chips is above the maximum of 500"],
    [{ pays: { koi8: 3000 } }, "pays.koi8: this table does not offer that bet"],
    [{ pays: { playerBonus: 300 } }, "pays.playerBonus: give a ratio for each line"],
    [{ pays: { tie: { bankerWins: 300 } } }, "pays.tie: give a ratio for each line to change, from tie"],
  ])("refuses %j", (fields, message) => {
    expect(checkSpec({ name: "A", ...fields }).error.message).toContain(message);
  });

  it("accepts overrides that fit their bets", () => {
    expect(checkSpec({ name: "A", pays: { tie: 900, banker: 96, playerBonus: { playerBy9: 2000 } } })).toBeNull();
  });

  it.each([{ big: 50 }, { big: 54 }, { small: 95 }, { player: 1 }])("accepts %j, which is under 1:1", (pays) => {
    expect(checkSpec({ name: "A", variant: "classic", pays })).toBeNull();
  });

  it.each([{ tie: 9 }, { playerBonus: { playerBy9: 30 } }])("refuses %j, which is not in hundredths", (pays) => {
    expect(checkSpec({ name: "A", pays }).error.message).toMatch(/must be at least 1:1, in hundredths/);
  });
});

describe("edge warnings", () => {
  it.each(VARIANT_IDS)("are not raised by %s as it comes", (variant) => {
    for (const decks of [1, 6, 8]) expect(edgeWarnings(settings({ variant, decks }))).toEqual([]);
  });

  it("say how large the bettors' edge is", () => {
    const warnings = edgeWarnings(settings({ pays: { tie: 1000, banker: 100 } }));
    expect(warnings.map(({ message }) => message)).toEqual([
      "Banker gives bettors an edge of 1.24%",
      "Tie gives bettors an edge of 4.67%",
    ]);
    expect(warnings[1].bettorEdge).toBeCloseTo((11 * 475627426473216) / 4998398275503360 - 1, 12);
  });

  it("say when the house takes far more than usual, but not a little more", () => {
    expect(edgeWarnings(settings({ variant: "classic", pays: { player: 1, big: 50, banker: 90 } }))).toEqual([
      { bet: "player", bettorEdge: expect.closeTo(-0.4541, 4), message: "Player gives the house an edge of 45.41%" },
    ]);
  });

  it("follow the number of decks", () => {
    const pays = { playerPair: 1300 };
    expect([8, 1].map((decks) => edgeWarnings(settings({ pays, decks })).length)).toEqual([1, 0]);
  });
});

describe("checking a slip", () => {
  const { offers } = settings({});

  it("accepts stakes at the limits, on both sides, and no stakes", () => {
    expect(checkSlip({ player: 500, banker: 500_000, playerPair: 100 }, offers)).toBeNull();
    expect(checkSlip({}, offers)).toBeNull();
  });

  it("names a bet that is not offered by its id too, if there is such a bet", () => {
    expect(checkSlip({ koi8: 500 }, offers).error.details).toEqual({ name: "Koi 8", bet: "koi8" });
    expect(checkSlip({ koi9: 500 }, offers).error.details).not.toHaveProperty("bet");
  });

  it.each([
    [{ banker: 400 }, "outside-limits", "Banker takes 5 to 5,000 chips"],
    [{ banker: -500 }, "outside-limits", "Banker takes 5 to 5,000 chips"],
    [{ player: 500, playerPair: 50_100 }, "outside-limits", "Player Pair takes 1 to 500 chips"],
    [{ tie: 550 }, "whole-chips", "The stake on Tie must be whole chips, in hundredths: 500 is 5 chips"],
    [{ tie: 25 }, "whole-chips", "The stake on Tie must be whole chips, in hundredths: 500 is 5 chips"],
    [{ Banker: 500 }, "bet-not-offered", expect.stringContaining('offer "Banker", only player, banker, tie')],
    [{ koi8: 500 }, "bet-not-offered", "This table does not offer Koi 8"],
    [{ constructor: 500 }, "bet-not-offered", expect.stringContaining('does not offer "constructor"')],
  ])("refuses %j", (slip, code, message) => {
    expect(checkSlip(slip, offers).error).toMatchObject({ code, message });
  });
});
