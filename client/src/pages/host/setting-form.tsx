import { formatChips } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { Notice } from "../../ui/notice.tsx";
import { parseWholeChips } from "./table-draft.ts";

interface Labels {
  label: string;
  hint?: string;
  placeholder?: string;
  action: string;
}

interface SettingFormProps extends Labels {
  /** The present value of a setting. Without one, the field empties once what was typed has been taken. */
  value?: string | undefined;
  /** For a number: why this text is not one, if it is not. */
  faultOf?: (typed: string) => string | null;
  /** Resolves with the words that confirm it. */
  onSubmit: (typed: string) => Promise<string>;
}

/** One field, and the button that sends it. */
export function SettingForm({ action, value, faultOf, onSubmit, ...labels }: SettingFormProps): ReactElement {
  const { run, isBusy, error, clearError } = useAttempt();
  const [typed, setTyped] = useState<string | null>(null);
  const [outcome, setOutcome] = useState<{ done?: string; fault?: string }>({});
  const [shownFor, setShownFor] = useState(value);
  // A setting that was changed elsewhere shows as it now is.
  if (shownFor !== value) {
    setShownFor(value);
    setTyped(null);
  }
  const text = typed ?? value ?? "";
  const submit = async (): Promise<void> => {
    const fault = faultOf?.(text);
    if (fault) return setOutcome({ fault });
    setOutcome({});
    setOutcome({ done: await onSubmit(text) });
    if (value === undefined) setTyped(null);
  };
  return (
    <Form className="stack" onSubmit={() => run(submit)}>
      <div className="field-with-button">
        <TextField
          {...labels}
          error={outcome.fault ?? error}
          inputMode={faultOf ? "numeric" : "text"}
          autoComplete="off"
          value={text}
          onChange={(event) => {
            setTyped(event.currentTarget.value);
            setOutcome({});
            clearError();
          }}
        />
        <Button type="submit" busy={isBusy}>
          {action}
        </Button>
      </div>
      {outcome.done && <Notice tone="good">{outcome.done}</Notice>}
    </Form>
  );
}

interface ChipsFormProps extends Labels {
  amount?: number;
  onAmount: (amount: number) => Promise<string>;
}

/** An amount, typed in chips. */
export function ChipsForm({ amount, onAmount, ...labels }: ChipsFormProps): ReactElement {
  return (
    <SettingForm
      {...labels}
      value={amount === undefined ? undefined : formatChips(amount)}
      faultOf={(typed) => (parseWholeChips(typed) ? null : t("host:fault.chips"))}
      onSubmit={(typed) => onAmount(parseWholeChips(typed) as number)}
    />
  );
}
