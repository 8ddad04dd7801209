import { createHash } from "node:crypto";
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { hashSecret } from "../../server/src/secrets.ts";
import { Draft } from "../../server/src/table/draft.ts";
import { drive, openingDraft } from "../../server/src/table/drive.ts";
import {
  cardsBurned,
  commitToOrder,
  commitToSeed,
  MERKLE_ALGORITHM,
  settleSlip,
  showdownOf,
  shuffleShoe,
} from "../../shared/src/index.ts";
import { seededRandom } from "./random.ts";

// Makes up a long evening in format 1, far faster than one could be played. Today's chart deals it,
// from seeded shoes.

const START = 1_000_000;
const SLIPS_A_ROUND = 50;
const EPOCH = 1_700_000_000_000;

export const guestId = (index) => createHash("sha256").update(`guest ${index}`).digest("hex").slice(0, 16);
export const tokenOf = (index) => `${guestId(index)}.secret`;
export const tableId = (index) => `table-${index}`;

/** Makes the draft's new shoe a seeded one, as it would be once shuffled or before. Returns its order. */
function seedShoe(draft, seed, isShuffled) {
  const { decks, currentShoe } = draft.view;
  const order = isShuffled ? shuffleShoe(decks, seed, []) : null;
  const commitments = { seedCommitment: commitToSeed(seed), orderCommitment: order && commitToOrder(order, seed, []) };
  const { left: _left, ...shoe } = currentShoe;
  const burn = order && { burnCard: order[0], cardsGone: cardsBurned(order[0]) };
  draft.state.view = { ...draft.view, proof: null, currentShoe: { ...shoe, ...commitments, ...burn } };
  const seeded = { algorithm: MERKLE_ALGORITHM, cuts: [], ...commitments };
  draft.changeShoe({ seeded: { ...seeded, seed } });
  draft.shoes.set(shoe.number, { ...draft.shoes.get(shoe.number), ...seeded, burnCard: order?.[0] ?? null });
  return order;
}

function* tableRows(id, { view, secrets, version }) {
  const {
    openedAt,
    drawn: _drawn,
    shoe: { seeded, ...shoe },
    ...rest
  } = secrets;
  const head = { ...rest, shoe: { ...shoe, seed: seeded.seed, cuts: [] } };
  const docs = { versions: version, views: view, heads: head, dealerKeys: "key", openTables: openedAt };
  for (const [collection, doc] of Object.entries(docs)) yield ["doc", collection, id, JSON.stringify(doc)];
}

/** The first guest plays every round, and the others in turn. One table has all the play; the rest have never had any. */
function* rowsOf({ guests, slips, tables = 1, slipsARound = SLIPS_A_ROUND }) {
  const random = seededRandom("a long evening");
  const wallets = Array.from({ length: guests }, (_, index) => ({
    id: guestId(index),
    balance: START,
    net: 0,
    version: 1,
  }));
  const moment = { now: EPOCH, newSeed: random.hex };
  const line = (log, value) => ["log", log, JSON.stringify(value)];
  for (const [index, { id }] of wallets.entries()) {
    const player = { id, name: `Guest ${index}`, joinedAt: EPOCH + index, tokenHashes: [hashSecret(tokenOf(index))] };
    yield ["doc", "players", id, JSON.stringify(player)];
    yield line("ledger", { at: EPOCH, entries: [["welcome", id, START]] });
  }

  const table = tableId(0);
  let draft = openingDraft(table, { name: "Long", mode: "dealer", seats: null }, "key", moment);
  const shoes = new Map(draft.shoes);
  let order = [];
  const advanceTo = (phase) => {
    do {
      draft = new Draft(draft.state, { ...moment, now: draft.moment.now + 5_000 });
      const {
        phase: from,
        currentShoe: { cardsGone },
      } = draft.view;
      if (from === "betting") draft.changeSecrets({ drawn: order.slice(cardsGone, cardsGone + 6) });
      drive(draft, { type: "ADVANCE", by: "dealer" });
      if (from === "shuffling") order = seedShoe(draft, random.hex(), true);
      for (const [number, shoe] of draft.shoes) shoes.set(number, shoe);
    } while (draft.view.phase !== phase);
  };
  for (let placed = 0, turn = 0; placed < slips; ) {
    advanceTo("settlement");
    const [{ record, played }] = draft.rounds;
    const { round, at } = record;
    const terms = draft.view.offers.filter(({ bet }) => bet === "banker" || bet === "player");
    const [stakes, payouts] = [[], []];
    for (let seat = 0; seat < slipsARound; seat++, placed++) {
      const wallet = wallets[seat === 0 ? 0 : 1 + (turn++ % (guests - 1))];
      const stake = seat === 0 ? 500 : random.between(5, 60) * 100;
      const settlement = settleSlip({ [terms[placed % 2].bet]: stake }, terms, showdownOf(record));
      const [{ won }] = settlement.bets;
      const moves = { return: settlement.paid - won, lose: won - settlement.net, win: won };
      stakes.push(["stake", wallet.id, stake, round]);
      for (const [kind, amount] of Object.entries(moves))
        if (amount > 0) payouts.push([kind, wallet.id, amount, round]);
      wallet.balance += settlement.net;
      wallet.net += settlement.net;
      wallet.version += 2;
      yield line(`history:${wallet.id}`, {
        balance: wallet.balance,
        balanceVersion: wallet.version,
        settlement,
        ...played,
      });
    }
    for (const entries of [stakes, payouts]) yield line("ledger", { at, table, entries });
    yield line(`rounds:${table}`, { ...record, terms: terms.map(({ bet, lines }) => ({ bet, lines })) });
  }

  for (const [number, shoe] of shoes) yield ["doc", `shoes:${table}`, String(number), JSON.stringify(shoe)];
  yield* tableRows(table, draft.state);
  for (let index = 1; index < tables; index++) {
    const opened = openingDraft(tableId(index), { name: `Table ${index}` }, "key", { ...moment, now: EPOCH + index });
    seedShoe(opened, random.hex(), false);
    yield* tableRows(tableId(index), opened.state);
    yield ["doc", `shoes:${tableId(index)}`, "1", JSON.stringify(opened.shoes.get(1))];
  }
  for (const { id, balance, net, version } of wallets)
    yield ["doc", "accounts", `player:${id}`, `[${balance},0,${net},${version}]`];
  yield ["doc", "accounts", "house", `[${-wallets.reduce((sum, { balance }) => sum + balance, 0)},0,0,1]`];
}

/** Writes it as a backup of release 1.0.0, whose own `import` and `audit` accept it. */
export async function writeLongEvening(path, size) {
  const file = createWriteStream(path);
  const hash = createHash("sha256");
  let rows = 0;
  file.write('{"kind":"baccarat-table-backup","format":1}\n');
  for (const row of rowsOf(size)) {
    const line = JSON.stringify(row);
    hash.update(line);
    rows++;
    if (!file.write(`${line}\n`)) await once(file, "drain");
  }
  await once(file.end(`${JSON.stringify({ rows, sha256: hash.digest("hex") })}\n`), "close");
}
