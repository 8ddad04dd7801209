import "./host-page.css";
import { type ErrorBody, MAIN, refuse } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { KeyForm } from "../../features/staff/key-form.tsx";
import { adminKey, isPossibleKey, useKey } from "../../features/staff/keys.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Page } from "../../ui/page.tsx";
import { House } from "./chip-settings.tsx";
import { Guests } from "./guests.tsx";
import { AddressChoice, LoopbackNotice } from "./reach.tsx";
import { CasinoNight, Rooms } from "./rooms.tsx";
import { StaffLog } from "./staff-log.tsx";
import { Tables } from "./tables.tsx";
import { useHost } from "./use-host.ts";

function SignedIn({
  hostKey,
  onSignOut,
}: {
  hostKey: string;
  onSignOut: (why: ErrorBody | null) => void;
}): ReactElement {
  const t = useText("host");
  const staff = useText("staff");
  const [showsLog, setShowsLog] = useState(false);
  const { ready, trouble } = useHost(MAIN, hostKey, onSignOut);
  if (!ready) return <Loading text={trouble ?? undefined} />;
  const { host, settings, tables } = ready;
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
      {!host.isReachable && <LoopbackNotice />}
      <AddressChoice host={host} />
      <div className="admin">
        <div className="stack">
          <CasinoNight host={host} />
          <Rooms host={host} />
          <Tables host={host} tables={tables} />
        </div>
        <div className="stack">
          <Guests host={host} />
          <House host={host} settings={settings} />
        </div>
      </div>
      {showsLog && <StaffLog host={host} tables={tables} onClose={() => setShowsLog(false)} />}
    </Page>
  );
}

export default function HostPage(): ReactElement {
  const t = useText("host");
  const staff = useText("staff");
  const key = useKey(adminKey);
  const [error, setError] = useState<ErrorBody | null>(null);
  const signOut = (why: ErrorBody | null): void => {
    setError(why);
    adminKey.set(null);
  };
  if (key === undefined) return <Loading />;
  if (key && isPossibleKey(key)) return <SignedIn key={key} hostKey={key} onSignOut={signOut} />;
  return (
    <KeyForm
      title={staff("host")}
      text={t("keyText")}
      error={key ? refuse("bad-key").error : error}
      onKey={(typed) => adminKey.set(typed)}
    >
      <small className="soft">{t("ownRoom")}</small>
    </KeyForm>
  );
}
