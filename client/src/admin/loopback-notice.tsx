import type { ReactElement } from "react";
import { Notice } from "../ui/notice.tsx";
import { useAdminText } from "./texts.ts";

export function LoopbackNotice(): ReactElement {
  return (
    <Notice tone="warn">
      {useAdminText()("loopback")} <code>npm start -- --host 0.0.0.0</code>
    </Notice>
  );
}
