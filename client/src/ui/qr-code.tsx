import { lazy, type ReactElement, Suspense } from "preact/compat";
import { t } from "../i18n/text.ts";
import type { QrCodeProps } from "./qr-drawing.tsx";

function NotLoaded(_: QrCodeProps): ReactElement {
  return <small role="alert">{t("video:notLoaded")}</small>;
}

// Most guests never show a code, and its encoder would put the table's page over its weight.
const QrDrawing = lazy(() =>
  import("./qr-drawing.tsx").then(
    ({ QrDrawing }) => ({ default: QrDrawing }),
    () => ({ default: NotLoaded }),
  ),
);

/** Fills the width that it is given. */
export function QrCode(props: QrCodeProps): ReactElement {
  return (
    <Suspense fallback={<svg className="qr-code" viewBox="0 0 1 1" visibility="hidden" aria-hidden="true" />}>
      <QrDrawing {...props} />
    </Suspense>
  );
}
