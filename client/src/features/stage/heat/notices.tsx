import { backsAHand, type Heat, roomOf, type StatementLine, seatInHeat, slipOf } from "@baccarat/shared";
import { type ReactElement, useEffect, useEffectEvent } from "preact/compat";
import { heatName, namesOf, tieText } from "../../../felt/heat-wording.ts";
import { t } from "../../../i18n/text.ts";
import { Toast } from "../../../ui/toast.tsx";
import { useFetched } from "../../requests/use-fetched.ts";
import { callOf, noteCall } from "../../room/own-heat.tsx";
import { isResultComing } from "../../table/session.ts";
import type { SessionProps } from "../session.ts";

const TIE_NOTICE_MS = 12_000;

type HeatProps = SessionProps & { heat: Heat };

/** Those since the player last backed a hand. `lines` are newest first. */
function latestForfeits(lines: StatementLine[]): StatementLine[] {
  const end = lines.findIndex(
    (line) => line.kind === "reset" || (line.kind === "round" && backsAHand(slipOf(line.settlement))),
  );
  return lines.slice(0, end < 0 ? undefined : end).filter(({ kind }) => kind === "forfeit");
}

/** From the statement, so that a phone that slept through them is told too. */
function Forfeits({ session: { token }, shown, heat }: HeatProps): ReactElement | null {
  // A round has two lines at most.
  const query = { limit: Math.min(200, 2 * heat.roundsPlayed) };
  const input = isResultComing(shown) ? null : { room: roomOf(shown.view.id), bearer: token, query };
  const { data } = useFetched("GET /rooms/:room/me/statement", input, { keepLast: true });
  const forfeits = latestForfeits(data?.items ?? []);
  const amount = -forfeits.reduce((sum, line) => sum + line.amount, 0);
  if (forfeits.length === 0) return null;
  return (
    <Toast key={forfeits[0]?.at} tone="warn">
      {t("heat:forfeited", { count: forfeits.length, amount })}
    </Toast>
  );
}

function endText(heat: Heat): string {
  const through = heat.seats.filter(({ advances }) => advances);
  const outcome = t(heat.isFinal ? "heat:wonBy" : "heat:endedWith", { name: heatName(heat), names: namesOf(through) });
  return [tieText(heat), through.length > 0 && outcome].filter(Boolean).join(" ");
}

/** What a table's heat has to tell everyone. With `onCalled`, it also has its own player sit down and tells of their forfeits. */
export function HeatNotices({ onCalled, ...table }: HeatProps & { onCalled?: () => void }): ReactElement {
  const { heat, shown } = table;
  const call = onCalled && shown.status === "live" ? callOf(heat, shown.guest) : null;
  const answerCall = useEffectEvent((name: string) => {
    noteCall(name);
    onCalled?.();
  });
  useEffect(() => void (call && answerCall(call)), [call]);
  const key = `${heat.contest} ${heat.stage} ${heat.number}`;
  const ending = heat.state === "ended" && endText(heat);
  return (
    <>
      {onCalled && heat.roundsPlayed > 0 && seatInHeat(heat, shown.guest) && (
        <Forfeits key={`forfeits ${key}`} {...table} />
      )}
      {heat.state === "tieBreak" && (
        <Toast key={`tie ${key}`} forMs={TIE_NOTICE_MS}>
          {tieText(heat)}
        </Toast>
      )}
      {ending && (
        <Toast key={`end ${key}`} tone="good">
          {ending}
        </Toast>
      )}
    </>
  );
}
