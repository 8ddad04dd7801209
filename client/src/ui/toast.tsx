import { type ComponentProps, type ReactElement, useEffect, useState } from "preact/compat";
import { t } from "../i18n/text.ts";
import { IconButton } from "./button.tsx";
import { Notice } from "./notice.tsx";

interface ToastProps extends Omit<ComponentProps<typeof Notice>, "action"> {
  /** How long it stays, if not until it is dismissed. */
  forMs?: number | undefined;
  onDismiss?: () => void;
}

/** A notice that can be dismissed. A new `key` brings it back. */
export function Toast({ forMs, onDismiss, ...notice }: ToastProps): ReactElement | null {
  const [isGone, setGone] = useState(false);
  useEffect(() => {
    if (!forMs) return;
    const timer = setTimeout(setGone, forMs, true);
    return () => clearTimeout(timer);
  }, [forMs]);
  if (isGone) return null;
  return (
    <Notice
      {...notice}
      action={<IconButton icon="close" label={t("common:dismiss")} onClick={onDismiss ?? (() => setGone(true))} />}
    />
  );
}
