import type { TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { errorText } from "../../features/requests/errors.ts";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Notice } from "../../ui/notice.tsx";
import { Toast } from "../../ui/toast.tsx";
import type { Stop, Warning } from "./card-entry.ts";
import type { Failure } from "./repayment.ts";

type Problem = Stop | Warning | Failure;

export function ProblemNotice({ problem, onClose }: { problem: Problem; onClose: () => void }): ReactElement {
  const describe = (): string => {
    if (problem.kind === "refused") return errorText(problem.error);
    if (problem.kind === "overtaken") return t("dealer:overtaken", problem);
    if (problem.kind === "exhausted") return t("dealer:exhausted", { card: wording.card(problem.card) });
    const cards = wording.cards(problem.cards);
    if (problem.kind === "surplus") return t("dealer:notEntered", { cards, why: t("dealer:noCardDue") });
    if (problem.kind === "interrupted") return `${t("dealer:interrupted", { cards })} ${t("dealer:entryStopped")}`;
    if (problem.kind === "notACard") {
      const held = cards && t("dealer:notEntered", { cards, why: "" });
      return `${t("dealer:notACard", { typed: problem.typed.slice(-20) })} ${held}${t("dealer:entryStopped")}`;
    }
    if (problem.kind === "early")
      return `${t("dealer:notEntered", { cards, why: t("dealer:tooEarly") })} ${t("dealer:entryStoppedEarly")}`;
    return `${t("dealer:notEntered", { cards, why: `${errorText(problem.error)}.` })} ${t("dealer:entryStopped")}`;
  };
  return (
    <Toast tone={problem.kind === "exhausted" ? "warn" : "bad"} onDismiss={onClose}>
      {describe()}
    </Toast>
  );
}

/** What the whole table has been told: the last void, this round's corrections, and the host's orders. */
export function Announcements({ view }: { view: TableView }): ReactElement {
  const { lastVoid, corrections, repaid, pending, secret } = view;
  const lines = [
    lastVoid && t("dealer:voided", lastVoid),
    ...corrections.map(wording.correction),
    !!repaid && t("dealer:repaid"),
    pending && t(`staff:pending.${pending}`),
    secret && t("dealer:secret"),
  ];
  return (
    <div className="console-notices stack stack-tight small-text">
      {[...new Set(lines)].map((line) => line && <Notice key={line}>{line}</Notice>)}
    </div>
  );
}
