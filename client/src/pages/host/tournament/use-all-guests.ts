import type { HostedGuest } from "@baccarat/shared";
import { useEffect, useEffectEvent, useId } from "preact/compat";
import useSWR from "swr";
import { callApi } from "../../../connection/api.ts";
import { errorOf } from "../../../features/requests/errors.ts";
import type { Fetched } from "../../../features/requests/use-fetched.ts";
import { byName } from "../guest-search.tsx";
import type { Host } from "../host.ts";

const PAGE_SIZE = 200;

async function readAll({ room, key: bearer }: Host): Promise<HostedGuest[]> {
  // Play can move a guest from one page to the next.
  const guests = new Map<string, HostedGuest>();
  let before: string | undefined;
  do {
    const page = await callApi("GET /rooms/:room/guests", { room, bearer, query: { limit: PAGE_SIZE, before } });
    for (const guest of page.items) if (!guest.removed) guests.set(guest.id, guest);
    before = page.next ?? undefined;
  } while (before);
  return [...guests.values()].sort(byName);
}

/** Every guest who has not been removed, by name. A list of several pages is not read again at each change. */
export function useAllGuests(host: Host, isNeeded = true): Fetched<HostedGuest[]> {
  const reader = useId();
  const { data, error, mutate } = useSWR(isNeeded ? ["guests", host.room, reader] : null, () => readAll(host), {
    dedupingInterval: 0,
  });
  const readAgain = useEffectEvent(() => void (data && data.length < PAGE_SIZE && mutate()));
  useEffect(() => readAgain(), [host.version]);
  return { data: data ?? null, error: error ? errorOf(error) : null };
}
