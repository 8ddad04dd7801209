import type { YouUpdate } from "@baccarat/shared";
import { parseStamped } from "../accounts.ts";

// What commits publish. None of it is stored.

/** Carries `Frame`. */
export const tableChannel = (table: string): string => `table:${table}`;

/** Carries a guest's updates. A player's line in `main` also carries `PLAYER_REMOVED`. */
export const guestChannel = (room: string, guest: string): string => `guest:${room}:${guest}`;
export const PLAYER_REMOVED = "removed";
/** On a guest's line in any other room: they were removed from it, or have another player. */
export const GUEST_CHANGED = "changed";

export function parseYouUpdate(message: string): YouUpdate {
  const [balance, update] = parseStamped<[YouUpdate]>(message);
  return Object.assign(update, balance);
}

/** Carries viewers' offers, and their leaving, to the node that has a camera's socket. */
export const cameraChannel = (camera: string): string => `camera:${camera}`;
/** Carries the answer to one offer. */
export const viewerChannel = (viewer: string): string => `viewer:${viewer}`;

/** Carries `LobbyHint`. */
export const lobbyChannel = (room: string): string => `lobby:${room}`;

export interface LobbyHint {
  table: string;
  /** It has come into the lobby or left it. */
  isRelisted: boolean;
}
