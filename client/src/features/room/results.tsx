import { type ReactElement, useState } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { fetchedOnUse } from "../requests/fetched-on-use.tsx";
import type { ResultsProps } from "./contest-results.tsx";

export const Results = fetchedOnUse(async () => (await import("./contest-results.tsx")).Results);
const PastList = fetchedOnUse(async () => (await import("./contest-results.tsx")).PastList);

/** A button, once there are any. */
export function PastResults(props: Omit<ResultsProps, "number">): ReactElement | null {
  const [isOpen, setOpen] = useState(false);
  const { contest } = props.room;
  if (!contest || (contest.number === 1 && contest.state !== "ended")) return null;
  return (
    <>
      <Button small icon="clock" onClick={() => setOpen(true)}>
        {t("contest:past")}
      </Button>
      {isOpen && (
        <Dialog title={t("contest:past")} onClose={() => setOpen(false)}>
          <PastList {...props} />
        </Dialog>
      )}
    </>
  );
}
