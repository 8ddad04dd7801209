import { pauseLongRead } from "../../pacing.ts";
import { UNLISTED } from "../accounts.ts";
import { GUESTS, VERSIONS } from "../layout.ts";
import { inGroups } from "../paging.ts";
import type { StoredGuest } from "../records.ts";
import { dropPlayers } from "../repositories/players.ts";
import { ACCOUNTS, type Commit, type Store, StoreUnavailable } from "../store.ts";

const NAMES_A_STEP = 10;
const LINES_A_STEP = 2_000;

/** Drops all that a closed room held, in small steps. It is safe to stop and to repeat. */
export async function eraseRoom(store: Store, room: string): Promise<void> {
  const { storage, leases } = store;
  const contents = storage.contents(room);
  const step = async (commit: Commit): Promise<void> => {
    if ((await storage.commit(room, commit)).outcome !== "done") throw new StoreUnavailable("the room is being read");
    await pauseLongRead();
  };
  for await (const tables of contents.docs(VERSIONS)) for (const [table] of tables) await leases.forget(table);
  for await (const docs of contents.docs(GUESTS)) {
    const guests = docs.map(([, guest]) => JSON.parse(guest) as StoredGuest);
    const members = guests.flatMap(({ player, externalId }) => (player && externalId ? player : []));
    if (members.length > 0) await dropPlayers(store, members);
  }
  for await (const accounts of contents.docs(ACCOUNTS)) {
    await step({ setAccounts: accounts.map(([name]) => [name, { list: UNLISTED }]) });
  }
  for (const logs of inGroups(await contents.logs(), NAMES_A_STEP)) {
    const slices = await contents.slices(logs.map((log) => ({ log, from: 0, limit: 0 })));
    for (const [index, { first, length }] of slices.entries()) {
      for (let start = first + LINES_A_STEP; start < length; start += LINES_A_STEP) {
        await step({ trim: [[logs[index] as string, start]] });
      }
    }
    await step({ dropLogs: logs });
  }
  for (const drop of inGroups(await contents.collections(), NAMES_A_STEP)) await step({ drop });
}
