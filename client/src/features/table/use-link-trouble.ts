import { useEffect, useState } from "preact/compat";
import { callApi } from "../../connection/api.ts";
import type { Link } from "../../connection/link.ts";
import type { TableState } from "../../connection/table-connection.ts";
import { t } from "../../i18n/text.ts";

/** A poor link fails both kinds of request at random, so one such pair proves nothing. */
const ANSWERS_BEFORE_BLAME = 3;

/** Whether the server keeps answering plain requests while every WebSocket fails. */
function useMissingUpgrade(link: Link | undefined): boolean {
  const [answers, setAnswers] = useState(0);
  useEffect(
    () =>
      link?.$failures.listen(() => {
        if (link.$failures.get() === 0) setAnswers(0);
        else
          callApi("GET /info", {}).then(
            () => setAnswers((count) => (link.$failures.get() > 0 ? count + 1 : 0)),
            () => setAnswers(0),
          );
      }),
    [link],
  );
  return answers >= ANSWERS_BEFORE_BLAME;
}

/** What is wrong with the link to a table, or null if nothing is. `offline` is what to say of a plain loss. */
export function useLinkTrouble(link: Link | undefined, status?: TableState["status"], offline?: string): string | null {
  const lacksUpgrade = useMissingUpgrade(link);
  if (status === "unavailable") return t("common:unavailable");
  if (status !== "offline") return null;
  return lacksUpgrade ? t("common:noUpgrade") : (offline ?? t("common:offline"));
}
