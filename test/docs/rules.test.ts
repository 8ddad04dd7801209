import * as rules from "@baccarat/shared";
import { afterEach, describe, expect, it } from "vitest";
import { baccarat, cleanUp } from "../support/processes.ts";
import { readDoc } from "./generated.ts";

afterEach(cleanUp);

describe("the rules doc", () => {
  it.each(rules.VARIANT_IDS)("gives the chance and edge of every bet of %s", (variant) => {
    const rows = readDoc("rules.md").replace(/ +/g, " ").split("\n");
    for (const { bet, chance, houseEdge } of rules.exactOdds(rules.payTable(variant), 8).bets) {
      const figures = `| ${rules.formatPercent(chance)} | ${rules.formatPercent(houseEdge, 4)} |`;
      expect(rows.filter((row) => row.includes(`\`${bet}\``)).join("\n")).toContain(figures);
    }
  });

  it("shows what its commands print", async () => {
    const examples = [...readDoc("rules.md").matchAll(/```console\n\$ npx baccarat (.*)\n([\s\S]*?)```/g)];
    expect(examples).toHaveLength(3);
    for (const [, command, output] of examples) expect((await baccarat(command.split(" "))).stdout).toBe(output);
  });
});
