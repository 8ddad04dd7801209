import { type ReactElement, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { useCommonText } from "../i18n/common.ts";
import { IconButton } from "./button.tsx";

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. Focus starts on its first text field, if it has one. */
export function Dialog({ title, onClose, wide, children }: DialogProps): ReactElement {
  const t = useCommonText();
  const titleId = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("input.input:not([readonly], [data-no-autofocus])")?.focus();
    // Closing, rather than only removing, gives focus back to the control that opened it.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={wide ? "dialog dialog-wide" : "dialog"}
      aria-labelledby={titleId}
      onClose={(event) => event.target === ref.current && !ref.current.open && onClose()}
      onPointerDown={(event) => event.target === ref.current && onClose()}
    >
      <div className="dialog-header">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon="close" label={t("close")} onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long text must scroll from the keyboard */}
      <div className="dialog-body stack" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}
