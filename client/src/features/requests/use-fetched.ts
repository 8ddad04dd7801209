import type { AnswerOf, ErrorBody, JsonRouteName } from "@baccarat/shared";
import { useEffect, useRef, useState } from "preact/compat";
import useSWR from "swr";
import { callApi, type Input } from "../../connection/api.ts";
import { randomHex } from "../../connection/random.ts";
import { errorOf } from "./errors.ts";

export interface Fetched<Body> {
  /** The last answer to this input, which outlasts a failure. */
  data: Body | null;
  error: ErrorBody | null;
}

interface FetchOptions {
  /** A new value reads the route again at once. */
  version?: unknown;
  /** Keeps the last answer while the input is null or a new one loads. */
  keepLast?: boolean;
}

const RETRY_MS = 2_000;
/** Asking again would not help, and the room's feed says when it might. */
const FINAL_CODES = ["not-found", "guest-removed", "bad-link", "invalid"];

/** Reads a route, and again after a failure and when the page is back in sight. A null input pauses it. */
export function useFetched<Name extends JsonRouteName>(
  name: Name,
  input: Input<Name> | null,
  options: FetchOptions = {},
): Fetched<AnswerOf<Name>> {
  const { version, keepLast = false } = options;
  // Each reader has a cache of its own, so that a screen never opens on a balance from an earlier visit.
  const [reader] = useState(() => randomHex(6));
  const { data, error, mutate } = useSWR(
    input && ([name, input, reader] as const),
    ([, asked]) => callApi(name, asked),
    {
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
