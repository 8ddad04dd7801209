import "./host-page.css";
import { type ErrorBody, type HostedTable, type HouseSettings, refuse, type SiteInfo } from "@baccarat/shared";
import { type ReactElement, useEffect, useState } from "preact/compat";
import { request } from "../../connection/http.ts";
import { sharedOrigin } from "../../features/account/shared-origin.ts";
import { useErrorText } from "../../features/network/errors.ts";
import { useRenewal } from "../../features/network/renewal.tsx";
import { useFetched } from "../../features/network/use-fetched.ts";
import { KeyForm } from "../../features/staff/key-form.tsx";
import { adminKey, useKey } from "../../features/staff/keys.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Page } from "../../ui/page.tsx";
import { House } from "./chip-settings.tsx";
import { Guests } from "./guests.tsx";
import type { Host } from "./host.ts";
import { LoopbackNotice } from "./loopback-notice.tsx";
import { StaffLog } from "./staff-log.tsx";
import { Tables } from "./tables.tsx";

const POLL_MS = 2_500;
/** A header cannot carry any other character, so no key has one. */
const POSSIBLE_KEY = /^[ -~]+$/;

function SignedIn({
  hostKey,
  onSignOut,
}: {
  hostKey: string;
  onSignOut: (why: ErrorBody | null) => void;
}): ReactElement {
  const t = useText("host");
  const staff = useText("staff");
  const common = useText("common");
  const errorText = useErrorText();
  const [version, setVersion] = useState(0);
  const [showsLog, setShowsLog] = useState(false);
  const polled = { bearer: hostKey, everyMs: POLL_MS, version };
  const { data: settings, error } = useFetched<HouseSettings>("/api/admin/settings", polled);
  // The other reads wait for the first, so that a wrong key counts once against the limit.
  const tables = useFetched<HostedTable[]>(settings && "/api/admin/tables", polled).data;
  const info = useFetched<SiteInfo>("/api/info", { everyMs: POLL_MS }).data;
  useEffect(() => {
    if (error?.code === "bad-key") onSignOut(error);
  }, [error, onSignOut]);

  useRenewal(error !== null);

  const trouble = error && (error.code === "unavailable" ? common("offline") : errorText(error));
  if (!settings || !tables || !info) return <Loading text={trouble ?? undefined} />;
  const { origin, isReachable } = sharedOrigin(info);
  const host: Host = {
    key: hostKey,
    origin,
    isReachable,
    version,
    act: <Body,>(...[method, route, body, attempt]: Parameters<Host["act"]>) =>
      request<Body>(route, { method, body, attempt, bearer: hostKey }).finally(() => setVersion((count) => count + 1)),
  };
  return (
    <Page title={staff("host")} className="admin-page">
      <div className="row">
        <h1>{staff("host")}</h1>
        <Button small onClick={() => setShowsLog(true)}>
          {t("log")}
        </Button>
        <Button small onClick={() => onSignOut(null)}>
          {staff("signOut")}
        </Button>
      </div>
      {trouble && <Notice tone="bad">{trouble}</Notice>}
      {!isReachable && <LoopbackNotice />}
      <div className="admin">
        <Tables host={host} tables={tables} />
        <div className="stack">
          <Guests host={host} />
          <House host={host} settings={settings} />
        </div>
      </div>
      {showsLog && <StaffLog host={host} tables={tables} onClose={() => setShowsLog(false)} />}
    </Page>
  );
}

export default function AdminPage(): ReactElement {
  const t = useText("host");
  const staff = useText("staff");
  const key = useKey(adminKey);
  const [error, setError] = useState<ErrorBody | null>(null);
  const signOut = (why: ErrorBody | null): void => {
    setError(why);
    adminKey.set(null);
  };
  if (key === undefined) return <Loading />;
  if (key && POSSIBLE_KEY.test(key)) return <SignedIn key={key} hostKey={key} onSignOut={signOut} />;
  return (
    <KeyForm
      title={staff("host")}
      text={t("keyText")}
      error={key ? refuse("bad-key").error : error}
      onKey={(typed) => adminKey.set(typed)}
    />
  );
}
