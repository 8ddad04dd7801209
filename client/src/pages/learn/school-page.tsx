import "./lesson.css";
import "./school-page.css";
import { type ReactElement, useEffect } from "preact/compat";
import { Link, useParams } from "wouter";
import { useStored } from "../../browser/stored.ts";
import { VoiceSwitch } from "../../features/voice/voice-switch.tsx";
import { fetchCourtArt } from "../../felt/playing-card.tsx";
import { useText } from "../../i18n/text.ts";
import { NotFound } from "../../ui/dead-ends.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Page } from "../../ui/page.tsx";
import { DrawLesson } from "./draw-lesson.tsx";
import { ExamPage } from "./exam-page.tsx";
import { Lab } from "./lab/lab.tsx";
import { Lesson } from "./lesson.tsx";
import { isPassed, PROGRESS } from "./progress.ts";
import { LESSONS, type LessonId } from "./questions.ts";
import { LessonMeter } from "./score.tsx";

const PARTS = [...LESSONS, "exam", "lab"] as const;

function Standing({ lesson }: { lesson: LessonId }): ReactElement {
  const t = useText("school");
  return isPassed(lesson, useStored(PROGRESS[lesson])) ? (
    <b className="gain">
      <Icon name="check" /> {t("passed")}
    </b>
  ) : (
    <LessonMeter lesson={lesson} />
  );
}

function Contents(): ReactElement {
  const t = useText("school");
  return (
    <Page title={t("name")} className="school-page">
      <h1>{t("name")}</h1>
      <p className="soft lesson-intro">{t("intro")}</p>
      <ul className="plain-list school-parts">
        {PARTS.map((part, place) => (
          <li key={part}>
            <Link href={`/learn/${part}`} className="panel">
              <span className="school-mark">
                {part === "exam" ? <Icon name="cup" /> : part === "lab" ? <Icon name="graph" /> : place + 1}
              </span>
              <h2>{t(`title.${part}`)}</h2>
              <p className="soft">{t(`about.${part}`)}</p>
              {part !== "exam" && part !== "lab" && <Standing lesson={part} />}
            </Link>
          </li>
        ))}
      </ul>
    </Page>
  );
}

export default function SchoolPage(): ReactElement {
  const t = useText("school");
  const asked = useParams().part;
  const part = PARTS.find((each) => each === asked);
  useEffect(fetchCourtArt, []);
  // The link to the next part is at the foot of the page.
  useEffect(() => void scrollTo(0, 0), [part]);
  if (!part) return asked ? <NotFound /> : <Contents />;
  const title = t(`title.${part}`);
  return (
    <Page title={`${title} · ${t("name")}`} className="school-page">
      <div className="school-title">
        <Link
          href="/learn"
          className="button button-quiet button-icon school-back"
          aria-label={t("name")}
          title={t("name")}
        >
          <Icon name="back" />
        </Link>
        <h1>{title}</h1>
        {part === "draw" && <VoiceSwitch />}
      </div>
      {part === "draw" ? (
        <DrawLesson />
      ) : part === "exam" ? (
        <ExamPage />
      ) : part === "lab" ? (
        <Lab />
      ) : (
        <Lesson key={part} lesson={part} />
      )}
    </Page>
  );
}
