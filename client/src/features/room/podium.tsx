import "./podium.css";
import { type ContestResult, type RankedGuest, RESULTS_PUSHED, type RoomInfo } from "@baccarat/shared";
import { type ReactElement, useRef } from "preact/compat";
import { Avatars } from "../../felt/avatar.tsx";
import { Net } from "../../felt/net.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { dateText } from "../../i18n/dates.ts";
import { t } from "../../i18n/text.ts";
import { useChanges, useFeedState } from "../player/use-feed.ts";
import { type Fetched, useFetched } from "../requests/use-fetched.ts";
import { Logo } from "./brand.tsx";
import { sizeToFit } from "./fit-words.ts";
import type { WatchedRoom } from "./use-room.ts";

const NAMES_A_STEP = 4;
const LETTERS_A_LINE = 8;

/** The latest contest's is pushed, with its raffle's draws. */
export function useResult({ id, bearer, feed }: WatchedRoom, number: number): Fetched<ContestResult> {
  const pushed = useFeedState(feed, ({ result }) => (result?.number === number ? result : null));
  const version = useChanges(feed, "place");
  const input = { room: id, number, bearer, query: { limit: RESULTS_PUSHED } };
  const { data, error } = useFetched("GET /rooms/:room/contests/:number", pushed ? null : input, { version });
  // So that the podium stays up while the link is down.
  const last = useRef(pushed);
  last.current = pushed ?? data ?? (last.current?.number === number ? last.current : null);
  return { data: last.current, error };
}

function Step({ rank, result: { standings, next } }: { rank: number; result: ContestResult }): ReactElement | null {
  const guests = standings.filter((guest) => guest.rank === rank);
  const [first] = guests as [RankedGuest?];
  if (!first) return null;
  const isCutShort = next !== null && standings.at(-1)?.rank === rank;
  return (
    <li className="podium-step" data-rank={rank} data-shared={guests.length > 1}>
      <span className="podium-faces" aria-hidden="true">
        <Avatars people={guests.slice(0, NAMES_A_STEP)} />
      </span>
      <p className="podium-names">
        {guests.slice(0, NAMES_A_STEP).map((guest) => (
          <span key={guest.id} style={{ fontSize: sizeToFit(guest.name, LETTERS_A_LINE) }}>
            <PersonName person={guest} among={standings} />
          </span>
        ))}
        {guests.length > NAMES_A_STEP && (
          <small>
            {t(isCutShort ? "contest:andMany" : "contest:andMore", { count: guests.length - NAMES_A_STEP })}
          </small>
        )}
      </p>
      {guests.every(({ net, stage }) => net === first.net && stage === standings[0]?.stage) && (
        <Net amount={first.net} />
      )}
      {first.wonBy && <p className="podium-how">{t(`contest:wonBy.${first.wonBy}`)}</p>}
      <span className="podium-block centred" role="img" aria-label={t("contest:rank", { rank })}>
        {rank}
      </span>
    </li>
  );
}

/** Level guests share a step. It fills its box, and its size follows the font's. */
export function Podium({ room, result }: { room: RoomInfo; result: ContestResult }): ReactElement {
  const date = dateText(result.endedAt ?? result.startedAt, "date");
  const { draws, standings } = result;
  return (
    <div className="podium stack">
      <div className="podium-title centred">
        <Logo room={room} />
        <p className="podium-room">{result.roomName ?? room.name}</p>
        <p>
          {t("contest:numbered", result)} · {date}
        </p>
      </div>
      {standings.length === 0 && <p>{t("contest:nobody")}</p>}
      <ol className="podium-steps plain-list">
        {[1, 2, 3].map((rank) => (
          <Step key={rank} rank={rank} result={result} />
        ))}
      </ol>
      <div role="status" className="podium-raffle row centred">
        {draws.length > 0 && <b>{t("contest:raffle")}</b>}
        {draws.map((draw, index) => (
          <span key={draw.id} data-latest={index === draws.length - 1}>
            {index + 1}. <PersonName person={draw} among={[...standings, ...draws]} />
          </span>
        ))}
      </div>
    </div>
  );
}
