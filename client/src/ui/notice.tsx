import type { ReactElement, ReactNode } from "preact/compat";
import { Icon } from "./icon.tsx";

const ICONS = { info: "info", good: "check", warn: "warning", bad: "warning" } as const;

interface NoticeProps {
  tone?: keyof typeof ICONS;
  /** A button at the end of the line. */
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "info", action, children }: NoticeProps): ReactElement {
  return (
    <div className={`line notice notice-${tone}`} role={tone === "bad" || tone === "warn" ? "alert" : "status"}>
      <Icon name={ICONS[tone]} />
      <div>{children}</div>
      {action}
    </div>
  );
}
