import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cardsInOrder, DECK, digestOf, payTable, verifyShoe } from "@baccarat/shared";
import { describe, expect, it } from "vitest";
import { commitToOrder, commitToSeed, shuffleShoe } from "../../shared/src/rules/merkle-shoe.ts";
import { ROOT } from "../support/processes.ts";
import { dealExampleShoe, sha256 } from "./example-shoe.ts";
import { expectBlock, readDoc } from "./generated.ts";

describe("the fairness doc", () => {
  const record = dealExampleShoe();

  it("has the example that the table deals, with each kind of round", () => {
    if (process.env.UPDATE_DOCS) writeFileSync(join(ROOT, "docs/example-shoe.json"), JSON.stringify(record, null, 2));
    expect(JSON.parse(readDoc("example-shoe.json"))).toEqual(record);
    expect([verifyShoe(record), record.endedBy]).toEqual([{ ok: true }, "cutCard"]);
    const revealed = record.rounds.map(({ exchange }) => exchange?.shares.map(({ share }) => share !== null));
    expect(revealed.slice(0, 4)).toEqual([[true, true, true, true], undefined, [true, true, true, false], [true]]);
  });

  // Each value is worked out as the page says, and then held against what the table dealt.
  it("has a test vector that the code reproduces", () => {
    const { table, decks, burnCard, rounds } = record;
    const [{ round, exchange, fixed, player, banker, winner }] = rounds;
    const { salt, slips } = fixed;
    const left = DECK.map((card) => decks - (card === burnCard)).join("");
    const lines = payTable("mini")
      .flatMap(({ bet, lines }) => lines.map(({ when, pays }) => `${bet}:${when}=${pays}`))
      .join(",");
    const [pays, stakes] = [sha256(`pays:${lines}`), sha256(`stakes:${salt}:${slips}`)];
    const slipOf = Object.fromEntries(slips.split(";").map((line) => line.split(":")));
    const ownSalt = (guest) => sha256(`salt:${salt}:${guest}`);
    const shares = exchange.shares.map(({ guest, share }, place) => ({
      guest,
      commitment: sha256(`share:${table}:${round}:${guest}:${share}`),
      slip: place === 0 ? "" : sha256(`slip:${ownSalt(guest)}:${guest}:${slipOf[guest] ?? ""}`),
      share,
    }));
    expect({ left, payTable: pays, stakes, shares }).toEqual(exchange);

    const list = shares.map(({ guest, commitment, slip }) => `${guest}:${commitment}:${slip}`).join(",");
    const digest = sha256(`round:${table}:${round}:${left}:${pays}:${stakes}:${list}`);
    const key = sha256(`cards:${digest}:${shares.map(({ share }) => share).join(",")}`);
    const block = sha256(`draw:${key}:0`);
    const laidOut = DECK.filter((card) => card !== burnCard);
    const draws = cardsInOrder(rounds[0]).map((_, place) => {
      const [word, bound] = [block.slice(8 * place, 8 * place + 8), laidOut.length];
      const index = Number.parseInt(word, 16) % bound;
      return { word, bound, index, card: laidOut.splice(index, 1)[0] };
    });
    expect(digest).toBe(digestOf({ table, round }, exchange));
    expect(draws.map(({ card }) => card)).toEqual(cardsInOrder(rounds[0]));

    const groups = [
      Object.entries({ table, round, decks, burnCard, left, lines, payTable: pays, salt, slips, stakes }),
      ...shares.map(({ guest, share, commitment, slip }) =>
        Object.entries({ guest, share, commitment, ...(slip && { ownSalt: ownSalt(guest), slip }) }),
      ),
      Object.entries({ digest, key, "block(0)": block }),
      draws.map(({ word, bound, index, card }) => [`below(${bound})`, `word ${word}, index ${index}, card ${card}`]),
      Object.entries({ player: player.join(" "), banker: banker.join(" "), winner }),
    ];
    const text = groups.map((rows) => rows.map(([name, value]) => `${name.padEnd(12)}${value}`).join("\n"));
    expectBlock("fairness.md", "vector", ["```text", text.join("\n\n"), "```"].join("\n"));
  });
});

describe("the doc of seeded shoes", () => {
  const record = JSON.parse(readDoc("example-seeded-shoe.json"));

  it("has an example that holds", () => expect(verifyShoe(record)).toEqual({ ok: true }));

  it("has a test vector that the code reproduces", () => {
    const [, block] = /## Test vector[\s\S]*?```text\n([\s\S]*?)\n```/.exec(readDoc("seeded-shoes.md"));
    const entries = block.split(/\n(?=\S)/).map((entry) => entry.split(/\s+/));
    const vector = Object.fromEntries(entries.map(([name, ...words]) => [name, words]));
    const { decks, seed, cuts } = record;
    const order = shuffleShoe(decks, seed, cuts);
    const key = sha256(`key:${seed}:${cuts.join(",")}`);
    const salt = sha256(`salt:${key}:0`).slice(0, 32);
    expect(vector).toEqual({
      ...{ decks: [String(decks)], seed: [seed], cuts, seedCommitment: [commitToSeed(seed)], key: [key] },
      "block(0)": [sha256(`shuffle:${key}:0`)],
      order,
      "salt(0)": [salt],
      "tree(0,1)": [sha256(`card:0:${order[0]}:${salt}`)],
      orderCommitment: [commitToOrder(order, seed, cuts)],
    });
  });
});
