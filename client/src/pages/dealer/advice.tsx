import {
  canCorrectPayment,
  endsContest,
  isBettingOpen,
  isHalted,
  mayEndHeat,
  parseTypedCard,
  type TableView,
  takesBets,
} from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import type { EntryState } from "./card-entry.ts";
import { heatAdvice } from "./heat-advice.ts";
import type { StepName } from "./next-step.ts";

interface AdviceProps extends Pick<EntryState, "typed" | "queued"> {
  view: TableView;
  step: StepName;
  isLive: boolean;
  isCorrecting: boolean;
  /** The last Space or Enter took no step, since it followed a card. */
  endedCard: boolean;
}

/** The line under the big button: what the console waits for, or what its step means. */
export function Advice({ view, step, typed, queued, isLive, isCorrecting, endedCard }: AdviceProps): ReactElement {
  const isRank = parseTypedCard(typed.replace(/^[01]$/, "T")) !== null;
  const prompt =
    (typed && t(isRank ? "dealer:awaitsSuit" : "dealer:lacksSuit", { typed: typed.slice(-20) })) ||
    (endedCard && (step === "confirm" || step === "payAgain") && t("dealer:onlyEndedCard"));
  const usual =
    (queued.length > (isLive ? 1 : 0) && t("dealer:waiting", { cards: wording.cards(queued) })) ||
    heatAdvice(view) ||
    (isBettingOpen(view) && !takesBets(view) && t("dealer:noMoreBets")) ||
    (view.phase === "betting" && isHalted(view) && t("dealer:clockHalted")) ||
    t(view.deadline === null || isCorrecting ? `dealer:advice.${step}` : "dealer:byClock");
  return (
    <div id="advice" className="console-advice soft centred">
      <p>
        {prompt ? <b className="highlight">{prompt}</b> : usual}{" "}
        {!prompt && !isCorrecting && canCorrectPayment(view) && t("dealer:canCorrect")}
        {step === "confirm" && endsContest(view) && (
          <b className="highlight">{t("dealer:endsContest", { context: view.contest?.state })}</b>
        )}
        {step === "confirm" && !endsContest(view) && mayEndHeat(view) && (
          <b className="highlight">{t("heat:dealer.mayEnd")}</b>
        )}
      </p>
    </div>
  );
}
