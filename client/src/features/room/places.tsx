import { isRoomOfPoints, isTournamentOn, type TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Loading } from "../../ui/empty-state.tsx";
import { isResultComing, type TableProps } from "../table/session.ts";
import { PlaceText } from "./contest-text.tsx";
import { HostLink } from "./host-link.tsx";
import { PlayOn } from "./play-on.tsx";
import { LazyBracket, Results } from "./results.tsx";
import { RaffleWin } from "./room-notices.tsx";
import { Standings } from "./standings.tsx";
import type { RoomAtTable } from "./use-room-table.ts";

export function placesTitle({ contest }: TableView): string {
  return t(isTournamentOn(contest) ? "contest:bracket" : "table:standings");
}

/** The standings or the bracket as a player at a table may see them, or the podium once a contest is over. */
export function Places({ session, shown, room, me }: TableProps & RoomAtTable): ReactElement {
  const { contest } = shown.view;
  if (!room) return <Loading />;
  if (contest && isTournamentOn(contest)) {
    const { heat } = shown.view;
    return <LazyBracket room={room} contest={contest} you={shown.guest} here={heat} isPaused={isResultComing(shown)} />;
  }
  if (contest?.state === "ended" && !shown.isBehind) {
    return (
      <Results key={contest.number} room={room} number={contest.number} you={shown.guest}>
        {me && (
          <p className="podium-you highlight centred">
            <PlaceText me={me} contest={contest} />
          </p>
        )}
        <RaffleWin me={me} />
        <HostLink
          key={room.isHost}
          room={room.id}
          startFrom={shown.view.id}
          otherwise={
            room.isGuests && <PlayOn session={session} shown={shown} room={room} whileHere={t("contest:hostStarts")} />
          }
        >
          {t("contest:again")}
        </HostLink>
      </Results>
    );
  }
  return (
    <>
      <Standings room={room} contest={contest} you={shown.guest} isPaused={isResultComing(shown)} />
      {!contest && !isRoomOfPoints(room) && (
        <HostLink room={room.id} startFrom={shown.view.id}>
          {t("contest:start")}
        </HostLink>
      )}
    </>
  );
}
