import { Component, type ReactElement, type ReactNode } from "preact/compat";
import { Link } from "wouter";
import { isFramed } from "../browser/framed.ts";
import { t } from "../i18n/text.ts";
import { Button } from "./button.tsx";
import { EmptyState, type EmptyStateProps } from "./empty-state.tsx";
import { Page } from "./page.tsx";

export function LobbyLink({ href = "/" }: { href?: string }): ReactElement | null {
  if (isFramed) return null;
  return (
    <Link href={href} className="button button-primary">
      {t("common:toLobby")}
    </Link>
  );
}

/** A whole page that says why there is nothing here, and offers the lobby unless it is given other actions. */
export function MessagePage({ title, text, children }: Omit<EmptyStateProps, "level">): ReactElement {
  return (
    <Page title={title}>
      <EmptyState level={1} title={title} text={text}>
        {children ?? <LobbyLink />}
      </EmptyState>
    </Page>
  );
}

export function NotFound(): ReactElement {
  return <MessagePage title={t("common:notFound")} text={t("common:notFoundText")} />;
}

function Crashed(): ReactElement {
  return (
    <MessagePage title={t("common:broken")} text={t("common:brokenText")}>
      <Button kind="primary" onClick={() => location.reload()}>
        {t("common:reload")}
      </Button>
    </MessagePage>
  );
}

export class CrashBoundary extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static override getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    return this.state.crashed ? <Crashed /> : this.props.children;
  }
}
