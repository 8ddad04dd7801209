import type { TableView } from "../contract/types.ts";

/** The public lobby, and what every route and key without a room means. */
export const MAIN = "main";

/** What a room allows. Code asks this, and not which room it is. */
export interface RoomPolicy {
  /** Somebody opened it, and its host can rename it, give it a logo or delete it. Otherwise its host is the admin. */
  hasOwner: boolean;
  /** Its host can keep people out, and so it has a code and keys for watching. Otherwise it is always open. */
  hasDoor: boolean;
  /** So that a card or a link can give a guest to a player. Otherwise every player is a guest, under their own id. */
  hasGuestIds: boolean;
  hasContests: boolean;
  /** It has few enough tables and guests for its pages to be pushed hands and standings, and to mark namesakes. */
  isBounded: boolean;
}

const PRIVATE: RoomPolicy = { hasOwner: true, hasDoor: true, hasGuestIds: true, hasContests: true, isBounded: true };
const PUBLIC: RoomPolicy = {
  hasOwner: false,
  hasDoor: false,
  hasGuestIds: false,
  hasContests: false,
  isBounded: false,
};

/** It follows from the id, so that no commit or frame needs a read to find it. */
export function policyOf(room: string): RoomPolicy {
  return room === MAIN ? PUBLIC : PRIVATE;
}

const TABLE_IN_ROOM = /^([0-9a-f]{16})_[0-9a-f]{16}$/;

/** A table's id names its room, so that no command needs a read to find it. */
export function roomOf(table: string): string {
  return TABLE_IN_ROOM.exec(table)?.[1] ?? MAIN;
}

export function tableIdIn(room: string, id: string): string {
  return room === MAIN ? id : `${room}_${id}`;
}

export function isRoomId(text: string): boolean {
  return text === MAIN || /^[0-9a-f]{16}$/.test(text);
}

/** None of 0 O Q D, 1 I L, 2 Z, 5 S, 6 G, 8 B or U V, which pass for each other. */
export const CODE_CHARACTERS = "ACEFHJKMNPRTWXY3479";
export const CODE_LENGTH = 6;

/** A room's code from what was typed: in any case or width, and with spaces, dashes or a full stop. */
export function tidyCode(typed: string): string {
  return typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** Who may enter: anyone who has the room, nobody new, those with an entry card, or those whom its site signs in. */
export const DOORS = ["open", "locked", "cards", "members"] as const;
export type Door = (typeof DOORS)[number];

export const ROOM_OPENERS = ["anyone", "admin"] as const;
export type RoomOpeners = (typeof ROOM_OPENERS)[number];

/** Its chips come only from its host, and stand for a site's points. So it has no contests or rebuys. */
export function isRoomOfPoints({ startingBalance }: { startingBalance: number }): boolean {
  return startingBalance === 0;
}

export const MAX_ORIGINS = 20;

// Node and browsers both have it, and this package is compiled for neither.
declare const URL: new (address: string) => Record<"origin" | "protocol" | "hostname" | "username", string>;

/** A site's origin from its address as people type or paste it, or null if that names no one site. */
export function originIn(typed: string): string | null {
  const address = typed.normalize("NFKC").trim();
  const hasScheme = address.includes("://");
  // Two addresses, or one whose scheme is mistyped.
  if (/\s/.test(address) || !(hasScheme || /^(localhost|[^/:]+\.)/i.test(address))) return null;
  const scheme = /^(localhost|[\d.]+)([:/]|$)/i.test(address) ? "http://" : "https://";
  try {
    const { origin, protocol, hostname, username } = new URL(hasScheme ? address : scheme + address);
    // It goes into a header as it is.
    return /^https?:$/.test(protocol) && /^[a-z0-9.-]+$/.test(hostname) && !username ? origin : null;
  } catch {
    return null;
  }
}

export const DAY_MS = 86_400_000;
export const MAX_ROOM_NAME_LENGTH = 60;
/** Open at once, in any room but the public lobby, unless the operator has lifted the limits. */
export const MAX_TABLES_A_ROOM = 12;
export const MAX_CARDS_A_REQUEST = 40;
/** Cards are made only while a room has fewer guests than this. */
export const MAX_GUESTS_BY_CARD = 2_000;

/** How long a host is away before guests may play on. */
export const HOST_GONE_MS = 120_000;

/** Whether the clock could run this table, but it was left paused or dealt by hand, with no dealer there. */
export function isLeftStopped({ shoe, paused, mode, crowd }: TableView): boolean {
  return shoe === "virtual" && crowd.dealers === 0 && (paused || mode === "dealer");
}

/** Tokens and codes are `<owner's id>.<secret>`, so that the secret is compared rather than looked up. */
export function ownerOf(credential: string): string {
  return credential.split(".", 1)[0] ?? "";
}

export const MAX_LOGO_BYTES = 512 * 1024;

const PICTURE_STARTS = { "image/png": /^.PNG\r\n/s, "image/jpeg": /^\xff\xd8\xff/, "image/webp": /^RIFF.{4}WEBP/s };

/** The type of a picture that can be a logo, from its first bytes; null for anything else. */
export function logoTypeOf(bytes: Uint8Array): string | null {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return Object.entries(PICTURE_STARTS).find(([, pattern]) => pattern.test(start))?.[0] ?? null;
}
