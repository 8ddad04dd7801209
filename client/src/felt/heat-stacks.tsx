import "./heat-stacks.css";
import {
  betsInTurn,
  bettingOrder,
  compareSeats,
  formatChips,
  gapToLine,
  type Heat,
  type HeatSeat,
  isHeatOn,
  MAIN_BETS,
  placeIn,
  type Slip,
  slipTotal,
  type TableView,
} from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { t } from "../i18n/text.ts";
import { Icon } from "../ui/icon.tsx";
import { aimOf, heatName, outcomeText, progressOf, tieText } from "./heat-wording.ts";
import { PersonName } from "./person-name.tsx";
import { hasSecretBet } from "./seats.tsx";

/** Exactly, since a tournament's bets are worked out from one another. Side bets are added up. */
function Stakes({ slip }: { slip: Slip }): ReactElement {
  const main = MAIN_BETS.filter((bet) => slip[bet]);
  const aside = slipTotal(slip) - main.reduce((sum, bet) => sum + (slip[bet] ?? 0), 0);
  return (
    <>
      {main.map((bet) => (
        <span key={bet} className="heat-stake side-fill" data-side={bet}>
          <span aria-hidden="true">{t(`game:initial.${bet}`)}</span>
          <span className="visually-hidden">{t(`game:bet.${bet}`)}</span> {formatChips(slip[bet] ?? 0)}
        </span>
      ))}
      {aside > 0 && <span className="heat-stake">+{formatChips(aside)}</span>}
    </>
  );
}

interface StacksProps {
  heat: Heat;
  you?: string | undefined;
  /** The heat's table, for the round's bets and the turn. */
  view?: TableView | undefined;
  /** A tick stands for going through, and dimming for going out, so that names have the width. */
  isBrief?: boolean;
}

function slipAt(view: TableView | undefined, { seat }: HeatSeat): Slip {
  return (view && !view.result && view.stakes.bySeat[seat]) || {};
}

function Note({ heat, seat, view, isBrief }: StacksProps & { seat: HeatSeat }): ReactElement | null {
  const outcome = outcomeText(heat, seat);
  if (outcome && isBrief && !seat.withdrawn) {
    return (
      <>
        {seat.advances && <Icon name="check" />}
        <span className="visually-hidden">{outcome}</span>
      </>
    );
  }
  if (outcome) return <span className={seat.advances ? "tag" : "soft"}>{outcome}</span>;
  if (!view || view.result) {
    const showsSecrets = isHeatOn(heat) && seat.secretBets > 0 && !view;
    return showsSecrets ? (
      <span className="heat-secrets soft">{t("heat:secretsHeld", { count: seat.secretBets })}</span>
    ) : null;
  }
  if (hasSecretBet(view, seat.seat)) return <span className="tag">{t("heat:secret")}</span>;
  return <Stakes slip={slipAt(view, seat)} />;
}

/** By place, or in the order of betting while turns are taken. One that has yet to begin is the draw, by seat. */
export function HeatStacks({ heat, you, view, isBrief = false }: StacksProps): ReactElement {
  const isDraw = heat.roundsPlayed === 0 && heat.table === null;
  const byPlace = [...heat.seats].sort(compareSeats);
  const isInTurn = !!view && betsInTurn(view) && !view.result;
  const seats = isInTurn ? [...bettingOrder(heat), ...byPlace.filter(({ isPlaying }) => !isPlaying)] : byPlace;
  return (
    <ol className="heat-stacks plain-list" aria-label={t("heat:stacks")} style={{ "--seats": seats.length }}>
      {seats.map((seat) => (
        <li
          key={seat.id}
          data-you={seat.id === you}
          data-out={!seat.isPlaying && !seat.advances}
          data-above={seat.advances || (gapToLine(heat, seat) ?? 0) > 0}
          data-many-bets={Object.keys(slipAt(view, seat)).length > 1}
          aria-current={seat.seat === view?.turn || undefined}
        >
          <span className="heat-place">{isDraw ? seat.seat : placeIn(heat, seat)}</span>
          <PersonName person={seat} among={heat.seats} hasAvatar />
          <small className="heat-note line">
            <Note heat={heat} seat={seat} view={view} isBrief={isBrief} />
          </small>
          {!isDraw && <b>{formatChips(seat.balance)}</b>}
        </li>
      ))}
    </ol>
  );
}

interface CardProps extends StacksProps {
  /** The name of its table. */
  at?: string | undefined;
  /** What can be done about it. */
  children?: ReactNode;
}

export function HeatCard({ at, children, ...stacks }: CardProps): ReactElement {
  const { heat, view } = stacks;
  const tie = tieText(heat);
  return (
    <article className="heat-card" data-state={heat.state} aria-label={heatName(heat)}>
      <div className="heat-title bar">
        <b>{heatName(heat)}</b>
        <span className={isHeatOn(heat) ? "highlight" : "soft"}>{progressOf(heat, !!view?.result)}</span>
      </div>
      <small className="soft truncate">{[isHeatOn(heat) && at, aimOf(heat)].filter(Boolean).join(" · ")}</small>
      <HeatStacks {...stacks} />
      {tie && <small className="heat-tie soft">{tie}</small>}
      {children}
    </article>
  );
}
