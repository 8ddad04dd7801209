import type { ErrorBody } from "@baccarat/shared";
import { type ReactElement, useEffect, useState } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { ActionNotice } from "./action-notice.tsx";
import { LoadingOrError } from "./error-notice.tsx";
import { useFetched } from "./use-fetched.ts";

interface LazyCode<Code> {
  code: Code | null;
  /** Why it has yet to be asked for. */
  error: ErrorBody | null;
  /** The notice for code that did not come. */
  failure: ReactElement | null;
}

/** Keeps code that is of no use without the server out of the first download. Returns the hook that fetches it. */
export function lazyCode<Code>(load: () => Promise<Code>): (isNeeded: boolean) => LazyCode<Code> {
  let known: Code | null = null;
  return function useCode(isNeeded) {
    const [outcome, setOutcome] = useState<"loaded" | "failed" | null>(null);
    // A browser asks for a script only once, so the server must answer first.
    const { data: answer, error } = useFetched("GET /info", isNeeded && !known ? {} : null);
    useEffect(() => {
      if (!answer) return;
      load().then(
        (code) => {
          known = code;
          setOutcome("loaded");
        },
        () => setOutcome("failed"),
      );
    }, [answer]);
    const failure =
      isNeeded && outcome === "failed" ? (
        <ActionNotice tone="bad" action={t("common:reload")} onAction={() => location.reload()}>
          {t("common:crashed")}
        </ActionNotice>
      ) : null;
    return { code: isNeeded ? known : null, error, failure };
  };
}

type Part<Props> = (props: Props) => ReactElement | null;

/** The same for one component. */
export function lazyComponent<Props extends object>(load: () => Promise<Part<Props>>): Part<Props> {
  const usePart = lazyCode(load);
  return function Fetched(props) {
    const { code: Loaded, error, failure } = usePart(true);
    return Loaded ? <Loaded {...props} /> : (failure ?? <LoadingOrError error={error} />);
  };
}
