import { MAIN } from "@baccarat/shared";

/** The page that lists a room's tables. */
export const lobbyOf = (room: string): string => (room === MAIN ? "/" : `/r/${room}`);

export const hostPageOf = (room: string): string => (room === MAIN ? "/admin" : `/r/${room}/host`);

/** A wall's link holds a key that shows the room whatever its door. It is in the fragment, which is never sent. */
export function wallLink(path: string, wallKey: string | null): string {
  return `${path}/display${wallKey ? `#key=${wallKey}` : ""}`;
}
