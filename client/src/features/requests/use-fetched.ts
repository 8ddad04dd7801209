import type { ErrorBody } from "@baccarat/shared";
import { useEffect, useRef, useState } from "preact/compat";
import useSWR from "swr";
import { request } from "../../connection/http.ts";
import { randomHex } from "../../connection/random.ts";
import { errorOf } from "./errors.ts";

export interface Fetched<Body> {
  /** The last answer from this address, which outlasts a failure. */
  data: Body | null;
  error: ErrorBody | null;
}

interface FetchOptions {
  bearer?: string | undefined;
  /** For a route that is read with POST, to keep a secret out of its address. */
  body?: object;
  attempt?: string | undefined;
  /** For what no feed tells of. */
  everyMs?: number;
  /** A new value reads the route again at once. */
  version?: unknown;
  /** Keeps the last answer while the address is null or a new one loads. */
  keepLast?: boolean;
}

const RETRY_MS = 2_000;
/** Asking again would not help, and the room's feed says when it might. */
const FINAL_CODES = ["not-found", "guest-removed"];

/** Reads a route, and again every `everyMs`, after a failure, and when the page is back in sight. Null pauses it. */
export function useFetched<Body>(url: string | null, options: FetchOptions = {}): Fetched<Body> {
  const { bearer, body, attempt, everyMs = 0, version, keepLast = false } = options;
  // Each reader has a cache of its own, so that a screen never opens on a balance from an earlier visit.
  const [reader] = useState(() => randomHex(6));
  const { data, error, mutate } = useSWR(
    url && [url, bearer, body, reader],
    () => request<Body>(url as string, { bearer, body, attempt }),
    {
      refreshInterval: everyMs,
      dedupingInterval: 0,
      keepPreviousData: keepLast,
      // A phone can reach a server on its own network while it calls itself offline.
      isOnline: () => true,
      onErrorRetry: (thrown, _key, _config, retry, count) =>
        FINAL_CODES.includes(errorOf(thrown).code) || setTimeout(retry, RETRY_MS, count),
    },
  );
  const versionRead = useRef(version);
  useEffect(() => {
    if (versionRead.current !== version) void mutate();
    versionRead.current = version;
  }, [version, mutate]);
  return { data: data ?? null, error: error ? errorOf(error) : null };
}
