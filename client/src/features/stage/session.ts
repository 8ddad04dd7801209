import { type ErrorBody, type HistoryPage, type Role, roomOf } from "@baccarat/shared";
import { atom } from "nanostores";
import { useEffect, useState } from "preact/compat";
import { isFramed } from "../../browser/framed.ts";
import { Stored } from "../../browser/stored.ts";
import { callApi } from "../../connection/api.ts";
import { NO_SHARE_NOTES } from "../../connection/share-notes.ts";
import { NO_NOTES } from "../betting/round-reporter.ts";
import { followStakes, type Stakes } from "../betting/stakes.ts";
import { type Conversation, type Line, Outbox } from "../chat/outbox.ts";
import type { Player } from "../player/players.ts";
import { preferences } from "../table/preferences.ts";
import { Presenter } from "../table/presenter.ts";
import type { TableProps, TableSession } from "../table/session.ts";
import { openTable } from "../table/use-table.ts";

const HISTORY_PAGE = 10;

/** A visit to a table, with what each feature keeps for it. */
export type Session = TableSession & Stakes & Conversation & { dismissedAlarm: Stored<string> };
export type SessionProps = TableProps<Session>;

/** Whether one who was refused a seat for this reason can still watch. */
export function isReasonToWatch(error: ErrorBody | null): boolean {
  return error?.code === "table-full" || error?.code === "not-in-heat";
}

/** A frame never leaves its room, so there `other-room` means that the site gave it another room's member. */
export function isTokenRefused(error: ErrorBody | null): boolean {
  return error?.code === "bad-token" || (isFramed && error?.code === "other-room");
}

interface SessionOptions {
  table: string;
  role: Role;
  player?: Pick<Player, "id" | "token"> | null | undefined;
  key?: string | undefined;
  canSqueeze: boolean;
}

export function openSession({ table, role, player, key, canSqueeze }: SessionOptions): [Session, close: () => void] {
  const { id = "", token } = player ?? {};
  const shareNotes = new Stored(`shares.${id}.${table}`, NO_SHARE_NOTES, "tab");
  const holdsCards = (): boolean => canSqueeze && preferences.squeeze.get();
  const [connection, close] = openTable({ table, role, token, key, shareNotes, holdsCards: holdsCards() });
  const stopFollowingPreference = preferences.squeeze.listen(() => connection.setHoldsCards(holdsCards()));
  const readHistory = (before: number | null): Promise<HistoryPage> =>
    callApi("GET /rooms/:room/me/history", {
      room: roomOf(table),
      bearer: token,
      query: { limit: HISTORY_PAGE, before: before ?? undefined },
    });
  const bearer = key ?? token;
  const session: Session = {
    token,
    bearer,
    connection,
    presenter: new Presenter(connection.state),
    ...followStakes(
      table,
      connection,
      new Stored(`rounds.${id}.${table}`, NO_NOTES, "tab"),
      readHistory,
      new Stored(`secret.${id}.${table}`, 0, "tab"),
    ),
    outbox: new Outbox(connection, new Stored<Line[]>(`chat.${id}.${table}`, [], "tab")),
    draft: new Stored(`draft.${id}.${table}`, "", "tab"),
    $spoken: atom<number[]>([]),
    dismissedAlarm: new Stored(`alarm.${id}.${table}`, "", "tab"),
  };
  const unsubscribe = connection.subscribe((state, events) => session.presenter.receive(state, events));
  session.presenter.$state.listen(() => {
    const { you } = session.presenter.$state.get();
    if (you?.settlement) session.reporter.resultSeen(you.round);
  });
  const end = (): void => {
    unsubscribe();
    stopFollowingPreference();
    session.presenter.stop();
    close();
  };
  return [session, end];
}

/** The latest that `useSession` has opened, for a frame to tell its site of. */
export const $openedSession = atom<Session | null>(null);

/** Null until the table first answers. When the arguments change, the old session stays up until the new one has. */
export function useSession(table: string, role: Role, player?: Player | null, key?: string): Session | null {
  const { id = "", token } = player ?? {};
  const [session, setSession] = useState<Session | null>(null);
  useEffect(() => {
    const [opened, close] = openSession({ table, role, player: token ? { id, token } : null, key, canSqueeze: true });
    opened.presenter.$state.listen(() => setSession(opened));
    $openedSession.set(opened);
    return close;
  }, [table, role, id, token, key]);
  return session;
}
