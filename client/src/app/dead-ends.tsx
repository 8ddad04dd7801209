import { Component, type ReactElement, type ReactNode } from "react";
import { Link } from "wouter";
import { useCommonText } from "../i18n/common.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Page } from "./page.tsx";

export function LobbyLink(): ReactElement {
  const t = useCommonText();
  return (
    <Link href="/" className="button button-primary">
      {t("toLobby")}
    </Link>
  );
}

/** A whole page that says why there is nothing here, and offers the lobby unless it is given other actions. */
export function DeadEnd({
  title,
  text,
  children,
}: {
  title: string;
  text: string;
  children?: ReactNode;
}): ReactElement {
  return (
    <Page title={title}>
      <EmptyState level={1} title={title} text={text}>
        {children ?? <LobbyLink />}
      </EmptyState>
    </Page>
  );
}

export function NotFound(): ReactElement {
  const t = useCommonText();
  return <DeadEnd title={t("notFound")} text={t("notFoundText")} />;
}

function Crashed(): ReactElement {
  const t = useCommonText();
  return (
    <DeadEnd title={t("crashed")} text={t("crashedText")}>
      <Button kind="primary" onClick={() => location.reload()}>
        {t("reload")}
      </Button>
    </DeadEnd>
  );
}

/** Mostly catches a screen that could not be fetched: the link was down, or the server has been upgraded. */
export class CrashBoundary extends Component<{ children: ReactNode }, { crashed: boolean }> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    return this.state.crashed ? <Crashed /> : this.props.children;
  }
}
