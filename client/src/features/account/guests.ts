import type { Identity } from "@baccarat/shared";
import { Stored, useStored } from "../../browser/stored.ts";

export type Guest = Pick<Identity, "id" | "name" | "token">;

/** Everyone who has played in this browser. A new tab is the first of them. */
const guests = new Stored<Guest[]>("guests", []);
/** The id of this tab's player, where it has chosen one. */
const tabChoice = new Stored<string | null>("tabGuest", null, "tab");
const NOBODY = "";

export function useKnownGuests(): Guest[] {
  return useStored(guests);
}

/** Who this tab plays as, or null if it has yet to give a name. */
export function useGuest(): Guest | null {
  const known = useKnownGuests();
  const choice = useStored(tabChoice);
  return (choice === null ? known[0] : known.find(({ id }) => id === choice)) ?? null;
}

/** Plays as this guest in this tab, and with `asDefault` in new tabs too. */
export function playAs({ id, name, token }: Guest, asDefault = false): void {
  const known = guests.get();
  const others = known.filter((guest) => guest.id !== id);
  const isFirst = asDefault || known[0]?.id === id;
  guests.set(isFirst ? [{ id, name, token }, ...others] : [...others, { id, name, token }]);
  tabChoice.set(id);
}

/** Has this tab ask for a name again. Nobody's chips are lost: the form offers the known guests. */
export function stepAside(): void {
  tabChoice.set(NOBODY);
}

/** For a token that the server no longer knows. */
export function forgetGuest(token: string): void {
  stepAside();
  guests.set(guests.get().filter((guest) => guest.token !== token));
}

/** A link with `?as=new` opens a tab that is nobody yet. The mark is dropped, so that a reload keeps the new player. */
export function honourNewPlayerLink(): void {
  if (new URLSearchParams(location.search).get("as") !== "new") return;
  stepAside();
  history.replaceState(null, "", location.pathname);
}
