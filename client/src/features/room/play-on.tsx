import { isLeftStopped, type TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { callApi } from "../../connection/api.ts";
import { formatSeconds, useSecondsLeft } from "../../felt/use-seconds-left.ts";
import { t } from "../../i18n/text.ts";
import { Notice } from "../../ui/notice.tsx";
import { ActionNotice } from "../requests/action-notice.tsx";
import type { TableProps } from "../table/session.ts";
import type { WatchedRoom } from "./use-room.ts";

/** Whether no round will open here until somebody does what a host would. */
export function waitsForHost(view: TableView): boolean {
  return view.contest?.state === "ended" || isLeftStopped(view);
}

interface PlayOnProps extends TableProps {
  room: WatchedRoom;
  /** What is said until the host has gone. */
  whileHere?: string;
}

/** For a table that waits for its host, in a room that a guest opened: when the others can go on, and then the button. */
export function PlayOn({ session, shown: { view, role }, room, whileHere }: PlayOnProps): ReactElement | null {
  const seconds = useSecondsLeft(room.playOnAt, session.connection);
  const after = view.contest?.state === "ended" ? view.contest.number : undefined;
  if (seconds === null) return whileHere ? <Notice>{whileHere}</Notice> : null;
  if (seconds > 0) {
    // The time is kept from screen readers, which would otherwise repeat the sentence at every tick.
    return (
      <Notice>
        {t("contest:hostAway")} <b aria-hidden="true">{formatSeconds(seconds)}</b>
      </Notice>
    );
  }
  const input = { room: room.id, bearer: session.token, body: { table: view.id, ...(after && { after }) } };
  const send = (): Promise<unknown> => callApi("POST /rooms/:room/play-on", input);
  const action = role === "player" && t(after ? "contest:again" : "contest:playOn");
  return (
    <ActionNotice tone="info" kind="primary" action={action} onAction={send}>
      {t("contest:hostGone")}
    </ActionNotice>
  );
}
