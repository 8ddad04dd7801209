import { type Contest, type ContestTerms, checkTerms, type Page, Refusal } from "@baccarat/shared";
import { idOf, newSecret } from "../../secrets.ts";
import type { Paging } from "../../store/paging.ts";
import { readContest, readContestStartedBy, readEndedContests } from "../../store/repositories/contests.ts";
import { RoomChange } from "../../store/repositories/room-change.ts";
import { markDue, readSettings } from "../../store/repositories/rooms.ts";
import { readOpenTables } from "../../store/repositories/tables.ts";
import type { Store } from "../../store/store.ts";
import { changeContest, currentContest } from "./steps.ts";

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
    const change = new RoomChange(room);
    const refused = checkTerms(terms, change.at);
    if (refused) throw new Refusal(refused);
    if (last && last.state !== "ended") throw new Refusal("contest-on");
    const { ids, everOpened } = await readOpenTables(store, room);
    if (terms.rounds && ids.length !== 1) throw new Refusal("one-table");
    admitted ??= admit();
    await admitted;
    if (terms.endsAt) await markDue(store, room, terms.endsAt);
    const { startingBalance } = await readSettings(store, room);
    const contest: Contest = {
      number,
      state: "starting",
      ...terms,
      startingBalance,
      startedAt: change.at,
      roundsPlayed: 0,
    };
    return change
      .expectTablesOpened(everOpened)
      .setContest(last, contest, mark)
      .log({ action: "contest:start", details: { contest: number, ...terms } });
  });
  return number;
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
