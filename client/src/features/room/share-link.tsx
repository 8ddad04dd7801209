import "./room.css";
import { type ReactElement, useRef } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { TextField } from "../../ui/field.tsx";
import { QrCode } from "../../ui/qr-code.tsx";
import { CopyButton } from "./copy-button.tsx";

interface ShareLinkProps {
  label: string;
  url: string;
  /** Who it is for. */
  text: string;
}

/** A link to hand to another device, as a QR code and as text. */
export function ShareLink({ label, url, text }: ShareLinkProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  return (
    <div className="share-link stack stack-tight">
      <QrCode text={url} label={t("room:qrCode", { label })} />
      <p>{text}</p>
      <div className="field-with-button">
        <TextField label={label} ref={input} readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
        <CopyButton field={input} value={url} />
      </div>
    </div>
  );
}
