import { type ReactElement, type ReactNode, useState } from "preact/compat";
import { dateText } from "../../i18n/dates.ts";
import { t, textGroup } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ErrorNotice, LoadingOrError } from "../requests/error-notice.tsx";
import { Pager } from "../requests/pager.tsx";
import { saveFile } from "../requests/save-file.ts";
import { useAttempt } from "../requests/use-attempt.ts";
import { usePages } from "../requests/use-pages.ts";
import { BracketButton } from "./bracket.tsx";
import { Podium, useResult } from "./podium.tsx";
import { StandingRows, StandingsNote } from "./standings.tsx";
import type { WatchedRoom } from "./use-room.ts";

export interface ResultsProps {
  room: WatchedRoom;
  number: number;
  you?: string | undefined;
}

export function DownloadResults({ room, number }: Omit<ResultsProps, "you">): ReactElement {
  const words = { ...textGroup("contest", "csv"), ...textGroup("heat", "csv") };
  const { run, isBusy, error } = useAttempt();
  const input = { room: room.id, number, bearer: room.bearer, body: { words } };
  const download = (): Promise<void> =>
    saveFile("POST /rooms/:room/contests/:number/results.csv", input, `baccarat-contest-${number}.csv`);
  return (
    <>
      <Button small icon="download" busy={isBusy} onClick={() => run(download)}>
        {t("contest:download")}
      </Button>
      <ErrorNotice error={error} />
    </>
  );
}

/** A contest that has ended: its podium, its raffle and all of its standings. */
export function Results({ room, number, you, children }: ResultsProps & { children?: ReactNode }): ReactElement {
  const { data: result, error } = useResult(room, number);
  const input = { room: room.id, number, bearer: room.bearer, query: { limit: 20 } };
  const pages = usePages("GET /rooms/:room/contests/:number", input);
  if (result?.state !== "ended") return <LoadingOrError error={error} />;
  return (
    <>
      <Podium room={room} result={result} />
      {children}
      <ErrorNotice error={error} />
      <StandingRows guests={pages.shown?.items ?? []} you={you} contest={result} />
      <div className="row">
        <Pager pages={pages} isRanking />
        <DownloadResults room={room} number={number} />
        {result.heats && <BracketButton room={room} contest={result} you={you} />}
      </div>
      <StandingsNote contest={result} />
    </>
  );
}

export function PastList({ room, you }: Omit<ResultsProps, "number">): ReactElement {
  const input = { room: room.id, bearer: room.bearer, query: { limit: 10 } };
  const version = `${room.contest?.number} ${room.contest?.state}`;
  const pages = usePages("GET /rooms/:room/contests", input, { version });
  const [shown, setShown] = useState<number | null>(null);
  return (
    <>
      <ErrorNotice error={pages.error} />
      {pages.shown?.items.map(
        ({ number, endedAt }) =>
          endedAt && (
            <Button key={number} onClick={() => setShown(number)}>
              {t("contest:numbered", { number })} · {dateText(endedAt)}
            </Button>
          ),
      )}
      <Pager pages={pages} />
      {shown && (
        <Dialog title={t("contest:numbered", { number: shown })} onClose={() => setShown(null)}>
          <Results room={room} number={shown} you={you} />
        </Dialog>
      )}
    </>
  );
}
