import {
  type Identity,
  type Person,
  type PlayerLink,
  type Profile,
  Refusal,
  refuse,
  type Standing,
} from "@baccarat/shared";
import { hashSecret, idOf, newSecret, sameHash, secretOf } from "../secrets.ts";
import { PLAYER_REMOVED, PLAYERS, parseDoc, playerChannel, readCollection, readDoc } from "../store/layout.ts";
import { Journal, playerAccount } from "../store/ledger.ts";
import type { StoredPlayer } from "../store/records.ts";
import { ACCOUNTS, type Account, type Commit, parseAccount, type Store } from "../store/store.ts";
import { hostAction } from "./records.ts";
import { readHouseSettings } from "./settings.ts";
import { readTablesOf } from "./tables.ts";

const DEVICES_KEPT = 20;
const LINK_LIFE_MS = 24 * 3_600_000;

/** Tokens and links are `<player id>.<secret>`, so that the secret is compared rather than looked up. */
function newCredential(player: string): string {
  return `${player}.${newSecret()}`;
}

function ownerOf(credential: string): string {
  return credential.split(".", 1)[0] ?? "";
}

export function personOf({ id, name, bot }: Person): Person {
  return { id, name, ...(bot && { bot }) };
}

function profileOf(player: Person, { balance, staked, net, version }: Account): Profile {
  return { ...personOf(player), balance, balanceVersion: version, staked, net };
}

export async function readProfile(store: Store, player: Person): Promise<Profile> {
  const [account] = await store.get([ACCOUNTS, playerAccount(player.id)]);
  return profileOf(player, parseAccount(account));
}

function holds({ tokenHashes }: StoredPlayer, token: string): boolean {
  const hash = hashSecret(token);
  return tokenHashes.some((each) => sameHash(each, hash));
}

function withToken(player: StoredPlayer, token: string): StoredPlayer {
  return { ...player, tokenHashes: [...player.tokenHashes, hashSecret(token)].slice(-DEVICES_KEPT) };
}

export const REMOVED = refuse("bad-token", { kind: "removed" });

/** Made from the name too, so that a late repeat can be told from a correction with nothing kept. */
function firstTokenFor(name: string, attempt: string): string {
  return `${idOf(attempt, "player")}.${secretOf(attempt, `token of ${name}`)}`;
}

/** The same `attempt` makes one player, however often it is sent. */
export async function createPlayer(store: Store, name: string, bot = false, attempt = newSecret()): Promise<Identity> {
  const token = firstTokenFor(name, attempt);
  const id = ownerOf(token);
  const player: StoredPlayer = {
    id,
    name,
    ...(bot && { bot }),
    joinedAt: Date.now(),
    tokenHashes: [hashSecret(token)],
  };
  const { startingBalance } = await readHouseSettings(store);
  const welcome = new Journal(player.joinedAt).record("welcome", id, startingBalance);
  const { outcome } = await store.commit(
    welcome.addTo({ expect: [[PLAYERS, id, null]], put: [[PLAYERS, id, JSON.stringify(player)]] }),
  );
  const made = outcome === "done" ? player : await madeBefore(store, name, attempt);
  return { ...(await readProfile(store, made)), token };
}

/** The player that an attempt made earlier. One whose answer was lost may have retyped the name meanwhile. */
async function madeBefore(store: Store, name: string, attempt: string): Promise<StoredPlayer> {
  const token = firstTokenFor(name, attempt);
  const isSeated = (await readTablesOf(store, ownerOf(token))).length > 0;
  return updatePlayer(store, ownerOf(token), (stored) => {
    const player = present(known(stored));
    if (holds(player, token)) return player;
    if (isSeated || !holds(player, firstTokenFor(player.name, attempt))) {
      throw new Refusal("id-reused", { kind: "player" });
    }
    return withToken({ ...player, name }, token);
  });
}

export function present(player: StoredPlayer): StoredPlayer {
  if (player.removed) throw new Refusal(REMOVED);
  return player;
}

export async function authenticate(store: Store, token: unknown): Promise<Person> {
  if (typeof token !== "string") throw new Refusal("bad-token");
  const player = await readDoc<StoredPlayer>(store, PLAYERS, ownerOf(token));
  if (!player || !holds(present(player), token)) throw new Refusal("bad-token");
  return personOf(player);
}

export async function findPlayer(store: Store, id: string): Promise<StoredPlayer> {
  return known(await readDoc<StoredPlayer>(store, PLAYERS, id));
}

/** Rewrites a player, starting again if someone else did so meanwhile. */
async function updatePlayer(
  store: Store,
  id: string,
  change: (player: StoredPlayer | null) => StoredPlayer,
  also: Commit = {},
): Promise<StoredPlayer> {
  for (;;) {
    const [stored = null] = await store.get([PLAYERS, id]);
    const player = change(parseDoc(stored));
    const put: Commit["put"] = [[PLAYERS, id, JSON.stringify(player)]];
    if ((await store.commit({ ...also, expect: [[PLAYERS, id, stored]], put })).outcome === "done") return player;
  }
}

function known(player: StoredPlayer | null): StoredPlayer {
  if (!player) throw new Refusal("not-found", { what: "player" });
  return player;
}

/** A player has one live link, so a new one cancels the last. */
export async function issueLink(store: Store, id: string, by: "player" | "host"): Promise<PlayerLink> {
  const code = newCredential(id);
  const link = { hash: hashSecret(code), expiresAt: Date.now() + LINK_LIFE_MS };
  const append = by === "host" ? [hostAction({ action: "player:link", player: id, details: {} })] : [];
  await updatePlayer(store, id, (player) => ({ ...known(player), link }), { append });
  return { code, expiresAt: link.expiresAt };
}

export async function renamePlayer(store: Store, id: string, name: string): Promise<Person> {
  return personOf(await updatePlayer(store, id, (player) => ({ ...known(player), name })));
}

function tokenFor(code: string, attempt: string): string {
  return `${ownerOf(code)}.${secretOf(attempt, code)}`;
}

function isLinkOf({ link }: StoredPlayer, code: string): boolean {
  return link !== undefined && link.expiresAt >= Date.now() && sameHash(link.hash, hashSecret(code));
}

/** Whose link this is, while it would work for this attempt. It is not used up. */
export async function previewLink(store: Store, code: string, attempt = newSecret()): Promise<Person> {
  const player = await readDoc<StoredPlayer>(store, PLAYERS, ownerOf(code));
  if (!player || !(isLinkOf(player, code) || holds(player, tokenFor(code, attempt)))) throw new Refusal("bad-link");
  return personOf(player);
}

/** Signs one more device in, once for each `attempt`. A host's link also brings back a guest who was removed. */
export async function claimLink(store: Store, code: string, attempt = newSecret()): Promise<Identity> {
  const token = tokenFor(code, attempt);
  const claimed = await updatePlayer(store, ownerOf(code), (player) => {
    if (player && holds(player, token)) return player;
    if (!player || !isLinkOf(player, code)) throw new Refusal("bad-link");
    const { link: _link, removed: _removed, ...kept } = player;
    return withToken(kept, token);
  });
  return { ...(await readProfile(store, claimed)), token };
}

/** Signs a guest out everywhere. Their chips stay in the ledger. */
export async function removePlayer(store: Store, id: string): Promise<void> {
  const signOut = (player: StoredPlayer | null): StoredPlayer => {
    const { link: _link, ...kept } = known(player);
    return { ...kept, tokenHashes: [], removed: true };
  };
  await updatePlayer(store, id, signOut, {
    append: [hostAction({ action: "player:remove", player: id, details: {} })],
    publish: [[playerChannel(id), PLAYER_REMOVED]],
  });
}

/** Every player, best net winnings first. */
export async function readStandings(store: Store): Promise<Standing[]> {
  const players = [...(await readCollection<StoredPlayer>(store, PLAYERS)).values()];
  const accounts = await store.all(ACCOUNTS);
  return players
    .sort((a, b) => a.joinedAt - b.joinedAt)
    .map((player) => ({
      ...profileOf(player, parseAccount(accounts.get(playerAccount(player.id)))),
      removed: player.removed === true,
    }))
    .sort((a, b) => b.net - a.net);
}
