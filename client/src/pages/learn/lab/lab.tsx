import "./lab.css";
import { formatChips, formatNumber, formatPercent } from "@baccarat/shared";
import { formatShare, type SimulationOptions, type SimulationReport } from "@baccarat/shared/lab";
import { type ReactElement, useMemo, useRef, useState } from "preact/compat";
import { useSearchParams } from "wouter";
import { formatNet } from "../../../felt/wording.ts";
import { t } from "../../../i18n/text.ts";
import { Button } from "../../../ui/button.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { LabForm } from "./lab-form.tsx";
import { addressOf, type Plan, planIn, readPlan } from "./plan.ts";
import { ResultsHistogram, RunningTotal, SessionPaths } from "./plots.tsx";
import { useSimulation } from "./use-simulation.ts";

const signed = (fraction: number): string => formatNet(fraction, formatPercent);

function Figures({ report, hasBankroll }: { report: SimulationReport; hasBankroll: boolean }): ReactElement {
  const { interval, sessions } = report;
  const share = (fraction: number): string => (sessions > 0 ? formatShare(fraction) : "–");
  const figures = [
    [
      t("lab:perChip"),
      signed(report.perChip),
      t("lab:interval", {
        confidence: formatPercent(interval.confidence, 1),
        low: signed(interval.low),
        high: signed(interval.high),
      }),
    ],
    [t("lab:edge"), signed(-report.houseEdge), t("lab:edgeText")],
    [t("lab:ahead"), share(report.ahead), ""],
    [t("lab:ruined"), hasBankroll ? share(report.ruined) : "–", t(hasBankroll ? "lab:ruinedText" : "lab:endless")],
    [t("lab:drawdown"), formatChips(report.worstDrawdown), t("lab:drawdownText")],
    [t("lab:rounds"), formatNumber(report.rounds), ""],
  ];
  return (
    <dl className="figures">
      {figures.map(([name, value, note]) => (
        <div key={name}>
          <dt className="soft">{name}</dt>
          <dd>
            <b>{value}</b> <small className="soft">{note}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Results({ options }: { options: SimulationOptions }): ReactElement {
  const { state, report, stop } = useSimulation(options);
  const played = report?.shoes ?? 0;
  return (
    <>
      <div className="lab-progress row" data-state={state}>
        <p role="status">
          {state === "failed" || t(`lab:${state}`, { shoes: formatNumber(played), seed: options.seed })}
        </p>
        {state === "running" && (
          <>
            <progress className="lesson-meter" value={played} max={options.shoes} aria-label={t("lab:running")} />
            <Button small onClick={stop}>
              {t("lab:stop")}
            </Button>
          </>
        )}
      </div>
      {state === "failed" && <Notice tone="bad">{t("lab:failed")}</Notice>}
      {report && (
        <>
          <Figures report={report} hasBankroll={!!options.bankroll} />
          {report.rareLoss && (
            <Notice>{t("lab:rareLoss", { ...report.rareLoss, oneIn: formatNumber(report.rareLoss.oneIn) })}</Notice>
          )}
          {report.sessions > 0 && <SessionPaths report={report} bankroll={options.bankroll} />}
          {report.sessions > 0 && <ResultsHistogram report={report} bankroll={options.bankroll} />}
          <RunningTotal report={report} />
        </>
      )}
    </>
  );
}

/** Runs what its address says, so that a run can be shared, and Back returns to the one before. */
export function Lab(): ReactElement {
  const [search, setSearch] = useSearchParams();
  const [repeats, setRepeats] = useState(0);
  const results = useRef<HTMLDivElement>(null);
  const plan = useMemo(() => planIn(search), [search]);
  // A new object is what starts the same plan again.
  const options = useMemo(() => readPlan(plan), [plan, repeats]);
  const run = (next: Plan): void => {
    if (addressOf(next) === search.toString()) setRepeats(repeats + 1);
    else setSearch(addressOf(next));
    results.current?.scrollIntoView({ block: "nearest" });
  };
  return (
    <>
      <p className="soft lesson-intro">{t("lab:intro")}</p>
      <div className="lab">
        <LabForm plan={plan} onRun={run} />
        <div className="stack lab-results" ref={results}>
          {!("problem" in options) && <Results options={options} />}
        </div>
      </div>
    </>
  );
}
