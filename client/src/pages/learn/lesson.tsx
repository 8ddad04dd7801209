import { type ReactElement, useState } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { PayTablesLink } from "./pay-tables.tsx";
import { nextQuestion, PROGRESS, record } from "./progress.ts";
import { type Given, rightAnswer, type SYLLABUS } from "./questions.ts";
import { Quiz } from "./quiz.tsx";
import { Score } from "./score.tsx";

export function Lesson({ lesson }: { lesson: keyof typeof SYLLABUS }): ReactElement {
  const [question, setQuestion] = useState(() => nextQuestion(lesson, PROGRESS[lesson].get()));
  const [given, setGiven] = useState<Given | null>(null);
  const answer = (made: Given): void => {
    record(question, made === rightAnswer(question));
    setGiven(made);
  };
  const dealNext = (): void => {
    setQuestion(nextQuestion(lesson, PROGRESS[lesson].get()));
    setGiven(null);
  };
  return (
    <div className="stack lesson stack-tight">
      <p className="soft lesson-intro">{t(`school:${lesson}.intro`)}</p>
      <Quiz
        question={question}
        state={given === null ? "asking" : { given }}
        showsTotals={lesson === "pay"}
        showsPayLines
        onAnswer={answer}
      >
        <Button kind="primary" onClick={dealNext}>
          {t("learn:next")}
        </Button>
      </Quiz>
      <Score lesson={lesson} />
      {lesson === "pay" && <PayTablesLink />}
    </div>
  );
}
