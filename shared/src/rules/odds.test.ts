import { describe, expect, it } from "vitest";
import { SIDE_BETS } from "./bets.ts";
import { exactOdds } from "./odds.ts";
import { payTable } from "./variants.ts";

const oddsOf = (bet, variant, rules, decks = 8) =>
  exactOdds(payTable(variant, rules), decks).bets.find((each) => each.bet === bet);

describe("exact odds", () => {
  it.each([
    [8, { total: 4998398275503360, banker: 2292252566437888, player: 2230518282592256, tie: 475627426473216 }],
    [6, { total: 878869206895680, banker: 403095751234560, player: 392220492728832, tie: 83552962932288 }],
  ])("equal the published counts for %i decks", (decks, combinations) => {
    expect(exactOdds([], decks).combinations).toEqual(combinations);
  });

  it.each([
    ["player", "mini", "1.2351"],
    ["banker", "mini", "1.0579"],
    ["banker", "classic", "1.0579"],
    ["banker", "ez", "1.0183"],
    ["banker", "golden-frog", "1.0183"],
    ["banker", "no-commission", "1.4581"],
    ["tie", "mini", "14.3596"],
    ["playerPair", "mini", "10.3614"],
    ["bankerPair", "mini", "10.3614"],
    ["eitherPair", "classic", "13.71"],
    ["perfectPair", "classic", "13.03"],
    ["big", "classic", "4.346"],
    ["small", "classic", "5.283"],
    ["playerBonus", "mini", "2.6517"],
    ["bankerBonus", "mini", "9.3731"],
    ["dragon7", "ez", "7.6113"],
    ["jinChan7", "golden-frog", "7.6113"],
    ["panda8", "ez", "10.1876"],
    ["koi8", "golden-frog", "10.1876"],
    ["eightOverSix", "golden-frog", "21.79"],
    ["naturalNineOverSeven", "golden-frog", "8.10"],
    ["nineOverOne", "golden-frog", "13.87"],
    ["nineOverSeven", "golden-frog", "11.89"],
    ["lucky6", "no-commission", "16.68"],
  ])("give %s in %s a house edge of %s%%", (bet, variant, percent) => {
    expect((oddsOf(bet, variant).houseEdge * 100).toFixed(percent.split(".")[1].length)).toBe(percent);
  });

  it("follow an override", () => {
    expect((oddsOf("tie", "mini", { pays: { tie: 900 } }).houseEdge * 100).toFixed(3)).toBe("4.844");
    expect(oddsOf("tie", "mini", { pays: { tie: 1000 } }).houseEdge).toBeLessThan(0);
  });

  it.each([1, 2, 3, 4, 5, 6, 7, 8])("agree with closed forms for %i decks", (decks) => {
    const cards = 52 * decks;
    const chance = (bet) => oddsOf(bet, "mini", { sideBets: SIDE_BETS }, decks).chance;
    const sequences = [0, 1, 2, 3, 4, 5].reduce((product, gone) => product * (cards - gone), 1);
    expect(exactOdds([], decks).combinations.total).toBe(sequences);
    expect(chance("playerPair")).toBeCloseTo((4 * decks - 1) / (cards - 1), 14);
    expect(chance("big") + chance("small")).toBeCloseTo(1, 14);
    expect(oddsOf("banker", "mini", {}, decks).pushChance).toBe(chance("tie"));
    expect(chance("perfectPair") > 0).toBe(decks > 1);
  });

  it.each([0, 9, 1.5])("refuse %d decks", (decks) => {
    expect(() => exactOdds([], decks)).toThrow("1 to 8 decks");
  });
});
