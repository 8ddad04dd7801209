import "./form-dialog.css";
import { type ReactElement, type ReactNode, useState } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Button, type ButtonProps } from "../../ui/button.tsx";
import { Dialog, DialogButton, type DialogProps } from "../../ui/dialog.tsx";
import { Form } from "../../ui/form.tsx";
import { Notice } from "../../ui/notice.tsx";
import { ErrorNotice } from "./error-notice.tsx";
import { useAttempt } from "./use-attempt.ts";

export interface FormDialogProps extends Omit<DialogProps, "className"> {
  /** The label of the button that does it. */
  action: string;
  danger?: boolean;
  /** A notice that stays in sight beside the buttons. */
  footnote?: ReactNode;
  /** A `Refusal` that this throws is shown, and what was typed is kept. */
  onSubmit: () => unknown;
}

/** Once something is entered, only Cancel closes it without asking. */
export function FormDialog(props: FormDialogProps): ReactElement {
  const { title, action, danger, wide = false, footnote, onSubmit, onClose, children } = props;
  const { run, isBusy, error } = useAttempt();
  const [stage, setStage] = useState<"untouched" | "edited" | "asking">("untouched");
  return (
    <Dialog
      title={title}
      wide={wide}
      className="form-dialog"
      onClose={() => (stage === "untouched" ? onClose() : setStage("asking"))}
    >
      <Form
        className="stack"
        onInput={() => setStage("edited")}
        onSubmit={() => {
          if (stage === "asking") setStage("edited");
          void run(onSubmit);
        }}
      >
        {children}
        {stage === "asking" ? (
          <div key="asking" className="form-end row">
            <Notice tone="warn">{t("common:discardQuestion")}</Notice>
            <Button kind="danger" onClick={onClose}>
              {t("common:discard")}
            </Button>
            <Button onClick={() => setStage("edited")}>{t("common:keepEditing")}</Button>
          </div>
        ) : (
          <div key="editing" className="form-end row">
            {footnote}
            <ErrorNotice error={error} />
            {/* What has been sent cannot be called back. */}
            <Button onClick={onClose}>{t(isBusy ? "common:close" : "common:cancel")}</Button>
            <Button type="submit" kind={danger ? "danger" : "primary"} busy={isBusy}>
              {action}
            </Button>
          </div>
        )}
      </Form>
    </Dialog>
  );
}

interface ConfirmButtonProps extends Pick<ButtonProps, "kind" | "small">, Pick<FormDialogProps, "action" | "danger"> {
  /** The dialog's title too. */
  label: string;
  /** What will happen. */
  text: string;
  onConfirm: () => unknown;
}

/** A button that asks first. Its dialog closes once the work is done. */
export function ConfirmButton({
  action,
  danger = false,
  text,
  onConfirm,
  ...button
}: ConfirmButtonProps): ReactElement {
  const dialog = (close: () => void): ReactElement => (
    <FormDialog
      title={button.label}
      action={action}
      danger={danger}
      onSubmit={() => Promise.resolve(onConfirm()).then(close)}
      onClose={close}
    >
      <p>{text}</p>
    </FormDialog>
  );
  return <DialogButton {...button}>{dialog}</DialogButton>;
}
