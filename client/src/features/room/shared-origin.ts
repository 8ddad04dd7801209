import type { SiteInfo } from "@baccarat/shared";
import { ownServer } from "../../browser/base-path.ts";
import { useFetched } from "../requests/use-fetched.ts";

/** What a link for another device begins with, `--public-url`'s path included, and whether another device can reach it at all. */
export function sharedOrigin({ publicUrl }: SiteInfo): { origin: string; isReachable: boolean } {
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
  const origin = isLoopback && publicUrl ? publicUrl : ownServer();
  return { origin, isReachable: !isLoopback || publicUrl !== null };
}

/** Null until the server has said what it is called. */
export function useSharedOrigin(): ReturnType<typeof sharedOrigin> | null {
  const { data: info } = useFetched("GET /info", {});
  return info && sharedOrigin(info);
}
