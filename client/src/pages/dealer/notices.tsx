import type { TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useErrorText } from "../../features/network/errors.ts";
import { useCorrectionText } from "../../felt/use-correction-text.ts";
import { useWording } from "../../felt/wording.ts";
import { useText } from "../../i18n/text.ts";
import { IconButton } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import type { Problem } from "./card-entry.ts";

export function ProblemNotice({ problem, onClose }: { problem: Problem; onClose: () => void }): ReactElement {
  const t = useText("dealer");
  const common = useText("common");
  const wording = useWording();
  const errorText = useErrorText();
  const describe = (): string => {
    if (problem.kind === "refused") return errorText(problem.error);
    if (problem.kind === "notACard") {
      const held = problem.held.length > 0 ? t("notEntered", { cards: wording.cards(problem.held), why: "" }) : "";
      return `${t("notACard", { typed: problem.typed.slice(-20) })} ${held}${t("entryStopped")}`;
    }
    if (problem.kind === "interrupted")
      return `${t("interrupted", { cards: wording.cards(problem.cards) })} ${t("entryStopped")}`;
    if (problem.kind === "exhausted") return t("exhausted", { card: wording.card(problem.card) });
    const why = problem.error ? `${errorText(problem.error)}. ${t("entryStopped")}` : t("noCardDue");
    return t("notEntered", { cards: wording.cards(problem.cards), why });
  };
  return (
    <Notice
      tone={problem.kind === "exhausted" ? "warn" : "bad"}
      action={<IconButton icon="close" label={common("close")} onClick={onClose} />}
    >
      {describe()}
    </Notice>
  );
}

/** What the whole table has been told: the last void, this round's corrections, and the host's orders. */
export function Announcements({ view: { lastVoid, corrections, pending, secret } }: { view: TableView }): ReactElement {
  const t = useText("dealer");
  const staff = useText("staff");
  const game = useText("game");
  const comma = useText("stakes")("comma");
  const correctionText = useCorrectionText();
  const lines = [
    lastVoid && t("voided", lastVoid),
    ...corrections.map((correction) => {
      const positions = correction.dropped.map((each) => game(`position.${each}`)).join(comma);
      return [correctionText(correction), positions && t("dropped", { positions })].filter(Boolean).join("\n");
    }),
    pending && staff(`pending.${pending}`),
    secret && t("secret"),
  ];
  return (
    <div className="console-notices">
      {[...new Set(lines)].map((line) => line && <Notice key={line}>{line}</Notice>)}
    </div>
  );
}
