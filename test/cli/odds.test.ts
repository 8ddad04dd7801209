import { afterEach, describe, expect, it } from "vitest";
import { baccarat, cleanUp } from "../support/processes.ts";

afterEach(cleanUp);

describe("baccarat odds", () => {
  it("prints each bet's pay, chance and edge", async () => {
    const { stdout } = await baccarat(["odds", "--variant", "ez"]);
    expect(stdout).toMatch(/^Banker +43\.6064% +1\.0183%$/m);
    expect(stdout).toMatch(/^ {2}Banker wins with a three-card 7 +push +2\.2534%$/m);
    expect(stdout).toMatch(/^Dragon 7 +40:1 +2\.2534% +7\.6113%$/m);
  });

  it("gives exact counts and fractions as JSON", async () => {
    const { combinations, houseEdge } = JSON.parse((await baccarat(["odds", "--decks", "6", "--json"])).stdout);
    const [total, banker, player, tie] = [878869206895680, 403095751234560, 392220492728832, 83552962932288];
    expect(combinations).toEqual({ total, banker, player, tie });
    expect(Object.keys(houseEdge).join()).toBe("player,banker,tie,playerPair,bankerPair,playerBonus,bankerBonus");
    expect(houseEdge.banker).toBeCloseTo((player - 0.95 * banker) / total, 14);
  });

  it.each(["0", "9", "1.5", "six"])("refuses %s decks", async (decks) => {
    const { code, stderr } = await baccarat(["odds", "--decks", decks]);
    expect([code, stderr]).toEqual([1, expect.stringContaining("a whole number from 1 to 8")]);
  });
});
