import { type ReactElement, useEffect, useState } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { ActionNotice } from "./action-notice.tsx";
import { Unread } from "./error-notice.tsx";
import { useFetched } from "./use-fetched.ts";

type Part<Props> = (props: Props) => ReactElement | null;

/** Keeps a part that is of no use without the server out of the first download. */
export function fetchedOnUse<Props extends object>(load: () => Promise<Part<Props>>): Part<Props> {
  let known: Part<Props> | null = null;
  return function Fetched(props) {
    const [Loaded, setLoaded] = useState(() => known);
    const [hasFailed, setFailed] = useState(false);
    // A browser asks for a script only once, so the server must answer first.
    const { data: answer, error } = useFetched("GET /info", Loaded ? null : {});
    useEffect(() => {
      if (!answer) return;
      load().then(
        (part) => {
          known = part;
          setLoaded(() => part);
        },
        () => setFailed(true),
      );
    }, [answer]);
    if (Loaded) return <Loaded {...props} />;
    if (!hasFailed) return <Unread error={error} />;
    return (
      <ActionNotice tone="bad" action={t("common:reload")} onAction={() => location.reload()}>
        {t("common:crashed")}
      </ActionNotice>
    );
  };
}
