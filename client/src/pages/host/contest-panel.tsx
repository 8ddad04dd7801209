import { type Contest, type HostedTable, STOCK_TEXTS } from "@baccarat/shared";
import { type ReactElement, useEffect, useState } from "preact/compat";
import { useLocation, useSearchParams } from "wouter";
import { useSettled } from "../../browser/use-settled.ts";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { DownloadResults } from "../../features/room/contest-results.tsx";
import { ContestLeft } from "../../features/room/contest-text.tsx";
import { Podium, useResult } from "../../features/room/podium.tsx";
import { PastResults } from "../../features/room/results.tsx";
import type { WatchedRoom } from "../../features/room/use-room.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { ContestForm } from "./contest-form.tsx";
import { EndTimeDialog } from "./end-time.tsx";
import type { Host } from "./host.ts";

interface ContestProps {
  host: Host;
  room: WatchedRoom;
}

/** A table whose stakes a contest is waiting for. */
function HoldingUp({ host, table }: { host: Host; table: HostedTable }): ReactElement {
  const [voided, setVoided] = useState<number | null>(null);
  const voidRound = async (round: number): Promise<void> => {
    await host.act("POST /tables/:table/void", { table: table.id, body: { round, reason: STOCK_TEXTS.heldUpContest } });
    setVoided(null);
  };
  const action = (
    <Button small onClick={() => setVoided(table.round)}>
      {t("dealer:void")}
    </Button>
  );
  return (
    <Notice action={action}>
      {t("host:contest.waitsFor", table)}
      {voided !== null && (
        <FormDialog
          title={t("dealer:void")}
          action={t("dealer:void")}
          danger
          onSubmit={() => voidRound(voided)}
          onClose={() => setVoided(null)}
        >
          <p>{t("dealer:voidText")}</p>
        </FormDialog>
      )}
    </Notice>
  );
}

function Ended({ host, room, number }: ContestProps & { number: number }): ReactElement | null {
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
      </div>
      {/* Once the winner shows, "try again" would draw another. */}
      {error && drawn < asked && <Notice tone="bad">{error}</Notice>}
    </>
  );
}

export function ContestPanel({ host, room }: ContestProps): ReactElement {
  const { tables } = host;
  const { contest, clock } = room;
  const isOn = !!contest && contest.state !== "ended";
  // A host who is playing must be back in their seat before the others are dealt to.
  const [search] = useSearchParams();
  const [, navigate] = useLocation();
  const seat = tables.find(({ id }) => id === search.get("startFrom"));
  const [dialog, setDialog] = useState<"start" | { ending: number } | { timing: Contest } | null>(
    seat && !isOn ? "start" : null,
  );
  const close = (): void =>
    seat && dialog === "start" ? navigate(`/tables/${seat.id}`, { replace: true }) : setDialog(null);
  // It may have been started in another tab, or with its answer lost.
  useEffect(() => {
    if (isOn && dialog === "start") close();
  });
  const isWaiting = contest?.state === "starting" || contest?.state === "finishing";
  return (
    <Panel
      title={contest ? t("contest:numbered", contest) : t("host:contest.title")}
      actions={<PastResults room={room} />}
    >
      {!contest && <p className="soft">{t("host:contest.intro")}</p>}
      {contest?.state === "ended" && <Ended key={contest.number} host={host} room={room} number={contest.number} />}
      <div className="row">
        {isOn ? (
          <>
            <p className="host-contest">
              <ContestLeft contest={contest} clock={clock} />
            </p>
            {contest.state !== "finishing" && (
              <>
                <Button onClick={() => setDialog({ timing: contest })}>
                  {t(contest.endsAt ? "host:contest.changeTime" : "host:contest.setTime")}
                </Button>
                <Button onClick={() => setDialog({ ending: contest.number })}>{t("host:contest.end")}</Button>
              </>
            )}
          </>
        ) : (
          <Button kind="primary" icon="cup" onClick={() => setDialog("start")}>
            {t(contest ? "contest:again" : "contest:start")}
          </Button>
        )}
      </div>
      {isWaiting && tables.map((table) => table.hasStakes && <HoldingUp key={table.id} host={host} table={table} />)}
      {dialog === "start" && <ContestForm host={host} room={room} onClose={close} />}
      {dialog && dialog !== "start" && "timing" in dialog && (
        <EndTimeDialog host={host} contest={dialog.timing} clock={clock} onClose={close} />
      )}
      {dialog && dialog !== "start" && "ending" in dialog && (
        <FormDialog
          title={t("host:contest.end")}
          action={t("host:contest.endAction")}
          danger
          onSubmit={() => host.act("POST /rooms/:room/contests/:number/end", { number: dialog.ending }).then(close)}
          onClose={close}
        >
          <p>{t("host:contest.endText")}</p>
        </FormDialog>
      )}
    </Panel>
  );
}
