import "./fairness.css";
import { policyOf, roomOf, type TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useStore } from "../../browser/use-store.ts";
import { pathOf } from "../../connection/api.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Toast } from "../../ui/toast.tsx";
import { saveFile } from "../requests/save-file.ts";
import { useAttempt } from "../requests/use-attempt.ts";
import { hasFailed, type ShoeAuditor, type WitnessedShoe, wasReplaced } from "./shoe-auditor.ts";

const RECORD = "GET /tables/:table/shoes/:number";
const GOOD_NEWS_MS = 8_000;
const BADGE_ICONS = {
  physical: "unproven",
  broken: "warning",
  proven: "proven",
  sealed: "shield",
  unsealed: "shield",
} as const;

interface FairnessProps {
  view: TableView;
  auditor: ShoeAuditor;
}

interface RecordProps {
  view: TableView;
  bearer: string | undefined;
}

function useStanding(): (shoe: WitnessedShoe) => string | null {
  return (shoe) => {
    const { number, brokenRound, verdict, cuts } = shoe;
    if (wasReplaced(shoe)) return t("table:shoeReplaced", { shoe: number });
    if (brokenRound !== undefined) return t("table:roundBroken", { round: brokenRound });
    if (!verdict) return shoe.isPruned ? t("table:shoePruned", { shoe: number }) : null;
    if (verdict.ok) return `${t("table:shoeVerified", { shoe: number })} ${cuts.length > 0 ? t("table:cutFound") : ""}`;
    return t("table:shoeBroken", {
      shoe: number,
      fault: t(`game:shoeFault.${verdict.fault}`, { round: verdict.round }),
    });
  };
}

/** A tick for each round whose cards match the commitment. A failure stays for the rest of the shoe. */
export function ProofBadge({
  view,
  auditor,
  onClick,
}: FairnessProps & { onClick?: (() => void) | undefined }): ReactElement {
  const { proof, shoes } = useStore(auditor.$state);
  const stateOf = (): keyof typeof BADGE_ICONS => {
    if (view.shoe === "physical") return "physical";
    if (shoes.some((shoe) => shoe.number === view.currentShoe.number && hasFailed(shoe))) return "broken";
    if (proof?.holds && proof.round === view.round) return "proven";
    return view.currentShoe.orderCommitment ? "sealed" : "unsealed";
  };
  const state = stateOf();
  return (
    <button type="button" className="proof" data-proof={state} disabled={!onClick} onClick={onClick}>
      <span className="proof-words">{t(`table:${state}`)}</span>
      <Icon name={BADGE_ICONS[state]} />
    </button>
  );
}

/** Says when a shoe has been verified, and raises the alarm, until it is dismissed, when a check fails. */
export function Verdicts({ auditor }: Pick<FairnessProps, "auditor">): ReactElement {
  const standing = useStanding();
  const { shoes } = useStore(auditor.$state);
  const verified = shoes.find((shoe) => auditor.isNewlyVerified(shoe));
  return (
    <>
      {shoes
        .filter((shoe) => hasFailed(shoe) && !shoe.acknowledged)
        .map((shoe) => (
          <div key={shoe.number} className="alarm">
            <Toast tone="bad" onDismiss={() => auditor.acknowledge(shoe.number)}>
              {standing(shoe)}
            </Toast>
          </div>
        ))}
      {verified && (
        <Toast key={`verified ${verified.number}`} tone="good" forMs={GOOD_NEWS_MS}>
          {standing(verified)}
        </Toast>
      )}
    </>
  );
}

function Shoe({ shoe, view, bearer }: RecordProps & { shoe: WitnessedShoe }): ReactElement {
  const standing = useStanding()(shoe);
  const { number, seen, cuts, verdict } = shoe;
  const { run, isBusy, error } = useAttempt();
  const file = `${view.id}-shoe-${number}.json`;
  const inPlay = t("table:inPlay", { count: Object.keys(seen.rounds ?? {}).length });
  return (
    <section className="stack witnessed-shoe">
      <h3>{t("table:shoeNumber", { shoe: number })}</h3>
      <Notice tone={hasFailed(shoe) ? "bad" : verdict ? "good" : "info"}>
        {standing ?? (number < view.currentShoe.number ? t("table:awaitingRecord") : inPlay)}
      </Notice>
      <dl>
        {(["seedCommitment", "orderCommitment"] as const).map((name) => (
          <div key={name}>
            <dt className="soft">{t(`table:${name}`)}</dt>
            <dd>
              <code>{seen[name] ?? "…"}</code>
            </dd>
          </div>
        ))}
        <dt className="soft">{t("table:yourCut")}</dt>
        <dd>{cuts.length > 0 ? <code>{cuts.join(" ")}</code> : t("table:noCut")}</dd>
      </dl>
      {!shoe.isPruned && (
        <>
          <div className="row">
            {/* A link carries no token, which a room may need. */}
            {!policyOf(roomOf(view.id)).hasDoor ? (
              <a href={pathOf(RECORD, { table: view.id, number })} target="_blank" rel="noopener">
                {t("table:record", { shoe: number })}
              </a>
            ) : (
              <span>{t("table:record", { shoe: number })}</span>
            )}
            <Button
              small
              icon="download"
              busy={isBusy}
              onClick={() => run(() => saveFile(RECORD, { table: view.id, number, bearer }, file))}
            >
              {t("common:download")}
            </Button>
          </div>
          {error && <Notice tone="bad">{error}</Notice>}
          <p className="soft">
            {t("table:verifyYourself")} <code translate={false}>baccarat verify {file}</code>
          </p>
        </>
      )}
    </section>
  );
}

export function Fairness({ view, auditor, bearer }: FairnessProps & RecordProps): ReactElement {
  const { shoes } = useStore(auditor.$state);
  return (
    <>
      {view.shoe === "physical" ? (
        <Notice>{t("game:shoeFault.physicalShoe")}</Notice>
      ) : (
        <>
          <p>{t("table:fairnessText")}</p>
          <p className="soft">{t("table:fairnessLimit")}</p>
        </>
      )}
      {shoes.map((shoe) => (
        <Shoe key={shoe.number} shoe={shoe} view={view} bearer={bearer} />
      ))}
    </>
  );
}
