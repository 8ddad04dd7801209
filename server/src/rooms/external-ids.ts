import { policyOf } from "@baccarat/shared";
import { readGuests } from "../store/repositories/guests.ts";
import type { Store } from "../store/store.ts";

/** Adds what the room's site calls each of its members. Only a host may be shown that. */
export async function withExternalIds<Row extends object>(
  store: Store,
  room: string,
  rows: Row[],
  guestOf: (row: Row) => string,
): Promise<(Row & { externalId?: string })[]> {
  if (rows.length === 0 || !policyOf(room).hasGuestIds) return rows;
  const guests = await readGuests(store, room, [...new Set(rows.map(guestOf))]);
  const externalIds = new Map(guests.map(({ id, externalId }) => [id, externalId]));
  return rows.map((row) => {
    const externalId = externalIds.get(guestOf(row));
    return externalId === undefined ? row : { ...row, externalId };
  });
}
