import { roomOf } from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { isFramed } from "../../browser/framed.ts";
import type { TableState } from "../../connection/table-connection.ts";
import { t } from "../../i18n/text.ts";
import { Loading } from "../../ui/empty-state.tsx";
import { LobbyLink, MessagePage } from "../../ui/message-page.tsx";
import { errorText } from "../requests/errors.ts";
import { NoRoom } from "../room/room-by-id.tsx";
import { hasClosed } from "../table/session.ts";
import { closedWords, RoomClosed, useIsRoomGone } from "./closed-room.tsx";
import { wayBackTo } from "./way-back.ts";

interface UnreachableProps {
  table: string;
  state: TableState;
  trouble: string | null;
  children?: ReactNode;
}

/** The page for a table that cannot be shown: closed, unknown, or not reached yet. `children` go on a closed one. */
export function Unreachable({ table, state, trouble, children }: UnreachableProps): ReactElement {
  const { status, error, view } = state;
  const wayOut = <LobbyLink href={wayBackTo(roomOf(table))} />;
  const isClosed = hasClosed(state);
  const isRoomGone = useIsRoomGone(roomOf(table), isClosed || status === "refused");
  // A link that has never shown a table may only be mistyped.
  if (isRoomGone) return view || isClosed ? <RoomClosed /> : <NoRoom />;
  if (isClosed) {
    return (
      <MessagePage {...closedWords(isRoomGone)}>
        {children}
        {wayOut}
      </MessagePage>
    );
  }
  if (status !== "refused" || !error) return <Loading text={trouble ?? t("table:connecting")} />;
  if (isFramed && error.code === "members-only") {
    return <MessagePage title={t("table:forMembers")} text={t("table:forMembersText")} />;
  }
  const isWrongLink = error.code === "no-such-table" || error.code === "invalid";
  return isWrongLink ? (
    <MessagePage title={t("table:noTable")} text={t("table:noTableText")} />
  ) : (
    <MessagePage title={t(error.code === "guest-removed" ? "table:removed" : "table:refused")} text={errorText(error)}>
      {wayOut}
    </MessagePage>
  );
}
