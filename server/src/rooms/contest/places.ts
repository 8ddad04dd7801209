import {
  type Contest,
  contestAt,
  isTournamentOn,
  type Page,
  type Place,
  personOf,
  type RankedGuest,
  type RoomProfile,
} from "@baccarat/shared";
import type { Paging } from "../../store/paging.ts";
import type { StoredGuest } from "../../store/records.ts";
import {
  readContest,
  readDraws,
  readSnapshotPage,
  readSnapshotRows,
  type StandingsSnapshot,
} from "../../store/repositories/contests.ts";
import { hasNamesake } from "../../store/repositories/namesakes.ts";
import { readNetAhead, readStandings } from "../../store/repositories/standings.ts";
import type { Store } from "../../store/store.ts";
import { readRank, readStandingsPage } from "../standings.ts";

// Standings as guests may see them: live, frozen for the secret rounds, or as the last contest ended.

const UNPLACED: Place = { rank: null, gap: null, lead: null };

/** The room's latest contest as it stands at this time. Like every read, it takes no step. */
export async function readShownContest(store: Store, room: string): Promise<Contest | null> {
  const contest = await readContest(store, room);
  return contest && contestAt(contest, Date.now());
}

/** Until the freeze lands the live standings are the last open round's, since the table waits for it. */
function shownSnapshotOf(contest: Contest | null): StandingsSnapshot | null {
  if (contest?.state === "ended") return contest.number;
  return contest?.frozen ? "frozen" : null;
}

/** Reads again if the secret rounds began or ended meanwhile. */
export async function asShown<Result>(
  store: Store,
  room: string,
  read: (snapshot: StandingsSnapshot | null, contest: Contest | null) => Promise<Result>,
): Promise<Result> {
  for (;;) {
    const contest = await readContest(store, room);
    const result = await read(shownSnapshotOf(contest), contest);
    if (!contest?.secretRounds || shownSnapshotOf(contest) === shownSnapshotOf(await readContest(store, room)))
      return result;
  }
}

/** Anyone may see these; a balance is for its guest and the host. */
function publicPartOf({ rank, net, rebuys, namesake, stage, wonBy, ...guest }: RankedGuest): RankedGuest {
  return {
    rank,
    ...personOf(guest),
    ...(namesake && { namesake }),
    net,
    rebuys,
    ...(stage && { stage }),
    ...(wonBy && { wonBy }),
  };
}

/** A namesake may be on another page, or not ranked at all. */
async function readLivePage(store: Store, room: string, paging: Paging<string>): Promise<Page<RankedGuest, string>> {
  const { items, next } = await readStandingsPage(store, room, "ranked", paging);
  const mark = async (guest: RankedGuest): Promise<RankedGuest> =>
    (await hasNamesake(store, room, guest)) ? { ...guest, namesake: true } : guest;
  return { items: await Promise.all(items.map(mark)), next };
}

/** With `ended`, the results of that contest. */
export async function readShownStandings(
  store: Store,
  room: string,
  paging: Paging<string>,
  ended?: number,
): Promise<Page<RankedGuest, string>> {
  const read = (snapshot: StandingsSnapshot | null): Promise<Page<RankedGuest, string>> =>
    snapshot ? readSnapshotPage(store, room, snapshot, paging) : readLivePage(store, room, paging);
  const { items, next } = await (ended ? read(ended) : asShown(store, room, read));
  return { items: items.map(publicPartOf), next };
}

async function readLivePlace(store: Store, room: string, { rank, net }: RankedGuest): Promise<Place> {
  if (rank === null) return UNPLACED;
  if (rank > 1) return { ...UNPLACED, rank, gap: ((await readNetAhead(store, room, net)) ?? net) - net };
  const [, second] = (await readStandings(store, room, "ranked", { limit: 2 })).items[1] ?? [];
  return { ...UNPLACED, rank, lead: second ? Math.max(0, net - second.net) : null };
}

/** A guest's own chips are always as they now are. */
export function readRoomProfile(store: Store, room: string, guest: StoredGuest): Promise<RoomProfile> {
  return asShown(store, room, async (snapshot, contest) => {
    const { removed: _removed, ...own } = await readRank(store, room, guest);
    const [row] = snapshot ? await readSnapshotRows(store, room, snapshot, [guest.id]) : [];
    // A net says nothing of who leads a tournament.
    const isLive = !snapshot && !isTournamentOn(contest);
    const { rank, gap, lead } = row ?? (isLive ? await readLivePlace(store, room, own) : UNPLACED);
    const draws = typeof snapshot === "number" ? await readDraws(store, room, snapshot) : [];
    const raffleDraw = draws.findIndex(({ id }) => id === guest.id) + 1;
    return { ...own, rank, gap, lead, ...(row?.stage && { stage: row.stage }), ...(raffleDraw > 0 && { raffleDraw }) };
  });
}
