import { ErrorNotice } from "../requests/error-notice.tsx";
import "./fairness.css";
import { digestOf, type TableView, unopenedIn } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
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

const SHIELD_ICONS = {
  physical: "unproven",
  waiting: "shield",
  verified: "proven",
  checked: "shield",
  unopened: "shield",
  failed: "warning",
} as const;
const TONES = { verified: "good", checked: "info", unopened: "info" } as const;
const ROUNDS_NAMED = 10;

interface FairnessProps {
  view: TableView;
  fairness: Fairness;
}

/** A failure stays for the rest of its shoe. */
function stateOf({ view, fairness }: FairnessProps): keyof typeof SHIELD_ICONS {
  if (fairness.failures.some(({ shoe }) => shoe === view.currentShoe.number)) return "failed";
  return view.shoe === "physical" ? "physical" : (fairness.verdict ?? "waiting");
}

/** What the device has found of this round, and how many of the sitting's rounds it could not vouch for. */
export function Shield({ onClick, ...props }: FairnessProps & { onClick?: (() => void) | undefined }): ReactElement {
  const { unopened, withoutCards, failures } = props.fairness;
  const count = new Set([...unopened, ...withoutCards, ...failures.map(({ round }) => round)]).size;
  const state = stateOf(props);
  return (
    <button type="button" className="proof" data-proof={state} disabled={!onClick} onClick={onClick}>
      <span className="proof-words">{t(`fairness:shield.${state}`)}</span>
      <Icon name={SHIELD_ICONS[state]} />
      {count > 0 && (
        <b role="img" aria-label={t("fairness:inDoubt", { count })}>
          {count}
        </b>
      )}
    </button>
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

function ThisRound({ view, fairness: { verdict } }: FairnessProps): ReactElement | null {
  const { id: table, round, exchange, seating } = view;
  if (!verdict || verdict === "failed" || !exchange) return null;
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

function Sitting({ fairness }: Pick<FairnessProps, "fairness">): ReactElement {
  return (
    <>
      {fairness.failures.slice(-ROUNDS_NAMED).map((failure) => (
        <Notice key={`${failure.shoe} ${failure.round}`} tone="bad">
          {failureText(failure)}
        </Notice>
      ))}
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
  const save = (number: number): Promise<void> =>
    saveFile("GET /tables/:table/shoes/:number", { table, number, bearer }, fileOf(number));
  return (
    <>
      <p className="soft">
        {t("fairness:verifyYourself")} <code translate={false}>baccarat verify {fileOf(currentShoe.number)}</code>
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

export function FairnessPanel({ bearer, ...props }: FairnessProps & { bearer: string | undefined }): ReactElement {
  const isVirtual = props.view.shoe === "virtual";
  return (
    <>
      {isVirtual ? <p>{t("fairness:meaning")}</p> : <Notice>{t("fairness:realCards")}</Notice>}
      <ThisRound {...props} />
      <Sitting fairness={props.fairness} />
      {isVirtual && <p className="soft">{t("fairness:limit")}</p>}
      {isVirtual && <Records view={props.view} bearer={bearer} />}
    </>
  );
}
