import { betsInTurn, type ErrorBody, isHalted, isTournamentOn, roomOf, type TableView } from "@baccarat/shared";
import { type ReactElement, useEffect, useMemo, useState } from "preact/compat";
import { Link, useParams } from "wouter";
import { BASE } from "../../browser/base-path.ts";
import { Stored } from "../../browser/stored.ts";
import { useStore } from "../../browser/use-store.ts";
import { errorText } from "../../features/requests/errors.ts";
import { ContestLeft } from "../../features/room/contest-text.tsx";
import { hostPageOf } from "../../features/room/paths.ts";
import { useHostKey } from "../../features/room/use-host-key.ts";
import { KeyForm } from "../../features/staff/key-form.tsx";
import { dealerKeyOf, useKey } from "../../features/staff/keys.ts";
import { ClosedForStaff } from "../../features/stage/closed-room.tsx";
import { hasClosed } from "../../features/table/session.ts";
import { useTable } from "../../features/table/use-table.ts";
import { heatName, progressOf } from "../../felt/heat-wording.ts";
import type { Clock } from "../../felt/use-seconds-left.ts";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { MessagePage } from "../../ui/message-page.tsx";
import { Page } from "../../ui/page.tsx";
import { Console } from "./console.tsx";

/** The heat, its round and, until that is paid, who has the marker. */
function heatLine(view: TableView): string | null {
  const { heat, result } = view;
  if (!heat || !isTournamentOn(view.contest)) return null;
  const first = betsInTurn(view) && !result && heat.seats.find(({ seat }) => seat === heat.marker);
  const marker = first && t("heat:dealer.marker", { seat: first.seat, name: wording.name(first) });
  return [heatName(heat), progressOf(heat, !!result), marker].filter(Boolean).join(" · ");
}

function Title({ view, clock }: { view: TableView; clock: Clock }): ReactElement {
  const { number, lastRound } = view.currentShoe;
  return (
    <div className="console-title row">
      <h1>{wording.stock(view.name)}</h1>
      <p className="soft small-text">
        {[
          t(`game:variant.${view.variant}`),
          t("dealer:shoeNumber", { number }),
          t("staff:round", { round: view.round }),
        ].join(" · ")}
      </p>
      {lastRound && <span className="badge">{t("dealer:lastRound")}</span>}
      {view.paused && <span className="badge">{t(isHalted(view) ? "dealer:paused" : "dealer:pausing")}</span>}
      {view.contest && (
        <p className="console-contest highlight small-text">
          {heatLine(view) ?? <ContestLeft contest={view.contest} clock={clock} />}
        </p>
      )}
    </div>
  );
}

interface SignedInProps {
  table: string;
  dealerKey: string;
  isHost: boolean;
  onBadKey: (error: ErrorBody) => void;
  onSignOut: () => void;
}

function SignedIn({ table, dealerKey, isHost, onBadKey, onSignOut }: SignedInProps): ReactElement {
  const live = useTable({ table, role: "dealer", key: dealerKey });
  const refusal = live?.status === "refused" ? live.error : null;
  useEffect(() => {
    if (refusal?.code === "bad-key") onBadKey(refusal);
  }, [refusal, onBadKey]);

  if (!live) return <Loading />;
  const { view, error, connection, trouble } = live;
  if (hasClosed(live)) return <ClosedForStaff table={table} />;
  if (refusal) return <MessagePage title={t("dealer:cannotOpen")} text={errorText(refusal)} />;
  if (!view) return <Loading text={error ? errorText(error) : trouble} />;
  return (
    <Page title={`${t("staff:console")} · ${wording.stock(view.name)}`} className="console-page">
      <Title view={view} clock={connection} />
      <Console view={view} trouble={trouble} connection={connection} dealerKey={dealerKey} />
      <div className="row">
        <a className="button button-small" href={`${BASE}/tables/${view.id}/display`} target="_blank" rel="noopener">
          {t("staff:display")}
        </a>
        {isHost && (
          <Link className="button button-small" href={hostPageOf(roomOf(view.id))}>
            {t("staff:host")}
          </Link>
        )}
        <Button small onClick={onSignOut}>
          {t("staff:signOut")}
        </Button>
        {view.shoe === "physical" && <small className="soft">{t("dealer:unverifiable")}</small>}
      </div>
    </Page>
  );
}

/** Signing out of a console leaves the host's key to the host's page, so this tab has to be told not to use it. */
const declinesHostKey = new Stored("declinesHostKey", false, "tab");

export default function DealerPage(): ReactElement {
  const { id: table = "" } = useParams();
  const stored = useMemo(() => dealerKeyOf(table), [table]);
  const ownKey = useKey(stored);
  const { key: hostKey, kept } = useHostKey(roomOf(table));
  const isDeclined = useStore(declinesHostKey);
  const [error, setError] = useState<ErrorBody | null>(null);
  if (ownKey === undefined || (!ownKey && hostKey === undefined)) return <Loading />;
  const key = ownKey ?? (isDeclined ? null : hostKey);
  if (!key) {
    return (
      <KeyForm
        title={t("staff:console")}
        text={t(hostKey ? "dealer:stillHost" : "dealer:keyText")}
        error={error}
        onKey={(typed) => stored.set(typed)}
      >
        {hostKey && <Button onClick={() => declinesHostKey.set(false)}>{t("dealer:dealAsHost")}</Button>}
      </KeyForm>
    );
  }
  return (
    <SignedIn
      key={key}
      table={table}
      dealerKey={key}
      isHost={!!hostKey}
      onBadKey={(refusal) => {
        setError(refusal);
        if (ownKey || kept) (ownKey ? stored : kept)?.set(null);
        else declinesHostKey.set(true);
      }}
      onSignOut={() => {
        setError(null);
        stored.set(null);
        declinesHostKey.set(!!hostKey);
      }}
    />
  );
}
