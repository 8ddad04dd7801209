import "./stage.css";
import "./stage-top.css";
import {
  awaitsDealer,
  backsAHand,
  bettingTimeMs,
  cardsInOrder,
  checkPlay,
  formatChips,
  isHeatOn,
  policyOf,
  roomOf,
  squeezeMs,
} from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { useBox } from "../../browser/use-box.ts";
import { Avatar } from "../../felt/avatar.tsx";
import { Countdown } from "../../felt/countdown.tsx";
import { Emblem } from "../../felt/emblem.tsx";
import { Hands, Reasons } from "../../felt/hands.tsx";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { NewTabLink } from "../../ui/new-tab-link.tsx";
import { useHostKey } from "../room/use-host-key.ts";
import { dealerKeyOf } from "../staff/keys.ts";
import { ownSqueeze } from "../table/presenter.ts";
import { isOwnTurn, mayBet } from "../table/session.ts";
import { Picture } from "../video/picture.tsx";
import type { PictureState } from "../video/use-picture.ts";
import { headlineOf } from "./headline.ts";
import type { SessionProps } from "./session.ts";

/** A second line for when there is no draw to explain. */
function hintOf(shown: SessionProps["shown"], firstStep: string | undefined): string | null {
  const { view, you, role, status } = shown;
  const { burnCard, results } = view.currentShoe;
  if (status !== "live") return null;
  if (view.due) return t("table:awaitingCard", { due: view.due });
  if (checkPlay(view) || view.phase !== "betting") return null;
  if (isHeatOn(view.heat)) {
    return mayBet(shown) && !backsAHand(you?.bets ?? {}) ? t("contest:orForfeit", view.limits) : null;
  }
  if (firstStep) return firstStep;
  if (burnCard && results.length === 0) return t("table:burned", { card: wording.card(burnCard) });
  if (view.deadline === null) return t("table:dealerCloses");
  return role === "player" ? t("table:bettingHint") : null;
}

function NoDealer({ table }: { table: string }): ReactElement {
  const { key } = useHostKey(roomOf(table));
  // Whoever has just started a server comes to the public tables first. A room's guests are only to wait.
  const mayDeal = !policyOf(roomOf(table)).hasOwner || !!key || !!dealerKeyOf(table).get();
  return (
    <div className="no-dealer centred framed" role="status">
      <h2>{t("table:needsDealer")}</h2>
      <p>{t("table:needsDealerText")}</p>
      {mayDeal && (
        <NewTabLink href={`/tables/${table}/dealer`} icon="person" className="button-small">
          {t("table:becomeDealer")}
        </NewTabLink>
      )}
    </div>
  );
}

function Shuffle(): ReactElement {
  return (
    <div className="shuffle layers">
      <span className="card-back" />
      <span className="card-back" />
      <span className="card-back" />
    </div>
  );
}

interface StageProps extends SessionProps {
  children: ReactNode;
  picture: PictureState;
  /** In place of the hint under the call. */
  prompt?: ReactNode;
  /** The hint for a newcomer, while betting is open. */
  firstStep?: string | undefined;
  /** It lies above the cards, and in their place while betting is open. */
  top?: ReactNode;
  /** It does not make way for a squeeze. */
  keepsTop?: boolean;
  /** It is the chat, which is of use at a table with no dealer too. */
  isChatOpen?: boolean;
}

/** The hands, the clock and the call. `children` are notices: the cards shrink for them, so that they cover nothing. */
export function Stage({
  session,
  shown,
  children,
  picture,
  prompt,
  firstStep,
  top,
  keepsTop,
  isChatOpen,
}: StageProps): ReactElement {
  const { view, faces, squeeze } = shown;
  // The holder has the cards and their clock in front of them.
  const watched = ownSqueeze(shown) ? null : squeeze;
  const headline = headlineOf(shown);
  const box = useBox(({ width, height, rem }) => ({ furnished: width > 5 * height && width > 40 * rem }));
  const stageBox = useBox(({ width, height, em }) => ({
    wide: width > 1.6 * height,
    roomy: width > 1.6 * height && width > 44 * em,
  }));
  const playBox = useBox(({ width, height, em }) => ({
    cramped: height < (width > 2 * height ? 22 : 20.5) * em,
    shallow: height < 13 * em,
    broad: width > 50 * em,
    spacious: height > (width > 50 * em ? 17 : 24) * em,
  }));
  const isLive = shown.status === "live";
  const isTopAll = !!top && view.phase === "betting";
  const topSize = isTopAll ? "all" : keepsTop || isChatOpen ? "kept" : watched ? "none" : "strip";
  const isTimed = isLive && view.phase === "betting" && view.deadline !== null;
  const needsDealer =
    isLive &&
    !isChatOpen &&
    awaitsDealer(view) &&
    cardsInOrder(view.hands).length === 0 &&
    view.stakes.bettors === 0 &&
    !isTimed &&
    !checkPlay(view);
  const clock = isTimed && (
    <Countdown deadline={view.deadline} totalMs={bettingTimeMs(view)} clock={session.connection} />
  );
  return (
    <div ref={stageBox} className="stage" data-needs-dealer={needsDealer} data-picture={picture.isPlaced}>
      {picture.isPlaced && <Picture picture={picture} hasSound={!!view.camera?.sound} />}
      {children}
      <div ref={playBox} className="stage-play" data-top={top ? topSize : undefined}>
        {top && <div className="stage-top">{top}</div>}
        <div ref={box} className="stage-hands">
          <dl className="placard terms">
            <dt>{t("table:min")}</dt>
            <dd>{formatChips(view.limits.min)}</dd>
            <dt>{t("table:max")}</dt>
            <dd>{formatChips(view.limits.max)}</dd>
          </dl>
          <span className="shoe">
            <span className="card-back" />
          </span>
          <Hands
            hands={view.hands}
            faces={faces}
            $peel={watched ? session.connection.$peel : undefined}
            enlarged={watched?.positions}
            winner={view.result?.winner}
            due={view.due}
          >
            {!isTopAll && clock}
            {!isTimed && (view.phase === "shuffling" ? <Shuffle /> : <Emblem variant={view.variant} />)}
          </Hands>
        </div>
      </div>
      <div className="call" data-prompt={!!prompt} data-clock={(isTopAll && isTimed) || !!watched}>
        {isTopAll && clock}
        {watched && <Countdown deadline={watched.until} totalMs={squeezeMs(view.timing)} clock={session.connection} />}
        {watched && (
          <span key={watched.side} className="call-holder" data-side={watched.side}>
            <Avatar person={watched.holder} />
          </span>
        )}
        <p
          className="call-headline"
          key={headline}
          data-side={view.result?.winner}
          data-named={(!!squeeze || (!!view.turn && !isOwnTurn(shown))) && !view.result}
        >
          {headline}
        </p>
        {view.decisions.player ? (
          <Reasons decisions={view.decisions} />
        ) : (
          prompt || <p className="reasons">{hintOf(shown, firstStep)}</p>
        )}
      </div>
      {needsDealer && <NoDealer table={view.id} />}
    </div>
  );
}
