import "./seats.css";
import { MAIN_BETS, type Seat, slipTotal, type TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useMedia } from "../browser/use-media.ts";
import { t } from "../i18n/text.ts";
import { ChipStack, formatCompact } from "./chip.tsx";
import { Net } from "./net.tsx";
import { PersonName } from "./person-name.tsx";

/** A flag, or a character with its marks and whatever is joined to it. Firefox 115 has no `Intl.Segmenter`. */
const FIRST_GRAPHEME = /^(?:\p{RI}{2}|.(?:[\p{M}\p{EMod}]|\u200d.)*)/u;

/** The seat numbers to draw: this player's, then the taken ones, then free ones, as far as there is room. */
function seatsInSight({ seats, seating }: TableView, you: string | undefined, room: number): number[] {
  const taken = [...seating].sort((a, b) => Number(b.id === you) - Number(a.id === you)).map(({ seat }) => seat);
  const first = Array.from({ length: Math.min(room, seats ?? room) }, (_, index) => index + 1);
  return [...new Set([...taken, ...first])].slice(0, room).sort((a, b) => a - b);
}

function Occupant({ seat, view }: { seat: Seat; view: TableView }): ReactElement {
  const slip = view.stakes.bySeat[seat.seat] ?? {};
  const staked = slipTotal(slip);
  const net = view.payouts?.top.find(({ id }) => id === seat.id)?.net;
  const [initial] = FIRST_GRAPHEME.exec(seat.name) ?? [];
  return (
    <>
      <span className="seat-stake line">
        {net !== undefined && <Net amount={net} format={formatCompact} />}
        {net === undefined && staked > 0 && (
          <>
            <ChipStack key={staked} amount={staked} plain />
            <b>{formatCompact(staked)}</b>
          </>
        )}
      </span>
      <span className="seat-avatar disc" style={{ "--hue": seat.seat * 47 }}>
        <span aria-hidden="true">{initial?.toUpperCase()}</span>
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
    </>
  );
}

/** The seats along the rail, each with its name, its stack and the hands that it backs. */
export function Seats({ view, you }: { view: TableView; you: string | undefined }): ReactElement {
  const isTablet = useMedia("(min-width: 44rem) and (min-height: 36rem)");
  const isWide = useMedia("(min-width: 62rem) and (min-height: 36rem)");
  const isZoomed = useMedia("(max-width: 19.99rem)");
  const numbers = seatsInSight(view, you, isWide ? 14 : isTablet ? 10 : isZoomed ? 4 : 7);
  return (
    <ol className="seats plain-list" data-many={numbers.length > 7} aria-label={t("table:seats")}>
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
            data-away={seat?.away}
            data-ready={view.phase === "betting" ? seat?.ready : undefined}
          >
            {seat ? (
              <Occupant seat={seat} view={view} />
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
