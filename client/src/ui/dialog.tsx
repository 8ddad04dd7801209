import {
  createContext,
  type ReactElement,
  type ReactNode,
  useContext,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from "preact/compat";
import { closeOnBack } from "../browser/back.ts";
import { t } from "../i18n/text.ts";
import { Button, type ButtonProps, IconButton } from "./button.tsx";

/** A notice of the page's that no dialog may hide, so each repeats it under its title. */
export const DialogNotice = createContext<ReactNode>(null);

export interface DialogProps {
  title: string;
  /** Asked for by Escape, Back, the cross or a click outside. The dialog stays open until it is no longer rendered. */
  onClose: () => void;
  wide?: boolean;
  className?: string;
  children: ReactNode;
}

/** A modal that is open for as long as it is rendered. Focus starts on its first text field, if it has one. */
export function Dialog({ title, onClose, wide, className = "", children }: DialogProps): ReactElement {
  const notice = useContext(DialogNotice);
  const titleId = useId();
  const ref = useRef<HTMLDialogElement>(null);
  // A selection that is dragged out of the dialog also ends in a click on the backdrop.
  const wasPressedOutside = useRef(false);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("input.input:not([readonly], [data-no-autofocus])")?.focus();
    // Closing, rather than only removing, gives focus back to the control that opened it.
    return () => dialog?.close();
  }, []);
  const onBack = useEffectEvent(onClose);
  useLayoutEffect(() => closeOnBack(() => onBack()), []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does the same
    <dialog
      ref={ref}
      className={`dialog framed ${wide ? "dialog-wide" : ""} ${className}`}
      aria-labelledby={titleId}
      onCancel={(event) => {
        if (event.target !== ref.current) return;
        event.preventDefault();
        onClose();
      }}
      // A browser overrules the page on a second Escape.
      onClose={({ target }) => target === ref.current && !ref.current?.open && ref.current?.showModal()}
      onPointerDown={({ target }) => {
        wasPressedOutside.current = target === ref.current;
      }}
      onClick={({ target }) => target === ref.current && wasPressedOutside.current && onClose()}
    >
      <div className="dialog-header bar">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon="close" label={t("common:close")} onClick={onClose} />
      </div>
      {notice}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long text must scroll from the keyboard */}
      <div className="dialog-body stack" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}

interface DialogButtonProps extends Omit<ButtonProps, "children"> {
  label: ReactNode;
  children: (close: () => void) => ReactNode;
}

/** A button and the dialog that it opens. A dialog that must outlast its button needs state of its own. */
export function DialogButton({ label, children, ...button }: DialogButtonProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && children(() => setOpen(false))}
    </>
  );
}
