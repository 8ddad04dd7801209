import { type ReactElement, useState } from "preact/compat";
import { useLocationProperty } from "wouter/use-browser-location";
import { Stored } from "../../browser/stored.ts";
import { useStore } from "../../browser/use-store.ts";
import { callApi } from "../../connection/api.ts";
import { playAs, useKnownPlayers } from "../../features/player/players.ts";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { errorText } from "../../features/requests/errors.ts";
import { newIdempotencyKey } from "../../features/requests/idempotency.ts";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { useFetched } from "../../features/requests/use-fetched.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { MessagePage } from "../../ui/message-page.tsx";

/** Until the answer comes it has the `idempotencyKey`, which makes a retry safe even after a reload; then the `player`. */
const lastClaim = new Stored<{ code: string; idempotencyKey?: string; player?: string } | null>("claim", null);

function BadLink(): ReactElement {
  return <MessagePage title={t("account:badLink")} text={t("account:badLinkText")} />;
}

function Offer({ code }: { code: string }): ReactElement {
  const [idempotencyKey] = useState(
    () => (lastClaim.get()?.code === code && lastClaim.get()?.idempotencyKey) || newIdempotencyKey(),
  );
  const { data: owner, error } = useFetched("POST /claims/preview", { body: { code }, idempotencyKey });
  const claiming = useAttempt();
  const claim = async (): Promise<void> => {
    lastClaim.set({ code, idempotencyKey });
    const identity = await callApi("POST /claims", { body: { code }, idempotencyKey });
    playAs(identity);
    lastClaim.set({ code, player: identity.id });
    history.replaceState(null, "", location.pathname);
  };
  if (error?.code === "bad-link" || error?.code === "invalid") return <BadLink />;
  if (!owner) return error ? <MessagePage title={t("account:checkingLink")} text={errorText(error)} /> : <Loading />;
  return (
    <MessagePage title={t("account:claimTitle", owner)} text={t("account:claimText")}>
      <ErrorNotice error={claiming.error} />
      <Button kind="primary" busy={claiming.isBusy} onClick={() => claiming.run(claim)}>
        {t("account:claimAction")}
      </Button>
    </MessagePage>
  );
}

/** Redeems the code in the address, but only on a press, since mail scanners and chat apps open links too. */
export default function ClaimPage(): ReactElement {
  const code = useLocationProperty(() => location.hash.slice(1));
  const last = useStore(lastClaim);
  const claimed = useKnownPlayers().find(({ id }) => id === last?.player);
  if (claimed && (code === "" || code === last?.code))
    return <MessagePage title={t("account:welcomeBack", claimed)} text={t("account:claimed")} />;
  return code ? <Offer key={code} code={code} /> : <BadLink />;
}
