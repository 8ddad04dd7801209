import type { ErrorBody, TableView } from "@baccarat/shared";
import { type ReactElement, useEffect, useMemo, useState } from "preact/compat";
import { Link, useParams } from "wouter";
import { useStored } from "../../browser/stored.ts";
import { isHalted } from "../../features/live/is-halted.ts";
import { useTable } from "../../features/live/use-table.ts";
import { useErrorText } from "../../features/network/errors.ts";
import { KeyForm } from "../../features/staff/key-form.tsx";
import { adminKey, dealerKeyOf, useKey } from "../../features/staff/keys.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { DeadEnd } from "../../ui/dead-ends.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Page } from "../../ui/page.tsx";
import { Console } from "./console.tsx";

function Title({ view }: { view: TableView }): ReactElement {
  const t = useText("dealer");
  const staff = useText("staff");
  const game = useText("game");
  const { number, lastRound } = view.currentShoe;
  return (
    <div className="console-title row">
      <h1>{view.name}</h1>
      <p className="soft">
        {[game(`variant.${view.variant}`), t("shoeNumber", { number }), staff("round", { round: view.round })].join(
          " · ",
        )}
      </p>
      {lastRound && <span className="badge">{t("lastRound")}</span>}
      {view.paused && <span className="badge">{t(isHalted(view) ? "paused" : "pausing")}</span>}
    </div>
  );
}

interface SignedInProps {
  table: string;
  dealerKey: string;
  onBadKey: (error: ErrorBody) => void;
  onSignOut: () => void;
}

function SignedIn({ table, dealerKey, onBadKey, onSignOut }: SignedInProps): ReactElement {
  const t = useText("dealer");
  const staff = useText("staff");
  const common = useText("common");
  const errorText = useErrorText();
  const isHost = useStored(adminKey) !== null;
  const live = useTable({ table, role: "dealer", key: dealerKey });
  const refusal = live?.status === "refused" ? live.error : null;
  useEffect(() => {
    if (refusal?.code === "bad-key") onBadKey(refusal);
  }, [refusal, onBadKey]);

  if (live?.view?.closed || refusal?.code === "table-closed")
    return <DeadEnd title={t("closed")} text={t("closedText")} />;
  if (refusal) return <DeadEnd title={t("cannotOpen")} text={errorText(refusal)} />;
  if (!live?.view) {
    return (
      <Loading
        text={live?.error ? errorText(live.error) : live?.status === "offline" ? common("offline") : undefined}
      />
    );
  }
  const { view, status, connection } = live;
  return (
    <Page title={`${staff("console")} · ${view.name}`} className="console-page">
      <Title view={view} />
      <Console view={view} status={status} connection={connection} />
      <div className="row">
        <a className="button button-small" href={`/tables/${view.id}/display`} target="_blank" rel="noopener">
          {staff("display")}
        </a>
        {isHost && (
          <Link className="button button-small" href="/admin">
            {staff("host")}
          </Link>
        )}
        <Button small onClick={onSignOut}>
          {staff("signOut")}
        </Button>
        {view.shoe === "physical" && <small className="soft">{t("unverifiable")}</small>}
      </div>
    </Page>
  );
}

export default function DealerPage(): ReactElement {
  const t = useText("dealer");
  const staff = useText("staff");
  const { id: table = "" } = useParams();
  const stored = useMemo(() => dealerKeyOf(table), [table]);
  const ownKey = useKey(stored);
  const hostKey = useStored(adminKey);
  const [error, setError] = useState<ErrorBody | null>(null);
  if (ownKey === undefined) return <Loading />;
  const key = ownKey ?? hostKey;
  if (!key)
    return <KeyForm title={staff("console")} text={t("keyText")} error={error} onKey={(typed) => stored.set(typed)} />;
  return (
    <SignedIn
      key={key}
      table={table}
      dealerKey={key}
      onBadKey={(refusal) => {
        setError(refusal);
        (ownKey ? stored : adminKey).set(null);
      }}
      onSignOut={() => {
        setError(null);
        for (const each of [stored, adminKey]) each.set(null);
      }}
    />
  );
}
