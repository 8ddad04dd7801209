import type { ReactElement } from "preact/compat";
import { addTextParts } from "../../i18n/languages.ts";
import { t } from "../../i18n/text.ts";
import { Dialog, DialogButton } from "../../ui/dialog.tsx";
import { lazyComponent } from "../requests/lazy.tsx";
import type { ResultsProps } from "./contest-results.tsx";

/** For code that tells of a tournament. */
export async function withHeatTexts<Code>(loading: Promise<Code>): Promise<Code> {
  return (await Promise.all([loading, addTextParts("tournament")]))[0];
}

export const Results = lazyComponent(async () => (await withHeatTexts(import("./contest-results.tsx"))).Results);
const PastList = lazyComponent(async () => (await withHeatTexts(import("./contest-results.tsx"))).PastList);
export const LazyBracket = lazyComponent(async () => (await withHeatTexts(import("./bracket.tsx"))).Bracket);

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
