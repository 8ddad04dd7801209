import "./alerts.css";
import { awaitsDealer, cardsInOrder, type ErrorBody, type SiteInfo, slipTotal } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { useObserved } from "../../browser/use-observed.ts";
import { request } from "../../connection/http.ts";
import { useCorrectionText } from "../../felt/use-correction-text.ts";
import { useSecondsLeft } from "../../felt/use-seconds-left.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Toast } from "../../ui/toast.tsx";
import type { SlipKeeper } from "../betting/slip-editor.ts";
import { Verdicts } from "../fairness/fairness.tsx";
import { isHalted } from "../live/is-halted.ts";
import { errorOf, useErrorText } from "../network/errors.ts";
import { useFetched } from "../network/use-fetched.ts";
import type { TableProps } from "./session.ts";

const REFUSAL_MS = 8_000;

function Returned({ slip }: { slip: SlipKeeper }): ReactElement | null {
  const t = useText("table");
  const errorText = useErrorText();
  const { returned } = useObserved(slip);
  if (!returned) return null;
  const { error, number } = returned;
  // Whoever missed a round may not be looking at the screen, so that notice waits for them.
  const missedRound = error.code === "wrong-round";
  return (
    <Toast key={number} tone="bad" forMs={missedRound ? undefined : REFUSAL_MS}>
      {missedRound ? t("missedRound", error.details) : errorText(error)}
    </Toast>
  );
}

function OutOfChips({ table, token }: { table: string; token: string | undefined }): ReactElement | null {
  const t = useText("table");
  const errorText = useErrorText();
  const { data: info } = useFetched<SiteInfo>("/api/info");
  const [error, setError] = useState<ErrorBody | null>(null);
  if (!info) return null;
  if (!info.topUps) return <Toast tone="warn">{t("askHost")}</Toast>;
  const topUp = (): Promise<unknown> =>
    request("/api/me/top-up", { bearer: token, body: { table } }).catch((thrown) => setError(errorOf(thrown)));
  const action = (
    <Button small kind="primary" onClick={topUp}>
      {t("topUp")}
    </Button>
  );
  return (
    <Notice tone="warn" action={action}>
      {error ? errorText(error) : t("outOfChips")}
    </Notice>
  );
}

function DealerGone({ session, shown: { view } }: TableProps): ReactElement | null {
  const t = useText("table");
  const seconds = useSecondsLeft(view.takeoverAt, session.connection);
  const isRoundStuck = !view.result && (view.stakes.bettors > 0 || cardsInOrder(view.hands).length > 0);
  if (seconds !== null) {
    // The seconds are kept from screen readers, which would otherwise repeat the sentence at every tick.
    return (
      <Notice tone="warn">
        {t("takeover")} <b aria-hidden="true">{t("seconds", { seconds })}</b>
      </Notice>
    );
  }
  if (!awaitsDealer(view) || view.deadline !== null) return null;
  if (isRoundStuck) return <Notice tone="warn">{t("dealerGone")}</Notice>;
  return view.result && <Toast tone="warn">{`${t("needsDealer")}. ${t("needsDealerText")}`}</Toast>;
}

/** Everything that interrupts the game. It lies over the roads, so that nothing moves to make room for it. */
export function Alerts({ session, shown }: TableProps): ReactElement {
  const t = useText("table");
  const common = useText("common");
  const correctionText = useCorrectionText();
  const { view, you, status, role } = shown;
  const isOut =
    role === "player" && you && you.balance < view.limits.min && (slipTotal(you.bets) === 0 || you.settlement);
  return (
    <div className="alerts">
      <Verdicts auditor={session.auditor} />
      {status === "offline" && <Notice tone="bad">{t("offlineText")}</Notice>}
      {status === "unavailable" && <Notice tone="bad">{common("unavailable")}</Notice>}
      {status === "live" && <DealerGone session={session} shown={shown} />}
      {view.paused && <Toast key={`${isHalted(view)}`}>{t(isHalted(view) ? "paused" : "pausing")}</Toast>}
      {view.pending && <Toast key={view.pending}>{t(view.pending === "close" ? "closing" : "changing")}</Toast>}
      {/* Beside the next result, it would read as if that round were the void one. */}
      {view.lastVoid && !view.result && (
        <Toast key={view.lastVoid.round} tone="warn">
          {t("voided", view.lastVoid)}
        </Toast>
      )}
      {view.corrections.length > 0 && (
        <Toast key={`${view.round} ${view.corrections.length}`} tone="warn">
          {view.corrections.slice(-3).map(correctionText).join(" ")}
        </Toast>
      )}
      {isOut && <OutOfChips table={view.id} token={session.token} />}
      <Returned slip={session.slip} />
    </div>
  );
}
