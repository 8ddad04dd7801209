import { Alarm, FairnessPanel } from "../../features/fairness/fairness.tsx";
import { HeatCall } from "../../features/room/own-heat.tsx";
import "./several.css";
import { checkRebuy, isTournamentOn, MAIN, roomOf, seatInHeat } from "@baccarat/shared";
import { type ReactElement, useEffect, useMemo, useState } from "preact/compat";
import { useSearchParams } from "wouter";
import { Stored } from "../../browser/stored.ts";
import { useMedia } from "../../browser/use-media.ts";
import { useStore } from "../../browser/use-store.ts";
import { useWakeLock } from "../../browser/use-wake-lock.ts";
import { AccountDialog } from "../../features/account/account-dialogs.tsx";
import { NameForm } from "../../features/account/name-form.tsx";
import { OutOfChips } from "../../features/betting/out-of-chips.tsx";
import { RoundReports } from "../../features/betting/stake-notices.tsx";
import { Tray } from "../../features/betting/tray.tsx";
import { TypingNotice } from "../../features/betting/typing-notice.tsx";
import type { Betting } from "../../features/betting/use-betting.ts";
import { useShortcuts } from "../../features/betting/use-shortcuts.ts";
import { unseenAt } from "../../features/history/unseen.ts";
import { usePlayer } from "../../features/player/players.ts";
import { useSignOutOn } from "../../features/player/use-profile.ts";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { errorText } from "../../features/requests/errors.ts";
import { useReloadOnUpgrade } from "../../features/requests/reload.tsx";
import { NoRoom } from "../../features/room/room-by-id.tsx";
import { RoomClosed, useIsRoomGone } from "../../features/stage/closed-room.tsx";
import type { Session, SessionProps } from "../../features/stage/session.ts";
import { MOST_TABLES, TablePicker } from "../../features/stage/table-picker.tsx";
import { wayBackTo } from "../../features/stage/way-back.ts";
import { hasClosed, isResultComing } from "../../features/table/session.ts";
import { useLinkTrouble } from "../../features/table/use-link-trouble.ts";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { BackLink, Button, IconButton } from "../../ui/button.tsx";
import { Dialog, DialogNotice } from "../../ui/dialog.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Checkbox } from "../../ui/field.tsx";
import { MessagePage } from "../../ui/message-page.tsx";
import { useTitle } from "../../ui/page.tsx";
import { RoomLine } from "./room-line.tsx";
import { TableGroup } from "./table-group.ts";
import { Tile } from "./tile.tsx";
import { useSharedTray } from "./use-shared-tray.ts";

/** Null leaves it to the size of the screen. */
const sideBetsChoice = new Stored<boolean | null>("severalSideBets", null);

function playable(session: Session): SessionProps | null {
  const shown = session.presenter.$state.get();
  const { view, status } = shown;
  return view && !view.closed && status !== "refused" ? { session, shown: { ...shown, view } } : null;
}

/** Keeps a table's place while it cannot be played, so that no other table moves. */
function UnavailableTile({ session, onRetry }: { session: Session; onRetry: () => void }): ReactElement {
  const { view, status, error, fairness } = session.presenter.$state.get();
  const isClosed = hasClosed({ view, error });
  const refusal = status === "refused" && !isClosed ? error : null;
  useSignOutOn(refusal, session.token);
  return (
    <div className="tile tile-unavailable">
      {view && <h2>{wording.stock(view.name)}</h2>}
      <p role="status">{isClosed ? t("table:closed") : refusal ? errorText(refusal) : t("table:connecting")}</p>
      <RoundReports reporter={session.reporter} />
      <Alarm fairness={fairness} dismissed={session.dismissedAlarm} />
      {refusal && (
        <Button small onClick={onRetry}>
          {t("common:retry")}
        </Button>
      )}
    </div>
  );
}

function Screen({ group, room, first }: { group: TableGroup; room: string; first: Session }): ReactElement {
  const player = usePlayer();
  const sessions = [...group.$sessions.get()];
  const tables = sessions.flatMap(([, session]) => playable(session) ?? []);
  const views = tables.map(({ shown }) => shown.view);
  // Standings wait for every result on screen.
  const slowest = tables.find(({ shown }) => isResultComing(shown)) ?? tables[0];
  const tray = useSharedTray(tables);
  const [panel, setPanel] = useState<"tables" | "session" | "history" | null>(null);
  const [askedAbout, setAskedAbout] = useState<Session | null>(null);
  const explained = tables.find(({ session }) => session === askedAbout);
  const isLarge = useMedia("(min-width: 44rem) and (min-height: 44rem)");
  const showsSideBets = useStore(sideBetsChoice) ?? isLarge;
  const statuses = sessions.map(([, { connection }]) => connection.state.status);
  const worst = statuses.find((status) => status === "offline" || status === "unavailable") ?? "live";
  const trouble = useLinkTrouble(first.connection.link, worst);
  const typingBursts = useShortcuts(tray, tray, () => {});
  const balance = group.balance();
  const [cheapest] = [...views].sort((a, b) => a.limits.min - b.limits.min);
  const contest = slowest?.shown.view.contest;
  const inTournament = isTournamentOn(contest);
  const isOwnResultComing = tables.some(
    ({ shown }) => isResultComing(shown) && seatInHeat(shown.view.heat, shown.guest),
  );
  const isOut =
    !checkRebuy(contest) &&
    cheapest &&
    balance !== null &&
    balance < cheapest.limits.min &&
    tray.total === 0 &&
    !trouble;
  useTitle(t("tables:several"));
  useWakeLock(balance !== null);
  useReloadOnUpgrade(worst === "offline", tray.total === 0);
  const close = (): void => setPanel(null);
  return (
    <div
      className="several screen"
      data-room={room !== MAIN}
      data-tables={sessions.length}
      data-side-bets={showsSideBets}
      style={{ "--tables": sessions.length }}
    >
      <header className="several-bar">
        <BackLink href={wayBackTo(room)} label={t("table:lobby")} />
        <h1 className="visually-hidden">{t("tables:several")}</h1>
        <Checkbox
          label={t("several:sideBets")}
          checked={showsSideBets}
          onChange={() => sideBetsChoice.set(!showsSideBets)}
        />
        <IconButton icon="tables" label={t("tables:switch")} onClick={() => setPanel("tables")} />
        {player && <IconButton icon="graph" label={t("account:session")} onClick={() => setPanel("session")} />}
        {player && <IconButton icon="clock" label={t("account:history")} onClick={() => setPanel("history")} />}
      </header>
      {room !== MAIN && (slowest ? <RoomLine {...slowest} /> : <div className="room-bar" />)}
      <main className="several-main">
        <div className="several-tiles">
          {sessions.map(([id, session]) => {
            const table = tables.find((each) => each.session === session);
            return table ? (
              <Tile
                key={id}
                {...table}
                betting={tray.bettingByTable.get(id) as Betting}
                balance={balance ?? 0}
                showsSideBets={showsSideBets}
                isActive={id === tray.active}
                onFocus={() => tray.setActive(id)}
                onOpenFairness={() => setAskedAbout(session)}
              />
            ) : (
              <UnavailableTile key={id} session={session} onRetry={() => group.rejoin(id)} />
            );
          })}
        </div>
        <div className="several-alerts">
          <div className="alerts row">
            <ErrorNotice error={trouble} />
            {isOut && <OutOfChips room={room} table={cheapest.id} token={player?.token} />}
            {contest && inTournament && (
              <HeatCall room={room} contest={contest} guest={slowest?.shown.guest} isPaused={isOwnResultComing} />
            )}
            <TypingNotice bursts={typingBursts} />
          </div>
        </div>
        <div className="several-dock">
          {balance !== null && <Tray betting={{ ...tray, balance }} total={tray.total} />}
          {!player && <NameForm action={t("table:sitDown")} />}
        </div>
      </main>
      <DialogNotice.Provider value={<ErrorNotice error={trouble} />}>
        {explained && (
          <Dialog title={t("table:fairness")} onClose={() => setAskedAbout(null)}>
            <FairnessPanel {...explained} />
          </Dialog>
        )}
        {panel === "tables" && (
          <TablePicker room={room} current={sessions.map(([id]) => id)} tables={tables} onClose={close} />
        )}
        {panel && panel !== "tables" && player && (
          <AccountDialog panel={panel} room={room} player={player} unseen={unseenAt(views)} onClose={close} />
        )}
      </DialogNotice.Provider>
    </div>
  );
}

function Tables({ ids }: { ids: string[] }): ReactElement {
  const { id = "", token } = usePlayer() ?? {};
  const group = useMemo(() => new TableGroup(token ? { id, token } : null), [id, token]);
  const list = ids.join();
  useEffect(() => group.show(list.split(",")), [group, list]);
  useEffect(() => () => group.show([]), [group]);
  const sessions = [...useStore(group.$sessions).values()];
  const [first] = sessions;
  const room = roomOf(ids[0] as string);
  const states = sessions.map(({ presenter }) => presenter.$state.get());
  const hasOneEnded = states.some(({ view, status }) => view?.closed || status === "refused");
  if (useIsRoomGone(room, hasOneEnded))
    return states.some((state) => state.view || hasClosed(state)) ? <RoomClosed /> : <NoRoom />;
  return first ? <Screen group={group} room={room} first={first} /> : <Loading />;
}

/** Up to four tables of one room, which the address names. */
export default function SeveralPage(): ReactElement {
  const [search] = useSearchParams();
  const ids = [...new Set(search.get("tables")?.match(/[^\s,]+/g))];
  const isPlayable = ids.length <= MOST_TABLES && new Set(ids.map(roomOf)).size === 1;
  return isPlayable ? (
    <Tables ids={ids} />
  ) : (
    <MessagePage title={t("several:badLink")} text={t("several:badLinkText", { most: MOST_TABLES })} />
  );
}
