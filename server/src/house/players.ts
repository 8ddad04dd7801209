import { type Identity, type Person, type PlayerLink, type Profile, Refusal, type Standing } from "@baccarat/shared";
import { hashSecret, newId, newSecret, sameHash } from "../secrets.ts";
import {
  PLAYER_REMOVED,
  PLAYERS,
  parseDoc,
  playerChannel,
  readCollection,
  readDoc,
  type StoredPlayer,
} from "../store/layout.ts";
import { Journal, playerAccount } from "../store/ledger.ts";
import { ACCOUNTS, type Account, type Commit, parseAccount, type Store } from "../store/store.ts";
import { hostAction } from "./records.ts";
import { readHouseSettings } from "./settings.ts";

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

export async function createPlayer(store: Store, name: string, bot = false): Promise<Identity> {
  const id = newId();
  const token = newCredential(id);
  const player: StoredPlayer = {
    id,
    name,
    ...(bot && { bot }),
    joinedAt: Date.now(),
    tokenHashes: [hashSecret(token)],
  };
  const { startingBalance } = await readHouseSettings(store);
  const welcome = new Journal(player.joinedAt).record("welcome", id, startingBalance);
  await store.commit(welcome.addTo({ put: [[PLAYERS, id, JSON.stringify(player)]] }));
  return { ...(await readProfile(store, player)), token };
}

export async function authenticate(store: Store, token: unknown): Promise<Person> {
  if (typeof token !== "string") throw new Refusal("bad-token");
  const player = await readDoc<StoredPlayer>(store, PLAYERS, ownerOf(token));
  const hash = hashSecret(token);
  if (!player?.tokenHashes.some((each) => sameHash(each, hash))) throw new Refusal("bad-token");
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

/** Signs one more device in. A host's link also brings back a guest who was removed. */
export async function claimLink(store: Store, code: string): Promise<Identity> {
  const token = newCredential(ownerOf(code));
  const claimed = await updatePlayer(store, ownerOf(code), (player) => {
    if (!player?.link || player.link.expiresAt < Date.now() || !sameHash(player.link.hash, hashSecret(code))) {
      throw new Refusal("bad-link");
    }
    const { link: _link, removed: _removed, ...kept } = player;
    return { ...kept, tokenHashes: [...player.tokenHashes, hashSecret(token)].slice(-DEVICES_KEPT) };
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
