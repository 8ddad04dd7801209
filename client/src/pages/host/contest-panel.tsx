import { type Contest, type HostedTable, STOCK_TEXTS, type Stage } from "@baccarat/shared";
import { type ReactElement, useEffect, useState } from "preact/compat";
import { useLocation, useSearchParams } from "wouter";
import { useSettled } from "../../browser/use-settled.ts";
import { ConfirmButton } from "../../features/requests/form-dialog.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { BracketButton } from "../../features/room/bracket.tsx";
import { DownloadResults } from "../../features/room/contest-results.tsx";
import { ContestLeft } from "../../features/room/contest-text.tsx";
import { inStepWith } from "../../features/room/in-step.ts";
import { HeatCall } from "../../features/room/own-heat.tsx";
import { Podium, useResult } from "../../features/room/podium.tsx";
import { PastResults } from "../../features/room/results.tsx";
import { Panel } from "../../features/staff/panel.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { DialogButton } from "../../ui/dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import { ContestForm } from "./contest-form.tsx";
import { EndTimeDialog } from "./end-time.tsx";
import type { Host, HostRoomProps } from "./host.ts";
import { useOwnGuest } from "./tournament/entrants.tsx";
import { openMoreTables } from "./tournament/more-tables.ts";
import { Running } from "./tournament/running.tsx";

/** A table whose stakes a contest is waiting for. */
function HoldingUp({ host, table }: { host: Host; table: HostedTable }): ReactElement {
  const { id, round } = table;
  const body = { round, reason: STOCK_TEXTS.heldUpContest };
  const action = (
    // A void belongs to the round that it was begun in.
    <ConfirmButton
      key={round}
      small
      label={t("dealer:void")}
      text={t("dealer:voidText")}
      action={t("dealer:void")}
      danger
      onConfirm={() => host.act("POST /tables/:table/void", { table: id, body })}
    />
  );
  return <Notice action={action}>{t("host:contest.waitsFor", table)}</Notice>;
}

/** The ways to end a contest that is on: at a time, or now. */
function Ending({ host, room, contest }: HostRoomProps & { contest: Contest }): ReactElement {
  return (
    <>
      <DialogButton label={t(contest.endsAt ? "host:contest.changeTime" : "host:contest.setTime")}>
        {(close) => <EndTimeDialog host={host} contest={contest} clock={room.clock} onClose={close} />}
      </DialogButton>
      <ConfirmButton
        label={t("host:contest.end")}
        text={t(contest.heats ? "heat:host.endText" : "host:contest.endText")}
        action={t("host:contest.endAction")}
        danger
        onConfirm={() => host.act("POST /rooms/:room/contests/:number/end", { number: contest.number })}
      />
    </>
  );
}

function Ended({ host, room, number }: HostRoomProps & { number: number }): ReactElement | null {
  const { data: result } = useResult(room, number);
  const { run, isBusy, error } = useAttempt();
  const drawn = result?.draws.length ?? 0;
  const isSettled = useSettled(drawn);
  const [asked, setAsked] = useState(0);
  if (!result) return null;
  // The draw is named by its number, so a second press after a lost answer draws nobody else.
  const draw = (): Promise<void> =>
    run(() => {
      setAsked(drawn + 1);
      return isSettled && host.act("POST /rooms/:room/contests/:number/draws", { number, body: { number: drawn + 1 } });
    });
  return (
    <>
      <Podium room={room} result={result} />
      <div className="row">
        <Button busy={isBusy} onClick={draw}>
          {t(drawn > 0 ? "host:contest.drawAgain" : "host:contest.draw")}
        </Button>
        <small className="soft host-aside">{t("host:contest.drawText")}</small>
        <DownloadResults room={room} number={number} />
        {result.heats && <BracketButton room={room} contest={result} />}
      </div>
      {/* Once the winner shows, "try again" would draw another. */}
      {error && drawn < asked && <Notice tone="bad">{error}</Notice>}
    </>
  );
}

/** `stages` are those of a tournament that is on. */
export function ContestPanel({ host, room, stages }: HostRoomProps & { stages: Stage[] | null }): ReactElement {
  const { tables } = host;
  const { contest, clock } = room;
  const isOn = !!contest && contest.state !== "ended";
  // A host who is playing must be back in their seat before the others are dealt to.
  const [search] = useSearchParams();
  const [, navigate] = useLocation();
  const seat = tables.find(({ id }) => id === search.get("startFrom"));
  const [isStarting, setStarting] = useState(!!seat && !isOn);
  const close = (): void => (seat ? navigate(`/tables/${seat.id}`, { replace: true }) : setStarting(false));
  // It may have been started in another tab, or with its answer lost.
  useEffect(() => {
    if (isOn && isStarting) close();
  });
  const opening = useAttempt();
  const openTables = (number: number, count: number): void =>
    void opening.run(() => openMoreTables(host, number, count));
  const guest = useOwnGuest(stages && room.id);
  const isWaiting = contest?.state === "starting" || contest?.state === "finishing";
  return (
    <Panel
      title={contest ? t("contest:numbered", contest) : t("host:contest.title")}
      actions={<PastResults room={room} />}
    >
      {!contest && <p className="soft">{t("host:contest.intro")}</p>}
      {contest && stages && (
        <HeatCall room={room.id} contest={contest} guest={guest} isPaused={isStarting || opening.isBusy} />
      )}
      {contest?.state === "ended" && <Ended key={contest.number} host={host} room={room} number={contest.number} />}
      <div className="row">
        {isOn ? (
          <>
            <p className="host-contest highlight">
              <ContestLeft contest={inStepWith(contest, stages)} clock={clock} />
            </p>
            {contest.state !== "finishing" && <Ending key={contest.number} host={host} room={room} contest={contest} />}
          </>
        ) : (
          <Button kind="primary" icon="cup" onClick={() => setStarting(true)}>
            {t(contest ? "contest:again" : "contest:start")}
          </Button>
        )}
      </div>
      {isWaiting && tables.map((table) => table.hasStakes && <HoldingUp key={table.id} host={host} table={table} />)}
      {isOn && opening.error && <Notice tone="warn">{t("heat:host.fewerTables", { cause: opening.error })}</Notice>}
      {contest && stages && <Running key={contest.number} host={host} room={room} contest={contest} stages={stages} />}
      {isStarting && <ContestForm host={host} room={room} onMoreTables={openTables} onClose={close} />}
    </Panel>
  );
}
