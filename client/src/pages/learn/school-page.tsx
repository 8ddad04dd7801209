import "./lesson.css";
import "./school-page.css";
import { type ReactElement, useEffect } from "preact/compat";
import { Link, useParams } from "wouter";
import { useStore } from "../../browser/use-store.ts";
import { VoiceSwitch } from "../../features/voice/voice-switch.tsx";
import { fetchCourtArt } from "../../felt/playing-card.tsx";
import { t } from "../../i18n/text.ts";
import { BackLink } from "../../ui/button.tsx";
import { Icon } from "../../ui/icon.tsx";
import { NotFound } from "../../ui/message-page.tsx";
import { Page } from "../../ui/page.tsx";
import { DrawLesson } from "./draw-lesson.tsx";
import { ExamPage } from "./exam-page.tsx";
import { Lab } from "./lab/lab.tsx";
import { Lesson } from "./lesson.tsx";
import { PayTables } from "./pay-tables.tsx";
import { isPassed, PROGRESS } from "./progress.ts";
import { LESSONS, type LessonId } from "./questions.ts";
import { LessonMeter } from "./score.tsx";

const PARTS = [...LESSONS, "tables", "exam", "lab"] as const;
type Part = (typeof PARTS)[number];

const ICONS = { tables: "info", exam: "cup", lab: "graph" } as const;

const isLesson = (part: Part): part is LessonId => !(part in ICONS);

function LessonStatus({ lesson }: { lesson: LessonId }): ReactElement {
  return isPassed(lesson, useStore(PROGRESS[lesson])) ? (
    <b className="line gain">
      <Icon name="check" /> {t("school:passed")}
    </b>
  ) : (
    <LessonMeter lesson={lesson} />
  );
}

function Contents(): ReactElement {
  return (
    <Page title={t("school:name")} className="school-page">
      <h1>{t("school:name")}</h1>
      <p className="soft lesson-intro">{t("school:intro")}</p>
      <ul className="plain-list school-parts">
        {PARTS.map((part, place) => (
          <li key={part}>
            <Link href={`/learn/${part}`} className="panel">
              <span className="school-mark disc">{isLesson(part) ? place + 1 : <Icon name={ICONS[part]} />}</span>
              <h2>{t(`school:title.${part}`)}</h2>
              <p className="soft">{t(`school:about.${part}`)}</p>
              {isLesson(part) && <LessonStatus lesson={part} />}
            </Link>
          </li>
        ))}
      </ul>
    </Page>
  );
}

function Body({ part }: { part: Part }): ReactElement {
  if (part === "draw") return <DrawLesson />;
  if (part === "tables") return <PayTables />;
  if (part === "exam") return <ExamPage />;
  if (part === "lab") return <Lab />;
  return <Lesson lesson={part} />;
}

export default function SchoolPage(): ReactElement {
  const asked = useParams().part;
  const part = PARTS.find((each) => each === asked);
  useEffect(fetchCourtArt, []);
  // The link to the next part is at the foot of the page.
  useEffect(() => void scrollTo(0, 0), [part]);
  if (!part) return asked ? <NotFound /> : <Contents />;
  const title = t(`school:title.${part}`);
  return (
    <Page title={`${title} · ${t("school:name")}`} className="school-page">
      <div className="school-title">
        <BackLink href="/learn" label={t("school:name")} />
        <h1>{title}</h1>
        {part === "draw" && <VoiceSwitch />}
      </div>
      <Body key={part} part={part} />
    </Page>
  );
}
