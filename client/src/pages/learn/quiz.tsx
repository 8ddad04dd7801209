import { cardsInOrder, dealRound, type Hands as HeldCards, NO_CARDS, SIDES } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useLayoutEffect, useRef, useState } from "preact/compat";
import { Hands } from "../../felt/hands.tsx";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Icon } from "../../ui/icon.tsx";
import { Answers } from "./answers.tsx";
import { Explanation } from "./explanation.tsx";
import { PayLines } from "./pay-tables.tsx";
import { callsOf, FIRST_CARDS, type Given, type Question, rightAnswer } from "./questions.ts";
import { useSingleAnswer } from "./use-single-answer.ts";

export function Prompt({ question }: { question: Question }): ReactElement {
  const lines = (): [string, string] => {
    if (question.lesson === "count") return [t("school:count.question", question), ""];
    if (question.lesson === "call") return [t("school:call.question"), ""];
    if (question.lesson === "pay")
      return [
        t("school:pay.question", question),
        t("school:pay.at", { variant: t(`game:variant.${question.variant}`) }),
      ];
    const { side, reason, against } = question.decision;
    const isFirst = side === "player" || reason === "facesNatural";
    return [
      t("learn:question", { side }),
      t(isFirst ? "learn:nobodyYet" : against === null ? "learn:playerStood" : "learn:playerDrew"),
    ];
  };
  const [asked, setting] = lines();
  return (
    <>
      <p className="learn-verdict">{asked}</p>
      {setting && <p className="soft">{setting}</p>}
    </>
  );
}

export function cardsOf(question: Question): HeldCards {
  return question.lesson === "count" ? { ...NO_CARDS, [question.side]: question.hands[question.side] } : question.hands;
}

interface QuizProps {
  question: Question;
  /** `told` shows the answer unasked. */
  state: "asking" | "told" | { given: Given };
  showsTotals?: boolean;
  showsPayLines?: boolean;
  onAnswer: (given: Given) => void;
  /** The buttons that take the answers' place once there is nothing to answer. */
  children?: ReactNode;
}

/** One question on the felt: its cards, its words and the ways to answer. */
export function Quiz({ question, state, showsTotals, showsPayLines, onAnswer, children }: QuizProps): ReactElement {
  const controls = useRef<HTMLDivElement>(null);
  const [called, setCalled] = useState<{ question: Question; calls: Given[] } | null>(null);
  const calls = called?.question === question ? called.calls : [];
  const isAsking = state === "asking";
  const given = typeof state === "object" ? state.given : null;
  const isRight = given === rightAnswer(question);
  const isCalling = isAsking && question.lesson === "call";
  const hands = isCalling
    ? dealRound(cardsInOrder(question.hands).slice(0, FIRST_CARDS + calls.length))
    : cardsOf(question);
  const call = (made: Given): void => {
    const due = callsOf(question.hands);
    if (made === due[calls.length] && calls.length + 1 < due.length) setCalled({ question, calls: [...calls, made] });
    else onAnswer([...calls, made].join(" "));
  };
  const answer = useSingleAnswer(isCalling ? call : onAnswer);

  // The buttons come and go, and focus must not be lost with them.
  const isTold = state === "told";
  useLayoutEffect(() => {
    // On a phone, a focused field would raise the keyboard over the cards.
    const first = isAsking ? matchMedia("(hover: hover)").matches && "input" : "button";
    if (!isTold)
      ((first && controls.current?.querySelector(first)) || controls.current)?.focus({ preventScroll: true });
  }, [question, isAsking, isTold]);

  return (
    <>
      <div
        className="learn-felt felt framed"
        data-lesson={question.lesson}
        data-variant={question.lesson === "pay" ? question.variant : undefined}
      >
        <div className="learn-hands">
          <Hands hands={hands} hidesTotals={isAsking && !showsTotals} />
        </div>
        <div className="learn-words centred" role="status">
          {given !== null && (
            <p className={`learn-verdict ${isRight ? "gain" : "loss"}`}>
              <Icon name={isRight ? "check" : "close"} /> {t(isRight ? "learn:right" : "learn:wrong")}
            </p>
          )}
          {isAsking ? <Prompt question={question} /> : <Explanation question={question} given={given} />}
          {isAsking && (
            <p className="visually-hidden">
              {SIDES.map(
                (side) => hands[side].length > 0 && `${t(`learn:${side}Has`)} ${wording.cards(hands[side])}. `,
              )}
            </p>
          )}
        </div>
      </div>
      <div
        className="learn-buttons learn-answers"
        data-asking={isAsking && question.lesson}
        ref={controls}
        tabIndex={-1}
      >
        {isAsking ? (
          <Answers key={cardsInOrder(question.hands).join()} lesson={question.lesson} onAnswer={answer} />
        ) : (
          children
        )}
      </div>
      {showsPayLines && question.lesson === "pay" && <PayLines {...question} />}
    </>
  );
}
