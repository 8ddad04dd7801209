import { MAIN } from "@baccarat/shared";
import { pauseLongRead } from "../../pacing.ts";
import { newSecret } from "../../secrets.ts";
import { ADMIN_KEY, docRow, MEMBERS_KEY, PLAYERS, parseDoc, readDoc } from "../layout.ts";
import type { StoredPlayer } from "../records.ts";
import { type Commit, type Ref, SERVER, type Store } from "../store.ts";
import { hintTo, REMOVALS_CHANNEL } from "./channels.ts";

export function readPlayer(store: Store, id: string): Promise<StoredPlayer | null> {
  return readDoc(store, SERVER, PLAYERS, id);
}

/** Those who can enter any room, which a site's members cannot. */
export async function* everyPlayer({ storage }: Store): AsyncGenerator<StoredPlayer[]> {
  for await (const page of storage.contents(SERVER).docs(PLAYERS)) {
    yield page.map(([, player]) => JSON.parse(player) as StoredPlayer).filter(({ onlyIn }) => !onlyIn);
    await pauseLongRead();
  }
}

/** False if the id is taken. */
export async function addPlayer({ storage }: Store, player: StoredPlayer): Promise<boolean> {
  const commit: Commit = { expect: [[PLAYERS, player.id, null]], put: [docRow(PLAYERS, player.id, player)] };
  return (await storage.commit(SERVER, commit)).outcome === "done";
}

/** The same commit tells a removed player's sockets, or else has their pages read again, as when a link is used. */
export async function rewritePlayer(
  { storage }: Store,
  id: string,
  change: (player: StoredPlayer | null) => StoredPlayer,
): Promise<StoredPlayer> {
  for (;;) {
    const [stored = null] = await storage.get(SERVER, [[PLAYERS, id]]);
    const player = change(parseDoc(stored));
    const { outcome } = await storage.commit(SERVER, {
      expect: [[PLAYERS, id, stored]],
      put: [docRow(PLAYERS, id, player)],
      publish: [player.removed ? [REMOVALS_CHANNEL, id] : hintTo(MAIN, { players: [id] })],
    });
    if (outcome === "done") return player;
  }
}

/**
 * The admin key of an operator who set none. It is stored as it is, because every start prints it. Of several nodes
 * that make one at once, the first one's stands.
 */
export const keepAdminKey = (store: Store): Promise<string> => keepKey(store, ADMIN_KEY);

export const keepMembersKey = (store: Store): Promise<string> => keepKey(store, MEMBERS_KEY);

async function keepKey(store: Store, ref: Ref<string>): Promise<string> {
  const kept = await readDoc(store, SERVER, ...ref);
  if (kept) return kept;
  await store.storage.commit(SERVER, { expect: [[...ref, null]], put: [docRow(...ref, newSecret())] });
  return keepKey(store, ref);
}

/** A site's members go with its room. */
export async function dropPlayers({ storage }: Store, ids: string[]): Promise<void> {
  await storage.commit(SERVER, { put: ids.map((id) => docRow(PLAYERS, id, undefined)) });
}
