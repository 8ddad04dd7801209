import { afterEach, describe, expect, it } from "vitest";
import { baccarat, cleanUp } from "../support/processes.ts";

afterEach(cleanUp);

const SMALL_HEAP = { NODE_OPTIONS: "--max-old-space-size=256" };
const asJson = async (...results) => JSON.parse((await baccarat(["roads", "--json", ...results])).stdout);

describe("baccarat roads", () => {
  it("draws every road, with ties counted on the big road", async () => {
    const { stdout } = await baccarat(["roads", "PBTTPPB"]);
    expect(stdout).toContain("Rounds 7, Banker 2, Player 3, Tie 2\n\nBead plate\nP B\nB\nT\nT\nP\nP\n");
    expect(stdout).toContain("ties)\nP B²P B\n    P\n\nBig Eye Boy (r red, b blue)\nr b\n  b\n");
    expect(stdout).toContain("Cockroach Pig (r red, b blue)\n(not begun)");
    expect(stdout).toContain("Ask Banker: Big Eye Boy red, Small Road blue, Cockroach Pig blue");
  });

  it.each([[["BBPPPBTPPBBB"]], [["bbpppbtppbbb"]], [["B,B, P;P-P", "b", "TPP BBB\r\n"]]])(
    "reads %j",
    async (results) => {
      expect(await asJson(...results)).toEqual({
        bigRoad: ["BPBPB", "BP PB", " P  B", "", "", ""],
        bigEyeBoy: "rbbbbbrb",
        smallRoad: "brbbr",
        cockroachPig: "rrrr",
        askBanker: "rrb",
        askPlayer: "bbr",
      });
    },
  );

  it.each(["", "TTT"])("has empty roads for %j", async (results) => {
    const { bigRoad, ...others } = await asJson(results);
    expect([bigRoad, Object.values(others)]).toEqual([Array(6).fill(""), Array(5).fill("")]);
  });

  it("reads standard input, and shows totals on the bead plate", async () => {
    const { stdout } = await baccarat(["roads"], { input: "\ufeffWinner\r\nB9\r\nplayer\r\n和6\r\n" });
    expect(stdout).toContain("Rounds 3, Banker 1, Player 1, Tie 1\n\nBead plate\nB9\nP\nT6\n");
    expect((await baccarat(["roads"])).stderr).toContain("no results were given");
  });

  it("names a letter that it does not know", async () => {
    expect(await baccarat(["roads", "BPXB"])).toEqual({
      code: 1,
      stdout: "",
      stderr: 'error: result 3 is "X"; use B for Banker, P for Player and T for Tie\n',
    });
  });

  it.each([
    ["1 MiB", "BPB".repeat(1_000_000)],
    ["100,000 results", `${"BP".repeat(50_000)}T`],
  ])("refuses input over %s, and names that limit", async (limit, input) => {
    expect(await baccarat(["roads"], { input, env: SMALL_HEAP })).toEqual({
      code: 1,
      stdout: "",
      stderr: `error: the input is over the limit of ${limit}\n`,
    });
  });

  it("draws as many results as it takes", async () => {
    const { code, stdout } = await baccarat(["roads"], {
      input: "banker\r\nplayer\r\n".repeat(50_000),
      env: SMALL_HEAP,
    });
    expect([code, stdout.split("\n", 1)[0]]).toEqual([0, "Rounds 100000, Banker 50000, Player 50000, Tie 0"]);
  });
});
