import { docRow, MEDIA_VIEWERS, readDoc } from "../layout.ts";
import type { Store } from "../store.ts";

/** A session on the media server, which outlives the node that opened it. */
export interface StoredViewer {
  session: string;
  table: string;
  camera: string;
  watcher: { player?: string; keyHash?: string; isAdmin?: true };
  isMember: boolean;
}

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
  const docs = await store.storage.range(room, MEDIA_VIEWERS, { after, limit });
  return docs.map(([, value]) => JSON.parse(value) as StoredViewer);
}
