import { formatChips, formatNumber, MAX_DECKS, VARIANT_IDS } from "@baccarat/shared";
import { newSeed, SYSTEM_IDS } from "@baccarat/shared/lab";
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from "preact/compat";
import { useText } from "../../../i18n/text.ts";
import { Button } from "../../../ui/button.tsx";
import { SelectField, TextField } from "../../../ui/field.tsx";
import { Form } from "../../../ui/form.tsx";
import { betsAt, type Flaw, LARGEST, MOVING_BETS, type Plan, readPlan, usualMax } from "./plan.ts";

function flawIn(plan: Plan): Flaw | null {
  const read = readPlan(plan);
  return "problem" in read ? read : null;
}

export function LabForm({
  plan,
  address,
  onRun,
}: {
  plan: Plan;
  address: string;
  onRun: (plan: Plan) => void;
}): ReactElement {
  const t = useText("lab");
  const game = useText("game");
  const [draft, setDraft] = useState(plan);
  const [flaw, setFlaw] = useState(() => flawIn(plan));
  // biome-ignore lint/correctness/useExhaustiveDependencies: the plan is read from the address
  useEffect(() => {
    setDraft(plan);
    setFlaw(flawIn(plan));
  }, [address]);
  // A refusal unfolds its field, and only the reader folds it again.
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const refused = flaw && form.current?.querySelector<HTMLElement>('[aria-invalid="true"]');
    refused?.closest("details")?.setAttribute("open", "");
    refused?.focus();
  }, [flaw]);
  const run = (next: Plan): void => {
    setFlaw(flawIn(next));
    if (!flawIn(next)) onRun({ ...next, seed: next.seed.trim() || newSeed() });
  };
  const change = (field: keyof Plan, value: string): void => {
    const losesBet = field === "variant" && flawIn({ ...draft, variant: value })?.field === "on";
    setDraft({ ...draft, [field]: value, ...(losesBet && { on: "banker" }) });
    setFlaw(null);
  };
  const propsOf = (field: keyof Plan) => ({
    label: t(`field.${field}`),
    value: draft[field],
    error: flaw?.field === field ? t(`problem.${flaw.problem}`, { largest: formatNumber(LARGEST) }) : null,
    onChange: ({ currentTarget }: { currentTarget: { value: string } }) => change(field, currentTarget.value),
  });
  const choice = (field: keyof Plan, options: (readonly [value: string, name: string])[]): ReactElement => (
    <SelectField {...propsOf(field)}>
      {options.map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </SelectField>
  );
  const system = SYSTEM_IDS.find((id) => id === draft.system);
  return (
    <Form ref={form} className="panel lab-form" onSubmit={() => run(draft)}>
      {choice(
        "system",
        SYSTEM_IDS.map((id) => [id, t(`system.${id}`)]),
      )}
      {choice("on", [
        ...betsAt(draft.variant).map((bet) => [bet, game(`bet.${bet}`)] as const),
        ...MOVING_BETS.map((how) => [how, t(how)] as const),
      ])}
      <p className="soft">{system && t(`how.${system}`)}</p>
      <TextField {...propsOf("stake")} inputMode="numeric" />
      <TextField {...propsOf("bankroll")} inputMode="numeric" placeholder={t("endless")} />
      <details>
        <summary>{t("more")}</summary>
        <div className="lab-form">
          {choice(
            "variant",
            VARIANT_IDS.map((id) => [id, game(`variant.${id}`)]),
          )}
          {choice(
            "decks",
            Array.from({ length: MAX_DECKS }, (_, place) => [`${place + 1}`, `${place + 1}`]),
          )}
          <TextField {...propsOf("max")} inputMode="numeric" placeholder={formatChips(usualMax(draft))} />
          {(["sessions", "sessionShoes"] as const).map((field) => (
            <TextField key={field} {...propsOf(field)} inputMode="numeric" />
          ))}
          <TextField {...propsOf("seed")} autoCapitalize="off" />
        </div>
      </details>
      <Button type="submit" kind="primary" icon="play">
        {t("run")}
      </Button>
      <Button onClick={() => run({ ...draft, seed: "" })}>{t("newCards")}</Button>
    </Form>
  );
}
