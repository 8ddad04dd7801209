import { afterEach, describe, expect, it } from "vitest";
import { simulate } from "../../shared/src/public.ts";
import { readDoc } from "../docs/generated.ts";
import { baccarat, cleanUp, ROOT, run } from "../support/processes.ts";

afterEach(cleanUp);

describe("baccarat simulate", () => {
  it("prints what the manual shows", async () => {
    const [, flags, shown] = /\$ npx baccarat (simulate .*)\n([\s\S]*?)```/.exec(readDoc("learning.md"));
    expect(await baccarat(flags.split(" "))).toEqual({ code: 0, stdout: shown, stderr: "" });
  });

  it("has a manual whose program runs", async () => {
    const [, program] = /```js\n([\s\S]*?)```/.exec(readDoc("learning.md"));
    const { stdout, stderr } = await run(process.execPath, ["--input-type=module"], { input: program, cwd: ROOT });
    expect([stderr, stdout]).toEqual(["", expect.stringMatching(/^-0\.0\d+ .*\n(banker|player|tie)/)]);
  });

  it("gives the package's figures as JSON, from names and numbers as people type them", async () => {
    const flags = [
      "--system",
      "D’Alembert",
      "--bet",
      "Player=10",
      "--pick",
      "oppose",
      "--variant",
      "EZ",
      "--decks",
      "6",
    ];
    const sizes = ["--shoes", "1,000", "--session-shoes", "4", "--bankroll", "2,000", "--max", "150", "--seed", "7"];
    const { paths, total, ...figures } = simulate({
      ...{ system: "dalembert", bet: { player: 1_000 }, pick: "oppose", variant: "ez", decks: 6 },
      ...{ shoes: 1_000, sessionShoes: 4, bankroll: 200_000, max: 15_000, seed: 7 },
    });
    const { stdout } = await baccarat(["simulate", ...flags, ...sizes, "--json"]);
    expect(stdout).toBe(`${JSON.stringify(figures)}\n`);
  });

  it("says that Martingale with no limits has not met its rare loss, and how large that is", async () => {
    const { stdout } = await baccarat("simulate --system martingale --max 10000000 --seed 1".split(" "));
    expect(stdout).toMatch(/Net +\+.*has not come yet\.\n20 losses in a row .* cost 23,107,175\..* 1 in 1,400,000\./s);
  });

  it("names the seed that it chose, which repeats the run", async () => {
    const { stdout } = await baccarat(["simulate", "--shoes", "50"]);
    expect((await baccarat(["simulate", "--shoes", "50", "--seed", /Seed (\d+)/.exec(stdout)[1]])).stdout).toBe(stdout);
  });

  it.each([
    [["--system", "sure-thing"], "The systems are flat, martingale"],
    [["--bet", "dragon7=5"], "use --variant ez"],
    [["--bet", "banker=50", "--max", "25"], "25"],
    [["--bankroll", "1.000"], "whole number of chips"],
    [["--bankroll", "10"], "cannot cover the first bet"],
    [["--shoes", "0"], "whole number from 1"],
  ])("refuses %j in one line", async (args, message) => {
    const { code, stdout, stderr } = await baccarat(["simulate", ...args]);
    expect([code, stdout, stderr.trim().split("\n")]).toEqual([1, "", [expect.stringContaining(message)]]);
  });

  it("plays one long session of Labouchère on a long shot without keeping its line of six million", async () => {
    const args = "simulate --system labouchere --bet tie=5 --shoes 100000 --session-shoes 100000 --seed 1 --json";
    const { code, stdout } = await baccarat(args.split(" "), { env: { NODE_OPTIONS: "--max-old-space-size=32" } });
    expect(code).toBe(0);
    const { sessions, rounds, wagered } = JSON.parse(stdout);
    // Nearly every stake is the maximum, of 5,000 chips.
    expect([sessions, Math.round(wagered / rounds / 100)]).toEqual([1, 5_000]);
  });
});
