import { type Contest, type ContestTerms, checkTerms, type Page, Refusal, termsAgain } from "@baccarat/shared";
import { idOf, newSecret } from "../../secrets.ts";
import type { Paging } from "../../store/paging.ts";
import { readContest, readContestStartedBy, readEndedContests } from "../../store/repositories/contests.ts";
import { RoomChange } from "../../store/repositories/room-change.ts";
import { markDue, readSettings } from "../../store/repositories/rooms.ts";
import { readOpenTables } from "../../store/repositories/tables.ts";
import type { Store } from "../../store/store.ts";
import { changeContest, currentContest } from "./steps.ts";

/** The commit that begins the contest after `last`. */
async function beginning(
  store: Store,
  room: string,
  last: Contest | null,
  { mark, terms, startingBalance }: { mark?: string; terms: ContestTerms; startingBalance: number },
): Promise<RoomChange> {
  if (terms.endsAt) await markDue(store, room, terms.endsAt);
  const change = new RoomChange(room);
  const number = (last?.number ?? 0) + 1;
  const contest: Contest = {
    number,
    state: "starting",
    ...terms,
    startingBalance,
    startedAt: change.at,
    roundsPlayed: 0,
  };
  return change.setContest(last, contest, mark);
}

/** Returns its number. The same `attempt` starts one contest, however often it is sent. `admit` may refuse a new one. */
export async function startContest(
  store: Store,
  room: string,
  terms: ContestTerms,
  attempt = newSecret(),
  admit = async (): Promise<void> => {},
): Promise<number> {
  const mark = idOf(attempt, `contest of ${JSON.stringify(terms)}`);
  let number = 0;
  let admitted: Promise<void> | undefined;
  await currentContest(store, room);
  await changeContest(store, room, async () => {
    const last = await readContest(store, room);
    const started = await readContestStartedBy(store, room, mark);
    number = started ?? (last?.number ?? 0) + 1;
    if (started) return null;
    const refused = checkTerms(terms, Date.now());
    if (refused) throw new Refusal(refused);
    if (last && last.state !== "ended") throw new Refusal("contest-on");
    const { ids, everOpened } = await readOpenTables(store, room);
    if (terms.rounds && ids.length !== 1) throw new Refusal("one-table");
    admitted ??= admit();
    await admitted;
    const { startingBalance } = await readSettings(store, room);
    return (await beginning(store, room, last, { mark, terms, startingBalance }))
      .expectTablesOpened(everOpened)
      .log({ action: "contest:start", details: { contest: number, ...terms } });
  });
  return number;
}

/** A guest starts the contest that follows `number`, like it. Several who ask at once start one between them. */
export async function repeatContest(
  store: Store,
  room: string,
  number: number,
  guest: string,
  admit: () => Promise<void>,
): Promise<void> {
  let admitted: Promise<void> | undefined;
  await currentContest(store, room);
  await changeContest(store, room, async () => {
    const last = await readContest(store, room);
    if (!last || last.number < number) throw new Refusal("not-found", { what: "contest" });
    if (last.number > number) return null;
    if (last.state !== "ended") throw new Refusal("contest-on");
    admitted ??= admit();
    await admitted;
    const { ids, everOpened } = await readOpenTables(store, room);
    const terms = termsAgain(last, ids.length, Date.now());
    return (await beginning(store, room, last, { terms, startingBalance: last.startingBalance }))
      .expectTablesOpened(everOpened)
      .log({ by: "guest", action: "contest:start", player: guest, details: { contest: number + 1, ...terms } });
  });
}

/** Only until its time is up, since guests have then been told that no more bets are taken. */
export async function changeEndTime(store: Store, room: string, number: number, endsAt: number): Promise<void> {
  await changeContest(store, room, async () => {
    const contest = await readContest(store, room);
    const change = new RoomChange(room);
    const isOn = contest?.number === number && (contest.state === "starting" || contest.state === "running");
    if (!isOn || (contest.endsAt !== undefined && contest.endsAt <= change.at)) throw new Refusal("contest-over");
    const refused = checkTerms({ endsAt }, change.at);
    if (refused) throw new Refusal(refused);
    if (endsAt === contest.endsAt) return null;
    await markDue(store, room, endsAt);
    return change
      .setContest(contest, { ...contest, endsAt })
      .log({ action: "contest:endTime", details: { contest: number, endsAt } });
  });
}

export async function findContest(store: Store, room: string, typed: string): Promise<Contest> {
  const number = /^[1-9]\d{0,8}$/.test(typed) ? Number(typed) : 0;
  const latest = await currentContest(store, room);
  const contest = number === latest?.number ? latest : (await readEndedContests(store, room, [number]))[0];
  if (!contest) throw new Refusal("not-found", { what: "contest" });
  return contest;
}

/** Rounds under way still finish and count. */
export async function endContest(store: Store, room: string, number: number): Promise<void> {
  await changeContest(store, room, async () => {
    const contest = await readContest(store, room);
    if (contest?.number !== number || contest.state === "finishing" || contest.state === "ended") return null;
    const change = new RoomChange(room);
    if (contest.endsAt !== undefined && contest.endsAt <= change.at) return null;
    // One that has yet to start levels its guests first, or its results would be those of earlier play.
    const ending = contest.state === "running" ? ({ state: "finishing" } as const) : { endsAt: change.at };
    return change
      .setContest(contest, { ...contest, ...ending })
      .log({ action: "contest:end", details: { contest: number } });
  });
}

/** Newest first. */
export async function readContestsPage(store: Store, room: string, { before, limit }: Paging): Promise<Page<Contest>> {
  const latest = await currentContest(store, room);
  const newest = Math.min(latest?.number ?? 0, (before ?? Number.POSITIVE_INFINITY) - 1);
  const numbers = Array.from({ length: Math.min(limit, newest) }, (_, index) => newest - index);
  const ended = await readEndedContests(store, room, numbers);
  const oldest = numbers.at(-1) ?? 1;
  return { items: ended.map((contest) => contest ?? (latest as Contest)), next: oldest > 1 ? oldest : null };
}
