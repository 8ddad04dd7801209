import { type HouseSettings, Refusal } from "@baccarat/shared";
import { newId } from "../secrets.ts";
import { addRoom, changeSettings, hasRoom } from "../store/repositories/rooms.ts";
import type { Store } from "../store/store.ts";

/** The settings come first, so that nobody is welcomed with the wrong chips. */
export async function openRoom(
  store: Store,
  name: string,
  settings: Partial<HouseSettings>,
  id = newId(),
): Promise<string> {
  await changeSettings(store, id, settings);
  await addRoom(store, { id, name, openedAt: Date.now() });
  return id;
}

export async function findRoom(store: Store, id: string): Promise<string> {
  if (await hasRoom(store, id)) return id;
  throw new Refusal("not-found", { what: "room" });
}
