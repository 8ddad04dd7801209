import "./host-page.css";
import { type ErrorBody, MAIN, refuse } from "@baccarat/shared";
import { type ReactElement, useMemo, useState } from "preact/compat";
import { Link } from "wouter";
import { Logo } from "../../features/room/brand.tsx";
import { NoRoom, RoomById } from "../../features/room/room-by-id.tsx";
import { useHostKey } from "../../features/room/use-host-key.ts";
import { lobbyOf, useRoom } from "../../features/room/use-room.ts";
import { KeyForm } from "../../features/staff/key-form.tsx";
import { adminKey, hostKeyOf, isPossibleKey, useKey } from "../../features/staff/keys.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Page } from "../../ui/page.tsx";
import { House } from "./chip-settings.tsx";
import { ContestPanel } from "./contest-panel.tsx";
import { DoorPanel } from "./door-panel.tsx";
import { Guests } from "./guests.tsx";
import { LoopbackNotice } from "./reach.tsx";
import { Expiry, RoomPanel } from "./room-panel.tsx";
import { StaffLog } from "./staff-log.tsx";
import { Tables } from "./tables.tsx";
import { useHost } from "./use-host.ts";

interface SignedInProps {
  id: string;
  hostKey: string;
  onBadKey: (error: ErrorBody) => void;
  /** For a host key, which this browser can forget. */
  onSignOut: (() => void) | null;
}

function SignedIn({ id, hostKey, onBadKey, onSignOut }: SignedInProps): ReactElement {
  const t = useText("host");
  const staff = useText("staff");
  const [showsLog, setShowsLog] = useState(false);
  const { ready, error, trouble } = useHost(id, hostKey, onBadKey);
  const room = useRoom(ready ? id : MAIN, { token: hostKey }).data;
  if (error?.code === "not-found") return <NoRoom />;
  if (!ready || !room) return <Loading text={trouble ?? undefined} />;
  const { host, settings, tables } = ready;
  return (
    <Page title={`${staff("host")} · ${room.name}`} className="admin-page">
      <div className="row admin-title">
        <Logo room={room} />
        <h1>{room.name}</h1>
        <Link className="button button-small" href={lobbyOf(id)}>
          {t("guestsPage")}
        </Link>
        <Button small onClick={() => setShowsLog(true)}>
          {t("log")}
        </Button>
        {onSignOut && (
          <Button small onClick={onSignOut}>
            {staff("signOut")}
          </Button>
        )}
      </div>
      {trouble && <Notice tone="bad">{trouble}</Notice>}
      {!host.isReachable && <LoopbackNotice />}
      <Expiry host={host} deleteAt={settings.deleteAt} now={room.clock.serverNow()} />
      <div className="admin">
        <div className="stack">
          <ContestPanel host={host} room={room} tables={tables} />
          <DoorPanel host={host} room={room} />
          <Tables host={host} tables={tables} room={room} />
        </div>
        <div className="stack">
          <Guests host={host} isSecret={!!room.contest?.frozen} />
          <House host={host} settings={settings} />
          <RoomPanel host={host} room={room} isKeyHolder={onSignOut !== null} />
        </div>
      </div>
      {showsLog && <StaffLog host={host} tables={tables} onClose={() => setShowsLog(false)} />}
    </Page>
  );
}

function Gate({ id }: { id: string }): ReactElement {
  const t = useText("host");
  const staff = useText("staff");
  const own = useMemo(() => hostKeyOf(id), [id]);
  const isLinkRead = useKey(own) !== undefined;
  const { key, kept } = useHostKey(id);
  const [refused, setRefused] = useState<{ key: string; error: ErrorBody } | null>(null);
  if (!isLinkRead || key === undefined) return <Loading />;
  if (key && isPossibleKey(key) && key !== refused?.key) {
    const onBadKey = (error: ErrorBody): void => {
      // This browser may just have replaced it.
      if (kept && kept.get() !== key) return;
      setRefused({ key, error });
      kept?.set(null);
    };
    return (
      <SignedIn
        id={id}
        hostKey={key}
        onBadKey={onBadKey}
        onSignOut={kept === adminKey || !kept ? null : () => own.set(null)}
      />
    );
  }
  const error = key && !isPossibleKey(key) ? refuse("bad-key").error : (refused?.error ?? null);
  const tryKey = (typed: string): void => {
    setRefused(null);
    own.set(typed);
  };
  return <KeyForm title={staff("host")} text={t("roomKeyText")} error={error} onKey={tryKey} />;
}

export default function RoomHostPage(): ReactElement {
  return <RoomById forMain="/admin">{(id) => <Gate key={id} id={id} />}</RoomById>;
}
