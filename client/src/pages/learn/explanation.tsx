import {
  BANKER_DRAWS_AGAINST,
  cardValue,
  type Decision,
  decidingLine,
  decisionsOf,
  formatRatio,
  handTotal,
  resultOf,
  SIDES,
  showdownOf,
} from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import {
  type Call,
  callsOf,
  type Given,
  linesOf,
  paymentOf,
  type Question,
  type QuestionOf,
  sumOf,
} from "./questions.ts";

interface Answered<Asked = Question> {
  question: Asked;
  /** Null where nobody has answered. */
  given: Given | null;
}

function WhyDraw({ decision }: { decision: Decision }): ReactElement {
  const { reason, total } = decision;
  const dependsOnCard = reason === "bankerDrawsAgainst" || reason === "bankerStandsAgainst";
  return (
    <>
      <p>{wording.decision(decision)}</p>
      {dependsOnCard && (
        <p className="soft">{t("learn:drawsAgainst", { total, values: BANKER_DRAWS_AGAINST[total]?.join(", ") })}</p>
      )}
    </>
  );
}

function WhyCount({ question: { hands, side } }: Answered<QuestionOf<"count">>): ReactElement {
  const hand = hands[side];
  const [values, sum, total] = [hand.map(cardValue), sumOf(hand), handTotal(hand)];
  return (
    <>
      <p>
        {t(sum === total ? "school:count.sum" : "school:count.lastDigit", {
          side,
          values: values.join(" + "),
          sum,
          total,
        })}
      </p>
      {values.some((value) => value <= 1) && <p className="soft">{t("school:count.values")}</p>}
    </>
  );
}

function WhyCall({ question: { hands }, given }: Answered<QuestionOf<"call">>): ReactElement {
  const due = callsOf(hands);
  const made = (given?.split(" ") ?? []) as Call[];
  const slip = made.findIndex((call, step) => call !== due[step]);
  const name = (call: Call | undefined): string => t(`school:calls.${call as Call}`);
  return (
    <>
      {slip >= 0 && <p>{t("school:call.instead", { made: name(made[slip]), due: name(due[slip]) })}</p>}
      {SIDES.map((side) => (
        <p key={side} className="soft">
          {wording.decision(decisionsOf(hands)[side] as Decision)}
        </p>
      ))}
      <p>{wording.result(resultOf(hands))}</p>
    </>
  );
}

function WhyPay({ question, given }: Answered<QuestionOf<"pay">>): ReactElement {
  const { variant, bet, hands } = question;
  const paid = paymentOf(question);
  const line = decidingLine(linesOf(variant, bet), showdownOf(hands));
  const cause = line ? t(`game:condition.${line.when}`) : wording.result(resultOf(hands));
  const values = { ...paid, cause, ratio: line && formatRatio(line.pays), tenth: paid.stake / 10 };
  return (
    <>
      <p>{t(`school:pay.${paid.outcome}`, values)}</p>
      {paid.commission > 0 && <p className="soft">{t("school:pay.commission", values)}</p>}
      {paid.outcome === "win" && given === String(paid.won + paid.stake) && (
        <p className="soft">{t("school:pay.withStake")}</p>
      )}
    </>
  );
}

export function Explanation({ question, given }: Answered): ReactElement {
  if (question.lesson === "count") return <WhyCount question={question} given={given} />;
  if (question.lesson === "draw") return <WhyDraw decision={question.decision} />;
  if (question.lesson === "call") return <WhyCall question={question} given={given} />;
  return <WhyPay question={question} given={given} />;
}
