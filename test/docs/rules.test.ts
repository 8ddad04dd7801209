import { createHash } from "node:crypto";
import * as rules from "@baccarat/shared";
import { afterEach, describe, expect, it } from "vitest";
import { baccarat, cleanUp } from "../support/processes.ts";
import { readDoc } from "./generated.ts";

afterEach(cleanUp);

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

describe("the fairness doc", () => {
  it("has a test vector that the code reproduces", () => {
    const [, block] = /## Test vector[\s\S]*?```text\n([\s\S]*?)\n```/.exec(readDoc("fairness.md"));
    const entries = block.split(/\n(?=\S)/).map((entry) => entry.split(/\s+/));
    const vector = Object.fromEntries(entries.map(([name, ...words]) => [name, words]));
    const { decks, seed, cuts, rounds } = JSON.parse(readDoc("example-shoe.json"));
    const shoe = new rules.SealedShoe(decks, seed, cuts);
    const key = sha256(`key:${seed}:${cuts.join(",")}`);
    const [salt] = shoe.prove(0, 1).salts;
    const firstCards = rules.cardsInOrder(rounds[0]);
    const { start, salts, siblings } = shoe.prove(rules.cardsBurned(shoe.cards[0]), firstCards.length);
    expect(vector).toEqual({
      ...{ decks: [String(decks)], seed: [seed], cuts, seedCommitment: [rules.commitToSeed(seed)], key: [key] },
      "block(0)": [sha256(`shuffle:${key}:0`)],
      order: shoe.cards,
      "salt(0)": [salt],
      "tree(0,1)": [sha256(`card:0:${shoe.cards[0]}:${salt}`)],
      ...{ orderCommitment: [shoe.commitment], firstCards, start: [String(start)], salts, siblings },
    });
  });
});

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
