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
import type { CSSProperties, ReactElement } from "preact/compat";
import { useBox } from "../../browser/use-box.ts";
import { ChipStack, formatCompact } from "../../felt/chip.tsx";
import { formatNet } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Icon } from "../../ui/icon.tsx";
import { colourOf, MAIN_ROW, rowsOf } from "./layouts.ts";
import { formatShare } from "./share.ts";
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

function Spot({ offer, view, betting, settlement }: SpotsProps & { offer: Offer }): ReactElement {
  const { bet, min } = offer;
  const [ratio, exception] = printOf(offer);
  const { totals } = view.stakes;
  const total = totals[bet] ?? 0;
  const mainTotal = MAIN_BETS.reduce((sum, each) => sum + (totals[each] ?? 0), 0);
  const share = isMainBet(bet) && mainTotal > 0 ? formatShare(total, mainTotal) : null;
  const stake = betting?.stakes[bet];
  const mark = betting?.marks[bet];
  const outcome = view.result ? outcomeOf(offer.lines, showdownOf(view.hands)) : undefined;
  const won = settlement?.bets.find((settled) => settled.bet === bet)?.won;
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
      aria-disabled={!betting?.isOpen}
      tabIndex={betting ? 0 : -1}
      style={{ "--share": share && `${(100 * total) / mainTotal}%` } as CSSProperties}
      onClick={() => betting?.place(bet)}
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
      {betting?.returned?.bets.includes(bet) && (
        <span key={betting.returned.number} className="spot-returned">
          <ChipStack amount={betting.chosen} plain />
        </span>
      )}
    </button>
  );
}

/** The printed layout, from the bets that the table offers. */
export function Spots(props: SpotsProps): ReactElement {
  const { offers } = props.view;
  const box = useBox<HTMLFieldSetElement>(({ width, em }) => ({
    narrow: width <= 36 * em,
    wide: width > 36 * em,
    medium: width > 36 * em && width <= 52 * em,
  }));
  return (
    <fieldset ref={box} className="spots stack" aria-label={t("table:spots")}>
      {(props.isMainOnly ? [MAIN_ROW] : rowsOf(props.view)).map((row) => (
        <div key={row[0]} className={row === MAIN_ROW ? "spots-main" : "spots-side"}>
          {row
            .flatMap((bet) => offers.filter((offer) => offer.bet === bet))
            .map((offer) => (
              <Spot key={offer.bet} offer={offer} {...props} />
            ))}
        </div>
      ))}
    </fieldset>
  );
}
