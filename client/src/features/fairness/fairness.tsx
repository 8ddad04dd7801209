import { ErrorNotice } from "../requests/error-notice.tsx";
import "./fairness.css";
import { digestOf, isCardPhase, type TableView, unopenedIn } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import type { Stored } from "../../browser/stored.ts";
import { useStore } from "../../browser/use-store.ts";
import type { Fairness } from "../../connection/round-judge.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Toast } from "../../ui/toast.tsx";
import { saveFile } from "../requests/save-file.ts";
import { useAttempt } from "../requests/use-attempt.ts";
import type { TableProps } from "../table/session.ts";

const SHIELD_ICONS = {
  physical: "unproven",
  waiting: "shield",
  verified: "proven",
  checked: "witnessed",
  unopened: "partial",
  failed: "warning",
} as const;
const TONES = { verified: "good", checked: "info", unopened: "info" } as const;
const ROUNDS_NAMED = 10;

type FairnessProps = Pick<TableProps, "shown">;

/** A failure stays for the rest of its shoe. A result is soon gone, so its verdict stays until the next bets close. */
export function shieldOf({ view, fairness, checked, role }: TableProps["shown"]): {
  state: keyof typeof SHIELD_ICONS;
  words: string;
} {
  const hasFailed = fairness.failures.some(({ shoe }) => shoe === view.currentShoe.number);
  const state = hasFailed ? "failed" : view.shoe === "physical" ? "physical" : (fairness.verdict ?? "waiting");
  const round = view.round - 1;
  const last = checked?.view.round === round && !view.result && !isCardPhase(view) ? checked.verdict : null;
  // One who only watches never takes part, and need not be told so.
  const context = role;
  if (state === "waiting" && last && last !== "failed") {
    return { state: last, words: t(`fairness:lastShield.${last}`, { round, context }) };
  }
  return { state, words: t(`fairness:shield.${state}`, { context }) };
}

/** How many of the sitting's rounds the device could not vouch for. */
export function roundsInDoubt({ unopened, withoutCards, failures }: Fairness): number {
  return new Set([...unopened, ...withoutCards, ...failures.map(({ round }) => round)]).size;
}

export function Shield({ shown, onClick }: FairnessProps & { onClick?: (() => void) | undefined }): ReactElement {
  const count = roundsInDoubt(shown.fairness);
  const { state, words } = shieldOf(shown);
  const Tag = onClick ? "button" : "p";
  return (
    <Tag className="proof" data-proof={state} {...(onClick && { type: "button", "aria-haspopup": "dialog", onClick })}>
      <span className="proof-words">{words}</span>
      <Icon name={SHIELD_ICONS[state]} />
      {count > 0 && (
        <b className="tag" role="img" aria-label={t("fairness:inDoubt", { count })}>
          {count}
        </b>
      )}
    </Tag>
  );
}

function failureText({ round, fault }: Fairness["failures"][number]): string {
  return t(`fairness:failure.${fault === "drawnAgain" || fault === "slipChanged" ? fault : "cards"}`, { round });
}

/** The latest failed check, until it is dismissed. `dismissed` holds the last one that was. */
export function Alarm({ fairness, dismissed }: { fairness: Fairness; dismissed: Stored<string> }): ReactElement | null {
  const failure = fairness.failures.at(-1);
  const name = `${failure?.shoe} ${failure?.round}`;
  if (useStore(dismissed) === name || !failure) return null;
  return (
    <div className="alarm">
      <Toast tone="bad" onDismiss={() => dismissed.set(name)}>
        {failureText(failure)}
      </Toast>
    </div>
  );
}

function LastRound({ view, verdict }: NonNullable<TableProps["shown"]["checked"]>): ReactElement | null {
  const { id: table, round, exchange, seating } = view;
  if (verdict === "failed" || !exchange) return null;
  const names = unopenedIn(exchange).map(
    (guest) => seating.find(({ id }) => id === guest)?.name ?? t("fairness:someone"),
  );
  return (
    <Notice tone={TONES[verdict]}>
      {t(`fairness:round.${verdict}`, { round, names: names.join(t("stakes:comma")) })}
      <p className="soft">
        {t("fairness:digest")} <code translate={false}>{digestOf({ table, round }, exchange).slice(0, 16)}</code>
      </p>
    </Notice>
  );
}

function Doubts({ fairness }: { fairness: Fairness }): ReactElement {
  return (
    <>
      {(["unopened", "withoutCards"] as const).map((kind) => {
        const rounds = fairness[kind];
        const latest = (rounds.length > ROUNDS_NAMED ? "… " : "") + rounds.slice(-ROUNDS_NAMED).join(t("stakes:comma"));
        return (
          rounds.length > 0 && (
            <Notice key={kind}>{t(`fairness:${kind}`, { count: rounds.length, rounds: latest })}</Notice>
          )
        );
      })}
    </>
  );
}

function Records({ view, bearer }: { view: TableView; bearer: string | undefined }): ReactElement {
  const { run, isBusy, error } = useAttempt();
  const { id: table, currentShoe } = view;
  const fileOf = (number: number): string => `${table}-shoe-${number}.json`;
  const [saved, setSaved] = useState<number | null>(null);
  const save = async (number: number): Promise<void> => {
    await saveFile("GET /tables/:table/shoes/:number", { table, number, bearer }, fileOf(number));
    setSaved(number);
  };
  return (
    <>
      <p className="soft">
        {t("fairness:verifyYourself")}
        <br />
        <code translate={false}>baccarat verify {fileOf(saved ?? currentShoe.number)}</code>
      </p>
      <div className="row">
        {[currentShoe.number, currentShoe.number - 1].filter(Boolean).map((number) => (
          <Button key={number} small icon="download" disabled={isBusy} onClick={() => run(() => save(number))}>
            {t("fairness:record", { shoe: number })}
          </Button>
        ))}
      </div>
      <ErrorNotice error={error} />
    </>
  );
}

export function FairnessPanel({ session, shown: { view, fairness, checked } }: TableProps): ReactElement {
  const isVirtual = view.shoe === "virtual";
  return (
    <>
      {fairness.failures.slice(-ROUNDS_NAMED).map((failure) => (
        <Notice key={`${failure.shoe} ${failure.round}`} tone="bad">
          {failureText(failure)}
        </Notice>
      ))}
      {isVirtual ? <p>{t("fairness:meaning")}</p> : <Notice>{t("fairness:realCards")}</Notice>}
      {isVirtual && checked && <LastRound {...checked} />}
      <Doubts fairness={fairness} />
      {isVirtual && <p className="soft">{t("fairness:limit")}</p>}
      {isVirtual && <Records view={view} bearer={session.bearer} />}
    </>
  );
}
