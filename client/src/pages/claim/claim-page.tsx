import type { ErrorBody, Identity } from "@baccarat/shared";
import { type ReactElement, useCallback, useEffect, useState } from "preact/compat";
import { request } from "../../connection/http.ts";
import { playAs } from "../../features/account/guests.ts";
import { errorOf, useErrorText } from "../../features/network/errors.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { DeadEnd, LobbyLink } from "../../ui/dead-ends.tsx";
import { Loading } from "../../ui/empty-state.tsx";

/** Redeems the code in the address, and takes it out of the address and the browser's history. */
export default function ClaimPage(): ReactElement {
  const t = useText("account");
  const common = useText("common");
  const errorText = useErrorText();
  const [outcome, setOutcome] = useState<{ code: string; error: ErrorBody } | { identity: Identity } | null>(null);
  const redeem = useCallback(async (code: string): Promise<void> => {
    setOutcome(null);
    try {
      const identity = await request<Identity>("/api/claims", { body: { code } });
      playAs(identity, true);
      setOutcome({ identity });
    } catch (thrown) {
      setOutcome({ code, error: errorOf(thrown) });
    }
  }, []);
  useEffect(() => {
    const takeCode = (): void => {
      void redeem(location.hash.slice(1));
      history.replaceState(null, "", location.pathname);
    };
    takeCode();
    // Opening a second link in this tab changes only the fragment.
    addEventListener("hashchange", takeCode);
    return () => removeEventListener("hashchange", takeCode);
  }, [redeem]);

  if (!outcome) return <Loading />;
  if ("identity" in outcome) {
    const { name, balance } = outcome.identity;
    return <DeadEnd title={t("welcomeBack", { name })} text={t("claimed", { balance })} />;
  }
  const { code, error } = outcome;
  if (error.code === "bad-link" || error.code === "invalid")
    return <DeadEnd title={t("badLink")} text={t("badLinkText")} />;
  return (
    <DeadEnd title={t("badLink")} text={errorText(error)}>
      <Button onClick={() => redeem(code)}>{common("retry")}</Button>
      <LobbyLink />
    </DeadEnd>
  );
}
