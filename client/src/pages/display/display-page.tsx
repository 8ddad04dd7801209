import { isTournamentOn, MAIN, type RoomInfo, roomOf, type TableView } from "@baccarat/shared";
import { type ReactElement, useLayoutEffect } from "preact/compat";
import { Link, useParams, useSearchParams } from "wouter";
import { pagePath } from "../../browser/base-path.ts";
import { useDebounced } from "../../browser/use-settled.ts";
import { useStore } from "../../browser/use-store.ts";
import { useWakeLock } from "../../browser/use-wake-lock.ts";
import { Spots } from "../../features/betting/spots.tsx";
import { usePlayer } from "../../features/player/players.ts";
import { useChanges, useFeed } from "../../features/player/use-feed.ts";
import { useReloadOnUpgrade } from "../../features/requests/reload.tsx";
import { useFetched } from "../../features/requests/use-fetched.ts";
import { Logo } from "../../features/room/brand.tsx";
import { ContestLeft } from "../../features/room/contest-text.tsx";
import { useHostKey } from "../../features/room/use-host-key.ts";
import { useLead } from "../../features/room/use-lead.ts";
import { useRoom } from "../../features/room/use-room.ts";
import { PODIUM_AFTER_MS } from "../../features/room/use-room-table.ts";
import { dealerKeyOf, useKeyInAddress } from "../../features/staff/keys.ts";
import { Announcer } from "../../features/stage/announcer.tsx";
import { closedWords, useIsRoomGone } from "../../features/stage/closed-room.tsx";
import { Gathering } from "../../features/stage/gathering.tsx";
import { HeatNotices } from "../../features/stage/heat/notices.tsx";
import { Rail } from "../../features/stage/rail.tsx";
import { type Session, type SessionProps, useSession } from "../../features/stage/session.ts";
import { Stage } from "../../features/stage/stage.tsx";
import { Strip } from "../../features/stage/strip.tsx";
import { Alerts } from "../../features/stage/table-notices.tsx";
import { Unreachable } from "../../features/stage/unreachable.tsx";
import { hasClosed, isResultComing } from "../../features/table/session.ts";
import { useLinkTrouble } from "../../features/table/use-link-trouble.ts";
import { PictureNotice } from "../../features/video/picture.tsx";
import { type PictureState, usePicture } from "../../features/video/use-picture.ts";
import { useCalls } from "../../features/voice/use-calls.ts";
import { VoiceSwitch } from "../../features/voice/voice-switch.tsx";
import { HeatCard } from "../../felt/heat-stacks.tsx";
import { Net } from "../../felt/net.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { Scoreboard } from "../../felt/scoreboard.tsx";
import { formatLimits, wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Loading } from "../../ui/empty-state.tsx";
import { Invitation, Wall, WallPodium } from "./wall.tsx";

const LONG_NAME = 18;
const LEADERS_SHOWN = 7;

interface LeadersProps {
  room: string;
  bearer: string | undefined;
  isSafe: boolean;
  version: unknown;
}

/** The leaders are read only while no result is on its way, since their winnings would give it away. */
function Leaders({ room, bearer, isSafe, version }: LeadersProps): ReactElement {
  const changes = useChanges(useFeed(room, bearer), "place");
  const { data } = useFetched("GET /rooms/:room/standings", isSafe ? { room, bearer, query: { limit: 20 } } : null, {
    version: `${version} ${changes}`,
    keepLast: true,
  });
  const leaders = data?.items ?? [];
  return (
    <section className="display-leaders">
      <h2>{t("display:leaders")}</h2>
      {data?.items.length === 0 && <p className="soft">{t("display:noLeaders")}</p>}
      <ol className="plain-list numbered">
        {leaders.slice(0, LEADERS_SHOWN).map((leader) => (
          <li key={leader.id}>
            <span className="soft">{leader.rank}</span>
            <PersonName person={leader} among={leaders} hasAvatar />
            {!leader.stage && <Net amount={leader.net} />}
          </li>
        ))}
      </ol>
    </section>
  );
}

function Heading({ view, room }: { view: TableView; room: RoomInfo | null }): ReactElement {
  const tableName = wording.stock(view.name);
  const name = room?.name ?? tableName;
  return (
    <div className="display-heading">
      <Logo room={room} />
      <h1 data-long={name.length > LONG_NAME}>{name}</h1>
      <p className="soft">{room ? tableName : t(`game:variant.${view.variant}`)}</p>
      <dl className="terms" aria-label={t("display:limits")}>
        <dt>{t("display:mainBets")}</dt>
        <dd>{formatLimits(view.limits)}</dd>
        <dt>{t("display:sideBets")}</dt>
        <dd>{formatLimits(view.sideLimits)}</dd>
      </dl>
    </div>
  );
}

interface FeltProps extends SessionProps {
  picture: PictureState;
  trouble: string | null;
  isOverlay: boolean;
}

function Felt({ session, shown, picture, trouble, isOverlay }: FeltProps): ReactElement {
  const table = { session, shown };
  const { leader, newLeader } = useLead(table, true);
  return (
    <div className="display-felt felt" data-squeezing={!!shown.squeeze}>
      <Strip {...table} picture={picture} newLeader={newLeader} />
      <Stage {...table} picture={picture}>
        <Alerts {...table} trouble={trouble}>
          {shown.view.heat && <HeatNotices {...table} heat={shown.view.heat} />}
          {!isOverlay && <PictureNotice {...table} picture={picture} />}
        </Alerts>
      </Stage>
      {!isOverlay && <Spots view={shown.view} isMainOnly />}
      {!isOverlay && shown.view.crowd.seated > 0 && <Rail {...table} leader={leader} isWall />}
      <Announcer shown={shown} newLeader={newLeader} />
    </div>
  );
}

interface DisplayProps {
  id: string;
  isOverlay: boolean;
}

function Display({ id, session, isOverlay }: DisplayProps & { session: Session }): ReactElement | null {
  const state = useStore(session.presenter.$state);
  const { view } = state;
  const { bearer } = session;
  // A stream has its own picture and its own voice.
  const picture = usePicture(state, bearer, !isOverlay);
  useCalls(state, isOverlay || picture.isHeard);
  useWakeLock();
  const trouble = useLinkTrouble(session.connection.link, state.status, view ? t("table:offlineText") : undefined);
  const isClosed = hasClosed(state);
  const closed = closedWords(useIsRoomGone(roomOf(id), isClosed));
  const isDealing = !isClosed && isResultComing(state);
  useReloadOnUpgrade(state.status === "offline", !isDealing);
  const room = useRoom(roomOf(id), { token: bearer }).data;
  const contest = view?.contest;
  const ended = useDebounced(contest?.state === "ended" && !isDealing ? contest.number : 0, PODIUM_AFTER_MS);
  // A stream must never show the site's own pages.
  if (!isClosed && (!view || state.status === "refused"))
    return isOverlay ? null : <Unreachable table={id} state={state} trouble={trouble} />;
  const shown = view && !isClosed ? { ...state, view } : null;
  const isNewShoe = !!shown && shown.view.currentShoe.results.length === 0;
  const heat = contest?.heats && shown?.view.heat;
  const side = (
    <>
      {view && <Heading view={view} room={room} />}
      {contest && (
        <p className="display-contest highlight">
          <ContestLeft contest={contest} clock={session.connection} />
        </p>
      )}
      {shown && !heat && (room || roomOf(id) === MAIN) && <Invitation path={`/tables/${id}`} room={room} />}
      {heat && (
        <div className="display-heat" style={{ "--seats": heat.seats.length }} data-crowded={heat.seats.length > 20}>
          <HeatCard heat={heat} view={shown.view} isBrief />
        </div>
      )}
      {!heat && !isTournamentOn(contest) && (
        <Leaders
          room={roomOf(id)}
          bearer={bearer}
          isSafe={!isDealing}
          version={`${contest?.number} ${contest?.state} ${view?.repaid}`}
        />
      )}
    </>
  );
  const tools = (
    <>
      <Link className="button button-small" href={`${pagePath()}?overlay${location.hash}`}>
        {t("display:overlay")}
      </Link>
      <VoiceSwitch />
    </>
  );
  return (
    <Wall name={view?.name ?? ""} variant={view?.variant} isOverlay={isOverlay} side={side} tools={tools}>
      {room && contest?.state === "ended" && ended === contest.number && !isOverlay ? (
        <WallPodium room={room} number={ended} />
      ) : shown ? (
        <Felt session={session} shown={shown} picture={picture} trouble={trouble} isOverlay={isOverlay} />
      ) : (
        <div className="display-felt display-closed felt centred" role="status">
          <h2>{closed.title}</h2>
          <p>{closed.text}</p>
        </div>
      )}
      {isNewShoe && !isOverlay && (
        <div className="display-new-shoe framed">
          <Gathering view={shown.view}>{!isTournamentOn(contest) && t("display:newShoe")}</Gathering>
        </div>
      )}
      {view && !isNewShoe && (
        <div className="display-roads">
          <Scoreboard results={view.currentShoe.results} />
        </div>
      )}
    </Wall>
  );
}

/** Behind a room's shut door, it watches by the key in its link, or as whatever this browser is there. */
function Watching({ id, hostKey, isOverlay }: DisplayProps & { hostKey: string | null }): ReactElement | null {
  const player = usePlayer();
  const isInRoom = roomOf(id) !== MAIN;
  const wallKey = useKeyInAddress();
  const key = isInRoom ? (wallKey ?? hostKey ?? dealerKeyOf(id).get()) : null;
  const session = useSession(id, "spectator", isInRoom && !key ? player : null, key ?? undefined);
  if (session) return <Display id={id} session={session} isOverlay={isOverlay} />;
  return isOverlay ? null : <Loading />;
}

/** The table for a wall, or with `?overlay` for laying over a stream. */
export default function DisplayPage(): ReactElement | null {
  const { id } = useParams<{ id: string }>();
  const isOverlay = useSearchParams()[0].has("overlay");
  useLayoutEffect(() => {
    document.body.classList.toggle("is-overlay", isOverlay);
    return () => document.body.classList.remove("is-overlay");
  }, [isOverlay]);
  const { key } = useHostKey(roomOf(id));
  if (key !== undefined) return <Watching id={id} hostKey={key} isOverlay={isOverlay} />;
  return isOverlay ? null : <Loading />;
}
