import { formatChips } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { useAttempt } from "../../features/network/use-attempt.ts";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import { parseWholeChips } from "./table-draft.ts";

interface ChipsFormProps {
  label: string;
  hint?: string;
  action: string;
  /** The present value of a setting. Without one, the field empties once its amount has been taken. */
  amount?: number;
  /** Resolves with the words that confirm it. */
  onAmount: (amount: number) => Promise<string>;
}

/** One amount, typed in chips, and the button that sends it. */
export function ChipsForm({ label, hint, action, amount, onAmount }: ChipsFormProps): ReactElement {
  const t = useText("host");
  const { run, isBusy, error, clearError } = useAttempt();
  const [typed, setTyped] = useState<string | null>(null);
  const [outcome, setOutcome] = useState<{ done?: string; fault?: string }>({});
  const text = typed ?? (amount === undefined ? "" : formatChips(amount));
  const submit = async (): Promise<void> => {
    const parsed = parseWholeChips(text);
    if (!parsed) return setOutcome({ fault: t("fault.chips") });
    setOutcome({});
    setOutcome({ done: await onAmount(parsed) });
    if (amount === undefined) setTyped(null);
  };
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void run(submit);
      }}
    >
      <div className="field-with-button">
        <TextField
          label={label}
          hint={hint}
          error={outcome.fault ?? error}
          inputMode="numeric"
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
    </form>
  );
}
