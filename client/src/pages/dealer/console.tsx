import "./console.css";
import { type Answer, cardAt, type Person, POSITIONS, type Position, type TableView } from "@baccarat/shared";
import { type MouseEvent, type ReactElement, useLayoutEffect, useMemo, useRef, useState } from "preact/compat";
import { useObserved } from "../../browser/use-observed.ts";
import type { TableConnection, TableState } from "../../connection/table-connection.ts";
import { isHalted } from "../../features/live/is-halted.ts";
import { Scoreboard } from "../../felt/scoreboard.tsx";
import { useWording } from "../../felt/wording.ts";
import { useText } from "../../i18n/text.ts";
import { Notice } from "../../ui/notice.tsx";
import { CardEntry } from "./card-entry.ts";
import { Chat } from "./chat.tsx";
import { Controls } from "./controls.tsx";
import { CorrectionDialog, EndShoeDialog, FreeSeatDialog, VoidDialog } from "./dialogs.tsx";
import { Keypad } from "./keypad.tsx";
import { awaitedCard, nextStep, takesCards } from "./next-step.ts";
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
  status: TableState["status"];
  connection: TableConnection;
}

export function Console({ view, status, connection }: ConsoleProps): ReactElement {
  const t = useText("dealer");
  const common = useText("common");
  const wording = useWording();
  const entry = useMemo(() => new CardEntry(connection), [connection]);
  const { typed, queued, problem } = useObserved(entry);
  const roster = useRoster(connection, view);
  const [dialog, setDialog] = useState<OpenDialog | null>(null);
  const bigButton = useRef<HTMLButtonElement>(null);
  if (dialog && hasLapsed(dialog, view)) setDialog(null);
  const { round } = view;
  const isReal = view.shoe === "physical";
  const step = nextStep(view);
  const position = awaitedCard(view);
  const canAdvance = status === "live" && step !== "enter";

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
  };

  const panel = { view, connection, report };
  const modal = { connection, onClose: () => setDialog(null) };
  const toCorrect = dialog?.name === "correct" && cardAt(view.hands, dialog.position);
  const sending = queued.length > 1 || (queued.length > 0 && status !== "live");
  return (
    <div className="console" onClickCapture={afterClick}>
      <div className="console-alerts">
        {status !== "live" && <Notice tone="warn">{common(status === "unavailable" ? status : "offline")}</Notice>}
        {problem && <ProblemNotice problem={problem} onClose={() => entry.report(null)} />}
      </div>
      <div className="console-desk">
        <Stage view={view} clock={connection} onCorrect={correct} />
        <button
          type="button"
          ref={bigButton}
          className="button button-primary big-button"
          aria-disabled={!canAdvance}
          aria-describedby="advice"
          aria-keyshortcuts="Space"
          // The second click of a double click would land on the step after.
          onClick={({ detail }) => detail < 2 && advance()}
        >
          <span aria-live="polite">{t(`step.${step}`, { position })}</span>
          {canAdvance && (
            <span className="big-button-key" aria-hidden="true">
              <kbd>{t("space")}</kbd>
            </span>
          )}
        </button>
        <p id="advice" className="console-advice soft">
          {(typed && t("typing", { typed: typed.slice(-20) })) ||
            (sending && t("waiting", { cards: queued.map(wording.card).join(", ") })) ||
            (view.phase === "betting" && isHalted(view) && t("clockHalted")) ||
            t(view.deadline === null ? `advice.${step}` : "byClock")}
        </p>
        {isReal && (
          <>
            <Keypad
              typed={typed}
              disabled={!position}
              onRank={(rank) => entry.setTyped(rank)}
              onSuit={(_, suit) => entry.type(suit)}
            />
            <p className="console-keys soft">{t("keysHint")}</p>
          </>
        )}
      </div>
      <div className="console-side">
        <Controls {...panel} onOpen={(name) => setDialog({ name, round })} />
        <Announcements view={view} />
        <Roster view={view} roster={roster} onFreeSeat={(person) => setDialog({ name: "freeSeat", person })} />
        <Chat {...panel} people={roster} />
      </div>
      <section className="console-roads" aria-label={t("roads")}>
        <Scoreboard results={view.currentShoe.results} />
      </section>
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
    </div>
  );
}
