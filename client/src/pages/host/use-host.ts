import { type ErrorBody, policyOf } from "@baccarat/shared";
import { useEffect, useRef, useState } from "preact/compat";
import { callApi, type Input } from "../../connection/api.ts";
import { useChanges, useFeed } from "../../features/player/use-feed.ts";
import { errorText, outageText } from "../../features/requests/errors.ts";
import { useReloadOnUpgrade } from "../../features/requests/reload.tsx";
import { useFetched } from "../../features/requests/use-fetched.ts";
import { sharedOrigin } from "../../features/room/shared-origin.ts";
import type { Host } from "./host.ts";

interface Hosting {
  /** Null until everything has been read once. */
  host: Host | null;
  error: ErrorBody | null;
  /** The same in words. */
  trouble: string | null;
}

/** What a host's page knows of its room. */
export function useHost(room: string, key: string, onBadKey: (error: ErrorBody) => void): Hosting {
  const [actions, setActions] = useState(0);
  const [admitted, setAdmitted] = useState<string | null>(null);
  const changes = useChanges(useFeed(admitted === key ? room : null, key), "host");
  // An action may replace the key or give the room away, so nothing is read until it has been answered.
  const acting = useRef(0);
  const heard = useRef(0);
  if (acting.current === 0) heard.current = changes;
  const version = actions + heard.current;
  const asHost = { room, bearer: key };
  const { data: settings, error } = useFetched("GET /rooms/:room/settings", asHost, { version });
  // The feed and the other reads wait for the first, so that a wrong key counts once against the limit.
  if (settings && admitted !== key) setAdmitted(key);
  const tables = useFetched("GET /rooms/:room/tables", settings && asHost, { version }).data;
  const { data: site } = useFetched("GET /info", {}, { version });
  useEffect(() => {
    if (error?.code === "bad-key") onBadKey(error);
  }, [error, onBadKey]);
  useReloadOnUpgrade(error !== null);

  const trouble = error && (error.code === "unavailable" ? outageText(error) : errorText(error));
  if (!settings || !tables || !site) return { host: null, error, trouble };
  const act: Host["act"] = (name, input) => {
    acting.current++;
    const whole: unknown = { ...asHost, ...input };
    return callApi(name, whole as Input<typeof name>).finally(() => {
      acting.current--;
      setActions((count) => count + 1);
    });
  };
  const policy = policyOf(room);
  const mayEmbed = policy.hasGuestIds && (site.embedding === "anyone" || !settings.isGuests);
  return {
    host: { room, policy, key, settings, tables, ...sharedOrigin(site), mayEmbed, version, act },
    error,
    trouble,
  };
}
