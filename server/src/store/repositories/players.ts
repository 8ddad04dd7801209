import { MAIN } from "@baccarat/shared";
import { pauseLongRead } from "../../pacing.ts";
import { newSecret } from "../../secrets.ts";
import { ADMIN_KEY, docRow, PLAYERS, parseDoc, readDoc } from "../layout.ts";
import type { StoredPlayer } from "../records.ts";
import { type Commit, SERVER, type Store } from "../store.ts";
import { hintTo, REMOVALS_CHANNEL } from "./channels.ts";

export function readPlayer(store: Store, id: string): Promise<StoredPlayer | null> {
  return readDoc(store, SERVER, PLAYERS, id);
}

export async function* everyPlayer({ storage }: Store): AsyncGenerator<StoredPlayer[]> {
  for await (const page of storage.contents(SERVER).docs(PLAYERS)) {
    yield page.map(([, player]) => JSON.parse(player) as StoredPlayer);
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
export async function keepAdminKey(store: Store): Promise<string> {
  await store.storage.commit(SERVER, { expect: [[...ADMIN_KEY, null]], put: [docRow(...ADMIN_KEY, newSecret())] });
  return (await readDoc(store, SERVER, ...ADMIN_KEY)) as string;
}
