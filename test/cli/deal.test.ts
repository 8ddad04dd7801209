import { once } from "node:events";
import { afterEach, describe, expect, it } from "vitest";
import { BIN, baccarat, cleanUp, launch } from "../support/processes.ts";

afterEach(cleanUp);

const deal = (args, input) => baccarat(["deal", ...args], { input });
const jsonLines = (text) => text.trim().split("\n").map(JSON.parse);
const ROUND = {
  player: ["TH", "4S", "4D"],
  banker: ["2C", "3H", "KD"],
  playerTotal: 8,
  bankerTotal: 5,
  winner: "player",
};

describe("baccarat deal", () => {
  it("explains each draw, and what a slip wins", async () => {
    const bets = ["--bet", "Banker=1,019", "--bet", "player pair=5,tie=2"];
    expect(await deal(["10h", "2c", "4s", "3h", "4d", "4c", ...bets])).toEqual({
      code: 0,
      stderr: "",
      stdout: `Player  TH 4S 4D  = 8
Banker  2C 3H 4C  = 9
Player has 4 and draws, as it does on 0 to 5.
Banker has 5 and draws against Player's 4.
Banker wins, 9 over 8.
1,019 on Banker wins 968.05, after 50.95 commission.
5 on Player Pair loses.
2 on Tie loses.
Net: +961.05
`,
    });
  });

  it("settles by the variant's pay table", async () => {
    const { stdout } = await deal(["6 2 K K 5", "--variant", "Golden Frog", "--bet=banker=9;Jin Chan 7=1", "--json"]);
    expect(JSON.parse(stdout).settlement).toMatchObject({ net: 4000, bets: [{ outcome: "push" }, { won: 4000 }] });
  });

  it("reads cards as people type them", async () => {
    const lines = [
      "\ufeffTH 2C 4S 3H 4D KD",
      "th,2c,4s,3h,4d,kd,",
      "10H; 2C; 4S; 3H; 4D; KD",
      "\t10♥\t2♣\t4♠\t3♥\ufe0f\t4♦\tK♦ ",
      "10 ♥ 2 ♣ 4 s 3 h 4 D k d",
      '"TH","2C","4S","3H","4D","KD"',
      "ＴＨ，２Ｃ、4S\u00a03H；4D\u3000KD",
    ];
    const { code, stdout } = await deal(["--json"], lines.join("\r\n\r\n,,\r\n"));
    expect([code, jsonLines(stdout)]).toEqual([0, lines.map(() => ROUND)]);
  });

  it("plays a sheet with a hand in each cell, and says what to do with its title", async () => {
    const { stdout, stderr } = await deal(["--json"], 'sep=,\r\nFriday,,\r\nRound,Player,Banker\r\n1,"4,5","K,3"\r\n');
    expect(jsonLines(stdout)).toMatchObject([{ player: ["4", "5"], winner: "player", playerTotal: 9 }]);
    expect(stderr).toMatch(/^error: line 2: .*If this is a title, delete it.*\n$/);
  });

  it("invents no suit for a card typed without one", async () => {
    const { stdout } = await deal(["10", "2c", "4", "3", "4", "k", "--json"]);
    expect(JSON.parse(stdout)).toEqual({ ...ROUND, player: ["T", "4", "4"], banker: ["2C", "3", "K"] });
  });

  it("takes point values, and says so", async () => {
    expect((await deal(["0 1 4 3 4 0"])).stdout).toMatch(
      /^Read as point values: 0 as a ten and 1 as an ace.\nPlayer +T 4 4 += 8\nBanker +A 3 T += 4/,
    );
    expect(JSON.parse((await deal(["9 1 K 5", "--json"])).stdout)).toMatchObject({
      banker: ["A", "5"],
      note: "Read as point values: 1 as an ace.",
    });
  });

  it("asks which card a 0 is only where a pair bet turns on it", async () => {
    const input = "0 9 0 K\n0 9 Q K\n0 9 5 K\n1 9 1 K\n9 0 K 0";
    const { stdout, stderr } = await deal(["--bet", "playerPair=1", "--json"], input);
    expect(stderr.match(/line \d(?=: Player Pair depends on which card Player's 0 is)/g)).toEqual(["line 1", "line 2"]);
    expect(jsonLines(stdout).map(({ settlement }) => settlement.net)).toEqual([-100, 1100, -100]);
  });

  it("names each bad line and what was due, and plays the good ones", async () => {
    const input = "9 2 K\n\nTH 2C 4S 3H 4D KD\nT 2 4 3 4\n9 2 K 5 7\n9 1H K 5\nTH 2C 4S 3H 4D KD";
    const { code, stdout, stderr } = await deal(["--json"], input);
    expect([code, jsonLines(stdout)]).toEqual([1, [ROUND, ROUND]]);
    expect(stderr.trim().split("\n")).toEqual([
      "error: line 1: too few cards: after 3, Banker's second card was due",
      "error: line 4: too few cards: after 5, Banker's third card was due (Banker has 5 and draws against Player's 4)",
      expect.stringMatching(/^error: line 5: too many cards: "7" is left over, .*Player has a natural 9/),
      expect.stringMatching(/^error: line 6: "1H" is not a card, and Banker's first card was due/),
    ]);
  });

  it("asks for suits only where Perfect Pair turns on them", async () => {
    const input = "4 7 4 K\n4S 7 4 K\n9 7 K K\n4 3H 4 3H\n4S 7 4H K";
    const { stdout, stderr } = await deal(["--variant", "classic", "--bet", "perfectPair=1", "--json"], input);
    expect(stderr.match(/line \d: Perfect Pair depends on the suits of Player's pair/g)).toHaveLength(2);
    expect(jsonLines(stdout).map(({ settlement }) => settlement.net)).toEqual([-100, 2500, -100]);
  });

  it("stops at a line over its limit, without waiting for that line's end", async () => {
    const { child, output, exited } = launch(process.execPath, [BIN, "deal", "--json"]);
    child.stdin.on("error", () => {}).write(`9 2 K 3\n${"9 ".repeat(10_001)}`);
    expect([await exited, output.stderr]).toEqual([1, "error: line 2 is over the limit of 20,000 characters\n"]);
    expect(jsonLines(output.stdout)).toMatchObject([{ winner: "player" }]);
  });

  it("keeps pace with a slow reader, and does not read on while its output waits", async () => {
    const { child, output, exited } = launch(process.execPath, [BIN, "deal"]);
    const input = `${"9 2 K 3\n".repeat(10_000)}last\n`;
    child.stdout.on("data", () => {
      child.stdout.pause();
      setTimeout(() => child.stdout.resume(), 50);
    });
    child.stdin.end(input);
    await once(child.stderr, "data");
    const readByLastLine = output.stdout.length;
    await exited;
    expect(output.stdout.match(/Player wins/g)).toHaveLength(10_000);
    // The rest was in the pipe.
    expect(output.stdout.length - readByLastLine).toBeLessThan(400_000);
  });

  it("ends with one line when nothing reads its output any more", async () => {
    const { child, output, exited } = launch(process.execPath, [BIN, "deal", "--json"]);
    child.stdout.destroy();
    child.stdin.on("error", () => {}).end("9 2 K 3\n".repeat(100));
    expect([await exited, output.stderr]).toEqual([1, "error: write EPIPE\n"]);
  });

  it.each([
    [[], "no cards were given"],
    [["4 5", "K 3"], "two groups, which may be hands"],
    [["--bet", "banker"], "Write a bet as banker=25"],
    [["--bet", "bankr=5"], 'no bet called "bankr"'],
    [["--bet", "banker=1.000"], "whole number of chips"],
    [["--bet", "banker=2.5"], "whole number of chips"],
    [["--bet", "tie=5", "--bet", "Tie=5"], "Tie is named twice"],
    [["--bet", "koi8=5"], "Mini has no Koi 8 bet; use --variant golden-frog"],
    [["--variant", "maxi"], "The variants are mini, classic"],
  ])("refuses %j in one line", async (args, message) => {
    const { code, stdout, stderr } = await deal(args);
    expect([code, stdout, stderr.trim().split("\n")]).toEqual([1, "", [expect.stringContaining(message)]]);
  });
});
