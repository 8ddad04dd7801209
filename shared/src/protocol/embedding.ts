import type { RoomSettings } from "../contract/types.ts";

/** What the server writes into the page of a table's frame. */
export interface Framing extends Pick<RoomSettings, "origins" | "theme"> {
  table: string;
}

/** Tells a player's token from a staff key by its form. */
export function isToken(credential: string): boolean {
  return /^[0-9a-f]{16}\.[\w-]{32}$/.test(credential);
}

/** A member's secret begins with the second at which it expires. */
export const EXPIRY_BYTES = 5;

// Node and browsers both have it, and this package is compiled for neither.
declare function atob(base64: string): string;

/** Only the server can tell whether it is true. Of any token but a member's, it is a random time in 35,000 years. */
export function claimedExpiryOf(token: string): number {
  const secret = atob(token.slice(-32).replaceAll("-", "+").replaceAll("_", "/"));
  return 1000 * [...secret.slice(0, EXPIRY_BYTES)].reduce((sum, byte) => sum * 256 + byte.charCodeAt(0), 0);
}
