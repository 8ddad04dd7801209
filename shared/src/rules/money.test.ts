import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatChips, formatPercent, formatRatio, parseChips } from "./money.ts";

describe("money", () => {
  it("prints chips, with decimals only where there is a fraction", () => {
    const printed = [0, -0, 95, 123_450, 1_000_000, -1805].map(formatChips);
    expect(printed).toEqual(["0", "0", "0.95", "1,234.50", "10,000", "-18.05"]);
  });

  it("prints ratios and percentages", () => {
    expect([95, 54, 150, 20_000].map(formatRatio)).toEqual(["0.95:1", "0.54:1", "1.5:1", "200:1"]);
    expect([formatPercent(0.010579), formatPercent(0.010579, 4)]).toEqual(["1.06%", "1.0579%"]);
  });

  it.each([
    [" 25 ", 2500],
    ["1,000", 100_000],
    ["1 000", 100_000],
    ["1\u202f000", 100_000],
    ["1'000'000", 100_000_000],
    ["1,000.50", 100_050],
    ["1 000,50", 100_050],
    ["12,5", 1250],
    ["18.05", 1805],
    ["２５", 2500],
  ])("reads %j as %i hundredths", (text, amount) => {
    expect(parseChips(text)).toBe(amount);
  });

  it.each(["", "1.000", "0,500", "1 000,000", "1,000,50", "-5", "1e3", "0x10", "5 chips", "1,0000", "9".repeat(13)])(
    "does not guess at %j",
    (text) => {
      expect(parseChips(text)).toBeNull();
    },
  );

  it("reads back whatever it prints", () => {
    const property = fc.property(fc.integer({ min: 0, max: 1e13 }), (amount) => {
      expect(parseChips(formatChips(amount))).toBe(amount);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
