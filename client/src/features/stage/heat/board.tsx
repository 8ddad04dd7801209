import "./heat.css";
import { bettingOrder, type Heat, isHeatOn, seatInHeat } from "@baccarat/shared";
import { type ReactElement, useEffect, useRef } from "preact/compat";
import { useStore } from "../../../browser/use-store.ts";
import { HeatStacks } from "../../../felt/heat-stacks.tsx";
import { aimOf, heatName, placeText, progressOf } from "../../../felt/heat-wording.ts";
import { t } from "../../../i18n/text.ts";
import { IconButton } from "../../../ui/button.tsx";
import { Checkbox } from "../../../ui/field.tsx";
import { mayBet } from "../../table/session.ts";
import type { SessionProps } from "../session.ts";

type HeatProps = SessionProps & { heat: Heat };

/** Chips show as soon as they are down, so it can be ticked before the player's turn. After that it says what was bet. */
function SecretSwitch({ session: { slip }, shown, heat }: HeatProps): ReactElement | null {
  const { isSecret } = useStore(slip.$state);
  const { view, you, guest, role } = shown;
  const seat = seatInHeat(heat, guest);
  if (!seat?.isPlaying || role !== "player" || !view.contest?.heats?.secretBets) return null;
  const order = bettingOrder(heat).map((each) => each.seat);
  const isYetToCome = !!view.turn && order.indexOf(seat.seat) > order.indexOf(view.turn);
  const canChoose = seat.secretBets > 0 && (mayBet(shown) || isYetToCome);
  return (
    <Checkbox
      label={t("heat:useSecret", { count: seat.secretBets })}
      checked={canChoose ? isSecret : !!you?.secret}
      disabled={!canChoose}
      onChange={(isChecked) => slip.setSecret(isChecked)}
    />
  );
}

/** Every stack and bet of the heat, in the cards' place while betting is open. */
export function Board({ onRoads, ...table }: HeatProps & { onRoads: () => void }): ReactElement {
  const { heat, shown } = table;
  const { view, guest } = shown;
  const rows = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = rows.current;
    if (!box) return;
    // It reports at once, and again when bets above the bettor's row, or a notice, have pushed that out of sight.
    const observer = new ResizeObserver(() =>
      box.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }),
    );
    for (const each of [box, ...box.children]) observer.observe(each);
    return () => observer.disconnect();
  }, [view.turn]);
  const count = heat.seats.length;
  return (
    <section
      className="heat-board"
      aria-label={heatName(heat)}
      data-size={count > 8 ? "large" : count > 3 ? "medium" : "small"}
    >
      <div className="heat-board-head line">
        <p>
          <b>{heatName(heat)}</b> <span>{aimOf(heat)}</span>
        </p>
        <SecretSwitch {...table} />
        <IconButton icon="expand" label={t("table:allRoads")} onClick={onRoads} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a large heat must scroll from the keyboard */}
      <div ref={rows} className="heat-board-rows" tabIndex={0}>
        <HeatStacks heat={heat} you={guest} view={view} />
      </div>
    </section>
  );
}

/** For the room's bar: the player's place in the heat, and how much of it is left. */
export function HeatPlace({ shown: { guest, view }, heat }: HeatProps): ReactElement {
  const seat = seatInHeat(heat, guest);
  const count = heat.rounds - heat.roundsPlayed;
  const left = (): string => {
    if (heat.state === "tieBreak" && view.result) return t("heat:tied");
    if (heat.state !== "playing") return progressOf(heat);
    // Beside a result, "Last round" would be read as that one.
    return view.result && count === 1 ? t("heat:oneToGo") : t("contest:roundsLeft", { count });
  };
  return (
    <>
      <span className="contest-place">
        {seat && isHeatOn(heat) ? placeText(heat, seat) : `${heatName(heat)} · ${t("contest:bracket")}`}
      </span>
      <span className="contest-left highlight">{left()}</span>
    </>
  );
}
