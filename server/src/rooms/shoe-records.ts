import { type RecordedRound, Refusal, roomOf, type ShoeRecord } from "@baccarat/shared";
import type { StoredRound, StoredShoe, StoredSlips } from "../store/records.ts";
import { readContest } from "../store/repositories/contests.ts";
import { readCorrectedRounds } from "../store/repositories/corrections.ts";
import { readGuest } from "../store/repositories/guests.ts";
import { fixedSlipsIn, readRounds, readShoe } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { requireView } from "./table-reads.ts";

/** Only a shoe of real cards that is never ended outlasts this, or one with thousands of voids. */
const MAX_ROUNDS_A_RECORD = 5_000;

const isNumbered = (text: string, upTo: number): boolean => /^[1-9]\d*$/.test(text) && Number(text) <= upTo;

/** As they now stand, and without what only the audit reads. */
async function publicRounds(store: Store, table: string, rounds: StoredRound[]): Promise<RecordedRound[]> {
  const keys = rounds.map(({ round }) => ({ table, round }));
  const corrected = await readCorrectedRounds(store, roomOf(table), keys);
  return rounds.map((round, index) => corrected[index] ?? round).map(({ terms: _terms, ...round }) => round);
}

async function namesIn(store: Store, room: string, rounds: RecordedRound[]): Promise<Record<string, string>> {
  const ids = new Set(rounds.flatMap(({ exchange }) => exchange?.shares.slice(1).map(({ guest }) => guest) ?? []));
  const guests = await Promise.all([...ids].map((id) => readGuest(store, room, id)));
  return Object.fromEntries(guests.flatMap((guest) => (guest && !guest.removed ? [[guest.id, guest.name]] : [])));
}

async function* withSlips(store: Store, shoe: StoredShoe, rounds: RecordedRound[]): AsyncGenerator<RecordedRound[]> {
  const room = roomOf(shoe.table);
  // Read after the rounds, so a contest that hides any of them is this one or is over.
  const contest = await readContest(store, room);
  const hiding = contest && contest.state !== "ended" ? contest.number : null;
  const slips = fixedSlipsIn(store.storage.contents(room), shoe);
  const page: RecordedRound[] = [];
  for (const round of rounds) {
    const found: StoredSlips | undefined = round.exchange && (await slips.next()).value;
    page.push(
      found && found.secretIn !== hiding ? { ...round, fixed: { salt: found.salt, slips: found.slips } } : round,
    );
    // A crowd's slips are a third of a megabyte a round, so each is sent as it is read.
    if (found) yield page.splice(0);
  }
  yield page;
}

/** A shoe's record, with its rounds to come a page at a time. */
export async function readShoeRecord(
  store: Store,
  table: string,
  number: string,
): Promise<[Omit<ShoeRecord, "rounds">, rounds: AsyncIterable<RecordedRound[]>]> {
  const { currentShoe } = await requireView(store, table);
  const shoe = await readShoe(store, table, number);
  const limit = Math.min(shoe?.roundCount ?? MAX_ROUNDS_A_RECORD, MAX_ROUNDS_A_RECORD);
  const stored = shoe && (await readRounds(store, table, shoe.firstRound, limit));
  if (!shoe || !stored) {
    throw new Refusal("not-found", { what: "shoe", ...(isNumbered(number, currentShoe.number) && { kind: "pruned" }) });
  }
  // It may have ended since it was read, and the rounds would then run on into the next.
  if (shoe.roundCount === null && (await readShoe(store, table, number))?.roundCount !== null) {
    return readShoeRecord(store, table, number);
  }
  const rounds = await publicRounds(store, table, stored);
  const names = await namesIn(store, roomOf(table), rounds);
  return [{ ...shoe, ...(Object.keys(names).length > 0 && { names }) }, withSlips(store, shoe, rounds)];
}

export async function readRoundRecord(store: Store, table: string, number: string): Promise<RecordedRound> {
  const view = await requireView(store, table);
  const stored = isNumbered(number, view.round) ? await readRounds(store, table, Number(number), 1) : [];
  const [round] = await publicRounds(store, table, stored ?? []);
  if (!round) throw new Refusal("not-found", { what: "round", ...(!stored && { kind: "pruned" }) });
  return round;
}
