import { hash } from "node:crypto";
import { lookOf, type Person, policyOf } from "@baccarat/shared";
import { docRow, LOOKS } from "../layout.ts";
import type { StoredGuest } from "../records.ts";
import type { Put, Store } from "../store.ts";

// Which guests of a room have names that look alike, found without reading them all.

const prefixOf = (name: string): string => `${hash("sha256", lookOf(name)).slice(0, 16)} `;

const keyOf = (guest: StoredGuest | null): string | null =>
  guest && !guest.retired ? prefixOf(guest.name) + guest.id : null;

/** Keeps the index in step with a change to a guest. `before` is null for one who is not in it yet. */
export function namesakeRows(room: string, before: StoredGuest | null, guest: StoredGuest): Put[] {
  if (!policyOf(room).isBounded || (before?.name === guest.name && before.retired === guest.retired)) return [];
  const [old, key] = [keyOf(before), keyOf(guest)];
  if (old === key) return [];
  return [...(old ? [docRow(LOOKS, old, undefined)] : []), ...(key ? [docRow(LOOKS, key, guest.id)] : [])];
}

export async function hasNamesake({ storage }: Store, room: string, { id, name }: Person): Promise<boolean> {
  if (!policyOf(room).isBounded) return false;
  const prefix = prefixOf(name);
  return (await storage.range(room, LOOKS, { prefix, limit: 2 })).some(([key]) => key !== prefix + id);
}

/** The same among guests who are all at hand: the ids of those who have one. */
export function namesakesAmong(people: Person[]): Set<string> {
  const firsts = new Map<string, string>();
  const found = new Set<string>();
  for (const { id, name } of people) {
    const look = lookOf(name);
    const first = firsts.get(look);
    if (first) found.add(first).add(id);
    else firsts.set(look, id);
  }
  return found;
}
