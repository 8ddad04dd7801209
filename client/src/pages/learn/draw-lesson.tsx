import { type ReactElement, useState } from "preact/compat";
import { Stored } from "../../browser/stored.ts";
import { useStore } from "../../browser/use-store.ts";
import { useSpeech } from "../../features/voice/speech.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Checkbox } from "../../ui/field.tsx";
import { Chart } from "./chart.tsx";
import { BANKER_ROWS, type Cell, type Example, exampleOf, nextCell } from "./drill.ts";
import { GOALS, PROGRESS, record } from "./progress.ts";
import { type Given, rightAnswer } from "./questions.ts";
import { Quiz } from "./quiz.tsx";
import { Score } from "./score.tsx";

const FIRST_CELL = BANKER_ROWS[5]?.[5] as Cell;
const MODES = ["study", "drill"] as const;

/** Null leaves it to the student's score. */
const totalsChoice = new Stored<boolean | null>("drill.totals", null, "tab");

export function DrawLesson(): ReactElement {
  const { owed, right } = useStore(PROGRESS.draw);
  const [mode, setMode] = useState<(typeof MODES)[number]>("study");
  const [example, setExample] = useState(() => exampleOf(FIRST_CELL));
  const [given, setGiven] = useState<Given | null>(null);
  const showsTotals = useStore(totalsChoice) ?? right < GOALS.draw / 2;
  const state = mode === "study" ? "told" : given === null ? "asking" : { given };

  const say = useSpeech();
  const call = ({ decision }: Example): void => say(t(decision.draws ? "voice:cardFor" : "voice:stands", decision));

  const show = (cell: Cell, isTold = mode === "study"): void => {
    const next = exampleOf(cell);
    setExample(next);
    if (isTold) call(next);
    setGiven(null);
  };
  const start = (next: typeof mode): void => {
    setMode(next);
    if (next === "drill") show(nextCell(owed, example), false);
  };
  const answer = (made: Given): void => {
    record(example, made === rightAnswer(example));
    setGiven(made);
    call(example);
  };

  return (
    <>
      <p className="soft lesson-intro" data-mode={mode}>
        {t("learn:intro")}
      </p>
      <div className="learn">
        <div className="stack">
          <div className="learn-buttons">
            {MODES.map((each) => (
              <Button key={each} aria-pressed={mode === each} onClick={() => start(each)}>
                {t(`learn:mode.${each}`)}
              </Button>
            ))}
          </div>
          <Quiz question={example} state={state} showsTotals={showsTotals} onAnswer={answer}>
            {mode === "study" && <Button onClick={() => show(nextCell(owed, example))}>{t("learn:another")}</Button>}
            <Button kind="primary" onClick={() => start("drill")}>
              {t(mode === "study" ? "learn:startDrill" : "learn:next")}
            </Button>
          </Quiz>
          {mode === "drill" ? (
            <>
              <Score lesson="draw" />
              <Checkbox
                label={t("learn:showTotals")}
                checked={showsTotals}
                onChange={() => totalsChoice.set(!showsTotals)}
              />
            </>
          ) : (
            <p className="soft">{t("learn:studyHint")}</p>
          )}
        </div>
        <Chart
          lit={state === "asking" ? null : example}
          owed={owed}
          onPick={mode === "study" ? (cell) => show(cell) : undefined}
        />
      </div>
    </>
  );
}
