import { type Peel, type Reaction, roomOf } from "@baccarat/shared";
import { channelIn } from "../store.ts";

// What commits publish. None of it is stored.

/** Carries `Frame`, and `Signal`. */
export const tableChannel = (table: string): string => channelIn(roomOf(table), `table:${table}`);

/** An event for everyone at a table, which is no part of its view. */
export type Signal = ["table:peel", Peel] | ["table:reaction", Reaction];

export const signalTo = (signal: Signal): [channel: string, message: string] => [
  tableChannel(signal[1].table),
  JSON.stringify(signal),
];

/** Carries a guest's updates, and `GUEST_CHANGED`. */
export const guestChannel = (room: string, guest: string): string => channelIn(room, `guest:${guest}`);
/** They were removed from the room, or have another player. */
export const GUEST_CHANGED = "changed";

/** A `YouUpdate` as JSON. The stamp is spliced in, since parsing and encoding it again would weigh on every bet. */
export function youUpdateJson(message: string): string {
  const [balance, version, update] = message.split("\t") as [string, string, string];
  return `${update.slice(0, -1)},"balance":${balance},"balanceVersion":${version}}`;
}

/** Carries viewers' offers, and their leaving, to the node that has a camera's socket. */
export const cameraChannel = (table: string, camera: string): string => channelIn(roomOf(table), `camera:${camera}`);
/** Carries the answer to one offer. */
export const viewerChannel = (table: string, viewer: string): string => channelIn(roomOf(table), `viewer:${viewer}`);

/** Carries `LobbyHint`. */
export const lobbyChannel = (room: string): string => channelIn(room, "lobby");

/** What a commit may have changed. Whoever feeds the room's pages reads that again. */
export interface LobbyHint {
  table?: string;
  /** That table has come into the lobby, left it or moved in it. */
  isRelisted?: boolean;
  /** Its name, settings, logo, contest or draws. */
  room?: boolean;
  /** Somebody's figures, which in the secret rounds nobody may hear of. */
  standings?: boolean;
  /** Something that only the host sees. */
  host?: boolean;
  /** Those whose guest has changed, or in `main` their own record. */
  players?: string[];
}

export const hintTo = (room: string, hint: LobbyHint): [channel: string, message: string] => [
  lobbyChannel(room),
  JSON.stringify(hint),
];

/** Carries the id of a room in which somebody may have lost the right to watch. Every node hears it. */
export const ACCESS_CHANNEL = "access";
/** Carries the id of a player whom the admin has removed. Every node hears it. */
export const REMOVALS_CHANNEL = "removals";
