import { type ErrorBody, isHalted, type TableView } from "@baccarat/shared";
import { type ReactElement, useEffect, useMemo, useState } from "preact/compat";
import { Link, useParams } from "wouter";
import { Stored, useStored } from "../../browser/stored.ts";
import { useLinkTrouble } from "../../features/live/link-notice.tsx";
import { type LiveTable, useTable } from "../../features/live/use-table.ts";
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

function Connected({
  live,
  onBadKey,
  onSignOut,
}: Pick<SignedInProps, "onBadKey" | "onSignOut"> & { live: LiveTable }): ReactElement {
  const t = useText("dealer");
  const staff = useText("staff");
  const errorText = useErrorText();
  const isHost = useStored(adminKey) !== null;
  const { view, status, error, connection } = live;
  const trouble = useLinkTrouble(connection.link, status);
  const refusal = status === "refused" ? error : null;
  useEffect(() => {
    if (refusal?.code === "bad-key") onBadKey(refusal);
  }, [refusal, onBadKey]);

  if (view?.closed || refusal?.code === "table-closed") return <DeadEnd title={t("closed")} text={t("closedText")} />;
  if (refusal) return <DeadEnd title={t("cannotOpen")} text={errorText(refusal)} />;
  if (!view) return <Loading text={error ? errorText(error) : (trouble ?? undefined)} />;
  return (
    <Page title={`${staff("console")} · ${view.name}`} className="console-page">
      <Title view={view} />
      <Console view={view} trouble={trouble} connection={connection} />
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

function SignedIn({ table, dealerKey, ...handlers }: SignedInProps): ReactElement {
  const live = useTable({ table, role: "dealer", key: dealerKey });
  return live ? <Connected live={live} {...handlers} /> : <Loading />;
}

/** Signing out of a console leaves the admin key to the host's page, so this tab has to be told not to use it. */
const declinesHostKey = new Stored("declinesHostKey", false, "tab");

export default function DealerPage(): ReactElement {
  const t = useText("dealer");
  const staff = useText("staff");
  const { id: table = "" } = useParams();
  const stored = useMemo(() => dealerKeyOf(table), [table]);
  const ownKey = useKey(stored);
  const hostKey = useStored(adminKey);
  const isDeclined = useStored(declinesHostKey);
  const [error, setError] = useState<ErrorBody | null>(null);
  if (ownKey === undefined) return <Loading />;
  const key = ownKey ?? (isDeclined ? null : hostKey);
  if (!key) {
    return (
      <KeyForm
        title={staff("console")}
        text={t(hostKey ? "stillHost" : "keyText")}
        error={error}
        onKey={(typed) => stored.set(typed)}
      >
        {hostKey && <Button onClick={() => declinesHostKey.set(false)}>{t("dealAsHost")}</Button>}
      </KeyForm>
    );
  }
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
        stored.set(null);
        declinesHostKey.set(hostKey !== null);
      }}
    />
  );
}
