import { docRow, MEDIA_VIEWERS, readCollection, readDoc } from "../layout.ts";
import type { StoredViewer } from "../records.ts";
import type { Store } from "../store.ts";

export async function addViewer({ storage }: Store, room: string, viewer: StoredViewer): Promise<void> {
  await storage.commit(room, { put: [docRow(MEDIA_VIEWERS, viewer.session, viewer)] });
}

export async function dropViewer({ storage }: Store, room: string, session: string): Promise<void> {
  await storage.commit(room, { put: [docRow(MEDIA_VIEWERS, session, undefined)] });
}

export function readViewer(store: Store, room: string, session: string): Promise<StoredViewer | null> {
  return readDoc(store, room, MEDIA_VIEWERS, session);
}

/** In the order of their sessions' names. */
export async function readViewers(store: Store, room: string, after: string, limit: number): Promise<StoredViewer[]> {
  return [...(await readCollection(store, room, MEDIA_VIEWERS, { after, limit })).values()];
}
