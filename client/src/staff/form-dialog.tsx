import "./staff.css";
import type { ReactElement, ReactNode } from "react";
import { useCommonText } from "../i18n/common.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import { useAttempt } from "./use-attempt.ts";

interface FormDialogProps {
  title: string;
  /** The label of the button that does it. */
  action: string;
  danger?: boolean;
  wide?: boolean;
  /** A notice that stays in sight beside the buttons. */
  footnote?: ReactNode;
  /** A `Refusal` that this throws is shown, and what was typed is kept. */
  onSubmit: () => unknown;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({
  title,
  action,
  danger,
  wide = false,
  footnote,
  onSubmit,
  onClose,
  children,
}: FormDialogProps): ReactElement {
  const t = useCommonText();
  const { run, error } = useAttempt();
  return (
    <Dialog title={title} wide={wide} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void run(onSubmit);
        }}
      >
        {children}
        <div className="form-end">
          {footnote}
          {error && <Notice tone="bad">{error}</Notice>}
          <Button onClick={onClose}>{t("cancel")}</Button>
          <Button type="submit" kind={danger ? "danger" : "primary"}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
