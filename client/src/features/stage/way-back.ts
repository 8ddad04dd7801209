import { MAIN } from "@baccarat/shared";
import { Stored } from "../../browser/stored.ts";
import { lobbyOf } from "../room/use-room.ts";

/** The filter and the page that this tab last had in the main lobby, as a query. */
export const lobbyQuery = new Stored("lobbyQuery", "", "tab");

/** A room's lobby as the player left it. */
export function wayBackTo(room: string): string {
  const query = room === MAIN && lobbyQuery.get();
  return lobbyOf(room) + (query ? `?${query}` : "");
}
