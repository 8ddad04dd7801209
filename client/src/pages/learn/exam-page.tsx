import { newSeed } from "@baccarat/shared/lab";
import { type ReactElement, useMemo, useState } from "preact/compat";
import { Link, Redirect, useSearchParams } from "wouter";
import { ownServer } from "../../browser/base-path.ts";
import { Stored } from "../../browser/stored.ts";
import { useStore } from "../../browser/use-store.ts";
import { ShareLink } from "../../features/room/share-link.tsx";
import { useSharedOrigin } from "../../features/room/shared-origin.ts";
import { formatSeconds, THIS_DEVICE, useSecondsLeft } from "../../felt/use-seconds-left.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { EXAM_MS, examOf, mark, normalizeSeed, type Sitting } from "./exam.ts";
import { ExamResult } from "./exam-result.tsx";
import { PayTablesLink } from "./pay-tables.tsx";
import { queueForReview } from "./progress.ts";
import { type Given, rightAnswer } from "./questions.ts";
import { Quiz } from "./quiz.tsx";

const LONGEST_NAME = 60;

const pageOfExam = (seed: string): string => `/learn/exam?${new URLSearchParams({ seed })}`;

interface StartFormProps {
  seed: string;
  lastName: string;
  count: number;
  onStart: (name: string) => void;
}

function StartForm({ seed, lastName, count, onStart }: StartFormProps): ReactElement {
  const [name, setName] = useState(lastName);
  const origin = useSharedOrigin()?.origin ?? ownServer();
  return (
    <div className="stack lesson stack-tight">
      <Form className="panel stack" onSubmit={() => onStart(name.trim())}>
        <p>{t("exam:rules", { questions: count, minutes: EXAM_MS / 60_000 })}</p>
        <PayTablesLink />
        <TextField
          label={t("exam:name")}
          value={name}
          maxLength={LONGEST_NAME}
          autoComplete="name"
          onChange={setName}
        />
        <Button type="submit" kind="primary">
          {t("exam:start")}
        </Button>
      </Form>
      <ShareLink url={origin + pageOfExam(seed)} label={t("exam:link")} text={t("exam:forTeachers", { seed })} />
    </div>
  );
}

function Exam({ seed }: { seed: string }): ReactElement {
  const questions = useMemo(() => examOf(seed), [seed]);
  const stored = useMemo(() => new Stored<Sitting | null>(`exam.${seed}`, null), [seed]);
  const sitting = useStore(stored);
  const [retakes, setRetakes] = useState<number | null>(null);
  const question = sitting && questions[sitting.answers.length];
  const seconds = useSecondsLeft(sitting && question ? sitting.startedAt + EXAM_MS : null, THIS_DEVICE);
  if (!sitting || retakes === sitting.attempt) {
    const start = (name: string): void =>
      stored.set({ name, attempt: (sitting?.attempt ?? 0) + 1, startedAt: Date.now(), answers: [] });
    return <StartForm seed={seed} lastName={sitting?.name ?? ""} count={questions.length} onStart={start} />;
  }
  if (!question || !seconds) {
    return (
      <ExamResult seed={seed} sitting={sitting} marked={mark(questions, sitting)}>
        <Button onClick={() => setRetakes(sitting.attempt)}>{t("exam:again")}</Button>
        <Link href="/learn/exam" className="button">
          {t("exam:another")}
        </Link>
      </ExamResult>
    );
  }
  const answer = (given: Given): void => {
    const at = Date.now();
    // A sleeping phone can wake on a question after the time is up.
    const isInTime = at <= sitting.startedAt + EXAM_MS;
    if (isInTime && given !== rightAnswer(question)) queueForReview(question);
    stored.set({ ...sitting, answers: isInTime ? [...sitting.answers, { given, at }] : sitting.answers });
  };
  return (
    <div className="stack lesson stack-tight">
      <p className="exam-clock bar">
        <span>{t("exam:place", { place: sitting.answers.length + 1, questions: questions.length })}</span>
        <b role="timer">{formatSeconds(seconds)}</b>
      </p>
      <Quiz question={question} state="asking" onAnswer={answer} />
    </div>
  );
}

export function ExamPage(): ReactElement {
  const [search] = useSearchParams();
  const seed = normalizeSeed(search.get("seed") ?? "");
  return seed ? <Exam key={seed} seed={seed} /> : <Redirect to={pageOfExam(newSeed())} replace />;
}
