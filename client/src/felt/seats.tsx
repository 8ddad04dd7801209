import "./seats.css";
import { MAIN_BETS, type ReactionName, type Seat, seatsAt, slipTotal, type TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useMedia } from "../browser/use-media.ts";
import { t } from "../i18n/text.ts";
import { Avatar, Drawing } from "./avatar.tsx";
import { ChipStack, formatCompact } from "./chip.tsx";
import { Net } from "./net.tsx";
import { PersonName } from "./person-name.tsx";

/** The seat numbers to draw: this player's, the one whose turn it is, the other taken ones, then free ones, as far as there is room. */
export function useSeatsInSight(view: TableView, you: string | undefined): number[] {
  const { seating, turn } = view;
  const isTablet = useMedia("(min-width: 44rem) and (min-height: 36rem)");
  const isWide = useMedia("(min-width: 62rem) and (min-height: 36rem)");
  const isZoomed = useMedia("(max-width: 19.99rem)");
  const room = isWide ? 14 : isTablet ? 10 : isZoomed ? 4 : 7;
  const weight = ({ id, seat }: Seat): number => 2 * Number(id === you) + Number(seat === turn);
  const taken = [...seating].sort((a, b) => weight(b) - weight(a)).map(({ seat }) => seat);
  const first = Array.from({ length: Math.min(room, seatsAt(view) ?? room) }, (_, index) => index + 1);
  return [...new Set([...taken, ...first])].slice(0, room).sort((a, b) => a - b);
}

/** Whether that seat's bet is down, and may not be seen yet. */
export function hasSecretBet({ stakes, phase }: TableView, seat: number): boolean {
  return phase === "betting" && !!stakes.secretSeats?.includes(seat) && !stakes.bySeat[seat];
}

interface SeatsProps {
  view: TableView;
  numbers: number[];
  /** These three are guests' ids. */
  you: string | undefined;
  leader: string | undefined;
  speaker: string | undefined;
  /** A new `number` plays the same one again. */
  reactions: readonly { guest: string; reaction: ReactionName; number: number }[];
  onChoose?: ((guest: string) => void) | undefined;
}

function Occupant({ seat, view, leader, reactions, onChoose }: SeatsProps & { seat: Seat }): ReactElement {
  const slip = view.stakes.bySeat[seat.seat] ?? {};
  const staked = slipTotal(slip);
  const net = view.payouts?.top.find(({ id }) => id === seat.id)?.net;
  const reacted = reactions.find(({ guest }) => guest === seat.id);
  return (
    <>
      <span className="seat-stake line">
        {net !== undefined && <Net amount={net} format={formatCompact} />}
        {staked === 0 && hasSecretBet(view, seat.seat) && (
          <b className="tag" role="img" aria-label={t("contest:secretBet")}>
            ?
          </b>
        )}
        {net === undefined && staked > 0 && (
          <>
            <ChipStack key={staked} amount={staked} plain />
            <b>{formatCompact(staked)}</b>
          </>
        )}
      </span>
      <span className="seat-avatar disc">
        <Avatar person={seat} />
        {seat.id === leader && (
          <span className="crowned" role="img" aria-label={t("company:leads")}>
            <Drawing name="crown" />
          </span>
        )}
        {reacted && (
          <span key={reacted.number} className="seat-reaction disc">
            <Drawing name={reacted.reaction} />
          </span>
        )}
        <span className="seat-sides">
          {MAIN_BETS.filter((bet) => slip[bet]).map((bet) => (
            <i key={bet} className="disc side-fill" data-side={bet} role="img" aria-label={t(`game:bet.${bet}`)}>
              {t(`game:initial.${bet}`)}
            </i>
          ))}
        </span>
      </span>
      <PersonName person={seat} among={view.seating} />
      {seat.ready && <span className="visually-hidden">{t("table:isReady")}</span>}
      {seat.away && <span className="visually-hidden">{t("table:away")}</span>}
      {onChoose && (
        <button
          type="button"
          className="seat-button"
          aria-label={t("company:about", { name: seat.name })}
          aria-haspopup="dialog"
          onClick={() => onChoose(seat.id)}
        />
      )}
    </>
  );
}

/** The seats along the rail, each with its face and name, its stack and the hands that it backs. */
export function Seats(props: SeatsProps): ReactElement {
  const { view, numbers, you, speaker } = props;
  return (
    <ol className="seats plain-list" aria-label={t("table:seats")}>
      {numbers.map((number, index) => {
        const seat = view.seating.find((each) => each.seat === number);
        // From -1 at the left end of the rail to 1 at the right.
        const along = (2 * index + 1) / numbers.length - 1;
        const style = { "--lift": 1 - Math.sqrt(1 - along ** 2) };
        return (
          <li
            key={number}
            className="seat"
            style={style}
            data-seat={number}
            data-you={!!seat && seat.id === you}
            data-speaking={!!seat && seat.id === speaker}
            data-turn={number === view.turn}
            data-away={seat?.away}
            data-ready={view.phase === "betting" ? seat?.ready : undefined}
          >
            {seat ? (
              <Occupant seat={seat} {...props} />
            ) : (
              <span
                className="seat-avatar seat-free disc"
                role="img"
                aria-label={t("table:freeSeat", { seat: number })}
              >
                {number}
              </span>
            )}
          </li>
        );
      })}
    </ol>
  );
}
