import type { ErrorBody, Identity } from "@baccarat/shared";
import { type ReactElement, useCallback, useEffect, useState } from "react";
import { DeadEnd, LobbyLink } from "../app/dead-ends.tsx";
import { request } from "../connection/http.ts";
import { useCommonText } from "../i18n/common.ts";
import { errorOf, useWording } from "../i18n/game.ts";
import { Button } from "../ui/button.tsx";
import { Loading } from "../ui/empty-state.tsx";
import { playAs } from "./guests.ts";
import { useAccountText } from "./texts.ts";

/** Redeems the code in the address, and takes it out of the address and the browser's history. */
export default function ClaimPage(): ReactElement {
  const t = useAccountText();
  const common = useCommonText();
  const wording = useWording();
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
    <DeadEnd title={t("badLink")} text={wording.error(error)}>
      <Button onClick={() => redeem(code)}>{common("retry")}</Button>
      <LobbyLink />
    </DeadEnd>
  );
}
