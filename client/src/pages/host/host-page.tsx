import "./host-page.css";
import { type ErrorBody, isRoomOfPoints, isTournamentOn, MAIN, refuse } from "@baccarat/shared";
import { type ReactElement, useMemo, useState } from "preact/compat";
import { Link } from "wouter";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { Logo } from "../../features/room/brand.tsx";
import { lobbyOf } from "../../features/room/paths.ts";
import { NoRoom, RoomById } from "../../features/room/room-by-id.tsx";
import { useHostKey } from "../../features/room/use-host-key.ts";
import { useRoom } from "../../features/room/use-room.ts";
import { useStages } from "../../features/room/use-stages.ts";
import { KeyForm } from "../../features/staff/key-form.tsx";
import { adminKey, hostKeyOf, isPossibleKey, useKey } from "../../features/staff/keys.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { DialogButton } from "../../ui/dialog.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Page } from "../../ui/page.tsx";
import { ChipSettings } from "./chip-settings.tsx";
import { ContestPanel } from "./contest-panel.tsx";
import { DoorPanel } from "./door-panel.tsx";
import { EmbeddingPanel } from "./embedding-panel.tsx";
import { Guests } from "./guests.tsx";
import { AddressChoice, LoopbackNotice } from "./reach.tsx";
import { Expiry, RoomPanel } from "./room-panel.tsx";
import { CasinoNight, Rooms } from "./rooms.tsx";
import { StaffLog } from "./staff-log.tsx";
import { Tables } from "./tables.tsx";
import { useHost } from "./use-host.ts";

interface SignedInProps {
  id: string;
  hostKey: string;
  onBadKey: (error: ErrorBody) => void;
  /** For the room's own key, which this browser can forget. */
  onSignOut: (() => void) | null;
}

/** Where a private room has its contest and its door, the public lobby has the server's rooms. */
function SignedIn({ id, hostKey, onBadKey, onSignOut }: SignedInProps): ReactElement {
  const { host, error, trouble } = useHost(id, hostKey, onBadKey);
  const isPrivate = host?.policy.hasOwner;
  const room = useRoom(isPrivate ? id : null, { token: hostKey }).data;
  const inTournament = isTournamentOn(room?.contest);
  const { data: stages } = useStages(room, inTournament ? room?.contest : null, { topic: "standings" });
  if (error?.code === "not-found") return <NoRoom />;
  if (!host || (isPrivate && !room)) return <Loading text={trouble} />;
  return (
    <Page title={room ? `${t("staff:host")} · ${room.name}` : t("staff:host")} className="host-page">
      <div className="row host-title">
        <Logo room={room} />
        <h1>{room?.name ?? t("staff:host")}</h1>
        {room && (
          <Link className="button button-small" href={lobbyOf(id)}>
            {t("host:guestsPage")}
          </Link>
        )}
        <DialogButton small label={t("host:log")}>
          {(close) => <StaffLog host={host} onClose={close} />}
        </DialogButton>
        {onSignOut && (
          <Button small onClick={onSignOut}>
            {t("staff:signOut")}
          </Button>
        )}
      </div>
      <ErrorNotice error={trouble} />
      {!host.isReachable && <LoopbackNotice />}
      {room ? <Expiry host={host} now={room.clock.serverNow()} /> : <AddressChoice host={host} />}
      <div className="host-columns">
        <div className="stack">
          {room ? (
            !isRoomOfPoints(room) && <ContestPanel host={host} room={room} stages={stages} />
          ) : (
            <CasinoNight host={host} />
          )}
          {room ? <DoorPanel host={host} room={room} /> : <Rooms host={host} />}
          <Tables host={host} room={room} />
          {room && <EmbeddingPanel host={host} />}
        </div>
        <div className="stack">
          <Guests
            host={host}
            isSecret={!!room?.contest?.frozen}
            stages={inTournament ? (stages ?? []) : null}
            hadHeats={!!room?.contest?.heats}
          />
          {!inTournament && <ChipSettings host={host} />}
          {room && <RoomPanel host={host} room={room} isKeyHolder={onSignOut !== null} />}
        </div>
      </div>
    </Page>
  );
}

function SignIn({ id }: { id: string }): ReactElement {
  const own = useMemo(() => (id === MAIN ? adminKey : hostKeyOf(id)), [id]);
  const ownKey = useKey(own);
  const { key, kept } = useHostKey(id);
  const [refused, setRefused] = useState<{ key: string; error: ErrorBody } | null>(null);
  const setKey = (typed: string | null): void => {
    setRefused(null);
    own.set(typed);
  };
  if (ownKey === undefined || key === undefined) return <Loading />;
  if (key && isPossibleKey(key) && key !== refused?.key) {
    const onBadKey = (error: ErrorBody): void => {
      // This browser may just have replaced it.
      if (kept && kept.get() !== key) return;
      setRefused({ key, error });
      kept?.set(null);
    };
    const onSignOut = key === ownKey ? () => setKey(null) : null;
    return <SignedIn id={id} hostKey={key} onBadKey={onBadKey} onSignOut={onSignOut} />;
  }
  const error = key && !isPossibleKey(key) ? refuse("bad-key").error : (refused?.error ?? null);
  return (
    <KeyForm
      title={t("staff:host")}
      text={t(own === adminKey ? "host:keyText" : "host:roomKeyText")}
      error={error}
      onKey={setKey}
    >
      {own === adminKey && <small className="soft">{t("host:ownRoom")}</small>}
    </KeyForm>
  );
}

/** A room's host page. The public lobby's host is the admin. */
export default function HostPage(): ReactElement {
  return <RoomById forMain="/admin">{(id) => <SignIn key={id} id={id} />}</RoomById>;
}
