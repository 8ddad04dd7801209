import "./ready.css";
import {
  ATTEND_EVERY_MS,
  backsAHand,
  betsInTurn,
  isHeatOn,
  seatInHeat,
  slipTotal,
  type TableView,
  waitsForPlayers,
} from "@baccarat/shared";
import { type ReactElement, useEffect, useState } from "preact/compat";
import { randomHex } from "../../connection/random.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import type { Betting } from "../betting/use-betting.ts";
import type { SessionProps } from "./session.ts";

const NAMES_SHOWN = 3;

/** Tells a table that waits for its players whether this page is in sight, so that a sleeping phone is not waited for. */
export function useAttending({ session: { connection }, shown: { view, role, status } }: SessionProps): void {
  const table = waitsForPlayers(view) && role === "player" && status === "live" ? view.id : null;
  useEffect(() => {
    if (!table) return;
    const attend = (): void => void connection.link.ask("table:attend", { table, looking: !document.hidden });
    const timer = setInterval(attend, ATTEND_EVERY_MS);
    document.addEventListener("visibilitychange", attend);
    attend();
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", attend);
      // A new join is not taken for one that has fallen silent.
      const { view: now } = connection.state;
      if (now && !waitsForPlayers(now)) connection.catchUp();
    };
  }, [connection, table]);
}

/** In a heat that bets in turn, Ready ends the turn at any table. */
export function hasReady(view: TableView): boolean {
  return view.dealWhenReady || betsInTurn(view);
}

/** For the time that betting is open. A press waits for the chips before it to be confirmed, and a later chip cancels it. */
export function Ready({
  session: { connection },
  shown: { view, you, guest, status },
  betting,
  firstStep,
}: SessionProps & { betting: Betting; firstStep?: string | undefined }): ReactElement {
  const slip = JSON.stringify(betting.stakes);
  const [pressedOn, setPressedOn] = useState<string | null>(null);
  const marks = Object.values(betting.marks);
  const isPressed = pressedOn === slip && status === "live";
  const isDue = isPressed && marks.length === 0;
  const { id: table, round } = view;
  useEffect(() => {
    if (!isPressed) setPressedOn(null);
    // Sent once: repeated after a lost link, it could close betting on chips that were put down since.
    if (isDue) void connection.link.ask("bet:ready", { id: randomHex(9), table, round }).then(() => setPressedOn(null));
  }, [isPressed, isDue, connection, table, round]);

  const isReady = !!you?.ready && marks.length === 0;
  const isShort = marks.includes("short");
  const inHeat = isHeatOn(view.heat);
  const forfeits = inHeat && !backsAHand(betting.stakes);
  const awaited = view.seating
    .filter(({ id, ready }) => !ready && id !== guest)
    .filter(({ id, away, idle }) => (inHeat ? seatInHeat(view.heat, id)?.isPlaying : !away && !idle))
    .map(({ name }) => name);
  const names = awaited.slice(0, NAMES_SHOWN).join(t("stakes:comma")) + (awaited.length > NAMES_SHOWN ? "…" : "");
  const hint = (): string => {
    if (forfeits) return t("contest:orForfeit", view.limits);
    if (isReady) return awaited.length > 0 ? t("table:waitingFor", { names }) : "";
    if (isShort) return t("table:readyShort");
    if (view.turn) return t("contest:endsTurn");
    if (slipTotal(betting.stakes) === 0) return firstStep ?? t("table:freeHand");
    // Only the first of a crowd are listed.
    const isLast = awaited.length === 0 && view.crowd.seated <= view.seating.length;
    return t(isLast ? "table:readyLast" : "table:readyHint");
  };
  return (
    <div className="ready">
      <Button
        kind={isReady || forfeits ? "plain" : "primary"}
        {...(isReady && { icon: "check" as const })}
        busy={isPressed}
        aria-disabled={isReady || isShort || status !== "live"}
        onClick={() => isReady || isShort || setPressedOn(slip)}
      >
        {forfeits ? t("contest:forfeit", view.limits) : t("table:ready")}
      </Button>
      <p role="status">{hint()}</p>
    </div>
  );
}
