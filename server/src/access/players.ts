import {
  type Identity,
  isToken,
  MAIN,
  ownerOf,
  type Person,
  type PlayerLink,
  personOf,
  Refusal,
  refuse,
  type Standing,
} from "@baccarat/shared";
import { renameSeats, type StoreAndNode, unseat } from "../rooms/ask-tables.ts";
import { requireNoSecrets } from "../rooms/contest/secret-rounds.ts";
import { profileOf, syncGuests } from "../rooms/guests.ts";
import { newcomerOf, readNewcomersWallet, readShownWallet } from "../rooms/newcomers.ts";
import { ignoreRefusal, requireFound } from "../rooms/refusals.ts";
import { everyStanding, standingOf } from "../rooms/standings.ts";
import { hashSecret, idOf, matchesLink, newLink, newSecret, sameHash, secretOf } from "../secrets.ts";
import type { StoredPlayer } from "../store/records.ts";
import { hintTo } from "../store/repositories/channels.ts";
import { addPlayer, everyPlayer, readPlayer, rewritePlayer } from "../store/repositories/players.ts";
import { logHostAction } from "../store/repositories/staff-log.ts";
import { readVisits } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import { expiryOf } from "./member-tokens.ts";

const DEVICES_KEPT = 20;

type Looks = Pick<Person, "name" | "face">;

/** With their chips in `main`, which the routes under `/api/me` tell of. */
export async function identityOf(store: Store, player: Person, token: string): Promise<Identity> {
  return { ...profileOf(player, await readShownWallet(store, MAIN, player.id)), token };
}

function hasToken({ tokenHashes }: StoredPlayer, token: string): boolean {
  const hash = hashSecret(token);
  return tokenHashes.some((each) => sameHash(each, hash));
}

function withToken(player: StoredPlayer, token: string): StoredPlayer {
  return { ...player, tokenHashes: [...player.tokenHashes, hashSecret(token)].slice(-DEVICES_KEPT) };
}

export const REMOVED = refuse("bad-token", { kind: "removed" });

/** Made from the name too, so that a late repeat can be told from a correction with nothing kept. */
function firstTokenFor(name: string, idempotencyKey: string): string {
  return `${idOf(idempotencyKey, "player")}.${secretOf(idempotencyKey, `token of ${name}`)}`;
}

/** The same key makes one player, however often it is sent. */
export async function createPlayer(
  store: Store,
  name: string,
  bot = false,
  idempotencyKey = newSecret(),
  face?: Person["face"],
): Promise<Identity> {
  const token = firstTokenFor(name, idempotencyKey);
  const id = ownerOf(token);
  const player: StoredPlayer = {
    id,
    name,
    ...(face && { face }),
    ...(bot && { bot }),
    joinedAt: Date.now(),
    tokenHashes: [hashSecret(token)],
  };
  const made = (await addPlayer(store, player)) ? player : await requireMadeBefore(store, player, idempotencyKey);
  return identityOf(store, made, token);
}

/** The player that this key made earlier. One whose answer was lost may have retyped the name meanwhile. */
async function requireMadeBefore(store: Store, { name, face }: Looks, idempotencyKey: string): Promise<StoredPlayer> {
  const token = firstTokenFor(name, idempotencyKey);
  const isSeated = (await readVisits(store, MAIN, ownerOf(token))).length > 0;
  const made = await rewritePlayer(store, ownerOf(token), (stored) => {
    const player = requireNotRemoved(requireFound(stored, "player"));
    if (hasToken(player, token)) return player;
    if (isSeated || !hasToken(player, firstTokenFor(player.name, idempotencyKey))) {
      throw new Refusal("id-reused", { kind: "player" });
    }
    return withToken({ ...player, name, ...(face && { face }) }, token);
  });
  await syncGuests(store, made.id);
  return made;
}

export function requireNotRemoved(player: StoredPlayer): StoredPlayer {
  if (player.removed) throw new Refusal(REMOVED);
  return player;
}

export const EXPIRED = refuse("bad-token", { kind: "expired" });

export interface SignedIn extends Person {
  /** For a site's member. */
  member?: { room: string; expiresAt: number };
}

/** The caller must keep a member to their room. */
export async function signIn(store: Store, token: unknown): Promise<SignedIn> {
  if (typeof token !== "string") throw new Refusal("bad-token");
  const player = await readPlayer(store, ownerOf(token));
  if (!player) throw new Refusal("bad-token");
  const { onlyIn: room } = requireNotRemoved(player);
  if (!room && hasToken(player, token)) return personOf(player);
  const expiresAt = room && (await expiryOf(store, token));
  if (!expiresAt) throw new Refusal("bad-token");
  if (expiresAt <= Date.now()) throw new Refusal(EXPIRED);
  return { ...personOf(player), member: { room, expiresAt } };
}

export async function authenticate(store: Store, token: unknown, room = MAIN): Promise<SignedIn> {
  const player = await signIn(store, token);
  if (player.member && player.member.room !== room) throw new Refusal("bad-token", { kind: "otherRoom" });
  return player;
}

/** The player whose token this is, if it is one. */
export function recognise(store: Store, token: unknown, room = MAIN): Promise<SignedIn | null> {
  return authenticate(store, token, room).catch(ignoreRefusal);
}

export async function requirePlayer(store: Store, id: string): Promise<StoredPlayer> {
  return requireFound(await readPlayer(store, id), "player");
}

/** The way to shut a site's member out, or let them back, is through their room. */
async function requireOwnPlayer(store: Store, id: string): Promise<StoredPlayer> {
  const player = await requirePlayer(store, id);
  if (player.onlyIn) throw new Refusal("is-member");
  return player;
}

/** A player has one live link, so a new one cancels the last. */
export async function issueLink(store: Store, id: string, by: "player" | "host"): Promise<PlayerLink> {
  const { rooms = [] } = await requireOwnPlayer(store, id);
  // It signs its bearer in as that player, in all of their rooms.
  if (by === "host") for (const room of rooms) await requireNoSecrets(store, room);
  const { code, link } = newLink(id);
  await rewritePlayer(store, id, (player) => ({ ...requireFound(player, "player"), link }));
  if (by === "host") await logHostAction(store, MAIN, { action: "player:link", player: id, details: {} });
  return { code, expiresAt: link.expiresAt };
}

export async function changePlayer(services: StoreAndNode, id: string, looks: Partial<Looks>): Promise<void> {
  const { store } = services;
  await rewritePlayer(store, id, (player) => ({ ...requireFound(player, "player"), ...looks }));
  // Their other pages read the name again, even if they have no guest in `main` to change.
  await store.messages.publish(...hintTo(MAIN, { players: [id] }));
  await Promise.all((await syncGuests(store, id)).map(([room, guest]) => renameSeats(services, room, guest)));
}

function tokenFor(code: string, idempotencyKey: string): string {
  return `${ownerOf(code)}.${secretOf(idempotencyKey, code)}`;
}

/** Whose link this is, while it would work for this key. It is not used up. */
export async function previewLink(store: Store, code: string, idempotencyKey = newSecret()): Promise<Person> {
  const player = await readPlayer(store, ownerOf(code));
  if (!player || !(matchesLink(player.link, code) || hasToken(player, tokenFor(code, idempotencyKey))))
    throw new Refusal("bad-link");
  return personOf(player);
}

/** Signs one more device in, once for each `idempotencyKey`. A host's link also brings back a guest who was removed. */
export async function claimLink(store: Store, code: string, idempotencyKey = newSecret()): Promise<Identity> {
  const token = tokenFor(code, idempotencyKey);
  const claimed = await rewritePlayer(store, ownerOf(code), (player) => {
    if (player && hasToken(player, token)) return player;
    if (!player || !matchesLink(player.link, code)) throw new Refusal("bad-link");
    const { link: _link, removed: _removed, ...kept } = player;
    return withToken(kept, token);
  });
  await syncGuests(store, claimed.id);
  return identityOf(store, claimed, token);
}

/** Signs a player out everywhere; their chips stay in the ledgers. */
export async function removePlayer(services: StoreAndNode, id: string): Promise<void> {
  const { store } = services;
  await requireOwnPlayer(store, id);
  await rewritePlayer(store, id, (player) => {
    const { link: _link, ...kept } = requireFound(player, "player");
    return { ...kept, tokenHashes: [], removed: true };
  });
  await logHostAction(store, MAIN, { action: "player:remove", player: id, details: {} });
  await Promise.all((await syncGuests(store, id)).map(([room, guest]) => unseat(services, room, guest)));
}

/** The standings of `main`, and then the players who have not entered it. */
export async function* everyPlayersStanding(store: Store): AsyncGenerator<Standing[]> {
  const listed = new Set<string>();
  for await (const page of everyStanding(store, MAIN)) {
    for (const { id } of page) listed.add(id);
    yield page;
  }
  const wallet = await readNewcomersWallet(store, MAIN);
  for await (const players of everyPlayer(store)) {
    yield players.filter(({ id }) => !listed.has(id)).map((player) => standingOf(newcomerOf(player), wallet));
  }
}

export function isKey(credential: string | undefined): boolean {
  return !!credential && !isToken(credential.trim());
}
