import { policyOf, roomOf } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { MessagePage } from "../../ui/message-page.tsx";
import { usePlayer } from "../player/players.ts";
import { useFeed, useFeedState } from "../player/use-feed.ts";

/** A table that closes does not say whether its room has, so the room is watched. Null until that is known. */
export function useIsRoomGone(room: string, hasTableEnded: boolean): boolean | null {
  const isAsked = hasTableEnded && policyOf(room).hasOwner;
  const token = usePlayer()?.token;
  return useFeedState(useFeed(isAsked ? room : null, token), ({ info, door, error }) => {
    if (error?.code === "not-found") return true;
    return isAsked && !info && !door ? null : false;
  });
}

/** What to say of a closed table. It promises nothing about chips until the room is known to stand. */
export function closedWords(isRoomGone: boolean | null): { title: string; text: string } {
  if (isRoomGone) return { title: t("table:roomClosed"), text: t("table:roomClosedText") };
  return { title: t("table:closed"), text: isRoomGone === null ? "" : t("table:closedText") };
}

export function RoomClosed(): ReactElement {
  return <MessagePage {...closedWords(true)} />;
}

/** For staff, who are otherwise told that the host can open another table. */
export function ClosedForStaff({ table }: { table: string }): ReactElement {
  const isRoomGone = useIsRoomGone(roomOf(table), true);
  return isRoomGone ? (
    <RoomClosed />
  ) : (
    <MessagePage title={t("dealer:closed")} text={isRoomGone === null ? "" : t("dealer:closedText")} />
  );
}
