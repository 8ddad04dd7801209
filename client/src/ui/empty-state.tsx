import type { ReactElement, ReactNode } from "preact/compat";
import { t } from "../i18n/text.ts";

export interface EmptyStateProps {
  title: string;
  /** What to do about it. */
  text: string;
  level?: 1 | 2 | 3;
  children?: ReactNode;
}

export function EmptyState({ title, text, level = 2, children }: EmptyStateProps): ReactElement {
  const Heading = `h${level}` as const;
  return (
    <div className="empty-state centred">
      <div className="empty-fan">
        <div className="card-back" />
        <div className="card-back" />
        <div className="card-back" />
      </div>
      <Heading>{title}</Heading>
      <p className="soft">{text}</p>
      {children && <div className="row centred">{children}</div>}
    </div>
  );
}

export function Loading({ text }: { text?: string | null | undefined }): ReactElement {
  return (
    <div className="loading centred soft" role="status">
      <span className="loading-ring disc" />
      {text ?? t("common:loading")}
    </div>
  );
}
