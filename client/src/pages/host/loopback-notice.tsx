import type { ReactElement } from "preact/compat";
import { useText } from "../../i18n/text.ts";
import { Notice } from "../../ui/notice.tsx";

export function LoopbackNotice(): ReactElement {
  return (
    <Notice tone="warn">
      {useText("host")("loopback")} <code>npm start -- --host 0.0.0.0</code>
    </Notice>
  );
}
