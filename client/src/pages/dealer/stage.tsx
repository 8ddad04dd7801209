import "./stage.css";
import {
  bettingTimeMs,
  type Card,
  type Decision,
  decisionsOf,
  formatChips,
  handsBefore,
  heldHand,
  isMainBet,
  nextPosition,
  outcomeOf,
  PHASES,
  type Position,
  type RoundResult,
  resultOf,
  SIDES,
  showdownOf,
  shownPhase,
  squeezeMs,
  type TableView,
  takesBets,
} from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import type { TableConnection } from "../../connection/table-connection.ts";
import { Countdown } from "../../felt/countdown.tsx";
import { facesOf } from "../../felt/faces.ts";
import { Hands, Reasons } from "../../felt/hands.tsx";
import type { Clock } from "../../felt/use-seconds-left.ts";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { type Draft, isChanged } from "./repayment.ts";

/** What the dealer says aloud, such as "Player draws. Banker stands on 6." `paid` is the result that is being corrected. */
function Call({ view, paid }: { view: TableView; paid: RoundResult | null }): ReactElement {
  const { phase } = view;
  const held = heldHand(view);
  // A dealer sees a squeezed card when the table does.
  const hands = held ? handsBefore(view.hands, held.positions[0] as Position) : view.hands;
  const decisions = decisionsOf(hands);
  const say = ({ side, total, draws, reason }: Decision): string =>
    t(reason === "natural" ? "dealer:call.natural" : draws ? "dealer:call.draws" : "dealer:call.stands", {
      side,
      total,
    });
  const draws = SIDES.flatMap((side) => (decisions[side] ? say(decisions[side]) : [])).join(" ");
  const bettor = takesBets(view) && view.heat?.seats.find(({ seat }) => seat === view.turn);
  const opening = bettor
    ? t("contest:turnOf", { name: wording.name(bettor) })
    : t(
        phase === "shuffling"
          ? "dealer:call.shuffling"
          : takesBets(view)
            ? "dealer:call.betting"
            : "dealer:call.dealing",
      );
  const result = nextPosition(hands) ? null : wording.result(resultOf(hands));
  return (
    <div className="console-call centred" role="status">
      {!(paid && result) && <p className="console-call-words">{held ? wording.squeeze(held) : draws || opening}</p>}
      {paid && <p className="console-call-paid">{t("dealer:paidAs", { result: wording.result(paid) })}</p>}
      {result && <p className="console-call-result highlight">{paid ? t("dealer:correctedTo", { result }) : result}</p>}
      <Reasons decisions={decisions} />
    </div>
  );
}

function Spots({ view: { offers, stakes, hands, result, secret } }: { view: TableView }): ReactElement {
  return (
    <ul className="console-spots plain-list" aria-label={t("dealer:stakes")}>
      {offers.map(({ bet, lines }) => {
        const outcome = result && outcomeOf(lines, showdownOf(hands));
        return (
          <li key={bet} data-side={isMainBet(bet) ? bet : undefined} data-outcome={outcome}>
            <span>{t(`game:bet.${bet}`)}</span> <b>{secret ? "?" : formatChips(stakes.totals[bet] ?? 0)}</b>{" "}
            {outcome && outcome !== "lose" && <small className="tag">{t(`dealer:outcome.${outcome}`)}</small>}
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
  $peel: TableConnection["$peel"];
  /** Shown in place of the table's cards. */
  draft: Draft | null;
  due: Position | null;
  /** Null while no card can be corrected. */
  onCorrect: ((position: Position) => void) | null;
}

function withDraft(view: TableView, { hands }: Draft): TableView {
  const result = nextPosition(hands) ? null : resultOf(hands);
  return { ...view, hands, decisions: decisionsOf(hands), result, deadline: null };
}

export function Stage({ view: table, clock, $peel, draft, due, onCorrect }: StageProps): ReactElement {
  const view = draft ? withDraft(table, draft) : table;
  const { timing } = view;
  const phase = shownPhase(view);
  const totalMs =
    phase === "betting"
      ? bettingTimeMs(view)
      : view.result
        ? timing.resultMs
        : heldHand(view)
          ? squeezeMs(timing)
          : timing.cardMs;
  const correctable = (drawn: ReactElement, position: Position, card: Card): ReactElement => (
    <button
      type="button"
      aria-label={`${t("dealer:correct", { position })}: ${wording.card(card)}`}
      onClick={() => onCorrect?.(position)}
    >
      {drawn}
    </button>
  );
  return (
    <div className="console-stage felt framed" data-variant={view.variant}>
      <ol className="console-phases plain-list line centred" aria-label={t("dealer:phases")}>
        {PHASES.map((each) => (
          <li key={each} aria-current={each === phase ? "step" : undefined}>
            <span>{t(`game:phase.${each}`)}</span>
          </li>
        ))}
      </ol>

      <Hands
        hands={view.hands}
        faces={facesOf(view)}
        $peel={$peel}
        winner={view.result?.winner}
        due={view.shoe === "physical" ? due : null}
        renderCard={onCorrect ? correctable : undefined}
      >
        {clock && <Countdown deadline={view.deadline} totalMs={totalMs} clock={clock} />}
      </Hands>
      <Call view={view} paid={draft && isChanged(draft, table) ? table.result : null} />
      <Spots view={view} />
    </div>
  );
}
