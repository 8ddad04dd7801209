import { type ReactElement, type RefObject, useState } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";

interface CopyButtonProps {
  field: RefObject<HTMLInputElement | HTMLTextAreaElement | null>;
  /** What the field holds. The button says "Copied" until that changes. */
  value: string;
}

export function CopyButton({ field, value }: CopyButtonProps): ReactElement {
  const [copied, setCopied] = useState<string | null>(null);
  const copy = (): void => {
    field.current?.select();
    // The clipboard API is missing over plain HTTP, which is how a home network is reached.
    if (document.execCommand("copy")) setCopied(value);
  };
  return (
    <Button icon={copied === value ? "check" : "link"} aria-live="polite" onClick={copy}>
      {t(copied === value ? "room:copied" : "room:copy")}
    </Button>
  );
}
