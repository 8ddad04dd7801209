import { MERKLE_ALGORITHM, needsNewShoe, POSITIONS, shuffleShoe, type TableView } from "@baccarat/shared";
import { docRow, readDoc, SECRETS, unchanged, VIEWS } from "../layout.ts";
import type { TableSecrets } from "../records.ts";
import type { Store } from "../store.ts";
import type { UpgradeLock } from "./lock.ts";

// Format 2 fixed a virtual shoe's whole order from a seed. A shoe in play finishes its round from that order, and ends.

type OldSecrets = TableSecrets & { shoe: { seed?: string | null; cuts: { cut: string }[] } };
type OldView = TableView & {
  proof: unknown;
  currentShoe: { seedCommitment: string | null; orderCommitment: string | null };
};

function upgraded(old: OldView, oldSecrets: OldSecrets): [TableView, TableSecrets] {
  const { proof: _proof, ...view }: OldView = old;
  const { seedCommitment, orderCommitment, ...currentShoe } = old.currentShoe;
  const { seed, cuts: given, ...shoe } = oldSecrets.shoe;
  const secrets: TableSecrets = { ...oldSecrets, shoe };
  if (seed && !view.closed) {
    const cuts = given.map(({ cut }) => cut);
    shoe.seeded = { algorithm: MERKLE_ALGORITHM, seedCommitment, cuts, orderCommitment, seed };
    if (orderCommitment) {
      const { cardsGone } = currentShoe;
      secrets.drawn = shuffleShoe(view.decks, seed, cuts).slice(cardsGone, cardsGone + POSITIONS.length);
      currentShoe.lastRound = true;
    }
  }
  const { nextSpec } = secrets;
  return [{ ...view, currentShoe, ...(nextSpec && { newShoePending: needsNewShoe(view, nextSpec) }) }, secrets];
}

export async function upgradeTables(store: Store, room: string, lock: UpgradeLock): Promise<void> {
  for await (const views of store.storage.contents(room).docs(VIEWS)) {
    for (const [id, stored] of views) {
      const oldView = JSON.parse(stored) as OldView;
      const oldSecrets = (await readDoc(store, room, SECRETS, id)) as OldSecrets;
      // It was done before a kill.
      if (oldSecrets.shoe.seed === undefined) continue;
      const [view, secrets] = upgraded(oldView, oldSecrets);
      await store.storage.commit(room, {
        expect: [unchanged([VIEWS, id], oldView), unchanged([SECRETS, id], oldSecrets)],
        put: [docRow(VIEWS, id, view), docRow(SECRETS, id, secrets)],
      });
    }
    await lock.heartbeat();
  }
}
