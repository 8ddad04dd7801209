import type { ErrorBody } from "@baccarat/shared";
import { useEffect, useState } from "react";
import { request } from "../connection/http.ts";
import { errorOf } from "../i18n/game.ts";

export interface Fetched<Body> {
  /** The last answer, which outlasts a failure. */
  data: Body | null;
  error: ErrorBody | null;
}

const RETRY_MS = 3_000;

/**
 * Reads a route, again every `everyMs` while the page is in sight, and again after a failure. Null pauses it.
 * A new `version` reads it again at once.
 */
export function useFetched<Body>(
  url: string | null,
  options: { bearer?: string | undefined; everyMs?: number; version?: number } = {},
): Fetched<Body> {
  const { bearer, everyMs, version } = options;
  const [fetched, setFetched] = useState<Fetched<Body>>({ data: null, error: null });
  useEffect(() => {
    if (url === null) return;
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout>;
    const readIfSeen = (): void => {
      if (document.hidden) timer = setTimeout(readIfSeen, 500);
      else void read();
    };
    const read = async (): Promise<void> => {
      const outcome = await request<Body>(url, { bearer }).then(
        (data) => ({ data, error: null }),
        (thrown: unknown) => ({ error: errorOf(thrown) }),
      );
      if (!isWanted) return;
      setFetched((before) => ({ ...before, ...outcome }));
      const waitMs = outcome.error ? RETRY_MS : everyMs;
      if (waitMs) timer = setTimeout(readIfSeen, waitMs);
    };
    void read();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [url, bearer, everyMs, version]);
  return fetched;
}
