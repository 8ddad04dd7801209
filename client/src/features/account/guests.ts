import type { ErrorBody, Identity, PlayerLink } from "@baccarat/shared";
import { useLayoutEffect } from "preact/compat";
import { Stored, useStored } from "../../browser/stored.ts";

export type Guest = Pick<Identity, "id" | "name" | "token">;

/** Everyone who has played in this browser, with the last choice first. A new tab is the first of them. */
export const guests = new Stored<Guest[]>("guests", []);
/** The id of this tab's player, where it has one. */
const tabChoice = new Stored<string | null>("tabGuest", null, "tab");
const lastSignOut = new Stored<{ id: string; wasRemoved: boolean } | null>("signedOut", null);
const NOBODY = "";

export function useKnownGuests(): Guest[] {
  return useStored(guests);
}

/** Who this tab plays as, or null if it has yet to give a name. */
export function useGuest(): Guest | null {
  const known = useKnownGuests();
  const choice = useStored(tabChoice);
  const guest = (choice === null ? known[0] : known.find(({ id }) => id === choice)) ?? null;
  // Otherwise a choice made in another tab would change the player of this one.
  useLayoutEffect(() => {
    if (choice === null && guest) tabChoice.set(guest.id);
  }, [choice, guest]);
  return guest;
}

/** Plays as this guest in this tab, and in those opened from now on. */
export function playAs({ id, name, token }: Guest): void {
  guests.set([{ id, name, token }, ...guests.get().filter((guest) => guest.id !== id)]);
  tabChoice.set(id);
  if (lastSignOut.get()?.id === id) lastSignOut.set(null);
}

/** Takes a guest's name as the server now has it. */
export function noteName({ id, name }: Pick<Guest, "id" | "name">): void {
  const known = guests.get();
  if (known.some((guest) => guest.id === id && guest.name !== name))
    guests.set(known.map((guest) => (guest.id === id ? { ...guest, name } : guest)));
}

/** Has this tab ask for a name again. Nobody's chips are lost: the form offers the known guests. */
export function stepAside(): void {
  tabChoice.set(NOBODY);
}

/** The last link that this browser made for moving a player. */
export function madeLinkOf(id: string): Stored<PlayerLink | null> {
  return new Stored<PlayerLink | null>(`link.${id}`, null);
}

export function forgetGuest(token: string): void {
  for (const guest of guests.get()) if (guest.token === token) madeLinkOf(guest.id).set(null);
  guests.set(guests.get().filter((guest) => guest.token !== token));
}

/** Forgets a token that the server has refused, and keeps the reason for that player's tabs to show. */
export function signOut(token: string, { details }: ErrorBody): void {
  const guest = guests.get().find((each) => each.token === token);
  if (guest) lastSignOut.set({ id: guest.id, wasRemoved: details?.kind === "removed" });
  forgetGuest(token);
}

/** Why this tab has lost its player, if the server took them away. */
export function useSignOut(): "removed" | "signedOut" | null {
  const last = useStored(lastSignOut);
  const choice = useStored(tabChoice);
  if (!last || (choice !== null && choice !== last.id)) return null;
  return last.wasRemoved ? "removed" : "signedOut";
}

/** A link with `?as=new` opens a tab that is nobody yet. The mark is dropped, so that a reload keeps the new player. */
export function honourNewPlayerLink(): void {
  if (new URLSearchParams(location.search).get("as") !== "new") return;
  stepAside();
  history.replaceState(null, "", location.pathname);
}
