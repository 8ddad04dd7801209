import {
  type Contest,
  type ContestTerms,
  checkEntrants,
  checkTerms,
  invalid,
  type Page,
  Refusal,
  roundsLeft,
  termsAgain,
} from "@baccarat/shared";
import { decide } from "../../contest/decide.ts";
import { once } from "../../once.ts";
import { idOf, newSecret } from "../../secrets.ts";
import type { Paging } from "../../store/paging.ts";
import { readContest, readContestStartedBy, readEndedContests } from "../../store/repositories/contests.ts";
import { readPoints } from "../../store/repositories/points.ts";
import { RoomChange } from "../../store/repositories/room-change.ts";
import { markDue, readSettings } from "../../store/repositories/rooms.ts";
import { readOpenings } from "../../store/repositories/tables.ts";
import type { Store } from "../../store/store.ts";
import { requireFound } from "../refusals.ts";
import { readShownContest } from "./places.ts";
import { advanceContest, changeContest } from "./steps.ts";
import { addStage, readEntrants } from "./tournament.ts";

interface Start {
  /** A digest of the request, by which a repeat of it finds this contest. */
  requestId?: string;
  termsFor: (tables: number) => ContestTerms;
  startingBalance: number;
  guest?: string;
  leaveOut?: string[];
}

/** May refuse a new contest. It is asked once, though the commit may be decided many times. */
export type Admit = (terms: ContestTerms) => Promise<void>;

/** The commit that begins the contest after `last`. */
async function planStart(
  store: Store,
  room: string,
  last: Contest | null,
  start: Start,
  admit: Admit,
): Promise<RoomChange | null> {
  const { ids, everOpened } = await readOpenings(store, room);
  const { requestId, startingBalance, guest } = start;
  const { isPoints, asRead } = await readPoints(store, room);
  if (isPoints) throw new Refusal("room-of-points", { kind: "contest" });
  const terms = start.termsFor(ids.length);
  const next = decide({ contest: last, now: Date.now() }, { type: "START", terms, startingBalance })?.contest;
  if (!next) return null;
  if (roundsLeft(next) !== null && ids.length !== 1) throw new Refusal("one-table");
  const entrants = terms.heats ? await readEntrants(store, room, start.leaveOut) : [];
  const refused = terms.heats && checkEntrants(entrants.length, terms.heats);
  if (refused) throw new Refusal(refused);
  await admit(terms);
  if (terms.endsAt) await markDue(store, room, terms.endsAt);
  const by = guest ? ({ by: "guest", player: guest } as const) : {};
  const change = new RoomChange(room);
  return change
    .setContest(last, terms.heats ? addStage(change, next, entrants) : next, requestId)
    .expectTablesOpened(everOpened)
    .expect(asRead)
    .log({ ...by, action: "contest:start", details: { contest: next.number, ...terms } });
}

/** Returns its number. The same key starts one contest, however often it is sent. */
export async function startContest(
  store: Store,
  room: string,
  asked: ContestTerms & { leaveOut?: string[] },
  idempotencyKey = newSecret(),
  admit: Admit = async () => {},
): Promise<number> {
  const { leaveOut = [], ...terms } = asked;
  if (leaveOut.length > 0 && !terms.heats) {
    throw new Refusal(invalid({ field: "leaveOut", rule: "form", problem: "leaveOut: needs heats" }));
  }
  const requestId = idOf(idempotencyKey, `contest of ${JSON.stringify(asked)}`);
  let number = 0;
  const admitOnce = once(admit);
  await advanceContest(store, room);
  await changeContest(store, room, async () => {
    const last = await readContest(store, room);
    const started = await readContestStartedBy(store, room, requestId);
    number = started ?? (last?.number ?? 0) + 1;
    if (started) return null;
    const refused = checkTerms(terms, Date.now());
    if (refused) throw new Refusal(refused);
    const { startingBalance } = await readSettings(store, room);
    const start = { requestId, termsFor: () => terms, startingBalance, leaveOut };
    return planStart(store, room, last, start, admitOnce);
  });
  return number;
}

/** A guest starts the contest that follows `number`, like it. Several who ask at once start one between them. */
export async function repeatContest(
  store: Store,
  room: string,
  number: number,
  guest: string,
  admit: Admit,
): Promise<void> {
  const admitOnce = once(admit);
  await advanceContest(store, room);
  await changeContest(store, room, async () => {
    const last = await readContest(store, room);
    if (!last || last.number < number) throw new Refusal("not-found", { what: "contest" });
    if (last.number > number) return null;
    const termsFor = (tables: number): ContestTerms => termsAgain(last, tables, Date.now());
    const start = { guest, termsFor, startingBalance: last.startingBalance };
    return planStart(store, room, last, start, admitOnce);
  });
}

export async function changeEndTime(store: Store, room: string, number: number, endsAt: number): Promise<void> {
  await changeContest(store, room, async () => {
    const contest = await readContest(store, room);
    if (contest?.number !== number) throw new Refusal("contest-over");
    const change = new RoomChange(room);
    const next = decide({ contest, now: change.at }, { type: "CHANGE_END_TIME", endsAt })?.contest;
    const refused = checkTerms({ endsAt }, change.at);
    if (refused) throw new Refusal(refused);
    if (!next || endsAt === contest.endsAt) return null;
    await markDue(store, room, endsAt);
    return change.setContest(contest, next).log({ action: "contest:endTime", details: { contest: number, endsAt } });
  });
}

/** A number from 1 in a path, or else 0, which nothing has. */
export const numberIn = (typed: string): number => (/^[1-9]\d{0,8}$/.test(typed) ? Number(typed) : 0);

export async function requireContest(store: Store, room: string, typed: string): Promise<Contest> {
  const number = numberIn(typed);
  const latest = await readShownContest(store, room);
  const contest = number === latest?.number ? latest : (await readEndedContests(store, room, [number]))[0];
  return requireFound(contest, "contest");
}

/** Rounds under way still finish and count. */
export async function endContest(store: Store, room: string, number: number): Promise<void> {
  await changeContest(store, room, async () => {
    const contest = await readContest(store, room);
    const change = new RoomChange(room);
    const next = contest?.number === number && decide({ contest, now: change.at }, { type: "END" })?.contest;
    return next ? change.setContest(contest, next).log({ action: "contest:end", details: { contest: number } }) : null;
  });
}

/** Newest first. */
export async function readContestsPage(store: Store, room: string, { before, limit }: Paging): Promise<Page<Contest>> {
  const latest = await readShownContest(store, room);
  const newest = Math.min(latest?.number ?? 0, (before ?? Number.POSITIVE_INFINITY) - 1);
  const numbers = Array.from({ length: Math.min(limit, newest) }, (_, index) => newest - index);
  const ended = await readEndedContests(store, room, numbers);
  const oldest = numbers.at(-1) ?? 1;
  return { items: ended.map((contest) => contest ?? (latest as Contest)), next: oldest > 1 ? oldest : null };
}
