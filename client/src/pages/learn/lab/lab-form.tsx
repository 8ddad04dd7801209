import { formatChips, formatNumber, MAX_DECKS, VARIANT_IDS } from "@baccarat/shared";
import { newSeed, SYSTEM_IDS } from "@baccarat/shared/lab";
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from "preact/compat";
import { t } from "../../../i18n/text.ts";
import { Button } from "../../../ui/button.tsx";
import { ChoiceField, TextField } from "../../../ui/field.tsx";
import { focusInvalidField } from "../../../ui/focus-invalid-field.ts";
import { Form } from "../../../ui/form.tsx";
import { betsAt, type FieldError, isMoving, LARGEST, MOVING_BETS, type Plan, readPlan, usualMax } from "./plan.ts";

const DECKS = Array.from({ length: MAX_DECKS }, (_, index) => String(index + 1));

function errorIn(plan: Plan): FieldError | null {
  const read = readPlan(plan);
  return "problem" in read ? read : null;
}

export function LabForm({ plan, onRun }: { plan: Plan; onRun: (plan: Plan) => void }): ReactElement {
  const [draft, setDraft] = useState(plan);
  const [invalid, setInvalid] = useState(() => errorIn(plan));
  useEffect(() => {
    setDraft(plan);
    setInvalid(errorIn(plan));
  }, [plan]);
  // A refusal unfolds its field, and only the reader folds it again.
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    if (invalid) focusInvalidField(form.current);
  }, [invalid]);
  const run = (next: Plan): void => {
    setInvalid(errorIn(next));
    if (!errorIn(next)) onRun({ ...next, seed: next.seed.trim() || newSeed() });
  };
  const change = (field: keyof Plan, value: string): void => {
    const losesBet = field === "variant" && errorIn({ ...draft, variant: value })?.field === "on";
    setDraft({ ...draft, [field]: value, ...(losesBet && { on: "banker" }) });
    setInvalid(null);
  };
  const propsOf = (field: keyof Plan) => ({
    label: t(`lab:field.${field}`),
    value: draft[field],
    error: invalid?.field === field ? t(`lab:problem.${invalid.problem}`, { largest: formatNumber(LARGEST) }) : null,
    onChange: (value: string) => change(field, value),
  });
  const system = SYSTEM_IDS.find((id) => id === draft.system);
  return (
    <Form ref={form} className="panel lab-form" onSubmit={() => run(draft)}>
      <ChoiceField {...propsOf("system")} options={SYSTEM_IDS} nameOf={(id) => t(`lab:system.${id}`)} />
      <ChoiceField
        {...propsOf("on")}
        options={[...betsAt(draft.variant), ...MOVING_BETS]}
        nameOf={(id) => (isMoving(id) ? t(`lab:${id}`) : t(`game:bet.${id}`))}
      />
      <p className="soft">{system && t(`lab:how.${system}`)}</p>
      <TextField {...propsOf("stake")} inputMode="numeric" />
      <TextField {...propsOf("bankroll")} inputMode="numeric" placeholder={t("lab:endless")} />
      <details>
        <summary>{t("lab:more")}</summary>
        <div className="lab-form">
          <ChoiceField {...propsOf("variant")} options={VARIANT_IDS} nameOf={(id) => t(`game:variant.${id}`)} />
          <ChoiceField {...propsOf("decks")} options={DECKS} nameOf={String} />
          <TextField {...propsOf("max")} inputMode="numeric" placeholder={formatChips(usualMax(draft))} />
          {(["sessions", "sessionShoes"] as const).map((field) => (
            <TextField key={field} {...propsOf(field)} inputMode="numeric" />
          ))}
          <TextField {...propsOf("seed")} autoCapitalize="off" />
        </div>
      </details>
      <Button type="submit" kind="primary" icon="play">
        {t("lab:run")}
      </Button>
      <Button onClick={() => run({ ...draft, seed: "" })}>{t("lab:newCards")}</Button>
    </Form>
  );
}
