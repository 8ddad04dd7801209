import { createHmac, randomBytes } from "node:crypto";
import { claimedExpiryOf, EXPIRY_BYTES, ownerOf } from "@baccarat/shared";
import { sameHash } from "../secrets.ts";
import { keepMembersKey } from "../store/repositories/players.ts";
import type { Store } from "../store/store.ts";

// A site asks for a token on every page that it serves, so these are signed and not stored. They have the form of any
// player's token: the secret's 24 bytes are the second at which it expires, three random bytes and the signature.

const LIFE_MS = 12 * 3_600_000;
const [HEAD_BYTES, SECRET_BYTES] = [8, 24];

function signed(key: string, player: string, head: Buffer): string {
  const signature = createHmac("sha256", key).update(player).update(head).digest();
  return `${player}.${Buffer.concat([head, signature], SECRET_BYTES).toString("base64url")}`;
}

export async function newMemberToken(
  store: Store,
  player: string,
  lifeMs = LIFE_MS,
): Promise<{ token: string; expiresAt: number }> {
  const seconds = Math.floor((Date.now() + lifeMs) / 1000);
  const head = randomBytes(HEAD_BYTES);
  head.writeUIntBE(seconds, 0, EXPIRY_BYTES);
  return { token: signed(await keepMembersKey(store), player, head), expiresAt: seconds * 1000 };
}

/** Null unless this server signed it. */
export async function expiryOf(store: Store, token: string): Promise<number | null> {
  if (!/^\w+\.[\w-]{32}$/.test(token)) return null;
  const head = Buffer.from(token.slice(-32), "base64url").subarray(0, HEAD_BYTES);
  const isOurs = sameHash(token, signed(await keepMembersKey(store), ownerOf(token), head));
  return isOurs ? claimedExpiryOf(token) : null;
}
