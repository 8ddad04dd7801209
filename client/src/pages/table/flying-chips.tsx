import { type CSSProperties, type ReactElement, useEffect, useRef, useState } from "preact/compat";
import type { SessionProps } from "../../features/stage/session.ts";
import { ChipStack } from "../../felt/chip.tsx";

interface Flight {
  id: string;
  amount: number;
  style: CSSProperties;
}

function centreOf(table: Element | null | undefined, selector: string): [x: number, y: number] | null {
  const box = table?.querySelector(selector)?.getBoundingClientRect();
  return box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : null;
}

/** Carries each winner's chips from the spot that won to their seat, and this player's to their balance. */
export function FlyingChips({ shown: { view, guest: you, you: own } }: Pick<SessionProps, "shown">): ReactElement {
  const { payouts, stakes } = view;
  const [ownNet, ownSeat] = [own?.settlement?.net ?? 0, own?.seat ?? 0];
  const [flights, setFlights] = useState<Flight[]>([]);
  const layer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const table = layer.current?.parentElement;
    // At a crowded table this player may not be among those who are named.
    const others = payouts?.top.filter(({ id }) => id !== you) ?? [];
    const winners = [{ id: you ?? "", seat: ownSeat, net: ownNet }, ...others].filter(({ net }) => net > 0);
    setFlights(
      winners.flatMap(({ id, seat, net }, index) => {
        const spots = Object.keys(stakes.bySeat[seat] ?? {}).map(
          (bet) => `.spot[data-bet="${bet}"][data-outcome="win"]`,
        );
        const from = centreOf(table, spots.join() || '.spot[data-outcome="win"]');
        const to = centreOf(table, id === you ? ".tray-balance" : `.seat[data-seat="${seat}"] .seat-avatar`);
        if (!from || !to) return [];
        const travel = `${to[0] - from[0]}px, ${to[1] - from[1]}px`;
        const style = { left: from[0], top: from[1], "--travel": travel, animationDelay: `${900 + index * 90}ms` };
        return [{ id, amount: net, style }];
      }),
    );
  }, [payouts, stakes, you, ownNet, ownSeat]);
  return (
    <div ref={layer} aria-hidden="true" className="flying-chips">
      {flights.map(({ id, amount, style }) => (
        <span key={id} style={style}>
          <ChipStack amount={amount} plain />
        </span>
      ))}
    </div>
  );
}
