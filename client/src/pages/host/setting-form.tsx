import { formatChips, parseChips } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { Notice } from "../../ui/notice.tsx";
import { parseWholeChips } from "./typed-numbers.ts";

interface Labels {
  label: string;
  hint?: string;
  placeholder?: string;
  action: string;
}

interface SettingFormProps extends Labels {
  /** The present value of a setting. Without one, the field empties once what was typed has been taken. */
  value?: string | undefined;
  /** By default, for a number if there is a `faultOf`. */
  inputMode?: "url";
  /** Why this text will not do, if it will not. */
  faultOf?: (typed: string) => string | null;
  /** The words that confirm it, if not "Saved". */
  doneText?: ((typed: string) => string) | undefined;
  onSubmit: (typed: string) => Promise<unknown>;
}

/** One field, and the button that sends it. */
export function SettingForm({ action, value, faultOf, doneText, onSubmit, ...labels }: SettingFormProps): ReactElement {
  const { run, isBusy, error, clearError } = useAttempt();
  const [typed, setTyped] = useState<string | null>(null);
  const [outcome, setOutcome] = useState<{ taken?: string; hasFault?: true }>({});
  const [shownFor, setShownFor] = useState(value);
  // A setting that was changed elsewhere shows as it now is.
  if (shownFor !== value) {
    setShownFor(value);
    setTyped(null);
  }
  const text = typed ?? value ?? "";
  const submit = async (): Promise<void> => {
    if (faultOf?.(text)) return setOutcome({ hasFault: true });
    setOutcome({});
    await onSubmit(text);
    setOutcome({ taken: text });
    if (value === undefined) setTyped(null);
  };
  return (
    <Form className="stack" onSubmit={() => run(submit)}>
      <div className="field-with-button">
        <TextField
          inputMode={faultOf ? "numeric" : "text"}
          {...labels}
          error={outcome.hasFault ? faultOf?.(text) : error}
          value={text}
          onChange={(edited) => {
            setTyped(edited);
            setOutcome({});
            clearError();
          }}
        />
        <Button type="submit" busy={isBusy}>
          {action}
        </Button>
      </div>
      {outcome.taken !== undefined && <Notice tone="good">{doneText?.(outcome.taken) ?? t("host:saved")}</Notice>}
    </Form>
  );
}

interface ChipsFormProps extends Labels {
  amount?: number;
  takesZero?: boolean;
  doneText?: (amount: number) => string;
  onAmount: (amount: number) => Promise<unknown>;
}

/** An amount, typed in chips. */
export function ChipsForm({ amount, takesZero, doneText, onAmount, ...labels }: ChipsFormProps): ReactElement {
  const read = (typed: string): number | null => (takesZero && parseChips(typed) === 0 ? 0 : parseWholeChips(typed));
  return (
    <SettingForm
      {...labels}
      value={amount === undefined ? undefined : formatChips(amount)}
      faultOf={(typed) => (read(typed) !== null ? null : t("host:fault.chips"))}
      doneText={doneText && ((typed) => doneText(read(typed) as number))}
      onSubmit={(typed) => onAmount(read(typed) as number)}
    />
  );
}
