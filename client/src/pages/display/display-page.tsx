import "./display.css";
import { formatChips, type Leader, type Limits, ranker, type SiteInfo, type TableView } from "@baccarat/shared";
import { type ReactElement, useEffect, useLayoutEffect } from "preact/compat";
import { Link, useParams, useSearchParams } from "wouter";
import { useObserved } from "../../browser/use-observed.ts";
import { useWakeLock } from "../../browser/use-wake-lock.ts";
import { sharedOrigin } from "../../features/account/shared-origin.ts";
import { Spots } from "../../features/betting/spots.tsx";
import { useLinkTrouble } from "../../features/live/link-notice.tsx";
import { useRenewal } from "../../features/network/renewal.tsx";
import { useFetched } from "../../features/network/use-fetched.ts";
import { Announcer } from "../../features/stage/announcer.tsx";
import { type Session, useSession } from "../../features/stage/session.ts";
import { Stage, Strip } from "../../features/stage/stage.tsx";
import { Alerts } from "../../features/stage/table-notices.tsx";
import { Unreachable } from "../../features/stage/unreachable.tsx";
import { Net } from "../../felt/net.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { fetchCourtArt } from "../../felt/playing-card.tsx";
import { Scoreboard } from "../../felt/scoreboard.tsx";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { LanguageSwitch } from "../../ui/language-switch.tsx";
import { useTitle } from "../../ui/page.tsx";
import { QrCode } from "../../ui/qr-code.tsx";

const LONG_NAME = 18;
const LEADERS_SHOWN = 7;
const LEADERS_EVERY_MS = 10_000;

/** The leaders are read only while no result is on its way, since their winnings would give it away. */
function Leaders({ isSafe }: { isSafe: boolean }): ReactElement {
  const t = useText("display");
  const { data } = useFetched<Leader[]>(isSafe ? "/api/leaderboard" : null, {
    everyMs: LEADERS_EVERY_MS,
    keepLast: true,
  });
  const leaders = (data ?? []).map(ranker());
  return (
    <section className="display-leaders">
      <h2>{t("leaders")}</h2>
      {data?.length === 0 && <p className="soft">{t("noLeaders")}</p>}
      <ol className="plain-list">
        {leaders.slice(0, LEADERS_SHOWN).map((leader) => (
          <li key={leader.id}>
            <span className="soft">{leader.rank}</span>
            <PersonName person={leader} among={leaders} />
            <Net amount={leader.net} />
          </li>
        ))}
      </ol>
    </section>
  );
}

function Invitation({ table }: { table: string }): ReactElement | null {
  const t = useText("display");
  const account = useText("account");
  const { data: info } = useFetched<SiteInfo>("/api/info");
  if (!info) return null;
  const { origin, isReachable } = sharedOrigin(info);
  const url = `${origin}/tables/${table}`;
  return (
    <section className="display-invitation">
      <QrCode text={url} label={t("joinCode")} />
      <h2>{t("scan")}</h2>
      <p>
        <span>{origin.replace(/^https?:\/\//, "")}</span>
        <span>/tables/{table}</span>
      </p>
      {!isReachable && <small className="soft">{account("loopback")}</small>}
    </section>
  );
}

function Heading({ view }: { view: TableView }): ReactElement {
  const t = useText("display");
  const game = useText("game");
  const range = ({ min, max }: Limits): string => `${formatChips(min)} – ${formatChips(max)}`;
  return (
    <div className="display-heading">
      <h1 data-long={view.name.length > LONG_NAME}>{view.name}</h1>
      <p className="soft">{game(`variant.${view.variant}`)}</p>
      <dl aria-label={t("limits")}>
        <dt>{t("mainBets")}</dt>
        <dd>{range(view.limits)}</dd>
        <dt>{t("sideBets")}</dt>
        <dd>{range(view.sideLimits)}</dd>
      </dl>
    </div>
  );
}

function Display({ session, isOverlay }: { session: Session; isOverlay: boolean }): ReactElement | null {
  const table = useText("table");
  const t = useText("display");
  const common = useText("common");
  const state = useObserved(session.presenter);
  const { view } = state;
  useTitle(t("title", { name: view?.name ?? "" }));
  useWakeLock();
  useEffect(fetchCourtArt, []);
  const trouble = useLinkTrouble(session.connection.link, state.status, view ? table("offlineText") : undefined);
  const isClosed = !!view?.closed || state.error?.code === "table-closed";
  const isDealing = !isClosed && !!view && !view.result && view.phase !== "betting" && view.phase !== "shuffling";
  useRenewal(state.status === "offline", !isDealing);
  // A stream must never show the site's own pages.
  if (!isClosed && (!view || state.status === "refused"))
    return isOverlay ? null : <Unreachable state={state} trouble={trouble} />;
  const shown = view && !isClosed ? { ...state, view } : null;
  return (
    <main className="display" data-variant={view?.variant} data-overlay={isOverlay}>
      {shown ? (
        <div className="display-felt felt">
          <Strip session={session} shown={shown} />
          <Stage session={session} shown={shown}>
            <Alerts session={session} shown={shown} trouble={trouble} />
          </Stage>
          {!isOverlay && <Spots view={shown.view} />}
          <Announcer shown={shown} />
        </div>
      ) : (
        <div className="display-felt display-closed felt" role="status">
          <h2>{table("closed")}</h2>
          <p>{table("closedText")}</p>
        </div>
      )}
      <div className="display-side">
        {view && <Heading view={view} />}
        {shown && <Invitation table={shown.view.id} />}
        <Leaders isSafe={!isDealing && !state.isBehind} />
        <small className="soft">{common("playMoney")}</small>
      </div>
      <div className="display-roads">{view && <Scoreboard results={view.currentShoe.results} />}</div>
      {!isOverlay && (
        <div className="row display-tools">
          <LanguageSwitch />
          {document.fullscreenEnabled && (
            <Button small icon="expand" onClick={() => document.documentElement.requestFullscreen()}>
              {t("fullScreen")}
            </Button>
          )}
          <Link className="button button-small" href={`${location.pathname}?overlay`}>
            {t("overlay")}
          </Link>
        </div>
      )}
    </main>
  );
}

/** The table for a wall, or with `?overlay` for laying over a stream. */
export default function DisplayPage(): ReactElement | null {
  const { id } = useParams<{ id: string }>();
  const session = useSession(id, "spectator");
  const isOverlay = useSearchParams()[0].has("overlay");
  useLayoutEffect(() => {
    document.body.classList.toggle("is-overlay", isOverlay);
    return () => document.body.classList.remove("is-overlay");
  }, [isOverlay]);
  if (session) return <Display session={session} isOverlay={isOverlay} />;
  return isOverlay ? null : <Loading />;
}
