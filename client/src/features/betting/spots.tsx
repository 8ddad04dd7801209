import "./spots.css";
import {
  formatRatio,
  isMainBet,
  MAIN_BETS,
  type Offer,
  outcomeOf,
  PUSH,
  type Settlement,
  showdownOf,
  type TableView,
} from "@baccarat/shared";
import { type CSSProperties, type ReactElement, useCallback, useRef } from "preact/compat";
import { useBox } from "../../browser/use-box.ts";
import { ChipStack, formatCompact } from "../../felt/chip.tsx";
import { wholePercent } from "../../felt/whole-percent.ts";
import { formatNet } from "../../felt/wording.ts";
import { memoWithTexts } from "../../i18n/memo-with-texts.ts";
import { t } from "../../i18n/text.ts";
import { Icon } from "../../ui/icon.tsx";
import { colourOf, MAIN_ROW, rowsOf } from "./layouts.ts";
import type { Betting } from "./use-betting.ts";

/** What is printed under a spot's name: its ratio, and for Banker the exception to it. */
function printOf({ bet, lines }: Offer): [ratio: string, exception: string | null] {
  if (bet !== "banker") {
    const ratios = lines.map(({ pays }) => pays).filter((pays) => pays !== PUSH);
    const ratio = formatRatio(Math.max(0, ...ratios));
    return [new Set(ratios).size > 1 ? t("table:upTo", { ratio }) : ratio, null];
  }
  const usual = formatRatio(lines.find(({ when }) => when === "bankerWins")?.pays ?? 0);
  const [{ when, pays } = { when: "bankerWins", pays: 0 }] = lines;
  if (when === "bankerWins") return [usual, null];
  const onSeven = pays === PUSH ? "threeCard7Pushes" : "threeCard7Pays";
  return [usual, t(`table:${when === "bankerWinsOn6" ? "sixPays" : onSeven}`, { ratio: formatRatio(pays) })];
}

interface SpotsProps {
  view: TableView;
  /** Left out on a screen that only shows the table. */
  betting?: Betting | undefined;
  settlement?: Settlement | null | undefined;
  /** Leaves out the side bets. */
  isMainOnly?: boolean;
}

/** Plain values, so that a chip draws again only the spots that it changes. */
interface SpotProps {
  offer: Offer;
  total: number;
  /** Of the three main bets, and 0 for a side bet. */
  mainTotal: number;
  stake: number | undefined;
  mark: Betting["marks"][Offer["bet"]];
  outcome: ReturnType<typeof outcomeOf> | undefined;
  won: number | undefined;
  isOpen: boolean;
  /** A chip that was refused here. A new number plays its return again. */
  returnedNumber: number | undefined;
  returnedChip: number | undefined;
  onPlace: Betting["place"] | undefined;
}

const Spot = memoWithTexts(function Spot({
  offer,
  total,
  mainTotal,
  stake,
  mark,
  outcome,
  won,
  isOpen,
  returnedNumber,
  returnedChip,
  onPlace,
}: SpotProps): ReactElement {
  const { bet, min } = offer;
  const [ratio, exception] = printOf(offer);
  const share = mainTotal > 0 ? wholePercent(total, mainTotal) : null;
  const label = [
    t(`game:bet.${bet}`),
    ratio,
    exception,
    stake && t("table:yourStake", { amount: stake }),
    mark && t(`table:${mark}`, { min }),
    share && t("table:share", { share }),
    outcome === "win" && t("table:spotWins"),
  ];
  return (
    <button
      type="button"
      className="spot"
      data-bet={bet}
      data-side={colourOf(bet)}
      data-outcome={outcome}
      data-mark={mark}
      data-staked={!!stake && outcome !== "lose"}
      aria-label={label.filter(Boolean).join(", ")}
      aria-disabled={!isOpen}
      tabIndex={onPlace ? 0 : -1}
      style={{ "--share": share && `${(100 * total) / mainTotal}%` } as CSSProperties}
      onClick={() => onPlace?.(bet)}
    >
      <span className="spot-name">{t(`game:bet.${bet}`)}</span>
      <span className="spot-ratio">
        {ratio} {exception && <small>{exception}</small>}
      </span>
      {(total > 0 || share) && (
        <span className="spot-crowd">
          {share && <b>{share}</b>}
          {total > 0 && (
            <span>
              <Icon name="chips" />
              {formatCompact(total)}
            </span>
          )}
        </span>
      )}
      {stake && (
        <span className="spot-stake">
          {won ? (
            <span className="spot-paid">
              <ChipStack amount={won} plain />
            </span>
          ) : null}
          <ChipStack key={stake} amount={stake} />
          {mark === "unconfirmed" && <Icon name="clock" />}
          {mark && mark !== "unconfirmed" && <span className="spot-tag tag">{t(`table:${mark}`, { min })}</span>}
          {won ? <span className="spot-tag tag">{formatNet(won)}</span> : null}
        </span>
      )}
      {returnedChip !== undefined && (
        <span key={returnedNumber} className="spot-returned">
          <ChipStack amount={returnedChip} plain />
        </span>
      )}
    </button>
  );
});

/** The printed layout, from the bets that the table offers. */
export function Spots({ view, betting, settlement, isMainOnly }: SpotsProps): ReactElement {
  const { offers, stakes } = view;
  const latest = useRef(betting);
  latest.current = betting;
  const place = useCallback<Betting["place"]>((bet) => latest.current?.place(bet), []);
  const mainTotal = MAIN_BETS.reduce((sum, each) => sum + (stakes.totals[each] ?? 0), 0);
  const showdown = view.result && showdownOf(view.hands);
  const spotOf = (offer: Offer): ReactElement => {
    const { bet, lines } = offer;
    const returned = betting?.returned?.bets.includes(bet) ? betting.returned : null;
    return (
      <Spot
        key={bet}
        offer={offer}
        total={stakes.totals[bet] ?? 0}
        mainTotal={isMainBet(bet) ? mainTotal : 0}
        stake={betting?.stakes[bet]}
        mark={betting?.marks[bet]}
        outcome={showdown ? outcomeOf(lines, showdown) : undefined}
        won={settlement?.bets.find((settled) => settled.bet === bet)?.won}
        isOpen={!!betting?.isOpen}
        returnedNumber={returned?.number}
        returnedChip={returned ? betting?.chosen : undefined}
        onPlace={betting && place}
      />
    );
  };
  const box = useBox<HTMLFieldSetElement>(({ width, em }) => ({
    narrow: width <= 36 * em,
    wide: width > 36 * em,
    medium: width > 36 * em && width <= 52 * em,
  }));
  return (
    <fieldset ref={box} className="spots stack" aria-label={t("table:spots")}>
      {(isMainOnly ? [MAIN_ROW] : rowsOf(view)).map((row) => (
        <div key={row[0]} className={row === MAIN_ROW ? "spots-main" : "spots-side"}>
          {row.flatMap((bet) => offers.filter((offer) => offer.bet === bet)).map(spotOf)}
        </div>
      ))}
    </fieldset>
  );
}
