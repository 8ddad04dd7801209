import "./console.css";
import {
  type Answer,
  accepted,
  awaitedCard,
  type Card,
  canCorrectPayment,
  cardAt,
  type Hands,
  isCardPhase,
  nextPosition,
  type Person,
  POSITIONS,
  type Position,
  type TableView,
  takesCards,
} from "@baccarat/shared";
import { type MouseEvent, type ReactElement, useLayoutEffect, useMemo, useRef, useState } from "preact/compat";
import { Stored } from "../../browser/stored.ts";
import { useDebounced, useSettled } from "../../browser/use-settled.ts";
import { useStore } from "../../browser/use-store.ts";
import { useWakeLock } from "../../browser/use-wake-lock.ts";
import type { TableConnection } from "../../connection/table-connection.ts";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { useReloadOnUpgrade } from "../../features/requests/reload.tsx";
import { HeatCard } from "../../felt/heat-stacks.tsx";
import { Scoreboard } from "../../felt/scoreboard.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { DialogNotice } from "../../ui/dialog.tsx";
import { Advice } from "./advice.tsx";
import { CameraPanel } from "./camera-panel.tsx";
import { CardEntry, type Unsent } from "./card-entry.ts";
import { Chat } from "./chat.tsx";
import { Controls } from "./controls.tsx";
import { CorrectionPause } from "./correction-pause.ts";
import { CorrectionDialog, EndShoeDialog, FreeSeatDialog, VoidDialog } from "./dialogs.tsx";
import { Keypad } from "./keypad.tsx";
import { nextStep } from "./next-step.ts";
import { Announcements, ProblemNotice } from "./notices.tsx";
import { type Draft, Repayment } from "./repayment.ts";
import { Roster, useRoster } from "./roster.tsx";
import { Stage } from "./stage.tsx";
import { useConsoleKeys } from "./use-console-keys.ts";

type OpenDialog =
  | { name: "void" | "endShoe"; round: number }
  | { name: "correct"; round: number; position: Position; isPaid: boolean }
  | { name: "freeSeat"; person: Person };

/** A void belongs to the round that it was begun in, and a correction to its card. Another console can end either. */
function hasLapsed(dialog: OpenDialog, round: number, hands: Hands, draft: Draft | null): boolean {
  if (dialog.name !== "correct") return dialog.name === "void" && dialog.round !== round;
  return dialog.round !== round || !cardAt(hands, dialog.position) || (dialog.isPaid && !draft);
}

/** What a tab keeps of a dealer's unfinished work at one table. */
function openCardEntry(connection: TableConnection, table: string): { entry: CardEntry; repayment: Repayment } {
  const kept = <Value,>(name: string): Stored<Value | null> =>
    new Stored<Value | null>(`${name}.${table}`, null, "tab");
  const pause = new CorrectionPause(connection, kept<number>("heldRound"));
  const repayment = new Repayment(connection, kept<Draft>("correction"), pause);
  return { repayment, entry: new CardEntry(connection, kept<Unsent>("unsentCards"), repayment) };
}

const BRIEF_EXCHANGE_MS = 300;

/** Most exchanges of shares are over in a blink, and would only flash. Those show as a press that took a moment. */
function useSteadyView(view: TableView): TableView {
  const steady = useRef(view);
  const waitingIn = view.sharesDue ? view.round : null;
  if (useDebounced(waitingIn, BRIEF_EXCHANGE_MS) === waitingIn || waitingIn === null) steady.current = view;
  return steady.current;
}

interface ConsoleProps {
  view: TableView;
  /** What is wrong with the link, if anything. */
  trouble: string | null;
  connection: TableConnection;
  dealerKey: string;
}

export function Console({ view: latest, trouble, connection, dealerKey }: ConsoleProps): ReactElement {
  const view = useSteadyView(latest);
  const { entry, repayment } = useMemo(() => openCardEntry(connection, view.id), [connection, view.id]);
  const { typed, queued, stop, warning } = useStore(entry.$state);
  const { draft, isSending, failure } = useStore(repayment.$state);
  const { hands } = draft ?? view;
  const [hasPicture, setHasPicture] = useState(false);
  const roster = useRoster(connection, view);
  const [dialog, setDialog] = useState<OpenDialog | null>(null);
  const bigButton = useRef<HTMLButtonElement>(null);
  if (dialog && hasLapsed(dialog, view.round, hands, draft)) setDialog(null);
  const { round } = view;
  const firstRound = useRef(round);
  const isReal = view.shoe === "physical";
  const step = nextStep(view, draft);
  const position = draft ? nextPosition(hands) : awaitedCard(view);
  const isLive = trouble === null;
  const hasStep = isLive && !isSending && step !== "enter" && step !== "hold" && step !== "awaitShares";
  const canAdvance = useSettled(`${view.step} ${JSON.stringify(draft?.hands)}`) && hasStep;
  const canCorrect = takesCards(view) || (canCorrectPayment(view) && !isSending);
  useWakeLock();
  useReloadOnUpgrade(!isLive, !isCardPhase(view) && !draft);
  useLayoutEffect(() => repayment.follow(), [repayment]);
  useLayoutEffect(() => {
    if (round !== firstRound.current) entry.startRound();
  }, [entry, round]);

  const focusBigButton = (): void => bigButton.current?.focus({ preventScroll: true });
  const report = (sending: Promise<Answer>): void =>
    void sending.then((answer) => answer.ok || entry.warn({ kind: "refused", error: answer.error }));
  const keepPayment = (): void => {
    entry.resume();
    repayment.cancel();
    focusBigButton();
  };
  const advance = (): void => {
    if (!canAdvance) return;
    if (step === "keepPayment") keepPayment();
    else if (step === "payAgain") {
      entry.resume();
      void repayment.send();
    } else entry.advanceFrom(view);
  };
  const correct = (place: Position | undefined): void => {
    if (!place || !canCorrect) return;
    const isPaid = !takesCards(view);
    entry.resume();
    entry.warn(null);
    if (isPaid) repayment.begin(view);
    setDialog({ name: "correct", round, position: place, isPaid });
  };
  const replaceCard = async (place: Position, card: Card, reason: string): Promise<void> => {
    if (draft) repayment.correct(place, card, reason);
    else if (accepted(await connection.enterCard(place, card, reason)).warning) entry.warn({ kind: "exhausted", card });
  };

  const endedCard = useConsoleKeys({
    round,
    entry: isReal ? entry : null,
    isCardAwaited: position !== null,
    onAdvance: advance,
    onCorrectLast: () => correct(POSITIONS.findLast((each) => cardAt(hands, each))),
    onTyping: focusBigButton,
  });
  useLayoutEffect(() => {
    if (!dialog) bigButton.current?.focus({ preventScroll: true });
  }, [dialog]);

  // After a tap or click on any other button, Space must still take the next step.
  const afterClick = ({ detail, target }: MouseEvent): void => {
    if (detail > 0 && !dialog && (target as Element).closest("button")) focusBigButton();
    // A checkbox takes focus only once the click is over, and Space would then switch the microphone.
    if (detail > 0 && (target as Element).closest(".checkbox")) setTimeout(focusBigButton);
  };

  const panel = { view, connection, report };
  const modal = { connection, onClose: () => setDialog(null) };
  const toCorrect = dialog?.name === "correct" && cardAt(hands, dialog.position);
  return (
    <div className="console" onClickCapture={afterClick}>
      <div className="console-alerts stack stack-tight">
        <ErrorNotice error={trouble} />
        {stop && <ProblemNotice problem={stop} onClose={() => entry.resume()} />}
        {warning && <ProblemNotice problem={warning} onClose={() => entry.warn(null)} />}
        {failure && <ProblemNotice problem={failure} onClose={() => repayment.dismissFailure()} />}
      </div>
      <div className="console-desk stack">
        <Stage
          view={view}
          clock={isLive ? connection : null}
          $peel={connection.$peel}
          draft={draft}
          due={position}
          onCorrect={canCorrect ? correct : null}
        />
        <div className="console-steps">
          <Button
            ref={bigButton}
            kind="primary"
            className="big-button"
            aria-disabled={!canAdvance}
            data-waiting={!hasStep}
            aria-describedby="advice"
            aria-keyshortcuts="Space"
            onClick={advance}
          >
            <span aria-live="polite">{t(`dealer:step.${step}`, { position })}</span>
            {hasStep && (
              <span className="big-button-key" aria-hidden="true">
                <kbd>{t("dealer:space")}</kbd>
              </span>
            )}
          </Button>
          {draft && step !== "keepPayment" && (
            <Button disabled={isSending} onClick={keepPayment}>
              {t("dealer:step.keepPayment")}
            </Button>
          )}
        </div>
        <Advice {...{ view, step, typed, queued, isLive, endedCard }} isCorrecting={!!draft} />
        {isReal && (
          <>
            <Keypad
              typed={typed}
              disabled={!position}
              onRank={(rank) => {
                entry.resume();
                entry.setTyped(rank);
              }}
              onSuit={(suit) => entry.type(suit)}
            />
            <p className="console-keys soft">{t("dealer:keysHint")}</p>
          </>
        )}
      </div>
      <div className="console-side stack" data-picture={hasPicture}>
        <Controls {...panel} isLive={isLive} isCorrecting={!!draft} onOpen={(name) => setDialog({ name, round })} />
        <Announcements view={view} />
        {view.heat && <HeatCard heat={view.heat} view={view} />}
        <Roster
          isCorrecting={!!draft}
          view={view}
          roster={roster}
          onFreeSeat={(person) => setDialog({ name: "freeSeat", person })}
        />
        <CameraPanel view={view} connection={connection} cameraKey={dealerKey} onPicture={setHasPicture} />
        <Chat {...panel} people={roster} onDone={focusBigButton} />
      </div>
      <section className="console-roads" aria-label={t("dealer:roads")}>
        <Scoreboard results={view.currentShoe.results} />
      </section>
      <DialogNotice.Provider value={<ErrorNotice error={trouble} />}>
        {toCorrect && (
          <CorrectionDialog
            position={dialog.position}
            was={toCorrect}
            isPaid={dialog.isPaid}
            onCorrect={(card, reason) => replaceCard(dialog.position, card, reason)}
            onClose={modal.onClose}
          />
        )}
        {dialog?.name === "void" && <VoidDialog {...modal} />}
        {dialog?.name === "endShoe" && <EndShoeDialog {...modal} />}
        {dialog?.name === "freeSeat" && <FreeSeatDialog {...modal} person={dialog.person} />}
      </DialogNotice.Provider>
    </div>
  );
}
