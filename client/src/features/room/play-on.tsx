import { isLeftStopped, type TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { callApi } from "../../connection/api.ts";
import { formatSeconds, useSecondsLeft } from "../../felt/use-seconds-left.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { useAttempt } from "../requests/use-attempt.ts";
import type { TableProps } from "../table/session.ts";
import type { WatchedRoom } from "./use-room.ts";

/** Whether no round will open here until somebody does what a host would. */
export function waitsForHost(view: TableView): boolean {
  return view.contest?.state === "ended" || isLeftStopped(view);
}

/**
 * For a table that waits for its host, in a room that a guest opened: when the others can go on, and then the button.
 * `whileHere` is said until the host has gone.
 */
export function PlayOn({
  session: { token, connection },
  shown: { view, role },
  room: { id, playOnAt },
  whileHere,
}: TableProps & { room: WatchedRoom; whileHere?: string }): ReactElement | null {
  const { run, isBusy, error } = useAttempt();
  const seconds = useSecondsLeft(playOnAt, connection);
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
  const send = (): Promise<unknown> =>
    callApi("POST /rooms/:room/play-on", {
      room: id,
      bearer: token,
      body: { table: view.id, ...(after && { after }) },
    });
  const action = role === "player" && (
    <Button small kind="primary" busy={isBusy} onClick={() => run(send)}>
      {t(after ? "contest:again" : "contest:playOn")}
    </Button>
  );
  return (
    <Notice tone={error ? "bad" : "info"} action={action}>
      {error ?? t("contest:hostGone")}
    </Notice>
  );
}
