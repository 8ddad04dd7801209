import fc from "fast-check";
import { afterEach, describe, expect, it } from "vitest";
import { formatChips, formatNumber, formatPercent, formatRatio, parseChips, setNumberLocale } from "./money.ts";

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

describe("numbers in a reader's region", () => {
  afterEach(() => setNumberLocale("en-US"));

  it.each([
    ["de-DE", "1.234.567,50", "10.000", "0,95:1", "1,06%"],
    ["fr-FR", "1\u202f234\u202f567,50", "10\u202f000", "0,95:1", "1,06%"],
    ["en-IN", "12,34,567.50", "10,000", "0.95:1", "1.06%"],
    ["zh-HK", "1,234,567.50", "10,000", "0.95:1", "1.06%"],
    ["ar-EG", "1,234,567.50", "10,000", "0.95:1", "1.06%"],
  ])("are written as in %s", (locale, ...expected) => {
    setNumberLocale(locale);
    expect([formatChips(123_456_750), formatNumber(10_000), formatRatio(95), formatPercent(0.010579)]).toEqual(
      expected,
    );
  });

  const TYPED = ["1.000", "1,000", "1 000", "1,5", "1.5", "1.000,50", "1,000.50", "1,00,000", "1.000.000", "0.950"];

  it.each([
    ["en-US", [null, 1_000, 1_000, 1.5, 1.5, null, 1_000.5, null, null, null]],
    ["en-IN", [null, 1_000, 1_000, 1.5, 1.5, null, 1_000.5, 100_000, null, null]],
    ["de-DE", [1_000, null, 1_000, 1.5, 1.5, 1_000.5, 1_000.5, null, 1_000_000, null]],
    ["es-ES", [1_000, null, 1_000, 1.5, 1.5, 1_000.5, 1_000.5, null, 1_000_000, null]],
    ["fr-FR", [null, null, 1_000, 1.5, 1.5, null, 1_000.5, null, null, null]],
  ])("are read as they are meant in %s, or refused", (locale, chips) => {
    setNumberLocale(locale);
    expect(TYPED.map(parseChips)).toEqual(chips.map((each) => each && each * 100));
  });

  it.each(["de-DE", "de-AT", "de-CH", "fr-FR", "es-ES", "pt-BR", "sv-SE", "en-IN", "en-ZA", "bn-BD", "ar-EG", "fa-IR"])(
    "are read back from a form that was filled in %s",
    (locale) => {
      setNumberLocale(locale);
      const amounts = [0, 95, 99_900, 100_000, 100_050, 1_000_000, 10_000_000, 123_456_750, 1e13];
      expect(amounts.map((amount) => parseChips(formatChips(amount)))).toEqual(amounts);
    },
  );
});
