import { CHIP, type HouseSettings } from "@baccarat/shared";
import { MAIN } from "../../ids.ts";
import { docRow, ROOMS, readDoc, readDocs, SETTINGS } from "../layout.ts";
import type { StoredRoom } from "../records.ts";
import { SERVER, type Store } from "../store.ts";
import { hostLine } from "./staff-log.ts";

/** A room needs nothing else before guests enter it and tables open in it. */
export async function addRoom({ storage }: Store, room: StoredRoom): Promise<void> {
  await storage.commit(SERVER, { expect: [[ROOMS, room.id, null]], put: [docRow(ROOMS, room.id, room)] });
}

export async function hasRoom(store: Store, id: string): Promise<boolean> {
  return id === MAIN || (await readDoc(store, SERVER, ROOMS, id)) !== null;
}

export async function* everyRoom({ storage }: Store): AsyncGenerator<string> {
  yield MAIN;
  for await (const page of storage.contents(SERVER).docs(ROOMS)) for (const [id] of page) yield id;
}

export async function readSettings(store: Store, room: string): Promise<HouseSettings> {
  const [startingBalance, topUps] = await readDocs(store, room, SETTINGS, ["startingBalance", "topUps"]);
  return { startingBalance: startingBalance ?? 10_000 * CHIP, topUps: topUps ?? true } as HouseSettings;
}

export async function changeSettings(store: Store, room: string, change: Partial<HouseSettings>): Promise<void> {
  await store.storage.commit(room, {
    put: Object.entries(change).map(([name, value]) => docRow(SETTINGS, name, value)),
    append: [hostLine({ action: "house:change", details: change })],
  });
}
