import { type ErrorBody, type Identity, type Person, type PlayerLink, personOf } from "@baccarat/shared";
import { useLayoutEffect } from "preact/compat";
import { isFramed } from "../../browser/framed.ts";
import { Stored } from "../../browser/stored.ts";
import { useStore } from "../../browser/use-store.ts";

export type Player = Pick<Identity, "id" | "name" | "face" | "token">;

/**
 * Everyone who has played in this browser, with the last choice first. A new tab is the first of them.
 * Browsers already hold their tokens under the name "guests", so another name would sign everyone out.
 */
export const players = new Stored<Player[]>("guests", [], isFramed ? "page" : "browser");
/** The id of this tab's player, where it has one. */
const tabChoice = new Stored<string | null>("tabGuest", null, "tab");
const lastSignOut = new Stored<{ id: string; wasRemoved: boolean } | null>("signedOut", null);
const NOBODY = "";

export function useKnownPlayers(): Player[] {
  return useStore(players);
}

/** Who this tab plays as, or null if it has yet to give a name. */
export function usePlayer(): Player | null {
  const known = useKnownPlayers();
  const choice = useStore(tabChoice);
  const player = (choice === null ? known[0] : known.find(({ id }) => id === choice)) ?? null;
  // Otherwise a choice made in another tab would change the player of this one.
  useLayoutEffect(() => {
    if (choice === null && player) tabChoice.set(player.id);
  }, [choice, player]);
  return player;
}

/** Plays as this player in this tab, and in those opened from now on. */
export function playAs(player: Player): void {
  const { id, token } = player;
  players.set([{ ...personOf(player), token }, ...players.get().filter((other) => other.id !== id)]);
  tabChoice.set(id);
  if (lastSignOut.get()?.id === id) lastSignOut.set(null);
}

/** Takes a player's name and face as the server now has them. */
export function updateNameAndFace({ id, name, face }: Person): void {
  const known = players.get();
  if (known.some((player) => player.id === id && (player.name !== name || player.face !== face)))
    players.set(known.map((player) => (player.id === id ? { ...player, name, ...(face && { face }) } : player)));
}

/** Has this tab ask for a name again. Nobody's chips are lost: the form offers the known players. */
export function switchPlayer(): void {
  tabChoice.set(NOBODY);
}

/** The last link that this browser made for moving a player. */
export function madeLinkOf(id: string): Stored<PlayerLink | null> {
  return new Stored<PlayerLink | null>(`link.${id}`, null);
}

export function forgetPlayer(token: string): void {
  for (const player of players.get()) if (player.token === token) madeLinkOf(player.id).set(null);
  players.set(players.get().filter((player) => player.token !== token));
}

/** Forgets a token that the server has refused, and keeps the reason for that player's tabs to show. */
export function signOut(token: string, { details }: ErrorBody): void {
  const player = players.get().find((each) => each.token === token);
  if (player) lastSignOut.set({ id: player.id, wasRemoved: details?.kind === "removed" });
  forgetPlayer(token);
}

/** Why this tab has lost its player, if the server took them away. */
export function useSignOut(): "removed" | "signedOut" | null {
  const last = useStore(lastSignOut);
  const choice = useStore(tabChoice);
  if (!last || (choice !== null && choice !== last.id)) return null;
  return last.wasRemoved ? "removed" : "signedOut";
}

/** A link with `?as=new` opens a tab that is nobody yet. The mark is dropped, so that a reload keeps the new player. */
export function honourNewPlayerLink(): void {
  if (new URLSearchParams(location.search).get("as") !== "new") return;
  switchPlayer();
  history.replaceState(null, "", location.pathname);
}
