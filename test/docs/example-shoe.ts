import { createHash } from "node:crypto";
import { commitToShare } from "@baccarat/shared";
import { Draft } from "../../server/src/table/draft.ts";
import { drive, openingDraft, review } from "../../server/src/table/drive.ts";
import { handleRequest } from "../../server/src/table/requests.ts";
import { clockDueAt } from "../../server/src/table/timing.ts";

export const sha256 = (text) => createHash("sha256").update(text).digest("hex");

const TABLE = "example";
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
  let { state } = openingDraft(TABLE, { name: "Example", mode: "dealer", decks: 1 }, "key", moment);
  let shoe = null;
  const rounds = [];
  const commit = (decide) => {
    const draft = new Draft(state, { ...moment });
    const answer = decide(draft);
    if (answer?.error) throw new Error(answer.error.message);
    review(draft);
    state = draft.state;
    shoe = draft.shoes.get(1) ?? shoe;
    for (const { record, fixed } of draft.rounds) {
      const { terms: _terms, ...round } = record;
      rounds.push({ ...round, ...(fixed && { fixed }) });
    }
  };
  const ask = (request) => commit((draft) => handleRequest(draft, request, Infinity));
  const act = (name, sender, fields) =>
    ask({ name, ...sender, payload: { id: `${state.version}`, table: TABLE, round: state.view.round, ...fields } });
  const advance = () => {
    moment.now += 5_000;
    act("dealer:advance", { staff: "host" }, { phase: state.view.phase });
  };

  function exchangeShares(late) {
    const { round, sharesDue } = state.view;
    const shares = sharesDue.asked.map((guest) => [guest, moment.newSeed().slice(0, 32)]);
    for (const [guest, share] of shares) {
      act("share:commit", { guest }, { commitment: commitToShare({ table: TABLE, round }, guest, share) });
    }
    for (const [guest, share] of shares) if (guest !== late) act("share:reveal", { guest }, { share });
    if (!late) return;
    moment.now = clockDueAt(state.view);
    commit((draft) => drive(draft, { type: "ADVANCE", by: "clock" }));
    act("share:offer", { guest: late });
  }

  for (const [id, name] of Object.entries(NAMES)) ask({ name: "sit", person: { id, name } });
  commit((draft) => draft.emit({ type: "crowdChanged", crowd: { seated: 3, players: 3, spectators: 0, dealers: 1 } }));
  advance();
  while (shoe.endedBy === null) {
    const { slips, isVoid, late, awake = Object.keys(NAMES) } = ROUNDS[rounds.length] ?? LATER_ROUND;
    moment.givesShares = (guest) => awake.includes(guest);
    for (const [guest, bets] of Object.entries(slips)) act("bet:set", { guest }, { bets });
    if (isVoid) {
      act("dealer:void", { staff: "host" }, { reason: "Opened by mistake" });
      continue;
    }
    advance();
    if (state.view.sharesDue) exchangeShares(late);
    while (state.view.phase !== "settlement") advance();
    advance();
  }
  return { ...shoe, names: NAMES, rounds };
}
