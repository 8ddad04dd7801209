import { Component, type ReactElement, type ReactNode } from "preact/compat";
import { Link } from "wouter";
import { useText } from "../i18n/text.ts";
import { Button } from "./button.tsx";
import { EmptyState } from "./empty-state.tsx";
import { Page } from "./page.tsx";

export function LobbyLink({ href = "/" }: { href?: string }): ReactElement {
  const t = useText("common");
  return (
    <Link href={href} className="button button-primary">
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
  const t = useText("common");
  return <DeadEnd title={t("notFound")} text={t("notFoundText")} />;
}

function Crashed(): ReactElement {
  const t = useText("common");
  return (
    <DeadEnd title={t("broken")} text={t("brokenText")}>
      <Button kind="primary" onClick={() => location.reload()}>
        {t("reload")}
      </Button>
    </DeadEnd>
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
