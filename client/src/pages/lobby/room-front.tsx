import { type Contest, checkRebuy, isTournamentOn, ownerOf, type RoomDoor } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useEffect, useState } from "preact/compat";
import { Link, useLocation } from "wouter";
import { useLocationProperty } from "wouter/use-browser-location";
import { AccountDialog } from "../../features/account/account-dialogs.tsx";
import { OutOfChips } from "../../features/betting/out-of-chips.tsx";
import { usePlayer } from "../../features/player/players.ts";
import { useSignOutOn } from "../../features/player/use-profile.ts";
import { LoadingOrError } from "../../features/requests/error-notice.tsx";
import { errorText } from "../../features/requests/errors.ts";
import { Logo } from "../../features/room/brand.tsx";
import { ContestLeft, PlaceText } from "../../features/room/contest-text.tsx";
import { Invite } from "../../features/room/invite.tsx";
import { hostPageOf, lobbyOf } from "../../features/room/paths.ts";
import { PastResults, Results } from "../../features/room/results.tsx";
import { RaffleWin } from "../../features/room/room-notices.tsx";
import { Standings } from "../../features/room/standings.tsx";
import { useHostKey } from "../../features/room/use-host-key.ts";
import { useRoomProfile, type WatchedRoom } from "../../features/room/use-room.ts";
import { useHeatParts } from "../../features/stage/heat/use-heat-parts.ts";
import { SeveralButton } from "../../features/stage/table-picker.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Page } from "../../ui/page.tsx";
import { PlayingAs } from "./playing-as.tsx";
import { Claim, Door } from "./room-entry.tsx";

function StandingsPanel({ room, you }: { room: WatchedRoom; you: string | undefined }): ReactElement {
  const { contest } = room;
  return (
    <section className="panel stack" aria-label={t("contest:standings")}>
      <div className="bar">
        <h2>{t(contest?.state === "ended" ? "contest:results" : "contest:standings")}</h2>
        <PastResults room={room} you={you} />
      </div>
      {contest?.state === "ended" ? (
        <Results key={contest.number} room={room} number={contest.number} you={you} />
      ) : (
        <Standings room={room} contest={contest} you={you} />
      )}
    </section>
  );
}

function TournamentPanel({
  room,
  contest,
  you,
}: {
  room: WatchedRoom;
  contest: Contest;
  you: string | undefined;
}): ReactElement {
  const { code: parts, error, failure } = useHeatParts(true);
  return (
    <section className="panel stack" aria-label={t("contest:tournament")}>
      <div className="bar">
        <h2>{t("contest:tournament")}</h2>
        {parts && <parts.BracketButton room={room} contest={contest} you={you} />}
      </div>
      {parts ? (
        <parts.OwnHeat room={room.id} contest={contest} guest={you} />
      ) : (
        (failure ?? <LoadingOrError error={error} />)
      )}
      <div className="row">
        <PastResults room={room} you={you} />
      </div>
    </section>
  );
}

interface RoomFrontProps {
  /** Only its door, for one who may not see in. */
  shown: WatchedRoom | RoomDoor;
  trouble: ReactNode;
  tables: ReactNode;
}

/** Around a private room's tables: the way in, the guest's chips and the standings. */
export function RoomFront({ shown, trouble, tables }: RoomFrontProps): ReactElement {
  const room = "keptOut" in shown ? null : shown;
  const [, navigate] = useLocation();
  const player = usePlayer();
  // The room is pushed, so it knows first of a hand-over.
  const { key, kept } = useHostKey(shown.id);
  const isHost = !!room?.isHost || (!!key && !!kept);
  const [panel, setPanel] = useState<"invite" | "history" | "session" | null>(null);
  const [isEntering, setEntering] = useState(false);
  // Rises when this browser enters the room, or gets more chips.
  const [version, setVersion] = useState(0);
  const reread = (): void => setVersion(version + 1);
  const profile = useRoomProfile(shown.id, { token: player?.token, version, keepLast: false });
  useSignOutOn(profile.error, player?.token);
  const isOut = profile.error?.code === "not-found" || profile.error?.code === "guest-removed";
  const me = isOut ? null : profile.data;
  const code = useLocationProperty(() => new URLSearchParams(location.hash.slice(1)).get("guest") ?? "");
  const dropCode = (): void => navigate(lobbyOf(shown.id), { replace: true });
  const onEntered = (): void => {
    dropCode();
    setEntering(true);
    reread();
  };
  // Behind a shut door, the tables are known only once the room has been read as a guest.
  useEffect(() => {
    if (!isEntering || !room) return;
    setEntering(false);
    const [only, second] = room.tables;
    if (only && !second) navigate(`/tables/${only.id}`);
  }, [isEntering, room, navigate]);
  const [cheapest] = [...(room?.tables ?? [])].sort((a, b) => a.limits.min - b.limits.min);
  const hasNoChips = me && cheapest && me.balance < cheapest.limits.min && me.staked === 0;
  const tournament = isTournamentOn(room?.contest) ? room?.contest : null;
  const entry = { room: shown, player, onEntered };
  const isClaiming = !!code && ownerOf(code) !== me?.id;
  const way = (): ReactElement => {
    if (isClaiming) return <Claim key={code} {...entry} code={code} me={me} onDismiss={dropCode} />;
    if (me)
      return (
        <>
          <PlayingAs person={me} chips={me} />
          {!tournament && <PlaceText me={me} contest={room?.contest} />}
        </>
      );
    return profile.error?.code === "guest-removed" ? (
      <Notice tone="warn">{errorText(profile.error)}</Notice>
    ) : (
      <Door {...entry} />
    );
  };
  return (
    <Page title={shown.name}>
      <div className="lobby-hero room-hero felt">
        <Logo room={shown} />
        <div>
          <h1>{shown.name}</h1>
          {room && (
            <p>{room.contest ? <ContestLeft contest={room.contest} clock={room.clock} /> : t("room:tagline")}</p>
          )}
        </div>
        <div className="panel stack" aria-busy={!!player && !me && !isOut} data-known={!player || !!me || isOut}>
          {way()}
          <div className="row">
            {room?.door === "open" && (me || isHost) && (
              <Button small icon="link" onClick={() => setPanel("invite")}>
                {t("room:invite")}
              </Button>
            )}
            {me && (
              <Button small icon="clock" onClick={() => setPanel("history")}>
                {t("account:history")}
              </Button>
            )}
            {me && (
              <Button small icon="graph" onClick={() => setPanel("session")}>
                {t("account:session")}
              </Button>
            )}
            {me && room && room.tables.length > 1 && <SeveralButton room={shown.id} />}
            {isHost && (
              <Link className="button button-small" href={hostPageOf(shown.id)}>
                {t("lobby:host")}
              </Link>
            )}
          </div>
        </div>
      </div>
      {trouble}
      <RaffleWin me={me} />
      {room && hasNoChips && !checkRebuy(room.contest) && (
        <OutOfChips room={room.id} table={cheapest.id} token={player?.token} onTopUp={reread} />
      )}
      {/* Sitting down before using the card would make a second guest. */}
      {room && !isClaiming && (
        <div className="row room-body" data-panel-first={room.contest?.state === "ended" || !!tournament}>
          <div>{tables}</div>
          {tournament ? (
            <TournamentPanel room={room} contest={tournament} you={me?.id} />
          ) : (
            <StandingsPanel room={room} you={me?.id} />
          )}
        </div>
      )}
      {panel === "invite" && room && (
        <Dialog title={t("room:invite")} onClose={() => setPanel(null)}>
          <Invite room={room} />
        </Dialog>
      )}
      {panel && panel !== "invite" && player && (
        <AccountDialog panel={panel} room={shown.id} player={player} onClose={() => setPanel(null)} />
      )}
    </Page>
  );
}
