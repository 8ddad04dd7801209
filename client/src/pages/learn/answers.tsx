import { type ReactElement, useState } from "preact/compat";
import { keyOf } from "../../browser/key-of.ts";
import { useWindowEvent } from "../../browser/use-window-event.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { CALLS, type Given, type LessonId } from "./questions.ts";
import { readPayout } from "./read-payout.ts";

interface AnswersProps {
  onAnswer: (given: Given) => void;
}

interface Choice {
  given: Given;
  label: string;
  key: string;
}

function Choices({ choices, onAnswer }: AnswersProps & { choices: Choice[] }): ReactElement {
  useWindowEvent("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
      return;
    const choice = choices.find(({ key }) => key === keyOf(event));
    if (!choice) return;
    // The next question may focus a field, which would take this key as typing.
    event.preventDefault();
    onAnswer(choice.given);
  });
  return (
    <>
      {choices.map(({ given, label, key }) => (
        <Button key={given} data-given={given} aria-keyshortcuts={key} onClick={() => onAnswer(given)}>
          {label}
          {key !== label && (
            <span aria-hidden="true">
              <kbd>{key.toUpperCase()}</kbd>
            </span>
          )}
        </Button>
      ))}
    </>
  );
}

function Payout({ onAnswer }: AnswersProps): ReactElement {
  const [typed, setTyped] = useState("");
  const [fault, setFault] = useState<"nothing" | "unclear" | null>(null);
  const pay = (): void => {
    const amount = readPayout(typed);
    if (amount) onAnswer(String(amount));
    else setFault(amount === 0 ? "nothing" : "unclear");
  };
  return (
    <>
      <Form className="field-with-button" onSubmit={pay} onInput={() => setFault(null)}>
        <TextField
          label={t("school:pay.winnings")}
          value={typed}
          error={fault && t(`school:pay.${fault}`)}
          inputMode="decimal"
          enterKeyHint="done"
          onChange={setTyped}
        />
        <Button type="submit" kind="primary">
          {t("school:pay.pay")}
        </Button>
      </Form>
      {(["push", "lose"] as const).map((given) => (
        <Button key={given} onClick={() => onAnswer(given)}>
          {t(`school:pay.answer.${given}`)}
        </Button>
      ))}
    </>
  );
}

export function Answers({ lesson, onAnswer }: AnswersProps & { lesson: LessonId }): ReactElement {
  if (lesson === "pay") return <Payout onAnswer={onAnswer} />;
  const choices: Record<typeof lesson, Choice[]> = {
    count: [..."0123456789"].map((digit) => ({ given: digit, label: digit, key: digit })),
    draw: (["draw", "stand"] as const).map((given) => ({ given, label: t(`learn:${given}`), key: given.charAt(0) })),
    call: CALLS.map((given, place) => ({ given, label: t(`school:calls.${given}`), key: String(place + 1) })),
  };
  return <Choices choices={choices[lesson]} onAnswer={onAnswer} />;
}
