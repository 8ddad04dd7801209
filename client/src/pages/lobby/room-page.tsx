import { PlayingAs } from "./playing-as.tsx";
import "./lobby.css";
import { ownerOf, type RoomInfo } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { Link, useLocation } from "wouter";
import { useLocationProperty } from "wouter/use-browser-location";
import { AccountDialog } from "../../features/account/account-dialogs.tsx";
import { usePlayer } from "../../features/account/players.ts";
import { useSignOutOn } from "../../features/account/use-profile.ts";
import { useErrorText } from "../../features/network/errors.ts";
import { useRenewal } from "../../features/network/renewal.tsx";
import { Logo } from "../../features/room/brand.tsx";
import { ContestLeft, PlaceText } from "../../features/room/contest-text.tsx";
import { Invite } from "../../features/room/invite.tsx";
import { PastResults, Results } from "../../features/room/results.tsx";
import { NoRoom, RoomById } from "../../features/room/room-by-id.tsx";
import { Standings } from "../../features/room/standings.tsx";
import { hostPageOf, lobbyOf, useRoom, useRoomClock, useRoomProfile } from "../../features/room/use-room.ts";
import { useHostKey } from "../../features/staff/use-host-key.ts";
import { SeveralButton } from "../../features/tables/table-picker.tsx";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Page } from "../../ui/page.tsx";
import { Claim, Door } from "./room-entry.tsx";
import { TableCard } from "./table-card.tsx";

const POLL_MS = 2_000;

function Room({ room, trouble }: { room: RoomInfo; trouble: string | null }): ReactElement {
  const t = useText("room");
  const lobby = useText("lobby");
  const account = useText("account");
  const contestText = useText("contest");
  const errorText = useErrorText();
  const [, navigate] = useLocation();
  const player = usePlayer();
  const clock = useRoomClock(room);
  const isHost = !!useHostKey(room.id).key;
  const [panel, setPanel] = useState<"invite" | "history" | "session" | null>(null);
  const [entries, setEntries] = useState(0);
  const profile = useRoomProfile(room.id, {
    token: player?.token,
    everyMs: POLL_MS,
    version: entries,
    keepLast: false,
  });
  useSignOutOn(profile.error, player?.token);
  const isOut = profile.error?.code === "not-found" || profile.error?.code === "guest-removed";
  const me = isOut ? null : profile.data;
  const code = useLocationProperty(() => new URLSearchParams(location.hash.slice(1)).get("guest") ?? "");
  const dropCode = (): void => navigate(lobbyOf(room.id), { replace: true });
  const onEntered = (): void => {
    dropCode();
    setEntries(entries + 1);
    const [only, second] = room.tables;
    if (only && !second) navigate(`/tables/${only.id}`);
  };
  const entry = { room, player, onEntered };
  const way = (): ReactElement => {
    if (code && ownerOf(code) !== me?.id)
      return <Claim key={code} {...entry} code={code} me={me} onDismiss={dropCode} />;
    if (me)
      return (
        <>
          <PlayingAs name={me.name} chips={me} />
          <PlaceText me={me} contest={room.contest} />
        </>
      );
    return profile.error?.code === "guest-removed" ? (
      <Notice tone="warn">{errorText(profile.error)}</Notice>
    ) : (
      <Door {...entry} />
    );
  };
  const { contest } = room;
  return (
    <Page title={room.name}>
      <div className="lobby-hero room-hero felt">
        <Logo room={room} />
        <div>
          <h1>{room.name}</h1>
          <p>{contest ? <ContestLeft contest={contest} clock={clock} /> : t("tagline")}</p>
        </div>
        <div className="panel stack" aria-busy={!!player && !me && !isOut} data-known={!player || !!me || isOut}>
          {way()}
          <div className="row">
            {room.door === "open" && (me || isHost) && (
              <Button small icon="link" onClick={() => setPanel("invite")}>
                {t("invite")}
              </Button>
            )}
            {me && (
              <Button small icon="clock" onClick={() => setPanel("history")}>
                {account("history")}
              </Button>
            )}
            {me && (
              <Button small icon="graph" onClick={() => setPanel("session")}>
                {account("session")}
              </Button>
            )}
            {me && room.tables.length > 1 && <SeveralButton room={room.id} />}
            {isHost && (
              <Link className="button button-small" href={hostPageOf(room.id)}>
                {lobby("host")}
              </Link>
            )}
          </div>
        </div>
      </div>
      {trouble && <Notice tone="warn">{trouble}</Notice>}
      <div className="room-body" data-ended={contest?.state === "ended"}>
        <div>
          {room.tables.length === 0 && <Notice>{lobby("noTables")}</Notice>}
          <ul className="lobby-tables plain-list" aria-label={lobby("tables")}>
            {room.tables.map((table) => (
              <TableCard
                key={table.id}
                table={table}
                clock={trouble ? null : clock}
                isHeld={!!contest && contest.state !== "running"}
              />
            ))}
          </ul>
        </div>
        <section className="panel stack" aria-label={contestText("standings")}>
          <div className="row room-standings-title">
            <h2>{contestText(contest?.state === "ended" ? "results" : "standings")}</h2>
            <PastResults room={room} you={me?.id} />
          </div>
          {contest?.state === "ended" ? (
            <Results key={contest.number} room={room} number={contest.number} you={me?.id} />
          ) : (
            <Standings room={room.id} contest={contest} you={me?.id} />
          )}
        </section>
      </div>
      {panel === "invite" && (
        <Dialog title={t("invite")} onClose={() => setPanel(null)}>
          <Invite room={room} />
        </Dialog>
      )}
      {panel && panel !== "invite" && player && (
        <AccountDialog panel={panel} room={room.id} player={player} onClose={() => setPanel(null)} />
      )}
    </Page>
  );
}

function Followed({ id }: { id: string }): ReactElement {
  const common = useText("common");
  const { data: room, error } = useRoom(id, { token: usePlayer()?.token, everyMs: POLL_MS, keepLast: true });
  useRenewal(error !== null);
  if (error?.code === "not-found") return <NoRoom />;
  const trouble = error && common("offline");
  return room ? <Room room={room} trouble={trouble} /> : <Loading text={trouble ?? undefined} />;
}

/** A room's lobby: the way in, its tables and its standings. */
export default function RoomPage(): ReactElement {
  return <RoomById forMain="/">{(id) => <Followed key={id} id={id} />}</RoomById>;
}
