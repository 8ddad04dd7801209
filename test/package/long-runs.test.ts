import { describe, expect, it } from "vitest";
// As built, which plays several times as fast as the source does under Vitest.
import { exactOdds, payTable, SYSTEM_IDS, simulate, VARIANT_IDS } from "../../dist/node/rules.js";

const BET = { banker: 2_500 };

describe("a long simulation", () => {
  const expectNearEdge = ({ interval, houseEdge }) => {
    expect(interval.low).toBeLessThan(-houseEdge);
    expect(interval.high).toBeGreaterThan(-houseEdge);
  };

  it.each(VARIANT_IDS)("finds the exact edge of every bet of %s within its interval", (variant) => {
    for (const { bet, houseEdge } of exactOdds(payTable(variant), 8).bets) {
      const report = simulate({ variant, bet: { [bet]: 500 }, shoes: 10_000, seed: `${variant} ${bet}` });
      expect(report.houseEdge).toBeCloseTo(houseEdge, 12);
      expectNearEdge(report);
    }
  });

  it.each(SYSTEM_IDS)("finds that %s does not change the edge", (system) => {
    const report = simulate({ system, bet: BET, bankroll: 500_000, shoes: 50_000, seed: system });
    expectNearEdge(report);
    expect(report.interval.high).toBeLessThan(0);
  });

  it("has an interval as wide as runs really differ", () => {
    const scores = Array.from({ length: 300 }, (_, seed) => {
      const { perChip, houseEdge, interval } = simulate({
        system: "paroli",
        bet: { ...BET, player: 1_000 },
        shoes: 20,
        seed,
      });
      return (perChip + houseEdge) / ((interval.high - perChip) / 3.2905);
    });
    const spread = Math.sqrt(scores.reduce((sum, score) => sum + score ** 2, 0) / scores.length);
    expect(Math.abs(spread - 1)).toBeLessThan(0.15);
  });
});
