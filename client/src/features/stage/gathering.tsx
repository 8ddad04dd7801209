import "./gathering.css";
import { MAIN_BETS, type Seat, slipTotal, stakesOf, type TableView } from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { useBox } from "../../browser/use-box.ts";
import { Avatar, Drawing } from "../../felt/avatar.tsx";
import { formatCompact } from "../../felt/chip.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { t } from "../../i18n/text.ts";
import { Icon } from "../../ui/icon.tsx";

const MOST_SHOWN = 14;

/** Their biggest main bet, or else what they have on the side bets. */
function Backing({ seat, view }: { seat: Seat; view: TableView }): ReactElement {
  const slip = view.stakes.bySeat[seat.seat] ?? {};
  const [side] = MAIN_BETS.filter((bet) => slip[bet]).sort((a, b) => (slip[b] ?? 0) - (slip[a] ?? 0));
  if (slipTotal(slip) === 0) return <small className="soft">{seat.away ? t("table:away") : "\u00a0"}</small>;
  return (
    <small className="gathered-bet side-fill" data-side={side}>
      {side && `${t(`game:initial.${side}`)} `}
      {formatCompact(side ? (slip[side] ?? 0) : slipTotal(slip))}
      {side && stakesOf(slip).length > 1 && " +"}
    </small>
  );
}

interface GatheringProps {
  view: TableView;
  you?: string | undefined;
  leader?: string | undefined;
  onChoose?: (guest: string) => void;
  /** Where friends can be invited. */
  onInvite?: (() => void) | undefined;
  /** A line under them. */
  children: ReactNode;
}

/** The people at the table, large, in whatever room the roads leave while betting is open. */
export function Gathering({ view, you, leader, onChoose, onInvite, children }: GatheringProps): ReactElement {
  const people = view.seating.slice(0, MOST_SHOWN);
  const invites = !!onInvite && people.length < 4;
  const count = people.length + Number(invites);
  const box = useBox(({ height, em }) => ({ low: height < 9 * em, flat: height < 5.8 * em, shut: height < 2.6 * em }));
  return (
    <div ref={box} className="gathering" style={{ "--count": Math.max(count, 1) }} data-many={count > 7}>
      {/* The seats say all of this to a screen reader, and take the keyboard. */}
      <div className="gathered-row" aria-hidden="true">
        {people.map((seat) => (
          <button
            key={seat.id}
            type="button"
            className="gathered"
            tabIndex={-1}
            data-you={seat.id === you}
            data-away={seat.away}
            data-ready={seat.ready}
            onClick={() => onChoose?.(seat.id)}
          >
            <span className="gathered-face">
              <Avatar person={seat} />
              {seat.id === leader && (
                <span className="crowned">
                  <Drawing name="crown" />
                </span>
              )}
            </span>
            <PersonName person={seat} among={view.seating} />
            <Backing seat={seat} view={view} />
          </button>
        ))}
        {invites && (
          <button type="button" className="gathered gathered-invite" tabIndex={-1} onClick={onInvite}>
            <span className="gathered-face">
              <Icon name="plus" />
            </span>
            <span className="person-name">{t("room:invite")}</span>
          </button>
        )}
      </div>
      {children && <p className="first-step">{children}</p>}
    </div>
  );
}
