import type { ErrorBody, HostedSettings, HostedTable, SiteInfo } from "@baccarat/shared";
import { useEffect, useState } from "preact/compat";
import { request } from "../../connection/http.ts";
import { sharedOrigin } from "../../features/account/shared-origin.ts";
import { useErrorText } from "../../features/network/errors.ts";
import { useRenewal } from "../../features/network/renewal.tsx";
import { useFetched } from "../../features/network/use-fetched.ts";
import { roomRoute } from "../../features/room/use-room.ts";
import { useText } from "../../i18n/text.ts";
import { type Host, POLL_MS } from "./host.ts";

interface Hosting {
  /** Null until everything has been read once. */
  ready: { host: Host; settings: HostedSettings; tables: HostedTable[] } | null;
  error: ErrorBody | null;
  /** The same in words. */
  trouble: string | null;
}

/** What a host's page keeps reading of its room. */
export function useHost(room: string, key: string, onBadKey: (error: ErrorBody) => void): Hosting {
  const common = useText("common");
  const errorText = useErrorText();
  const [version, setVersion] = useState(0);
  const route = (path = ""): string => roomRoute(room, path);
  const polled = { bearer: key, everyMs: POLL_MS, version };
  const { data: settings, error } = useFetched<HostedSettings>(route("/settings"), polled);
  // The other reads wait for the first, so that a wrong key counts once against the limit.
  const tables = useFetched<HostedTable[]>(settings && route("/tables"), polled).data;
  const info = useFetched<SiteInfo>("/api/info", { everyMs: POLL_MS }).data;
  useEffect(() => {
    if (error?.code === "bad-key") onBadKey(error);
  }, [error, onBadKey]);
  useRenewal(error !== null);

  const trouble = error && (error.code === "unavailable" ? common("offline") : errorText(error));
  if (!settings || !tables || !info) return { ready: null, error, trouble };
  const act = <Body>(...[method, url, body, attempt]: Parameters<Host["act"]>): Promise<Body> =>
    request<Body>(url, { method, body, attempt, bearer: key }).finally(() => setVersion((count) => count + 1));
  return {
    ready: {
      host: { room, key, wallKey: settings.wallKey, ...sharedOrigin(info), version, route, act },
      settings,
      tables,
    },
    error,
    trouble,
  };
}
