import "./room-bar.css";
import { isTournamentOn } from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { isFramed } from "../../browser/framed.ts";
import { t } from "../../i18n/text.ts";
import { Icon } from "../../ui/icon.tsx";
import type { TableProps } from "../table/session.ts";
import { RoomCode } from "./brand.tsx";
import { ContestLeft, PlaceText } from "./contest-text.tsx";
import { placesTitle } from "./places.tsx";
import { RoomNotices } from "./room-notices.tsx";
import type { RoomAtTable } from "./use-room-table.ts";

interface RoomBarProps extends TableProps, RoomAtTable {
  onOpen: (panel: "standings" | "invite") => void;
  /** In place of the player's place and what is left. */
  children?: ReactNode;
}

/** Under the top bar of a room's table: the player's place, and what is left of the contest or else the way to invite. */
export function RoomBar({ session, shown, room, me, onOpen, children }: RoomBarProps): ReactElement {
  const { contest } = shown.view;
  return (
    <>
      <div className="room-bar">
        <button type="button" className="room-bar-place line" onClick={() => onOpen("standings")}>
          <Icon name="cup" />
          {children || (
            <>
              {me && !isTournamentOn(contest) ? (
                <PlaceText me={me} contest={contest} />
              ) : (
                <span className="contest-place">{placesTitle(shown.view)}</span>
              )}
              {contest && <ContestLeft contest={contest} clock={session.connection} />}
            </>
          )}
        </button>
        {!isFramed && !contest && room?.door === "open" && (
          <button type="button" className="line" onClick={() => onOpen("invite")}>
            {t("room:invite")} <RoomCode code={room.code} />
          </button>
        )}
      </div>
      {room && <RoomNotices session={session} shown={shown} room={room} me={me} />}
    </>
  );
}
