import { slipOf, slipTotal } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useStore } from "../../browser/use-store.ts";
import { t } from "../../i18n/text.ts";
import { Notice } from "../../ui/notice.tsx";
import { Toast } from "../../ui/toast.tsx";
import { errorText } from "../requests/errors.ts";
import type { Report, RoundReporter } from "./round-reporter.ts";
import type { SlipEditor } from "./slip-editor.ts";
import { repaidText, slipInWords } from "./stake-texts.ts";

const REFUSAL_MS = 8_000;
const REPORTS_SHOWN = 3;

interface ReturnedProps {
  slip: SlipEditor;
  /** As the tray shows it. */
  balance: number;
  /** The table's name, on a screen with several. The player may be looking at another, so it lasts for the round. */
  among?: string | undefined;
}

/** That the slip is not what the player asked for. It gives no cause that the page cannot know, after a lost answer. */
export function Returned({ slip, balance, among }: ReturnedProps): ReactElement | null {
  const { returned, round: current } = useStore(slip.$state);
  if (!returned) return null;
  const { error, round, standing, cost, number } = returned;
  if (cost > 0 && cost <= balance) return null;
  // Whoever was too late may not be looking at the screen, so that notice waits for them.
  const isLate = error.code === "betting-closed" || error.code === "not-your-turn";
  const late = t(slipTotal(standing) > 0 ? "stakes:lateChange" : "stakes:lateBet", {
    round,
    stakes: slipInWords(standing),
  });
  const lasting = isLate ? late : error.code === "superseded" && t("stakes:differs", { round });
  const text = lasting || (cost > 0 ? t("stakes:tooDear", { cost, balance }) : errorText(error));
  return (
    <Toast key={number} tone="bad" forMs={lasting || (among && round === current) ? undefined : REFUSAL_MS}>
      {among ? t("stakes:atTable", { name: among, text }) : text}
    </Toast>
  );
}

export function GivenBack({ slip }: { slip: SlipEditor }): ReactElement | null {
  const { givenBack } = useStore(slip.$state);
  return givenBack && <Toast>{t("stakes:givenBack", { stakes: slipInWords(givenBack) })}</Toast>;
}

interface ReportsProps {
  reporter: RoundReporter;
  /** The round on screen, whose cards may still be face down. */
  before?: number;
}

/** What came of the rounds that ended out of sight. */
export function RoundReports({ reporter, before = Number.POSITIVE_INFINITY }: ReportsProps): ReactElement {
  const reports = useStore(reporter.$reports).filter(({ kind, round }) =>
    kind === "differs" ? round === before : round < before,
  );
  const describe = (report: Report): string => {
    if (report.kind !== "played") return t(`stakes:${report.kind}`, report);
    const { round, winner, settlement, repaid } = report.entry;
    const { net } = settlement;
    const outcome = !winner ? "void" : net > 0 ? "won" : net < 0 ? "lost" : "even";
    const said = repaid
      ? repaidText(round, settlement)
      : t(`stakes:${outcome}`, { round, amount: Math.abs(net), stakes: slipInWords(slipOf(settlement)) });
    return report.change ? `${said} ${t(`stakes:${report.change}`)}` : said;
  };
  const known = reports.filter(({ kind }) => kind !== "unknown");
  const unknown = reports.filter(({ kind }) => kind === "unknown");
  const more = known.length - REPORTS_SHOWN;
  return (
    <>
      {known.length > 0 && (
        <Toast tone="warn" onDismiss={() => reporter.dismiss()}>
          {[
            ...known.slice(-REPORTS_SHOWN).map(describe),
            ...(more > 0 ? [t("stakes:more", { count: more })] : []),
          ].join(" ")}
        </Toast>
      )}
      {unknown.length > 0 && <Notice>{unknown.map(describe).join(" ")}</Notice>}
    </>
  );
}
