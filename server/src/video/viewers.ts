import { placeOf } from "../access/keys.ts";
import { type Checkers, checkMayWatch, type Watcher } from "../access/watchers.ts";
import { ignoreRefusal } from "../rooms/refusals.ts";

/** On what terms somebody was given a table's picture. It holds no secret. */
export interface Admission {
  /** A site's member has the picture only until their token expires. */
  watcher: Watcher & { expiresAt?: number };
  /** They were one of a private room's guests, staff or walls. */
  isMember: boolean;
}

/** Somebody who may watch a table, and asks for its picture. */
export interface Viewer extends Admission {
  isOnOwnNetwork: boolean;
}

/** One who is a member no more must ask again, even at an open door, since a stranger's terms may differ. */
export async function isStillAdmitted(checkers: Checkers, table: string, admission: Admission): Promise<boolean> {
  if (Date.now() >= (admission.watcher.expiresAt ?? Number.POSITIVE_INFINITY)) return false;
  const isMember = await checkMayWatch(checkers, placeOf(table), admission.watcher).catch(ignoreRefusal);
  return isMember !== null && (isMember || !admission.isMember);
}
