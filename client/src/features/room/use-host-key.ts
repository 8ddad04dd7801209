import { policyOf } from "@baccarat/shared";
import { useMemo } from "preact/compat";
import { isFramed } from "../../browser/framed.ts";
import { useStore } from "../../browser/use-store.ts";
import { usePlayer } from "../player/players.ts";
import { useFetched } from "../requests/use-fetched.ts";
import { adminKey, hostKeyOf, type StoredKey } from "../staff/keys.ts";

interface HostKey {
  /** Undefined until it is known whether this tab's player made the room. */
  key: string | null | undefined;
  /** Where it is kept, unless it is the maker's own token. */
  kept: StoredKey | null;
}

/** What this browser can host a room with: its maker's token, its host key, or the admin key. */
export function useHostKey(room: string): HostKey {
  const token = usePlayer()?.token;
  const own = useMemo(() => hostKeyOf(room), [room]);
  const [ownKey, admin] = [useStore(own), useStore(adminKey)];
  const mayBeMaker = !isFramed && policyOf(room).hasOwner && token !== undefined;
  const { data, error } = useFetched("GET /rooms/:room", mayBeMaker ? { room, bearer: token } : null);
  if (mayBeMaker && !data && error?.code !== "not-found") return { key: undefined, kept: null };
  if (data && "isHost" in data && data.isHost) return { key: token, kept: null };
  return ownKey ? { key: ownKey, kept: own } : { key: admin, kept: adminKey };
}
