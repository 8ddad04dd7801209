import { changesLobby, type Frame, policyOf, roomOf } from "@baccarat/shared";
import {
  CONTEST,
  CORRECTED_ROUNDS,
  correctedRoundKey,
  creditsOf,
  DEALER_KEYS,
  docRow,
  ENDED_SHOES,
  endingKey,
  FRAMES,
  fixedSlipsOf,
  heatKey,
  heatsOf,
  historyOf,
  LISTED_TABLES,
  OCCUPIED,
  OPEN_TABLES,
  openingKey,
  parseDoc,
  receiptsOf,
  roundsOf,
  SECRETS,
  STAFF_LOG,
  seatsOf,
  shoesOf,
  slipsOf,
  TABLES_OPENED,
  USED_AT,
  unchanged,
  VERSIONS,
  VIEWS,
  VISITS,
  visitKey,
} from "../layout.ts";
import type { Credit, EndedShoe, StoredShoe, TableSecrets } from "../records.ts";
import type { Commit, CommitResult, Lease, Ref, Store } from "../store.ts";
import type { TableChange, TableState } from "../table-state.ts";
import { ACCESS_CHANNEL, guestChannel, hintTo, tableChannel } from "./channels.ts";
import { readContest } from "./contests.ts";
import { heatUpdates, readHeatAt } from "./heats.ts";
import { historyText } from "./histories.ts";
import { readReceipts, receiptRows, stampReceipts } from "./receipts.ts";
import { resultLines } from "./results.ts";
import { parseView, readSeats, readSlips } from "./tables.ts";
import { stamped, withJournal } from "./wallets.ts";

// Between a table's state, which deciding works on, and the documents and logs that hold it.

type Rows = NonNullable<Commit["put"]>;

/** Reads one round's worth, however old the table is. Call it only while holding the table's lease. */
export async function loadTable(store: Store, id: string): Promise<TableState> {
  const refs = [VERSIONS, VIEWS, SECRETS, DEALER_KEYS].map((collection): Ref => [collection, id]);
  const stored = await store.storage.get(roomOf(id), refs);
  const view = parseView(stored[1]);
  const secrets = parseDoc<TableSecrets>(stored[2]);
  const dealerKeyHash = parseDoc<string>(stored[3]);
  if (!view || !secrets || !dealerKeyHash) throw new Error(`Table ${id} is due but not stored whole`);
  const [seats, slips, receipts, earlierReceipts, contest] = await Promise.all([
    readSeats(store, id),
    readSlips(store, id),
    readReceipts(store, id, view.round),
    readReceipts(store, id, view.round - 1),
    readContest(store, roomOf(id)),
  ]);
  const heat = await readHeatAt(store, id, contest);
  const rows = { seats, slips, receipts, earlierReceipts };
  return { version: Number(stored[0]), view, secrets, dealerKeyHash, ...rows, contest, heat };
}

export function endingRows({ table, number, firstRound, roundCount }: StoredShoe, endedAt: number): Rows {
  if (roundCount === null) return [];
  const ended: EndedShoe = { table, number, endedAt, lastRound: firstRound + roundCount - 1 };
  return [docRow(ENDED_SHOES, endingKey(endedAt, table, number), ended)];
}

function documentsOf(draft: TableChange, frame: Frame | null): Rows {
  const { before, state } = draft;
  const { id } = state.view;
  const rows = [docRow(VERSIONS, id, state.version)];
  if (frame) rows.push(docRow(VIEWS, id, state.view), docRow(FRAMES, id, frame));
  if (state.secrets !== before.secrets) rows.push(docRow(SECRETS, id, state.secrets));
  if (before.version === 0 || state.dealerKeyHash !== before.dealerKeyHash) {
    rows.push(docRow(DEALER_KEYS, id, state.dealerKeyHash));
  }
  if (state.heat && state.heat !== before.heat)
    rows.push(docRow(heatsOf(state.heat.contest), heatKey(state.heat), state.heat));
  for (const [number, shoe] of draft.shoes) {
    rows.push(docRow(shoesOf(id), String(number), shoe), ...endingRows(shoe, draft.moment.now));
  }
  for (const { record } of draft.correctedRounds)
    rows.push(docRow(CORRECTED_ROUNDS, correctedRoundKey(id, record.round), record));
  for (const guest of draft.changedSeats) rows.push(docRow(seatsOf(id), guest, state.seats.get(guest)));
  const slips = slipsOf(id);
  for (const guest of draft.changedSlips) rows.push(docRow(slips, guest, state.slips.get(guest)));
  return rows;
}

const isOpen = ({ version, view }: TableState): boolean => version > 0 && !view.closed;

/** What comes before a table's key in the lobby's list, or null if it is not listed. A bounded room's wall keeps its order. */
function listingOf(state: TableState): string | null {
  const { id, listed, crowd } = state.view;
  if (!isOpen(state) || !listed) return null;
  return crowd.seated > 0 && !policyOf(roomOf(id)).isBounded ? OCCUPIED : "";
}

function indexesOf({ before, state, changedSeats }: TableChange): Rows {
  const { id, round, closed } = state.view;
  const key = openingKey(state.secrets.openedAt, id);
  const rows: Rows = [];
  if (isOpen(state) !== isOpen(before)) rows.push(docRow(OPEN_TABLES, key, isOpen(state) ? id : undefined));
  const listing = listingOf(state);
  // Both rows, since an earlier format listed every table as empty.
  for (const prefix of listing === listingOf(before) ? [] : [OCCUPIED, ""]) {
    rows.push(docRow(LISTED_TABLES, prefix + key, prefix === listing ? id : undefined));
  }
  const visitors = new Set(changedSeats);
  if (closed || round > before.view.round) {
    for (const guest of before.slips.keys()) if (!state.seats.has(guest)) visitors.add(guest);
  }
  for (const guest of visitors) {
    const isHere = !closed && (state.seats.has(guest) || state.slips.has(guest));
    rows.push(docRow(VISITS, visitKey(guest, key), isHere ? id : undefined));
  }
  return rows;
}

function linesOf(draft: TableChange): NonNullable<Commit["append"]> {
  const lines: Commit["append"] = draft.staffEntries.map((entry) => [STAFF_LOG, JSON.stringify(entry)]);
  for (const { record, played, settlements, fixed } of draft.rounds) {
    const roundJson = JSON.stringify(played);
    for (const [guest, settlement] of settlements) {
      lines.push([historyOf(guest), stamped(guest, historyText(settlement, roundJson))]);
    }
    lines.push([roundsOf(draft.view.id), JSON.stringify(record)]);
    if (fixed) lines.push([fixedSlipsOf(draft.view.id, played.shoe), JSON.stringify(fixed)]);
  }
  if (draft.rounds.length + draft.correctedRounds.length > 0) lines.push(...resultLines(draft));
  for (const [guest, amount] of draft.forfeits) {
    const credit: Credit = { kind: "forfeit", at: draft.moment.now, amount: -amount };
    lines.push([creditsOf(guest), stamped(guest, JSON.stringify(credit))]);
  }
  for (const { played, repayments } of draft.correctedRounds) {
    for (const { guest, amount, forgiven, settlement } of repayments) {
      const credits: Credit[] = [{ kind: "correction", amount, settlement, ...played }];
      if (forgiven > 0) credits.unshift({ kind: "forgiven", at: played.at, amount: forgiven });
      for (const credit of credits) lines.push([creditsOf(guest), stamped(guest, JSON.stringify(credit))]);
    }
  }
  return lines;
}

function messagesOf(draft: TableChange, frame: Frame | null): NonNullable<Commit["publish"]> {
  const { before, state } = draft;
  const table = state.view.id;
  const room = roomOf(table);
  const messages: Commit["publish"] = frame ? [[tableChannel(table), JSON.stringify(frame)]] : [];
  for (const [guest, update] of draft.updates()) {
    messages.push([guestChannel(room, guest), stamped(guest, JSON.stringify(update))]);
  }
  if (state.heat && state.heat.state !== before.heat?.state) messages.push(...heatUpdates(room, state.heat.seats));
  // The media server goes on sending to the old key's holder, and for a closed table, until it is told.
  const isNarrowed = state.dealerKeyHash !== before.dealerKeyHash || (state.view.closed && !before.view.closed);
  if (isNarrowed && state.view.camera) messages.push([ACCESS_CHANNEL, room]);
  const isRelisted = listingOf(state) !== listingOf(before);
  const standings =
    state.heat !== before.heat ||
    draft.correctedRounds.length > 0 ||
    draft.rounds.some(({ settlements }) => settlements.length > 0);
  const hasContestChanged = state.contest !== before.contest;
  // A bounded room also shows each table's hands, and its host whether it has stakes.
  const isShown = frame && (policyOf(room).isBounded || changesLobby(before.view, state.view));
  if (isShown || standings || hasContestChanged || isRelisted || isOpen(state) !== isOpen(before)) {
    messages.push(hintTo(room, { table, isRelisted, standings, room: hasContestChanged }));
  }
  return messages;
}

/** Ends a draft. Its commit lands only on top of the version that it began from, so a table's id is used once. */
function commitOf(draft: TableChange): Commit {
  const { before, state, events, journal } = draft;
  const { id } = state.view;
  if (events.length > 0) state.view = { ...state.view, seq: state.view.seq + 1 };
  const frame = events.length > 0 ? { table: id, seq: state.view.seq, events } : null;
  for (const { receipt, sender, moved } of draft.receipts)
    if (moved !== undefined) receipt.movedLater = journal.moved(sender) - moved;
  const drop: string[] = [];
  for (let round = before.view.round; round < state.view.round; round++)
    drop.push(slipsOf(id), receiptsOf(id, round - 1));
  const expect: Commit["expect"] = [[VERSIONS, id, before.version === 0 ? null : String(before.version)]];
  const put = documentsOf(draft, frame).concat(receiptRows(draft), indexesOf(draft));
  if (policyOf(roomOf(id)).hasContests) {
    // So no bet is taken, and no round opened, by a table that has yet to hear of a contest's start or end.
    expect.push(unchanged(CONTEST, before.contest));
    if (state.contest && state.contest !== before.contest) put.push(docRow(...CONTEST, state.contest));
  }
  const isUsed = draft.changedSeats.size > 0 || draft.rounds.some(({ settlements }) => settlements.length > 0);
  if (isUsed) put.push(docRow(...USED_AT, draft.moment.now));
  return withJournal({ expect, drop, put, append: linesOf(draft), publish: messagesOf(draft, frame) }, journal);
}

/** Stores a room's new table, unless another has opened since the room had opened `count`. */
export function saveOpening({ storage }: Store, draft: TableChange, count: number): Promise<CommitResult> {
  const { expect = [], put = [], ...commit } = commitOf(draft);
  return storage.commit(roomOf(draft.view.id), {
    ...commit,
    expect: [...expect, unchanged(TABLES_OPENED, count || null)],
    put: [...put, docRow(...TABLES_OPENED, count + 1)],
  });
}

/** Stores a draft, and copies into its receipts the balances that only the store knew. A new table has no lease. */
export async function saveDraft({ storage }: Store, draft: TableChange, lease?: Lease): Promise<CommitResult> {
  const result = await storage.commit(roomOf(draft.view.id), { ...commitOf(draft), ...(lease && { lease }) });
  if (result.outcome === "done") stampReceipts(draft.receipts, result.accounts);
  return result;
}
