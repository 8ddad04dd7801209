import { type ErrorBody, roomOf } from "@baccarat/shared";
import { type ReactElement, useEffect, useState } from "preact/compat";
import { useLocation, useParams } from "wouter";
import { fromPageEntry } from "../../browser/back.ts";
import { isFramed } from "../../browser/framed.ts";
import { Stored } from "../../browser/stored.ts";
import { useStore } from "../../browser/use-store.ts";
import { RoundReports } from "../../features/betting/stake-notices.tsx";
import { Alarm } from "../../features/fairness/fairness.tsx";
import { players, signOut, usePlayer } from "../../features/player/players.ts";
import { useOwn } from "../../features/player/use-feed.ts";
import { lobbyOf } from "../../features/room/paths.ts";
import { useRoom } from "../../features/room/use-room.ts";
import { PODIUM_AFTER_MS } from "../../features/room/use-room-table.ts";
import {
  isReasonToWatch,
  isTokenRefused,
  type Session,
  type SessionProps,
  useSession,
} from "../../features/stage/session.ts";
import { Unreachable } from "../../features/stage/unreachable.tsx";
import { useLinkTrouble } from "../../features/table/use-link-trouble.ts";
import { t } from "../../i18n/text.ts";
import { Loading } from "../../ui/empty-state.tsx";
import type { Seating } from "./dock.tsx";
import { TableScreen } from "./table-screen.tsx";

/** What the address is about to say. It changes only once a dialog's entry in the history has been left. */
const pendingWatchingMark = (table: string): Stored<boolean | null> =>
  new Stored<boolean | null>(`watching.${table}${isFramed ? players.get()[0]?.id : ""}`, null, "tab");

/** The address says whether this tab only watches, so that a reload does not take a seat. */
function isWatchingTab(table: string): boolean {
  return pendingWatchingMark(table).get() ?? new URLSearchParams(location.search).get("as") === "spectator";
}

function markWatching(table: string, isWatching: boolean): void {
  const path = location.pathname;
  pendingWatchingMark(table).set(isWatching);
  // A frame's address is its element's, so there the mark stays, for each of the site's members.
  if (isFramed) return;
  fromPageEntry(() => {
    if (location.pathname === path) history.replaceState(null, "", path + (isWatching ? "?as=spectator" : ""));
    pendingWatchingMark(table).set(null);
  });
}

/** From a tournament's table that has closed to the room's page, which has the guest's next table or the results. */
function RedirectToRoom({ room, token }: { room: string; token: string | undefined }): ReactElement | null {
  const contest = useRoom(room, { token }).data?.contest;
  const hasHeats = !!contest?.heats;
  const [, navigate] = useLocation();
  useEffect(() => {
    if (!hasHeats) return;
    const timer = setTimeout(() => navigate(lobbyOf(room), { replace: true }), PODIUM_AFTER_MS);
    return () => clearTimeout(timer);
  }, [hasHeats, room, navigate]);
  if (!hasHeats || contest.state !== "ended") return null;
  return (
    <p className="highlight" role="status">
      {t("contest:resultsNext")}
    </p>
  );
}

interface VisitProps {
  table: string;
  /** Why the last attempt to join as a player failed. */
  refusal: ErrorBody | null;
  /** Joins again. */
  onRefused: (error: ErrorBody | null) => void;
}

interface JoinedProps extends Omit<VisitProps, "refusal"> {
  session: Session;
  seating: Seating;
}

function Joined({ table, session, seating, onRefused }: JoinedProps): ReactElement {
  const shown = useStore(session.presenter.$state);
  const { status, error, view } = shown;
  const trouble = useLinkTrouble(session.connection.link, status, view ? t("table:offlineText") : undefined);
  const canWatch = status === "refused" && (isReasonToWatch(error) || isTokenRefused(error));
  useEffect(() => {
    if (!canWatch || !error) return;
    if (isTokenRefused(error) && session.token) signOut(session.token, error);
    onRefused(error);
  }, [canWatch, error, session, onRefused]);
  const isRemoved = status === "refused" && error?.code === "guest-removed";
  const { data: restored } = useOwn("GET /rooms/:room/me", isRemoved ? roomOf(table) : null, session.token);
  useEffect(() => {
    if (restored) onRefused(null);
  }, [restored, onRefused]);
  if (canWatch) return <Loading text={t("table:connecting")} />;
  if (status === "refused" || !view || view.closed) {
    return (
      <Unreachable table={table} state={shown} trouble={trouble}>
        <RoundReports reporter={session.reporter} />
        <Alarm fairness={shown.fairness} dismissed={session.dismissedAlarm} />
        {shown.fairness.failures.length === 0 && <RedirectToRoom room={roomOf(table)} token={session.token} />}
      </Unreachable>
    );
  }
  return <TableScreen session={session} shown={shown as SessionProps["shown"]} seating={seating} trouble={trouble} />;
}

function Visit({ table, refusal, onRefused }: VisitProps): ReactElement {
  const player = usePlayer();
  const [joinsToWatch, setJoinsToWatch] = useState(() => isWatchingTab(table) || isReasonToWatch(refusal));
  const [why, setWhy] = useState<Seating["why"]>(refusal ?? (isWatchingTab(table) ? "choice" : null));
  const [wasLeaving] = useState(() => new Stored(`leaving.${table}`, false, "tab"));
  const [leaving, setLeaving] = useState<Seating["leaving"]>(wasLeaving.get() ? "dropped" : null);
  useEffect(() => wasLeaving.set(leaving === "asked"), [leaving, wasLeaving]);
  useEffect(() => {
    if (pendingWatchingMark(table).get() !== null) markWatching(table, isWatchingTab(table));
  }, [table]);
  const session = useSession(table, player && !joinsToWatch ? "player" : "spectator", player);
  if (!session) return <Loading text={t("table:connecting")} />;
  const seating: Seating = {
    player,
    why,
    leaving,
    sit: async () => {
      const answer = player && (await session.connection.sit());
      if (answer && !answer.ok)
        return answer.error.code === "bad-token" ? onRefused(answer.error) : setWhy(answer.error);
      // With no name yet, the form comes next, and the connection that follows it takes the seat.
      if (!player) setJoinsToWatch(false);
      setLeaving(null);
      markWatching(table, false);
      setWhy(null);
    },
    stand: async () => {
      setLeaving("asked");
      session.slip.abandon();
      // The screen can learn that the seat has gone before the answer comes.
      const stop = session.connection.subscribe(({ role }) => {
        if (role === "player") return;
        stop();
        markWatching(table, true);
      });
      const answer = await session.connection.standUnlessNewer();
      stop();
      setLeaving(!answer.ok && answer.error.code === "superseded" ? "kept" : null);
      if (answer.ok) setWhy("choice");
    },
  };
  return <Joined table={table} session={session} seating={seating} onRefused={onRefused} />;
}

function Attempts({ table }: { table: string }): ReactElement {
  const [attempt, setAttempt] = useState<{ number: number; refusal: ErrorBody | null }>({ number: 0, refusal: null });
  return (
    <Visit
      key={attempt.number}
      table={table}
      refusal={attempt.refusal}
      onRefused={(refusal) => setAttempt({ number: attempt.number + 1, refusal })}
    />
  );
}

export default function TablePage(): ReactElement {
  const { id } = useParams<{ id: string }>();
  // One table's refusal says nothing of the next.
  return <Attempts key={id} table={id} />;
}
