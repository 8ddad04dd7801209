import type { Contest, ContestResult, Page, RoomInfo } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useState } from "preact/compat";
import { useLanguage, useText, useTextGroup } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { useErrorText } from "../network/errors.ts";
import { Pager } from "../network/pager.tsx";
import { saveFile } from "../network/save-file.ts";
import { useAttempt } from "../network/use-attempt.ts";
import { usePages } from "../network/use-pages.ts";
import { Podium, useResult } from "./podium.tsx";
import { StandingRows, StandingsNote } from "./standings.tsx";
import { roomRoute } from "./use-room.ts";

interface ResultsProps {
  room: RoomInfo;
  number: number;
  you?: string | undefined;
}

const asPage = (body: unknown): Page<ContestResult["standings"][number], string> => {
  const { standings, next } = body as ContestResult;
  return { items: standings, next };
};

/** A contest that has ended: its podium, its raffle and all of its standings. */
export function Results({ room, number, you, children }: ResultsProps & { children?: ReactNode }): ReactElement {
  const t = useText("contest");
  const errorText = useErrorText();
  const { data: result, error } = useResult(room.id, number);
  const route = roomRoute(room.id, `/contests/${number}`);
  const pages = usePages(`${route}?limit=20`, undefined, { asPage, isFinal: true });
  const words = useTextGroup("contest", "csv");
  const saving = useAttempt();
  const failure = error ? errorText(error) : saving.error;
  const problem = failure && <Notice tone="bad">{failure}</Notice>;
  if (result?.state !== "ended") return problem || <Loading />;
  const download = (): Promise<void> =>
    saveFile(`${route}/results.csv`, `baccarat-contest-${number}.csv`, undefined, { words });
  return (
    <>
      <Podium room={room} result={result} />
      {children}
      {problem}
      <StandingRows guests={pages.shown?.items ?? []} you={you} />
      <div className="row">
        <Pager pages={pages} isRanking />
        <Button small icon="download" busy={saving.isBusy} onClick={() => saving.run(download)}>
          {t("download")}
        </Button>
      </div>
      <StandingsNote contest={result} />
    </>
  );
}

function PastList({ room, you }: Omit<ResultsProps, "number">): ReactElement {
  const t = useText("contest");
  const language = useLanguage();
  const errorText = useErrorText();
  const pages = usePages<Contest>(roomRoute(room.id, "/contests?limit=10"), undefined);
  const [shown, setShown] = useState<number | null>(null);
  return (
    <>
      {pages.error && <Notice tone="bad">{errorText(pages.error)}</Notice>}
      {pages.shown?.items.map(
        ({ number, endedAt }) =>
          endedAt && (
            <Button key={number} onClick={() => setShown(number)}>
              {t("numbered", { number })} ·{" "}
              {new Date(endedAt).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" })}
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
