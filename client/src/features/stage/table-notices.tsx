import "./alerts.css";
import { awaitsDealer, cardsInOrder, checkContest, checkRebuy, isHalted, roomOf, slipTotal } from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { useSecondsLeft } from "../../felt/use-seconds-left.ts";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Notice } from "../../ui/notice.tsx";
import { Toast } from "../../ui/toast.tsx";
import { OutOfChips } from "../betting/out-of-chips.tsx";
import { GivenBack, Returned, RoundReports } from "../betting/stake-notices.tsx";
import { repaidText } from "../betting/stake-texts.ts";
import { Alarm } from "../fairness/fairness.tsx";
import { ErrorNotice } from "../requests/error-notice.tsx";
import type { SessionProps } from "./session.ts";

const SECRET_NOTICE_MS = 8_000;

function DealerGone({ session, shown: { view } }: SessionProps): ReactElement | null {
  const seconds = useSecondsLeft(view.takeoverAt, session.connection);
  const isRoundStuck = !view.result && (view.stakes.bettors > 0 || cardsInOrder(view.hands).length > 0);
  if (seconds !== null) {
    // The seconds are kept from screen readers, which would otherwise repeat the sentence at every tick.
    return (
      <Notice tone="warn">
        {t("table:takeover")} <b aria-hidden="true">{t("table:seconds", { seconds })}</b>
      </Notice>
    );
  }
  if (!awaitsDealer(view) || view.deadline !== null) return null;
  if (isRoundStuck) return <Notice tone="warn">{t("table:dealerGone")}</Notice>;
  return view.result && <Toast tone="warn">{`${t("table:needsDealer")}. ${t("table:needsDealerText")}`}</Toast>;
}

interface AlertsProps extends SessionProps {
  trouble: string | null;
  /** The page's own notices. */
  children?: ReactNode;
  /** The table's name, on a screen with several. That screen says for itself when the chips run out. */
  among?: string;
  /** As the tray shows it, on a screen that has one. */
  balance?: number;
}

/** Everything that interrupts the game, with the most pressing first. */
export function Alerts({ session, shown, trouble, children, among, balance = 0 }: AlertsProps): ReactElement {
  const { view, you, status, role } = shown;
  const held = checkContest(view.contest) && view.contest?.state;
  const corrections = view.corrections.slice(-3).map(wording.correction);
  const isOut =
    role === "player" && you && you.balance < view.limits.min && (slipTotal(you.bets) === 0 || you.settlement);
  return (
    <div className="alerts row" data-table={among}>
      <ErrorNotice error={trouble} />
      {view.repaid && view.result && (
        <Toast key={`repaid ${view.round} ${view.repaid}`} tone="warn">
          {[repaidText(view.round, you?.settlement), ...corrections].join(" ")}
        </Toast>
      )}
      <Alarm fairness={shown.fairness} dismissed={session.dismissedAlarm} />
      <GivenBack slip={session.slip} />
      <Returned slip={session.slip} balance={balance} among={among} />
      <RoundReports reporter={session.reporter} before={view.round} />
      {children}
      {held === "starting" && <Notice>{t("contest:startingText")}</Notice>}
      {held === "finishing" && !shown.isBehind && <Notice>{t("contest:finishingText")}</Notice>}
      {view.secret && !held && (
        <Toast key="secret" forMs={SECRET_NOTICE_MS}>
          {t("contest:secretText")}
        </Toast>
      )}
      {isOut && !among && !checkRebuy(view.contest) && status === "live" && (
        <OutOfChips isAtTable room={roomOf(view.id)} table={view.id} token={session.token} />
      )}
      {status === "live" && held !== "ended" && <DealerGone session={session} shown={shown} />}
      {view.paused && <Toast key={`${isHalted(view)}`}>{t(isHalted(view) ? "table:paused" : "table:pausing")}</Toast>}
      {view.pending && (
        <Toast key={view.pending}>{t(view.pending === "close" ? "table:closing" : "table:changing")}</Toast>
      )}
      {/* Beside the next result, it would read as if that round were the void one. */}
      {view.lastVoid && !view.result && (
        <Toast key={view.lastVoid.round} tone="warn">
          {t("table:voided", view.lastVoid)}
        </Toast>
      )}
      {corrections.length > 0 && !view.repaid && (
        <Toast key={`${view.round} ${view.corrections.length}`} tone="warn">
          {corrections.join(" ")}
        </Toast>
      )}
    </div>
  );
}
