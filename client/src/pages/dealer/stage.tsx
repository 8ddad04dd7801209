import "./stage.css";
import {
  awaitedCard,
  type Decision,
  formatChips,
  isMainBet,
  nextPosition,
  outcomeOf,
  PHASES,
  type Position,
  resultOf,
  SIDES,
  showdownOf,
  type TableView,
  takesBets,
  takesCards,
} from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Countdown } from "../../felt/countdown.tsx";
import { Hands, Reasons } from "../../felt/hands.tsx";
import type { Clock } from "../../felt/use-seconds-left.ts";
import { useWording } from "../../felt/wording.ts";
import { useText } from "../../i18n/text.ts";

/** What the dealer says aloud, such as "Player draws. Banker stands on 6." */
function Call({ view }: { view: TableView }): ReactElement {
  const t = useText("dealer");
  const wording = useWording();
  const { phase, hands, decisions } = view;
  const say = ({ side, total, draws, reason }: Decision): string =>
    t(reason === "natural" ? "call.natural" : draws ? "call.draws" : "call.stands", { side, total });
  const draws = SIDES.flatMap((side) => (decisions[side] ? say(decisions[side]) : [])).join(" ");
  const opening = t(phase === "shuffling" ? "call.shuffling" : takesBets(view) ? "call.betting" : "call.dealing");
  return (
    <div className="console-call" role="status">
      <p className="console-call-words">{draws || opening}</p>
      {!nextPosition(hands) && <p className="console-call-result">{wording.result(resultOf(hands))}</p>}
      <Reasons decisions={decisions} />
    </div>
  );
}

function Spots({ view: { offers, stakes, hands, result, secret } }: { view: TableView }): ReactElement {
  const t = useText("dealer");
  const game = useText("game");
  return (
    <ul className="console-spots plain-list" aria-label={t("stakes")}>
      {offers.map(({ bet, lines }) => {
        const outcome = result && outcomeOf(lines, showdownOf(hands));
        return (
          <li key={bet} data-side={isMainBet(bet) ? bet : undefined} data-outcome={outcome}>
            <span>{game(`bet.${bet}`)}</span> <b>{secret ? "?" : formatChips(stakes.totals[bet] ?? 0)}</b>{" "}
            {outcome && outcome !== "lose" && <small>{t(`outcome.${outcome}`)}</small>}
          </li>
        );
      })}
    </ul>
  );
}

interface StageProps {
  view: TableView;
  /** Null while the link is down, when the deadline may have moved. */
  clock: Clock | null;
  onCorrect: (position: Position) => void;
}

export function Stage({ view, clock, onCorrect }: StageProps): ReactElement {
  const t = useText("dealer");
  const game = useText("game");
  const wording = useWording();
  const { phase, timing } = view;
  const totalMs = phase === "betting" ? timing.bettingMs : view.result ? timing.resultMs : timing.cardMs;
  return (
    <div className="console-stage felt" data-variant={view.variant}>
      <ol className="console-phases plain-list" aria-label={t("phases")}>
        {PHASES.map((each) => (
          <li key={each} aria-current={each === phase ? "step" : undefined}>
            <span>{game(`phase.${each}`)}</span>
          </li>
        ))}
      </ol>
      <div className="console-hands">
        <Hands
          hands={view.hands}
          winner={view.result?.winner}
          due={takesCards(view) ? awaitedCard(view) : null}
          renderCard={(drawn, position, card) =>
            takesCards(view) ? (
              <button
                type="button"
                aria-label={`${t("correct", { position })}: ${wording.card(card)}`}
                onClick={() => onCorrect(position)}
              >
                {drawn}
              </button>
            ) : (
              drawn
            )
          }
        >
          {clock && <Countdown deadline={view.deadline} totalMs={totalMs} clock={clock} />}
        </Hands>
      </div>
      <Call view={view} />
      <Spots view={view} />
    </div>
  );
}
