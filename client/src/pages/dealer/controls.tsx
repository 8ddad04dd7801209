import { type Answer, canVoid, MODES, type TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import type { TableConnection } from "../../connection/table-connection.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";

const EXTENSION_SECONDS = 15;

export interface PanelProps {
  view: TableView;
  connection: TableConnection;
  /** Shows the answer to a command if it is a refusal. */
  report: (sending: Promise<Answer>) => void;
}

interface ControlsProps extends PanelProps {
  isLive: boolean;
  /** A paid round is being corrected, and starting the clock would open the next. */
  isCorrecting: boolean;
  onOpen: (dialog: "void" | "endShoe") => void;
}

export function Controls({ view, connection, report, isLive, isCorrecting, onOpen }: ControlsProps): ReactElement {
  return (
    <Panel title={t("dealer:controls")}>
      {/* Pressed offline, they would act later, on a table that has moved on. */}
      <fieldset className="console-controls small-text" disabled={!isLive}>
        <fieldset aria-label={t("dealer:pace")} disabled={isCorrecting}>
          {MODES.map((mode) => (
            <Button
              key={mode}
              aria-pressed={view.mode === mode}
              onClick={() => report(connection.send("dealer:mode", { mode }))}
            >
              {t(`staff:mode.${mode}`)}
            </Button>
          ))}
        </fieldset>
        <Button
          aria-pressed={view.paused}
          disabled={isCorrecting || (view.mode === "dealer" && !view.paused)}
          onClick={() => report(connection.send("dealer:pause", { paused: !view.paused }))}
        >
          {t("dealer:pause")}
        </Button>
        <Button
          disabled={view.phase !== "betting" || view.deadline === null}
          onClick={() => report(connection.send("dealer:extend", { byMs: EXTENSION_SECONDS * 1_000 }))}
        >
          {t("dealer:extend", { seconds: EXTENSION_SECONDS })}
        </Button>
        <Button disabled={view.phase === "shuffling" || view.currentShoe.lastRound} onClick={() => onOpen("endShoe")}>
          {t("dealer:endShoe")}
        </Button>
        <Button kind="danger" disabled={!canVoid(view)} onClick={() => onOpen("void")}>
          {t("dealer:void")}
        </Button>
      </fieldset>
    </Panel>
  );
}
