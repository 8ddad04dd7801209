import "./learn-page.css";
import { BANKER_DRAWS_AGAINST, type Decision } from "@baccarat/shared";
import { type ReactElement, useLayoutEffect, useRef, useState } from "preact/compat";
import { keyOf } from "../../browser/key-of.ts";
import { Stored, useStored } from "../../browser/stored.ts";
import { FormDialog } from "../../features/network/form-dialog.tsx";
import { useSpeech } from "../../features/voice/speech.ts";
import { VoiceSwitch } from "../../features/voice/voice-switch.tsx";
import { Hands } from "../../felt/hands.tsx";
import { useWording } from "../../felt/wording.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Page } from "../../ui/page.tsx";
import { Chart } from "./chart.tsx";
import { afterAnswer, BANKER_ROWS, type Cell, type Example, exampleOf, nextCell, type Owed } from "./drill.ts";

const FRESH = { asked: 0, right: 0, streak: 0, owed: {} as Owed };
const progress = new Stored("drill", FRESH);
const FIRST_CELL = BANKER_ROWS[5]?.[5] as Cell;
const MODES = ["study", "drill"] as const;

function Explanation({ decision }: { decision: Decision }): ReactElement {
  const t = useText("learn");
  const { reason, total } = decision;
  const dependsOnCard = reason === "bankerDrawsAgainst" || reason === "bankerStandsAgainst";
  return (
    <>
      <p>{useWording().decision(decision)}</p>
      {dependsOnCard && (
        <p className="soft">{t("drawsAgainst", { total, values: BANKER_DRAWS_AGAINST[total]?.join(", ") })}</p>
      )}
    </>
  );
}

function Question({ example: { decision, hands } }: { example: Example }): ReactElement {
  const t = useText("learn");
  const wording = useWording();
  const afterPlayer = decision.against === null ? "playerStood" : "playerDrew";
  const isFirst = decision.side === "player" || decision.reason === "facesNatural";
  return (
    <>
      <p className="learn-verdict">{t("question", { side: decision.side })}</p>
      <p className="soft">{t(isFirst ? "nobodyYet" : afterPlayer)}</p>
      <p className="visually-hidden">
        {(["player", "banker"] as const).map((side) => `${t(`${side}Has`)} ${hands[side].map(wording.card)}. `)}
      </p>
    </>
  );
}

function Score(): ReactElement {
  const t = useText("learn");
  const { asked, right, streak, owed } = useStored(progress);
  const [isAsking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const reset = (): void => {
    progress.set(FRESH);
    close();
  };
  const count = Object.keys(owed).length;
  return (
    <div className="learn-score">
      <b>{t("score", { right, asked })}</b>
      <span>{t("streak", { streak })}</span>
      <Button kind="quiet" small onClick={() => setAsking(true)}>
        {t("reset")}
      </Button>
      {count > 0 && <p className="soft">{t("toReview", { count })}</p>}
      {isAsking && (
        <FormDialog title={t("reset")} action={t("resetAction")} danger onSubmit={reset} onClose={close}>
          <p>{t("resetText")}</p>
        </FormDialog>
      )}
    </div>
  );
}

export default function LearnPage(): ReactElement {
  const t = useText("learn");
  const { owed } = useStored(progress);
  const [mode, setMode] = useState<(typeof MODES)[number]>("study");
  const [example, setExample] = useState(() => exampleOf(FIRST_CELL));
  const [verdict, setVerdict] = useState<"right" | "wrong" | null>(null);
  const controls = useRef<HTMLDivElement>(null);
  const isAsking = mode === "drill" && !verdict;

  const voice = useText("voice");
  const say = useSpeech();
  const call = ({ decision }: Example): void => say(voice(decision.draws ? "cardFor" : "stands", decision));

  const show = (cell: Cell, isTold = mode === "study"): void => {
    const next = exampleOf(cell);
    setExample(next);
    if (isTold) call(next);
    setVerdict(null);
  };
  const dealNext = (): void => show(nextCell(owed, example));
  const start = (next: typeof mode): void => {
    setMode(next);
    if (next === "drill") show(nextCell(owed, example), false);
  };
  const answer = (draws: boolean): void => {
    const isRight = draws === example.decision.draws;
    const { asked, right, streak } = progress.get();
    const counts = { asked: asked + 1, right: right + Number(isRight), streak: isRight ? streak + 1 : 0 };
    progress.set({ ...counts, owed: afterAnswer(owed, example, isRight) });
    setVerdict(isRight ? "right" : "wrong");
    call(example);
  };

  // The buttons come and go, and focus must not be lost with them.
  useLayoutEffect(() => {
    if (mode === "drill") (verdict ? controls.current?.querySelector("button") : controls.current)?.focus();
  }, [mode, verdict]);

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const key = keyOf(event);
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
        return;
      if (isAsking && (key === "d" || key === "s")) answer(key === "d");
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <Page title={t("title")} actions={<VoiceSwitch />}>
      <div className="learn-intro">
        <h1>{t("title")}</h1>
        <p className="soft" data-mode={mode}>
          {t("intro")}
        </p>
      </div>
      <div className="learn">
        <div className="stack">
          <div className="learn-buttons">
            {MODES.map((each) => (
              <Button key={each} aria-pressed={mode === each} onClick={() => start(each)}>
                {t(`mode.${each}`)}
              </Button>
            ))}
          </div>
          <div className="learn-felt felt">
            <div className="learn-hands">
              <Hands hands={example.hands} />
            </div>
            <div className="learn-words" role="status">
              {mode === "drill" && verdict && (
                <p className={`learn-verdict ${verdict === "right" ? "gain" : "loss"}`}>
                  <Icon name={verdict === "right" ? "check" : "close"} /> {t(verdict)}
                </p>
              )}
              {isAsking ? <Question example={example} /> : <Explanation decision={example.decision} />}
            </div>
          </div>
          <div className="learn-buttons learn-answers" ref={controls} tabIndex={-1}>
            {mode === "study" && <Button onClick={dealNext}>{t("another")}</Button>}
            {isAsking &&
              (["draw", "stand"] as const).map((choice) => (
                <Button key={choice} aria-keyshortcuts={choice[0]} onClick={() => answer(choice === "draw")}>
                  {t(choice)}{" "}
                  <span aria-hidden="true">
                    <kbd>{choice.charAt(0).toUpperCase()}</kbd>
                  </span>
                </Button>
              ))}
            {!isAsking && (
              <Button kind="primary" onClick={() => start("drill")}>
                {t(mode === "study" ? "startDrill" : "next")}
              </Button>
            )}
          </div>
          {mode === "drill" ? <Score /> : <p className="soft">{t("studyHint")}</p>}
        </div>
        <Chart
          lit={isAsking ? null : example}
          owed={owed}
          onPick={mode === "study" ? (cell) => show(cell) : undefined}
        />
      </div>
    </Page>
  );
}
