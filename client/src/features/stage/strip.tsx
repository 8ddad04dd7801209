import { nextPosition, type Person } from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { IconButton } from "../../ui/button.tsx";
import { Shield } from "../fairness/fairness.tsx";
import type { PictureState } from "../video/use-picture.ts";
import type { SessionProps } from "./session.ts";
import { Winners } from "./winners.tsx";

interface StripProps extends SessionProps {
  picture: PictureState;
  newLeader: Person | null;
  /** The winners are named on the stage, so it only counts them. */
  onlyCounts?: boolean;
  onOpenFairness?: () => void;
  children?: ReactNode;
}

/** The dealer's edge of the table: where the shoe stands, who won, and whether the cards check out. */
export function Strip({ shown, picture, newLeader, onlyCounts, onOpenFairness, children }: StripProps): ReactElement {
  const { view, isBehind } = shown;
  const count = view.payouts?.winners ?? 0;
  const hasNews = count > 0 || (!!newLeader && !onlyCounts);
  const { number, lastRound } = view.currentShoe;
  const awaitsConfirmation = view.shoe === "physical" && !isBehind && !view.result && nextPosition(view.hands) === null;
  return (
    <div className="strip bar" data-busy={awaitsConfirmation || hasNews}>
      <p className="strip-round">
        {lastRound ? <mark>{t("table:lastRound")}</mark> : t("table:shoeAndRound", { shoe: number, round: view.round })}
      </p>
      {hasNews && (
        <p className="winners row">
          {count > 0 && (
            <b>{view.contest?.state === "ended" ? t("table:lastWinners") : t("table:winners", { count })}</b>
          )}
          {!onlyCounts && <Winners view={view} newLeader={newLeader} />}
        </p>
      )}
      {awaitsConfirmation && <p className="winners row">{t("table:awaitingConfirmation")}</p>}
      <div className="strip-end line">
        <Shield shown={shown} onClick={onOpenFairness} />
        {picture.isHidden && (
          <IconButton icon="camera" label={t("video:show")} onClick={() => picture.setHidden(false)} />
        )}
        {children}
      </div>
    </div>
  );
}
