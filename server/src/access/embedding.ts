import { Refusal, type RoomOpeners } from "@baccarat/shared";
import type { StoredRoom } from "../store/records.ts";
import { readRoom, readSettings } from "../store/repositories/rooms.ts";
import type { Store } from "../store/store.ts";

interface Site {
  store: Store;
  /** Whose rooms may be embedded. */
  embedding: RoomOpeners;
}

const mayEmbed = ({ embedding }: Site, { maker }: Pick<StoredRoom, "maker">): boolean =>
  embedding === "anyone" || !maker;

export function requireEmbedding(site: Site, room: Pick<StoredRoom, "maker">): void {
  if (!mayEmbed(site, room)) throw new Refusal("embedding-off");
}

/** None for a room that is not there, or may not be embedded, whatever it has stored. */
export async function readOrigins(site: Site, id: string): Promise<string[]> {
  const room = await readRoom(site.store, id);
  return room && mayEmbed(site, room) ? (await readSettings(site.store, id)).origins : [];
}
