import type { ReactElement } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Dialog, DialogButton } from "../../ui/dialog.tsx";
import { fetchedOnUse } from "../requests/fetched-on-use.tsx";
import type { ResultsProps } from "./contest-results.tsx";

export const Results = fetchedOnUse(async () => (await import("./contest-results.tsx")).Results);
const PastList = fetchedOnUse(async () => (await import("./contest-results.tsx")).PastList);

/** A button, once there are any. */
export function PastResults(props: Omit<ResultsProps, "number">): ReactElement | null {
  const { contest } = props.room;
  if (!contest || (contest.number === 1 && contest.state !== "ended")) return null;
  return (
    <DialogButton small icon="clock" label={t("contest:past")}>
      {(close) => (
        <Dialog title={t("contest:past")} onClose={close}>
          <PastList {...props} />
        </Dialog>
      )}
    </DialogButton>
  );
}
