import "./table-picker.css";
import { goodRoadsOf, LOBBY_PAGE_SIZE, type LobbyTable, policyOf, roadsOf, slipTotal } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { Link, useLocation } from "wouter";
import { pagePath } from "../../browser/base-path.ts";
import { Avatars } from "../../felt/avatar.tsx";
import { Road } from "../../felt/road.tsx";
import { formatLimits, wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog, DialogButton } from "../../ui/dialog.tsx";
import { Checkbox } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import { usePlayer } from "../player/players.ts";
import { useFeed, useFeedState, useOwn } from "../player/use-feed.ts";
import { ErrorNotice, LoadingOrError } from "../requests/error-notice.tsx";
import { useFetched } from "../requests/use-fetched.ts";
import { useSteadyOrder } from "../room/steady-order.ts";
import { useRoom } from "../room/use-room.ts";
import type { SessionProps } from "./session.ts";

export const MOST_TABLES = 4;

const pageOfSeveral = (tables: readonly string[]): string => `/several?tables=${tables.join()}`;

type Listed = Pick<LobbyTable, "id" | "name" | "limits" | "results" | "people"> & { staked: number };

interface TablePickerProps {
  room: string;
  /** The tables on screen. */
  current: readonly string[];
  /** Those of them that are being played. */
  tables?: readonly SessionProps[];
  onClose: () => void;
}

/** A room's tables, to go to one of them or to play several. */
export function TablePicker({ room, current, tables: played = [], onClose }: TablePickerProps): ReactElement {
  const [, navigate] = useLocation();
  const [ticked, setTicked] = useState(current);
  const [pages, setPages] = useState(1);
  const token = usePlayer()?.token;
  const feed = useFeed(room, useRoom(room, { token }).data?.bearer ?? token, { page: 1 });
  const pushed = useFeedState(feed, ({ shown }) => (shown?.page === 1 ? shown : undefined));
  const feedError = useFeedState(feed, ({ error }) => error);
  // Only one page of the public lobby is pushed. The others are read when that one's tables change.
  const hasMore = useFeedState(
    feed,
    ({ shown }) => !policyOf(room).isBounded && !!shown && (shown.hasMore || shown.page > 1),
  );
  const all = useFetched("GET /tables", hasMore ? {} : null, { version: pushed?.tables.at(-1)?.id });
  const { data: stakes } = useOwn("GET /rooms/:room/me/stakes", room, token);
  const shownAt = (id: string): SessionProps["shown"] | undefined =>
    played.find(({ shown }) => shown.view.id === id)?.shown;
  // The server is ahead of a table whose cards are still being turned.
  const asShown = ({ id, name, limits, results, people }: LobbyTable): Listed => {
    const shown = shownAt(id);
    const onScreen = shown && !shown.view.result ? slipTotal(shown.you?.bets ?? {}) : 0;
    const staked = onScreen || (stakes?.find(({ table }) => table === id)?.staked ?? 0);
    return { id, name, limits, people, staked, results: shown?.view.currentShoe.results ?? results };
  };
  const isUnconfirmed = played.some(({ session }) => Object.keys(session.slip.$state.get().marks).length > 0);
  const unpushed = all.data?.filter(({ id }) => !pushed?.tables.some((table) => table.id === id));
  const ordered = useSteadyOrder([...(pushed?.tables ?? []), ...(unpushed ?? [])]);
  const tables = pushed || all.data ? ordered : null;
  const error = all.error ?? feedError;
  const listed = tables?.filter(({ id }, place) => place < pages * LOBBY_PAGE_SIZE || current.includes(id)) ?? [];
  // A table that is open but not listed, such as one reached by its link, has no box to untick.
  const picked = ticked.filter((id) => !tables || listed.some((table) => table.id === id));
  const playPicked = (): void => {
    navigate(pageOfSeveral(picked), { replace: pagePath() === "/several" });
    onClose();
  };
  return (
    <Dialog title={t("tables:switch")} className="table-picker" onClose={onClose}>
      {tables ? <ErrorNotice error={error} /> : <LoadingOrError error={error} />}
      {isUnconfirmed && <Notice tone="warn">{t("tables:unconfirmed")}</Notice>}
      <ul className="plain-list">
        {listed.map(asShown).map(({ id, name, limits, results, people, staked }) => (
          <li key={id}>
            <Checkbox
              label={wording.stock(name)}
              checked={picked.includes(id)}
              disabled={picked.length >= MOST_TABLES && !picked.includes(id)}
              onChange={() => setTicked(picked.includes(id) ? picked.filter((each) => each !== id) : [...picked, id])}
            />
            <small className="soft">
              <Avatars people={people} /> {staked > 0 && <b className="gain">{t("tables:staked", { staked })} </b>}
              {[formatLimits(limits), ...goodRoadsOf(results).map((road) => t(`goodRoad:${road}`))].join(" · ")}
            </small>
            <Road name="bigRoad" roads={roadsOf(results)} />
            <Link
              href={`/tables/${id}`}
              className="button button-small"
              aria-label={t("lobby:playAt", { name: wording.stock(name) })}
              replace={pagePath() === `/tables/${id}`}
              onClick={onClose}
            >
              {t("lobby:play")}
            </Link>
          </li>
        ))}
      </ul>
      {tables && tables.length > listed.length && (
        <Button onClick={() => setPages(pages + 1)}>{t("tables:more")}</Button>
      )}
      <Button kind="primary" icon="tables" disabled={picked.length < 2} onClick={playPicked}>
        {picked.length < 2
          ? t("tables:tickSome", { most: MOST_TABLES })
          : t("tables:together", { count: picked.length })}
      </Button>
    </Dialog>
  );
}

export function SeveralButton({ room }: { room: string }): ReactElement {
  const label = t("tables:several");
  return (
    <DialogButton small icon="tables" className="several-button" title={label} label={<span>{label}</span>}>
      {(close) => <TablePicker room={room} current={[]} onClose={close} />}
    </DialogButton>
  );
}
