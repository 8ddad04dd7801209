import "./heat.css";
import { type Contest, isHeatOn, roomOf, seatInHeat } from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { t } from "../../../i18n/text.ts";
import { Button } from "../../../ui/button.tsx";
import { HeatLink } from "../../room/bracket.tsx";
import { heatNumberAt } from "../../room/held-table.ts";
import { callOf, useOwnHeat } from "../../room/own-heat.tsx";
import { ownHeatText } from "../../room/own-heat-text.ts";
import { isResultComing } from "../../table/session.ts";
import type { SessionProps } from "../session.ts";

interface SidelinesProps extends Pick<SessionProps, "shown"> {
  contest: Contest;
  onSit: () => void;
  /** The result of the round that they have just played. */
  children: ReactNode;
}

/** In the chips' place, for one who is not betting in this table's heat: where they stand, and where the play is. */
export function Sidelines({ shown, contest, onSit, children }: SidelinesProps): ReactElement {
  const { view, guest } = shown;
  const here = seatInHeat(view.heat, guest) ? view.heat : null;
  const read = useOwnHeat({ room: roomOf(view.id), contest, guest, isPaused: !!here && isResultComing(shown) });
  const heat = here && here.stage >= (read?.stage ?? 0) ? here : read;
  const seat = seatInHeat(heat, guest);
  const isStillIn = seat?.isPlaying || seat?.advances;
  const action = (): ReactNode => {
    if (callOf(here, guest)) {
      return (
        <Button small kind="primary" onClick={onSit}>
          {t("table:sit")}
        </Button>
      );
    }
    if (heat && callOf(heat, guest)) return heat.table !== view.id && <HeatLink heat={heat} isOwn />;
    const { stage } = contest;
    const table = Object.keys(stage?.tables ?? {}).find((id) => id !== view.id && heatNumberAt(contest, id));
    if (!stage || !table || isHeatOn(view.heat)) return null;
    const number = heatNumberAt(contest, table) as number;
    return <HeatLink heat={{ table, number, stage: stage.number, isFinal: stage.heats === 1 }} />;
  };
  return (
    <div className="sidelines centred">
      {children}
      <div className="watching line">
        <p className={isStillIn ? "own-heat highlight" : "own-heat"} role="status">
          {!guest ? t("table:watchingText") : heat !== undefined && ownHeatText(contest, heat, guest)}
        </p>
        {action()}
      </div>
    </div>
  );
}
