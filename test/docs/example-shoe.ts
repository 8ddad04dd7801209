import { createHash } from "node:crypto";
import { DraftedTable } from "../support/drafted-table.ts";

export const sha256 = (text) => createHash("sha256").update(text).digest("hex");

const [ANN, BOB, MEI] = ["9c01d5e7a2b34f68", "3f2a60c9e1d87b45", "b7e4198f03ca6d52"];
const NAMES = { [ANN]: "Ann", [BOB]: "Bob", [MEI]: "美玲" };

/** Each round's slips, whose devices are awake, and who commits to a share and then says no more. */
const ROUNDS = [
  { slips: { [ANN]: { player: 500 }, [BOB]: { tie: 500, banker: 2500 } } },
  { slips: { [ANN]: { banker: 1000 } }, isVoid: true },
  { slips: { [ANN]: { banker: 1000 }, [MEI]: { player: 5000, playerPair: 500 } }, late: BOB },
  { slips: { [MEI]: { banker: 500 } }, awake: [] },
  { slips: {} },
];
const LATER_ROUND = { slips: { [BOB]: { player: 1500 }, [MEI]: { banker: 2500 } } };

/** Deals one deck through the table's own code, with fixed randomness, and gives its record as the route would. */
export function dealExampleShoe() {
  let count = 0;
  const moment = { now: Date.UTC(2026, 0, 1, 20), newSeed: () => sha256(`example:${count++}`) };
  const table = new DraftedTable("example", { decks: 1 }, NAMES, moment).begin();
  const { rounds, shoes } = table.draft;
  while (table.view.currentShoe.number === 1) table.play(ROUNDS[rounds.length] ?? LATER_ROUND);
  const published = ({ record: { terms: _terms, ...round }, fixed }) => ({ ...round, ...(fixed && { fixed }) });
  return { ...shoes.get(1), names: NAMES, rounds: rounds.map(published) };
}
