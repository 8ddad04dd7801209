import type { TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useErrorText } from "../../features/requests/errors.ts";
import { useCorrectionText } from "../../felt/use-correction-text.ts";
import { useWording } from "../../felt/wording.ts";
import { useText } from "../../i18n/text.ts";
import { Notice } from "../../ui/notice.tsx";
import { Toast } from "../../ui/toast.tsx";
import type { Stop, Warning } from "./card-entry.ts";
import type { Failure } from "./repayment.ts";

type Problem = Stop | Warning | Failure;

export function ProblemNotice({ problem, onClose }: { problem: Problem; onClose: () => void }): ReactElement {
  const t = useText("dealer");
  const wording = useWording();
  const errorText = useErrorText();
  const describe = (): string => {
    if (problem.kind === "refused") return errorText(problem.error);
    if (problem.kind === "overtaken") return t("overtaken", problem);
    if (problem.kind === "exhausted") return t("exhausted", { card: wording.card(problem.card) });
    const cards = wording.cards(problem.cards);
    if (problem.kind === "surplus") return t("notEntered", { cards, why: t("noCardDue") });
    if (problem.kind === "interrupted") return `${t("interrupted", { cards })} ${t("entryStopped")}`;
    if (problem.kind === "notACard") {
      const held = cards && t("notEntered", { cards, why: "" });
      return `${t("notACard", { typed: problem.typed.slice(-20) })} ${held}${t("entryStopped")}`;
    }
    if (problem.kind === "early") return `${t("notEntered", { cards, why: t("tooEarly") })} ${t("entryStoppedEarly")}`;
    return `${t("notEntered", { cards, why: `${errorText(problem.error)}.` })} ${t("entryStopped")}`;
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
  const t = useText("dealer");
  const staff = useText("staff");
  const correctionText = useCorrectionText();
  const lines = [
    lastVoid && t("voided", lastVoid),
    ...corrections.map(correctionText),
    !!repaid && t("repaid"),
    pending && staff(`pending.${pending}`),
    secret && t("secret"),
  ];
  return (
    <div className="console-notices">
      {[...new Set(lines)].map((line) => line && <Notice key={line}>{line}</Notice>)}
    </div>
  );
}
