import "./exam-result.css";
import { formatChips, formatPercent, SIDES, withDecimalMark } from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { PlayingCard } from "../../felt/playing-card.tsx";
import { formatSeconds } from "../../felt/use-seconds-left.ts";
import { dateText } from "../../i18n/dates.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { EXAM_MS, type Marked, type Sitting } from "./exam.ts";
import { Explanation } from "./explanation.tsx";
import { LESSONS } from "./questions.ts";
import { cardsOf, Prompt } from "./quiz.tsx";

function Row({ name, marked }: { name: string; marked: Marked[] }): ReactElement {
  const right = marked.filter(({ isRight }) => isRight).length;
  const answered = marked.filter(({ given }) => given !== null);
  const ms = answered.reduce((sum, each) => sum + each.ms, 0);
  return (
    <tr>
      <th scope="row">{name}</th>
      <td data-heading={t("exam:right")}>
        {right} / {marked.length}
      </td>
      <td data-heading={t("exam:accuracy")}>{formatPercent(right / marked.length, 0)}</td>
      <td data-heading={t("exam:speed")}>
        {answered.length > 0
          ? t("exam:seconds", { seconds: withDecimalMark((ms / answered.length / 1_000).toFixed(1)) })
          : "–"}
      </td>
    </tr>
  );
}

function Miss({ question, given, place }: Marked & { given: string; place: number }): ReactElement {
  const hands = cardsOf(question);
  const inWords = (): string => {
    if (given === "draw" || given === "stand") return t(`learn:${given}`);
    if (given === "push" || given === "lose") return t(`school:pay.answer.${given}`);
    return question.lesson === "pay" ? formatChips(Number(given)) : given;
  };
  return (
    <li value={place}>
      <Prompt question={question} />
      <div className="exam-cards row">
        {SIDES.filter((side) => hands[side].length > 0).map((side) => (
          <span key={side} className="row">
            {t(`game:bet.${side}`)}
            {hands[side].map((card, index) => (
              <PlayingCard key={index} card={card} />
            ))}
          </span>
        ))}
      </div>
      {question.lesson !== "call" && <p className="soft">{t("exam:youSaid", { answer: inWords() })}</p>}
      <Explanation question={question} given={given} />
    </li>
  );
}

interface ExamResultProps {
  seed: string;
  sitting: Sitting;
  marked: Marked[];
  children: ReactNode;
}

export function ExamResult({ seed, sitting, marked, children }: ExamResultProps): ReactElement {
  const { name, attempt, startedAt, answers } = sitting;
  const date = dateText(startedAt);
  const unanswered = marked.length - answers.length;
  const ms = unanswered > 0 ? EXAM_MS : (answers.at(-1)?.at ?? startedAt) - startedAt;
  const misses = marked.flatMap(({ given, ...each }, place) =>
    given === null || each.isRight ? [] : { ...each, given, place: place + 1 },
  );
  return (
    <div className="stack exam-result">
      <div role="status">
        <h2>
          <bdi>{name || t("exam:result")}</bdi>
        </h2>
        <p className="soft">
          {t("exam:details", { date, seed, attempt, time: formatSeconds(Math.round(ms / 1_000)) })}
        </p>
      </div>
      <table className="data-table">
        <thead>
          <tr>
            {(["part", "right", "accuracy", "speed"] as const).map((heading) => (
              <th key={heading} scope="col">
                {t(`exam:${heading}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {LESSONS.map((lesson) => (
            <Row
              key={lesson}
              name={t(`school:title.${lesson}`)}
              marked={marked.filter(({ question }) => question.lesson === lesson)}
            />
          ))}
        </tbody>
        <tfoot>
          <Row name={t("exam:all")} marked={marked} />
        </tfoot>
      </table>
      {unanswered > 0 && <p>{t("exam:unanswered", { count: unanswered })}</p>}
      <div className="row exam-tools">
        <Button kind="primary" icon="print" onClick={() => print()}>
          {t("exam:print")}
        </Button>
        {children}
      </div>
      {misses.length > 0 && (
        <>
          <h2>{t("exam:missed")}</h2>
          <ol className="exam-misses">
            {misses.map((miss) => (
              <Miss key={miss.place} {...miss} />
            ))}
          </ol>
        </>
      )}
    </div>
  );
}
