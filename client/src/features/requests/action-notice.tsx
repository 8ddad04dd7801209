import type { ReactElement } from "preact/compat";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { useAttempt } from "./use-attempt.ts";

interface ActionNoticeProps {
  tone: "info" | "warn" | "bad";
  /** The button's label, or false for a reader who cannot act. */
  action: string | false;
  kind?: "plain" | "primary";
  onAction: () => unknown;
  children: string;
}

/** A notice with the button that deals with it. A refusal takes the place of its text. */
export function ActionNotice({ tone, action, kind = "plain", onAction, children }: ActionNoticeProps): ReactElement {
  const { run, isBusy, error } = useAttempt();
  const button = action && (
    <Button small kind={kind} busy={isBusy} onClick={() => run(onAction)}>
      {action}
    </Button>
  );
  return (
    <Notice tone={error ? "bad" : tone} action={button}>
      {error ?? children}
    </Notice>
  );
}
