import { createHash, createHmac, randomBytes, timingSafeEqual } from "node:crypto";

/** No key that we make is shorter, and one so long cannot be guessed. */
export const LONG_KEY = 32;

/** For tokens and keys: 192 random bits, safe in a link. */
export function newSecret(): string {
  return randomBytes(24).toString("base64url");
}

export function newId(): string {
  return randomBytes(8).toString("hex");
}

/** The same for the same key, so that a request whose answer was lost can be answered again with nothing kept. */
export function secretOf(idempotencyKey: string, purpose: string): string {
  return createHmac("sha256", idempotencyKey).update(purpose).digest().subarray(0, 24).toString("base64url");
}

export function idOf(idempotencyKey: string, purpose: string): string {
  return createHmac("sha256", idempotencyKey).update(purpose).digest("hex").slice(0, 16);
}

export function newSeed(): string {
  return randomBytes(32).toString("hex");
}

/** A fast hash is enough, since stored secrets are random rather than chosen. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export function sameHash(one: string, other: string): boolean {
  return one.length === other.length && timingSafeEqual(Buffer.from(one), Buffer.from(other));
}

const LINK_LIFE_MS = 24 * 3_600_000;

/** What is kept of a one-time code. */
export interface StoredLink {
  hash: string;
  expiresAt: number;
}

/** A one-time code for a player or a guest, and what is kept of it. */
export function newLink(owner: string): { code: string; link: StoredLink } {
  const code = `${owner}.${newSecret()}`;
  return { code, link: { hash: hashSecret(code), expiresAt: Date.now() + LINK_LIFE_MS } };
}

export function matchesLink(link: StoredLink | undefined, code: string): boolean {
  return link !== undefined && link.expiresAt >= Date.now() && sameHash(link.hash, hashSecret(code));
}
