import type { Contest, ContestResult, Page } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useState } from "preact/compat";
import { useDateText } from "../../i18n/dates.ts";
import { useText, useTextGroup } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { useErrorText } from "../requests/errors.ts";
import { Pager } from "../requests/pager.tsx";
import { saveFile } from "../requests/save-file.ts";
import { useAttempt } from "../requests/use-attempt.ts";
import { usePages } from "../requests/use-pages.ts";
import { Podium, useResult } from "./podium.tsx";
import { StandingRows, StandingsNote } from "./standings.tsx";
import type { WatchedRoom } from "./use-room.ts";
import { roomRoute } from "./use-room.ts";

interface ResultsProps {
  room: WatchedRoom;
  number: number;
  you?: string | undefined;
}

const asPage = (body: unknown): Page<ContestResult["standings"][number], string> => {
  const { standings, next } = body as ContestResult;
  return { items: standings, next };
};

export function DownloadResults({ room, number }: Omit<ResultsProps, "you">): ReactElement {
  const t = useText("contest");
  const words = useTextGroup("contest", "csv");
  const { run, isBusy, error } = useAttempt();
  const route = roomRoute(room.id, `/contests/${number}/results.csv`);
  const download = (): Promise<void> => saveFile(route, `baccarat-contest-${number}.csv`, room.bearer, { words });
  return (
    <>
      <Button small icon="download" busy={isBusy} onClick={() => run(download)}>
        {t("download")}
      </Button>
      {error && <Notice tone="bad">{error}</Notice>}
    </>
  );
}

/** A contest that has ended: its podium, its raffle and all of its standings. */
export function Results({ room, number, you, children }: ResultsProps & { children?: ReactNode }): ReactElement {
  const errorText = useErrorText();
  const { data: result, error } = useResult(room, number);
  const route = roomRoute(room.id, `/contests/${number}`);
  const pages = usePages(`${route}?limit=20`, room.bearer, { asPage });
  const problem = error && <Notice tone="bad">{errorText(error)}</Notice>;
  if (result?.state !== "ended") return problem || <Loading />;
  return (
    <>
      <Podium room={room} result={result} />
      {children}
      {problem}
      <StandingRows guests={pages.shown?.items ?? []} you={you} />
      <div className="row">
        <Pager pages={pages} isRanking />
        <DownloadResults room={room} number={number} />
      </div>
      <StandingsNote contest={result} />
    </>
  );
}

function PastList({ room, you }: Omit<ResultsProps, "number">): ReactElement {
  const t = useText("contest");
  const dateText = useDateText();
  const errorText = useErrorText();
  const pages = usePages<Contest>(roomRoute(room.id, "/contests?limit=10"), room.bearer, {
    version: `${room.contest?.number} ${room.contest?.state}`,
  });
  const [shown, setShown] = useState<number | null>(null);
  return (
    <>
      {pages.error && <Notice tone="bad">{errorText(pages.error)}</Notice>}
      {pages.shown?.items.map(
        ({ number, endedAt }) =>
          endedAt && (
            <Button key={number} onClick={() => setShown(number)}>
              {t("numbered", { number })} · {dateText(endedAt)}
            </Button>
          ),
      )}
      <div className="row">
        <Pager pages={pages} />
      </div>
      {shown && (
        <Dialog title={t("numbered", { number: shown })} onClose={() => setShown(null)}>
          <Results room={room} number={shown} you={you} />
        </Dialog>
      )}
    </>
  );
}

/** A button, once there are any. */
export function PastResults(props: Omit<ResultsProps, "number">): ReactElement | null {
  const t = useText("contest");
  const [isOpen, setOpen] = useState(false);
  const { contest } = props.room;
  if (!contest || (contest.number === 1 && contest.state !== "ended")) return null;
  return (
    <>
      <Button small icon="clock" onClick={() => setOpen(true)}>
        {t("past")}
      </Button>
      {isOpen && (
        <Dialog title={t("past")} onClose={() => setOpen(false)}>
          <PastList {...props} />
        </Dialog>
      )}
    </>
  );
}
