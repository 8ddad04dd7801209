import {
  type Contest,
  type HostedGuest,
  hasSecretBets,
  isInSecretRounds,
  type Page,
  Refusal,
  type Standing,
} from "@baccarat/shared";
import type { Paging } from "../../store/paging.ts";
import type { SnapshotRow, StoredGuest } from "../../store/records.ts";
import { positionIn, readContest, readSnapshotRows, wholeSnapshot } from "../../store/repositories/contests.ts";
import { everyGuestId, readGuests } from "../../store/repositories/guests.ts";
import type { Store } from "../../store/store.ts";
import { standingOf } from "../standings.ts";

// A host may be playing, so in a contest's secret rounds staff see no more of the guests' chips than anyone does.

/**
 * For whatever would give a balance away. A tournament's stacks are public, so there it is secret only of a guest who
 * may have a secret bet down. Returns the contest, for the commit to expect.
 */
export async function requireNoSecrets(store: Store, room: string, mayHaveStakes = true): Promise<Contest | null> {
  const contest = await readContest(store, room);
  if (contest && isInSecretRounds(contest)) throw new Refusal("secret-rounds");
  if (mayHaveStakes && hasSecretBets(contest)) throw new Refusal("secret-rounds", { kind: "bets" });
  return contest;
}

/** Where a stake may be secret, it is counted among the chips in hand. Call it after the figures have been read. */
export async function withStakesHidden<Guest extends Standing>(
  store: Store,
  room: string,
  guests: Guest[],
): Promise<Guest[]> {
  if (!hasSecretBets(await readContest(store, room))) return guests;
  return guests.map((guest) => ({ ...guest, balance: guest.balance + guest.staked, staked: 0, balanceVersion: 0 }));
}

/** One who was not in the standings then has no figures. */
function frozenStandingOf(guest: StoredGuest, row?: SnapshotRow | null): HostedGuest {
  const { rank = null, net = 0, rebuys = 0, chips = 0 } = row ?? {};
  const wallet = { balance: chips, staked: 0, net, version: 0, countdown: 0 };
  return { ...standingOf(guest, wallet), rank, rebuys, frozen: true };
}

export async function readFrozenStanding(store: Store, room: string, guest: StoredGuest): Promise<HostedGuest> {
  const [row] = await readSnapshotRows(store, room, "frozen", [guest.id]);
  return frozenStandingOf(guest, row);
}

/** Every guest as they stood when the secret rounds began, and then those who were not in the standings. */
export async function* everyFrozenStanding(store: Store, room: string): AsyncGenerator<HostedGuest[]> {
  for await (const rows of wholeSnapshot(store, room, "frozen")) {
    const ids = rows.map(({ id }) => id);
    const guests = await readGuests(store, room, ids);
    yield guests.flatMap((guest, index) => (guest.retired ? [] : frozenStandingOf(guest, rows[index])));
  }
  for await (const ids of everyGuestId(store, room)) {
    const rows = await readSnapshotRows(store, room, "frozen", ids);
    const others = ids.filter((_, index) => !rows[index]);
    yield (await readGuests(store, room, others)).map((guest) => frozenStandingOf(guest));
  }
}

export async function readFrozenPage(
  store: Store,
  room: string,
  { before, limit }: Paging<string>,
): Promise<Page<HostedGuest, string>> {
  const start = positionIn(before);
  const guests: HostedGuest[] = [];
  for await (const page of everyFrozenStanding(store, room)) if (guests.push(...page) > start + limit) break;
  return {
    items: guests.slice(start, start + limit),
    next: guests.length > start + limit ? String(start + limit) : null,
  };
}
