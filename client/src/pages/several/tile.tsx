import {
  accepted,
  awaitsDealer,
  bettingTimeMs,
  checkPlay,
  isHalted,
  isMainBet,
  isTournamentOn,
  roadsOf,
  seatInHeat,
} from "@baccarat/shared";
import { type ReactElement, useEffect, useMemo } from "preact/compat";
import { Link } from "wouter";
import { BigWin } from "../../features/betting/big-win.tsx";
import { only } from "../../features/betting/slips.ts";
import { Spots } from "../../features/betting/spots.tsx";
import { outcomeWords, resultNotes, slipInWords } from "../../features/betting/stake-texts.ts";
import type { Betting } from "../../features/betting/use-betting.ts";
import { roundsInDoubt, Shield, shieldOf } from "../../features/fairness/fairness.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { headlineOf } from "../../features/stage/headline.ts";
import { hasReady, Ready, useAttending } from "../../features/stage/ready.tsx";
import type { SessionProps } from "../../features/stage/session.ts";
import { Alerts } from "../../features/stage/table-notices.tsx";
import { isBigWin } from "../../features/table/big-win.ts";
import { hasLostSeat, isOwnTurn } from "../../features/table/session.ts";
import { playSound } from "../../features/table/sounds.ts";
import { Countdown } from "../../felt/countdown.tsx";
import { Hands, Reasons } from "../../felt/hands.tsx";
import { heatName, placeText, progressOf } from "../../felt/heat-wording.ts";
import { Road } from "../../felt/road.tsx";
import { ShoeCounts } from "../../felt/scoreboard.tsx";
import { formatLimits, wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";

interface TileProps extends SessionProps {
  betting: Betting;
  /** As the tray shows it. */
  balance: number;
  showsSideBets: boolean;
  isActive: boolean;
  onFocus: () => void;
  onOpenFairness: () => void;
}

/** The line under the felt while there is no draw to explain. */
function Foot({ session, shown, betting }: TileProps): ReactElement {
  const { view, role } = shown;
  const { run, isBusy, error } = useAttempt();
  const sit = (): Promise<unknown> => session.connection.sit().then(accepted);
  const { heat } = view;
  const inTournament = isTournamentOn(view.contest);
  const seat = seatInHeat(heat, shown.guest);
  if (role !== "player" && session.token && (!inTournament || seat?.isPlaying)) {
    return (
      <div className="tile-foot">
        <p role="status">{error ?? t(hasLostSeat(shown) ? "table:unseatedText" : "table:watchingText")}</p>
        <Button small kind="primary" busy={isBusy} onClick={() => run(sit)}>
          {t("table:sit")}
        </Button>
      </div>
    );
  }
  return (
    <div className="tile-foot">
      {heat && inTournament ? (
        <p>{seat ? placeText(heat, seat) : heatName(heat)}</p>
      ) : (
        <ShoeCounts results={view.currentShoe.results} />
      )}
      <p>{heat && inTournament ? progressOf(heat) : formatLimits(view.limits)}</p>
      {hasReady(view) && betting.isOpen && <Ready key={view.round} session={session} shown={shown} betting={betting} />}
    </div>
  );
}

/** One table of several: its road while betting is open, its cards after that, and its spots throughout. */
export function Tile(props: TileProps): ReactElement {
  const { session, shown, betting, balance, showsSideBets, isActive, onFocus, onOpenFairness } = props;
  const { view, you, faces, status } = shown;
  const hidden = showsSideBets ? "" : slipInWords(only(betting.stakes, (bet) => !isMainBet(bet)));
  const name = wording.stock(view.name);
  const outcome = you?.settlement ? outcomeWords(you.settlement).join(" ") : "";
  const notes = resultNotes(view, you?.settlement ?? null);
  const { results } = view.currentShoe;
  const roads = useMemo(() => roadsOf(results), [results]);
  useAttending(props);
  const win = (you?.settlement?.net ?? 0) > 0 && (isBigWin(shown) ? "bigWin" : "win");
  useEffect(() => void (win && playSound(win)), [win]);
  const isTurn = isOwnTurn(shown);
  useEffect(() => void (isTurn && playSound("yourTurn")), [isTurn]);
  const isResting = status === "live" && !view.result && view.deadline === null && !view.sharesDue && !checkPlay(view);
  const rest = isResting && (awaitsDealer(view) ? t("lobby:needsDealer") : isHalted(view) && t("lobby:paused"));
  const headline = rest || headlineOf(shown);
  const showsRoad = view.phase === "betting" || view.phase === "shuffling";
  return (
    <section
      className="tile felt"
      aria-label={name}
      data-table={view.id}
      data-variant={view.variant}
      data-active={isActive}
      onFocus={onFocus}
    >
      <div className="tile-head line">
        <h2 className="truncate">
          <Link href={`/tables/${view.id}`}>{name}</Link>
        </h2>
        {outcome !== "" && (
          <p className="tile-outcome" data-won={!!win}>
            {outcome}
          </p>
        )}
        <p className="tile-call" data-side={view.result?.winner}>
          {headline}
        </p>
        {status === "live" && view.phase === "betting" && (
          <Countdown deadline={view.deadline} totalMs={bettingTimeMs(view)} clock={session.connection} />
        )}
      </div>
      <div className="tile-stage layers" data-road={showsRoad}>
        <Road name="bigRoad" roads={roads} />
        <Hands
          hands={view.hands}
          faces={faces}
          $peel={session.connection.$peel}
          winner={view.result?.winner}
          due={view.due}
        />
        {hidden !== "" && <p className="tile-side-bets">{hidden}</p>}
      </div>
      <div className="tile-spots">
        <Spots view={view} betting={betting} settlement={you?.settlement} isMainOnly={!showsSideBets} />
        {isBigWin(shown) && <BigWin key={view.round} />}
      </div>
      <div className="tile-end">
        <Alerts session={session} shown={shown} trouble={null} among={name} balance={balance} />
        {view.decisions.player ? <Reasons decisions={view.decisions} /> : <Foot {...props} />}
        {(view.shoe === "virtual" || roundsInDoubt(shown.fairness) > 0) && (
          <Shield shown={shown} onClick={onOpenFairness} />
        )}
      </div>
      <div className="visually-hidden announcer" aria-live="polite">
        {(view.result || view.phase === "betting") && (
          <p key={`${view.round} ${headline}`}>{`${name}: ${headline}. ${outcome} ${notes.join(" ")}`}</p>
        )}
        {shown.fairness.verdict && <p>{`${name}: ${shieldOf(shown).words}`}</p>}
      </div>
    </section>
  );
}
