import type { ErrorBody, TableView } from "@baccarat/shared";
import { type ReactElement, useEffect, useMemo, useState } from "react";
import { Link, useParams } from "wouter";
import { DeadEnd } from "../app/dead-ends.tsx";
import { Page } from "../app/page.tsx";
import { useCommonText } from "../i18n/common.ts";
import { useGameText, useWording } from "../i18n/game.ts";
import { isHalted } from "../live/is-halted.ts";
import { useTable } from "../live/use-table.ts";
import { KeyForm } from "../staff/key-form.tsx";
import { adminKey, dealerKeyOf, useKey } from "../staff/keys.ts";
import { useStaffText } from "../staff/texts.ts";
import { Button } from "../ui/button.tsx";
import { Loading } from "../ui/empty-state.tsx";
import { useStored } from "../ui/stored.ts";
import { Console } from "./console.tsx";
import { useDealerText } from "./texts.ts";

function Title({ view }: { view: TableView }): ReactElement {
  const t = useDealerText();
  const staff = useStaffText();
  const game = useGameText();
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
  const t = useDealerText();
  const staff = useStaffText();
  const common = useCommonText();
  const wording = useWording();
  const isHost = useStored(adminKey) !== null;
  const live = useTable({ table, role: "dealer", key: dealerKey });
  const refusal = live?.status === "refused" ? live.error : null;
  useEffect(() => {
    if (refusal?.code === "bad-key") onBadKey(refusal);
  }, [refusal, onBadKey]);

  if (live?.view?.closed || refusal?.code === "table-closed")
    return <DeadEnd title={t("closed")} text={t("closedText")} />;
  if (refusal) return <DeadEnd title={t("cannotOpen")} text={wording.error(refusal)} />;
  if (!live?.view) {
    return (
      <Loading
        text={live?.error ? wording.error(live.error) : live?.status === "offline" ? common("offline") : undefined}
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
  const t = useDealerText();
  const staff = useStaffText();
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
