import { Stored } from "../../browser/stored.ts";
import "./console.css";
import {
  type Answer,
  awaitedCard,
  cardAt,
  isCardPhase,
  isHalted,
  type Person,
  POSITIONS,
  type Position,
  type TableView,
  takesBets,
  takesCards,
} from "@baccarat/shared";
import {
  type MouseEvent,
  type ReactElement,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "preact/compat";
import { useObserved } from "../../browser/use-observed.ts";
import { useSettled } from "../../browser/use-settled.ts";
import { useWakeLock } from "../../browser/use-wake-lock.ts";
import type { TableConnection } from "../../connection/table-connection.ts";
import { LinkNotice } from "../../features/live/link-notice.tsx";
import { useRenewal } from "../../features/network/renewal.tsx";
import { fetchCourtArt } from "../../felt/playing-card.tsx";
import { Scoreboard } from "../../felt/scoreboard.tsx";
import { useWording } from "../../felt/wording.ts";
import { useText } from "../../i18n/text.ts";
import { DialogNotice } from "../../ui/dialog.tsx";
import { CameraPanel } from "./camera-panel.tsx";
import { CardEntry, type Unsent } from "./card-entry.ts";
import { Chat } from "./chat.tsx";
import { Controls } from "./controls.tsx";
import { CorrectionDialog, EndShoeDialog, FreeSeatDialog, VoidDialog } from "./dialogs.tsx";
import { Keypad } from "./keypad.tsx";
import { nextStep } from "./next-step.ts";
import { Announcements, ProblemNotice } from "./notices.tsx";
import { Roster, useRoster } from "./roster.tsx";
import { Stage } from "./stage.tsx";
import { useConsoleKeys } from "./use-console-keys.ts";

type OpenDialog =
  | { name: "void" | "endShoe"; round: number }
  | { name: "correct"; round: number; position: Position }
  | { name: "freeSeat"; person: Person };

/** A void belongs to the round that it was begun in, and a correction to its card. Another console can end either. */
function hasLapsed(dialog: OpenDialog, { round, hands }: TableView): boolean {
  if (dialog.name === "correct") return dialog.round !== round || !cardAt(hands, dialog.position);
  return dialog.name === "void" && dialog.round !== round;
}

interface ConsoleProps {
  view: TableView;
  /** What is wrong with the link, if anything. */
  trouble: string | null;
  connection: TableConnection;
  dealerKey: string;
}

export function Console({ view, trouble, connection, dealerKey }: ConsoleProps): ReactElement {
  const t = useText("dealer");
  const wording = useWording();
  const entry = useMemo(
    () => new CardEntry(connection, new Stored<Unsent | null>(`unsentCards.${view.id}`, null, "tab")),
    [connection, view.id],
  );
  const { typed, queued, problem } = useObserved(entry);
  const roster = useRoster(connection, view);
  const [dialog, setDialog] = useState<OpenDialog | null>(null);
  const bigButton = useRef<HTMLButtonElement>(null);
  if (dialog && hasLapsed(dialog, view)) setDialog(null);
  const { round } = view;
  const firstRound = useRef(round);
  const isReal = view.shoe === "physical";
  const step = nextStep(view);
  const position = awaitedCard(view);
  const isLive = trouble === null;
  const hasStep = isLive && step !== "enter" && step !== "hold";
  const canAdvance = useSettled(view.step) && hasStep;
  useWakeLock();
  useEffect(fetchCourtArt, []);
  useRenewal(!isLive, !isCardPhase(view));
  // What was typed belongs to one round.
  useLayoutEffect(() => {
    if (round !== firstRound.current) entry.resume();
  }, [entry, round]);

  const focusBigButton = (): void => bigButton.current?.focus({ preventScroll: true });
  const report = (sending: Promise<Answer>): void =>
    void sending.then((answer) => answer.ok || entry.report({ kind: "refused", error: answer.error }));
  const advance = (): void => {
    if (canAdvance) entry.advanceFrom(view);
  };
  const correct = (place: Position | undefined): void => {
    if (!place || !takesCards(view)) return;
    entry.report(null);
    setDialog({ name: "correct", round, position: place });
  };

  useConsoleKeys({
    entry: isReal ? entry : null,
    isCardAwaited: position !== null,
    onAdvance: advance,
    onCorrectLast: () => correct(POSITIONS.findLast((each) => cardAt(view.hands, each))),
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
  const toCorrect = dialog?.name === "correct" && cardAt(view.hands, dialog.position);
  const sending = queued.length > 1 || (queued.length > 0 && !isLive);
  return (
    <div className="console" onClickCapture={afterClick}>
      <div className="console-alerts">
        <LinkNotice trouble={trouble} />
        {problem && <ProblemNotice problem={problem} onClose={() => entry.report(null)} />}
      </div>
      <div className="console-desk">
        <Stage view={view} clock={isLive ? connection : null} onCorrect={correct} />
        <button
          type="button"
          ref={bigButton}
          className="button button-primary big-button"
          aria-disabled={!canAdvance}
          data-waiting={!hasStep}
          aria-describedby="advice"
          aria-keyshortcuts="Space"
          onClick={advance}
        >
          <span aria-live="polite">{t(`step.${step}`, { position })}</span>
          {hasStep && (
            <span className="big-button-key" aria-hidden="true">
              <kbd>{t("space")}</kbd>
            </span>
          )}
        </button>
        <p id="advice" className="console-advice soft">
          {(typed && t("typing", { typed: typed.slice(-20) })) ||
            (sending && t("waiting", { cards: wording.cards(queued) })) ||
            (view.phase === "betting" && !takesBets(view) && t("noMoreBets")) ||
            (view.phase === "betting" && isHalted(view) && t("clockHalted")) ||
            t(view.deadline === null ? `advice.${step}` : "byClock")}
        </p>
        {isReal && (
          <>
            <Keypad
              typed={typed}
              disabled={!position}
              onRank={(rank) => {
                entry.resume();
                entry.setTyped(rank);
              }}
              onSuit={(_, suit) => entry.type(suit)}
            />
            <p className="console-keys soft">{t("keysHint")}</p>
          </>
        )}
      </div>
      <div className="console-side">
        <Controls {...panel} isLive={isLive} onOpen={(name) => setDialog({ name, round })} />
        <Announcements view={view} />
        <Roster view={view} roster={roster} onFreeSeat={(person) => setDialog({ name: "freeSeat", person })} />
        <CameraPanel view={view} connection={connection} cameraKey={dealerKey} />
        <Chat {...panel} people={roster} onDone={focusBigButton} />
      </div>
      <section className="console-roads" aria-label={t("roads")}>
        <Scoreboard results={view.currentShoe.results} />
      </section>
      <DialogNotice.Provider value={<LinkNotice trouble={trouble} />}>
        {toCorrect && (
          <CorrectionDialog
            {...modal}
            position={dialog.position}
            was={toCorrect}
            onExhausted={(card) => entry.report({ kind: "exhausted", card })}
          />
        )}
        {dialog?.name === "void" && <VoidDialog {...modal} />}
        {dialog?.name === "endShoe" && <EndShoeDialog {...modal} />}
        {dialog?.name === "freeSeat" && <FreeSeatDialog {...modal} person={dialog.person} />}
      </DialogNotice.Provider>
    </div>
  );
}
