import "./room.css";
import { type ReactElement, useRef, useState } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { QrCode } from "../../ui/qr-code.tsx";

interface ShareLinkProps {
  label: string;
  url: string;
  /** Who it is for. */
  text: string;
}

/** A link to hand to another device, as a QR code and as text. */
export function ShareLink({ label, url, text }: ShareLinkProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  const copy = (): void => {
    input.current?.select();
    // The clipboard API is missing over plain HTTP, which is how a home network is reached.
    if (document.execCommand("copy")) setCopied(url);
  };
  return (
    <div className="share-link stack stack-tight">
      <QrCode text={url} label={t("room:qrCode", { label })} />
      <p>{text}</p>
      <div className="field-with-button">
        <TextField label={label} ref={input} readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
        <Button icon={copied === url ? "check" : "link"} aria-live="polite" onClick={copy}>
          {t(copied === url ? "room:copied" : "room:copy")}
        </Button>
      </div>
    </div>
  );
}
