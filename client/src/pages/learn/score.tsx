import type { ReactElement } from "preact/compat";
import { Link } from "wouter";
import { useStore } from "../../browser/use-store.ts";
import { ConfirmButton } from "../../features/requests/form-dialog.tsx";
import { t } from "../../i18n/text.ts";
import { Notice } from "../../ui/notice.tsx";
import { FRESH, GOALS, isPassed, PROGRESS, stepsDone } from "./progress.ts";
import { LESSONS, type LessonId } from "./questions.ts";

export function LessonMeter({ lesson }: { lesson: LessonId }): ReactElement {
  const [done, goal] = [stepsDone(lesson, useStore(PROGRESS[lesson])), GOALS[lesson]];
  return <progress className="lesson-meter" value={done} max={goal} aria-label={t("school:steps", { done, goal })} />;
}

export function Score({ lesson }: { lesson: LessonId }): ReactElement {
  const progress = useStore(PROGRESS[lesson]);
  const { asked, right, streak, owed } = progress;
  const reset = (): void => PROGRESS[lesson].set(FRESH);
  const count = Object.keys(owed).length;
  const next = LESSONS[LESSONS.indexOf(lesson) + 1] ?? "exam";
  const onward = (
    <Link href={`/learn/${next}`} className="button button-primary button-small">
      {t(`school:title.${next}`)}
    </Link>
  );
  return (
    <>
      {isPassed(lesson, progress) ? (
        <Notice tone="good" action={onward}>
          {t("school:passedText")}
        </Notice>
      ) : (
        <LessonMeter lesson={lesson} />
      )}
      <div className="learn-score">
        <b>{t("learn:score", { right, asked })}</b>
        <span>{t("learn:streak", { streak })}</span>
        <ConfirmButton
          kind="quiet"
          small
          label={t("learn:reset")}
          text={t("learn:resetText")}
          action={t("learn:resetAction")}
          danger
          onConfirm={reset}
        />
        {count > 0 && (
          <p className="soft">{lesson === "draw" ? t("learn:toReview", { count }) : t("school:toReview", { count })}</p>
        )}
      </div>
    </>
  );
}
