import type { SiteInfo } from "@baccarat/shared";
import { useFetched } from "../requests/use-fetched.ts";

/** The origin to put in a link for another device, and whether another device can reach it at all. */
export function sharedOrigin({ publicUrl }: SiteInfo): { origin: string; isReachable: boolean } {
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
  const origin = isLoopback && publicUrl ? new URL(publicUrl).origin : location.origin;
  return { origin, isReachable: !isLoopback || publicUrl !== null };
}

/** Null until the server has said what it is called. */
export function useSharedOrigin(version?: unknown): ReturnType<typeof sharedOrigin> | null {
  const { data: info } = useFetched("GET /info", {}, { version });
  return info && sharedOrigin(info);
}
