import "./frame.css";
import { isToken, ownerOf, type RoomSettings, refuse, roomOf } from "@baccarat/shared";
import { atom } from "nanostores";
import { render } from "preact";
import { type ReactElement, useEffect } from "preact/compat";
import { Route, Router } from "wouter";
import { useStore } from "../browser/use-store.ts";
import { playAs, players, usePlayer } from "../features/player/players.ts";
import { useOwn } from "../features/player/use-feed.ts";
import { errorText } from "../features/requests/errors.ts";
import { useRoom } from "../features/room/use-room.ts";
import { $openedSession, type Session } from "../features/stage/session.ts";
import { isResultComing } from "../features/table/session.ts";
import { themeColours } from "../felt/theme.ts";
import { $language, showPreferredLanguage } from "../i18n/languages.ts";
import { t } from "../i18n/text.ts";
import TablePage from "../pages/table/table-page.tsx";
import { CrashBoundary, MessagePage } from "../ui/message-page.tsx";
import { keepToFrame } from "./keep-to-frame.ts";
import { $given, $origins, FRAMING, hearSite, tellSite } from "./site.ts";
import { SiteEvents } from "./site-events.ts";

const ROOM = roomOf(FRAMING.table);
const HOME = `/tables/${FRAMING.table}`;
const siteEvents = new SiteEvents(tellSite, () => $given.get()?.token ?? "");

/** A heat may call its player to another table. Nothing else leads anywhere, and none of it is in the history. */
const $path = atom(HOME);
const navigate = (to: string): void => $path.set(/^\/tables\/[\w-]+$/.test(to) ? to : HOME);
const usePath = (): [string, typeof navigate] => [useStore($path), navigate];

function showTheme(theme: RoomSettings["theme"]): void {
  const root = document.documentElement;
  root.style.cssText = "";
  for (const [name, colour] of Object.entries(themeColours(theme))) root.style.setProperty(name, colour);
  root.toggleAttribute("data-own-felt", !!theme.felt);
}

/** A table tells a member their balance only once they have had a seat. */
function WatchersBalance({ session: { token, presenter } }: { session: Session }): null {
  const shown = useStore(presenter.$state);
  const isAsked = shown.status === "live" && !shown.you && !isResultComing(shown);
  const balance = useOwn("GET /rooms/:room/me", isAsked ? ROOM : null, token).data?.balance;
  useEffect(() => {
    if (token && balance !== undefined) siteEvents.balance(token, balance);
  }, [token, balance]);
  return null;
}

function Table(): ReactElement {
  const token = usePlayer()?.token;
  const session = useStore($openedSession);
  const { theme, origins } = useRoom(ROOM, { token }).data ?? {};
  useEffect(() => theme && showTheme(theme), [theme]);
  useEffect(() => origins && $origins.set(origins), [origins]);
  return (
    <Router hook={usePath}>
      <Route key={token} path="/tables/:id" component={TablePage} />
      {session && token && session.token === token && <WatchersBalance key={`balance ${token}`} session={session} />}
    </Router>
  );
}

function Frame(): ReactElement {
  useStore($language);
  const origin = useStore($given)?.origin ?? "";
  const isAllowed = useStore($origins).includes(origin);
  const refusal = refuse("origin-refused", { origin }).error;
  return (
    <CrashBoundary>
      {isAllowed ? <Table /> : <MessagePage title={t("table:refused")} text={errorText(refusal)} />}
    </CrashBoundary>
  );
}

function takeToken(token: string): void {
  players.set([]);
  // The table has the name. Anything but a token is not sent, since it could be a host's key.
  if (isToken(token)) playAs({ id: ownerOf(token), name: "", token });
  else if (token) siteEvents.refusal(refuse("bad-token").error);
}

/** The table alone, as whoever the site says. `early` are the messages that came before this code did. */
export function startFrame(root: HTMLElement, early: MessageEvent[]): void {
  keepToFrame();
  showTheme(FRAMING.theme);
  let stopTelling = (): void => {};
  $openedSession.listen((session) => {
    stopTelling();
    if (session) stopTelling = siteEvents.follow(session);
  });
  let taken: { token?: string; lang?: string } = {};
  $given.listen((given) => {
    if (!given) return;
    const { token, lang } = given;
    if (token !== taken.token) takeToken(token);
    if (lang !== taken.lang) void showPreferredLanguage(lang).then(() => render(<Frame />, root));
    taken = given;
  });
  addEventListener("message", hearSite);
  for (const message of early) hearSite(message);
}
