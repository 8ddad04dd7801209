import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import { baccarat, cleanUp, ROOT, tempDir } from "../support/processes.ts";

afterEach(cleanUp);

const EXAMPLE = readFileSync(join(ROOT, "docs/example-shoe.json"), "utf8");

function verifyText(text) {
  const file = join(tempDir(), "shoe.json");
  writeFileSync(file, text);
  return baccarat(["verify", file]);
}

describe("baccarat verify", () => {
  it("passes an honest record, also as Windows saves it", async () => {
    const { code, stdout } = await verifyText(`\ufeff${EXAMPLE.replaceAll("\n", "\r\n")}`);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^Shoe 1 of table "example" holds\.[\s\S]*Rounds recomputed: 8 \(1 void\)/);
  });

  it.each([
    ["a changed card", EXAMPLE.replace('"8D"', '"8H"'), "The cards of round 2 are not the ones"],
    ["a changed seed", EXAMPLE.replace('"0001', '"1001'), "The seed is not the one"],
    ["half a file", EXAMPLE.slice(0, 200), "it is not JSON"],
    ["other JSON", "{}", "is not a shoe's record"],
    ["a card that is none", EXAMPLE.replace('"8D"', '"1D"'), "rounds.1.player.1: must be a rank"],
  ])("fails %s in one line", async (_, text, message) => {
    const { code, stdout, stderr } = await verifyText(text);
    expect([code, stdout, stderr.trim().split("\n")]).toEqual([1, "", [expect.stringContaining(message)]]);
  });

  it("names a file that is not there", async () => {
    const { code, stderr } = await baccarat(["verify", join(tempDir(), "none.json")]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: cannot read .*none.json: .*no such file/)]);
  });
});
