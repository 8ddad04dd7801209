import { Stored } from "../../browser/stored.ts";
import { lobbyOf } from "../room/paths.ts";

/** The filter and the page that this tab last had in a room's lobby, as a query. */
export function lobbyQueryOf(room: string): Stored<string> {
  return new Stored(`lobbyQuery.${room}`, "", "tab");
}

/** A room's lobby as the player left it. */
export function wayBackTo(room: string): string {
  const query = lobbyQueryOf(room).get();
  return lobbyOf(room) + (query ? `?${query}` : "");
}
