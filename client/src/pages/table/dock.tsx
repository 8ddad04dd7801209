import {
  type ErrorBody,
  isTournamentOn,
  type Settlement,
  seatInHeat,
  seatsAt,
  slipTotal,
  type TableView,
} from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { isFramed } from "../../browser/framed.ts";
import { NameForm } from "../../features/account/name-form.tsx";
import { BigWin } from "../../features/betting/big-win.tsx";
import { outcomeWords, resultNotes } from "../../features/betting/stake-texts.ts";
import { Tray } from "../../features/betting/tray.tsx";
import type { Betting } from "../../features/betting/use-betting.ts";
import type { Player } from "../../features/player/players.ts";
import { errorText } from "../../features/requests/errors.ts";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { useHeatParts } from "../../features/stage/heat/use-heat-parts.ts";
import { isReasonToWatch, type SessionProps } from "../../features/stage/session.ts";
import { isBigWin } from "../../features/table/big-win.ts";
import { hasLostSeat } from "../../features/table/session.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";

export interface Seating {
  player: Player | null;
  /** Why this tab has no seat: its own choice or a refusal. Null if it has asked for one. */
  why: "choice" | ErrorBody | null;
  sit: () => Promise<void>;
  stand: () => void;
  /** `kept` means that a leave was refused, because a newer bet is down; `dropped`, that the page was left first. */
  leaving: "asked" | "kept" | "dropped" | null;
}

function YourResult({ view, settlement }: { view: TableView; settlement: Settlement }): ReactElement {
  const [outcome, amount] = outcomeWords(settlement);
  const notes = resultNotes(view, settlement);
  return (
    <p className="your-result row centred" data-won={settlement.net > 0}>
      <span>{outcome}</span> {amount && <b>{amount}</b>} {notes.length > 0 && <small>{notes.join(" · ")}</small>}
    </p>
  );
}

type DockProps = Pick<SessionProps, "shown"> & { seating: Seating };

function Watching({ shown, seating: { why, leaving, sit } }: DockProps): ReactElement {
  const { view, you, guest: id } = shown;
  const { run, isBusy } = useAttempt();
  const hasSeatInAnotherTab = view.seating.some((seat) => seat.id === id);
  const isFull = view.crowd.seated >= (seatsAt(view) ?? Number.POSITIVE_INFINITY) && !hasSeatInAnotherTab;
  const reason = (): string => {
    if (isFull) return t("table:fullText");
    if (hasSeatInAnotherTab && !you) return t("table:seatStillHeld");
    if (why && why !== "choice" && !isReasonToWatch(why)) return errorText(why);
    return t(hasLostSeat(shown) && !why && leaving !== "asked" ? "table:unseatedText" : "table:watchingText");
  };
  return (
    <div className="watching line centred">
      {you?.settlement ? <YourResult view={view} settlement={you.settlement} /> : <p role="status">{reason()}</p>}
      <Button kind="primary" disabled={isFull} busy={isBusy} onClick={() => run(sit)}>
        {t("table:sit")}
      </Button>
    </div>
  );
}

/** The player's edge of the table: chips for one who is seated, and the way to a seat for anyone else. */
export function Dock({ shown, betting, seating }: DockProps & { betting: Betting }): ReactElement {
  const { view, you, role, guest } = shown;
  const { contest } = view;
  const inTournament = isTournamentOn(contest);
  const { code: parts } = useHeatParts(inTournament);
  if (isFramed && !seating.player) {
    return (
      <div className="dock">
        <p className="watching centred" role="status">
          {t("table:signInOnSite")}
        </p>
      </div>
    );
  }
  const needsName = !seating.player && seating.why !== "choice";
  if (contest && inTournament && !needsName && !(role === "player" && seatInHeat(view.heat, guest)?.isPlaying)) {
    return (
      <div className="dock">
        {parts && (
          <parts.Sidelines shown={shown} contest={contest} onSit={seating.sit}>
            {you?.settlement && <YourResult view={view} settlement={you.settlement} />}
          </parts.Sidelines>
        )}
      </div>
    );
  }
  if (role === "player" && you) {
    const result = you.settlement && (
      <>
        <YourResult view={view} settlement={you.settlement} />
        {isBigWin(shown) && <BigWin key={view.round} />}
      </>
    );
    return (
      <div className="dock">
        <Tray betting={betting} total={slipTotal(betting.stakes)} result={result} />
      </div>
    );
  }
  return (
    <div className={needsName ? "dock dock-name" : "dock"}>
      {needsName ? (
        <NameForm action={t(inTournament ? "room:join" : "table:sitDown")} among={view.seating} />
      ) : (
        <Watching shown={shown} seating={seating} />
      )}
    </div>
  );
}
