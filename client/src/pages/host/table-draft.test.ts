import { CASINO_NIGHT, changeSpec, checkSpec, settingsOf, VARIANT_IDS } from "@baccarat/shared";
import { describe, expect, it } from "vitest";
import { changesBetween, draftOf, readDraft, withTyped, withVariant } from "./table-draft.ts";
import { parseRatio } from "./typed-numbers.ts";

const PLAIN = draftOf({ name: "A" });
const OVERRIDDEN = {
  name: "A",
  bankerPay: "halfOn6",
  sideBets: ["lucky6"],
  pays: { tie: 900, player: { tie: 10 }, lucky6: { bankerThreeCard6: 2300 } },
  sideLimits: { max: 700 },
  timing: { cardMs: 1250 },
};
const specOf = (draft) => readDraft(draft).spec;

describe("a table's form", () => {
  it.each([CASINO_NIGHT, OVERRIDDEN, ...VARIANT_IDS.map((variant) => ({ name: "A", variant }))])(
    "gives back the table that it was filled from: %j",
    (spec) => {
      const read = readDraft(draftOf(spec));
      expect([settingsOf(read.spec), read.faults]).toEqual([settingsOf(spec), {}]);
    },
  );

  it.each([
    ["8", 800],
    ["8:1", 800],
    ["8 to 1", 800],
    ["9：1", 900],
    ["0,95", 95],
    ["3/2", 150],
    ["0", 0],
    ["1:3", null],
    ["8:0", null],
    ["8:", null],
    ["8:1:1", null],
    ["", null],
  ])("reads the ratio %j as %j", (text, ratio) => {
    expect(parseRatio(text)).toBe(ratio);
  });

  it("names each field that it cannot read", () => {
    const typed = { ...PLAIN.typed, min: "1.000", sideMin: "600", seats: "2.5", cardMs: "soon", "tie.tie": "x" };
    const faults = { min: "chips", sideMax: "belowMin", seats: "seats", cardMs: "time", "tie.tie": "ratio" };
    expect(readDraft({ ...PLAIN, typed }).faults).toEqual(faults);
  });

  it("has the side maximum follow the main one, key by key, until it is set apart", () => {
    const retype = (draft) => ["", "2", "2,", "2,000"].reduce((each, text) => withTyped(each, "max", text), draft);
    expect(retype(PLAIN).typed.sideMax).toBe("200");
    expect(retype(withTyped(PLAIN, "sideMax", "75")).typed.sideMax).toBe("75");
  });

  it("takes a new game's seats and pace, but keeps what the host set", () => {
    expect(specOf(withVariant(PLAIN, "classic"))).toMatchObject({ seats: 14, timing: { bettingMs: 25_000 } });
    const night = specOf(withVariant(draftOf(CASINO_NIGHT), "classic"));
    expect(night).toMatchObject({ seats: null, timing: CASINO_NIGHT.timing });
  });

  it("sends only what changed", () => {
    expect(changesBetween(specOf(PLAIN), specOf({ ...PLAIN, listed: false }))).toEqual({ listed: false });
  });

  it.each([
    ["a side bet with an override dropped", (draft) => ({ ...draft, sideBets: [] })],
    ["another game", (draft) => withVariant(draft, "ez")],
    ["another game with the old bets", (draft) => ({ ...withVariant(draft, "ez"), sideBets: draft.sideBets })],
  ])("changes the table to what the form shows, with %s", (_, edit) => {
    const before = draftOf(OVERRIDDEN);
    const changed = changeSpec(OVERRIDDEN, changesBetween(specOf(before), specOf(edit(before))));
    expect([settingsOf(changed), checkSpec(changed)]).toEqual([settingsOf(specOf(edit(before))), null]);
  });
});
