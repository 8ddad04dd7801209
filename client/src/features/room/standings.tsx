import "./room.css";
import { type Contest, type RankedGuest, STANDINGS_PUSHED } from "@baccarat/shared";
import { type ReactElement, useEffect } from "preact/compat";
import { Net } from "../../felt/net.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { t } from "../../i18n/text.ts";
import { Loading } from "../../ui/empty-state.tsx";
import { useChanges, useFeedState } from "../player/use-feed.ts";
import { ErrorNotice } from "../requests/error-notice.tsx";
import { Pager } from "../requests/pager.tsx";
import { usePages } from "../requests/use-pages.ts";
import { stageName } from "./contest-text.tsx";
import type { WatchedRoom } from "./use-room.ts";

interface RowsProps {
  guests: RankedGuest[];
  you?: string | undefined;
  contest?: Contest | null | undefined;
}

/** In a tournament's results, nets are comparable only within the last stage, so the other rows name theirs. */
export function StandingRows({ guests, you, contest }: RowsProps): ReactElement {
  return (
    <ol className="standing-rows plain-list numbered">
      {guests.map((guest) => (
        <li key={guest.id} aria-current={guest.id === you || undefined}>
          <span className="soft">{guest.rank}</span>
          <PersonName person={guest} among={guests} hasAvatar />
          <small className="soft">{guest.rebuys > 0 && t("contest:rebuys", { count: guest.rebuys })}</small>
          {contest && guest.stage && guest.stage !== contest.stage?.number ? (
            <span className="soft">{stageName(contest, guest.stage)}</span>
          ) : (
            <Net amount={guest.net} />
          )}
        </li>
      ))}
    </ol>
  );
}

/** What a reader must know to make sense of a contest's standings. */
export function StandingsNote({ contest }: { contest: Contest | null | undefined }): ReactElement {
  const notes = [
    t(contest?.heats ? "contest:byStage" : contest?.frozen ? "contest:frozen" : "contest:byNet"),
    !!contest?.minRounds && t("contest:minRounds", { count: contest.minRounds }),
  ];
  return <small className="note">{notes.filter(Boolean).join(" ")}</small>;
}

interface StandingsProps extends Pick<RowsProps, "you"> {
  room: WatchedRoom;
  contest: Contest | null | undefined;
  /** A result is on its way to this screen, and the standings would give it away. */
  isPaused?: boolean;
}

export function Standings({ room, contest, you, isPaused }: StandingsProps): ReactElement {
  useEffect(() => room.feed.use(1), [room.feed]);
  const first = useFeedState(room.feed, ({ standings }) => standings);
  const version = `${contest?.number} ${contest?.state} ${contest?.frozen} ${useChanges(room.feed, "place")}`;
  const input = { room: room.id, bearer: room.bearer, query: { limit: STANDINGS_PUSHED } };
  const pages = usePages("GET /rooms/:room/standings", input, { version, first, isPaused });
  return (
    <>
      <ErrorNotice error={pages.error} />
      {pages.shown ? <StandingRows guests={pages.shown.items} you={you} /> : !pages.error && <Loading />}
      {pages.shown?.items.length === 0 && <p className="soft">{t("contest:nobody")}</p>}
      <Pager pages={pages} isRanking />
      <StandingsNote contest={contest} />
    </>
  );
}
