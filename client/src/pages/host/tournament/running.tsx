import { awaitsDealer, type Contest, type Heat, type HeatSeat, type Stage } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { ErrorNotice, LoadingOrError } from "../../../features/requests/error-notice.tsx";
import { FormDialog } from "../../../features/requests/form-dialog.tsx";
import { useAttempt } from "../../../features/requests/use-attempt.ts";
import { Stages } from "../../../features/room/bracket.tsx";
import { heatNumberAt } from "../../../features/room/held-table.ts";
import { heatName } from "../../../felt/heat-wording.ts";
import { PersonName } from "../../../felt/person-name.tsx";
import { wording } from "../../../felt/wording.ts";
import { t } from "../../../i18n/text.ts";
import { Button } from "../../../ui/button.tsx";
import { Dialog, DialogButton } from "../../../ui/dialog.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { byName } from "../guest-search.tsx";
import type { HostDialogProps, HostRoomProps } from "../host.ts";
import { mostMoreTables, openMoreTables } from "./more-tables.ts";
import { PeopleList } from "./people-list.tsx";
import { useAllGuests } from "./use-all-guests.ts";

interface HeatsDialogProps extends HostDialogProps {
  number: number;
  /** Those of the latest stage. */
  heats: Heat[];
}

function LatecomerDialog({ host, number, heats, onClose }: HeatsDialogProps): ReactElement {
  const { data: guests, error: unread } = useAllGuests(host);
  const { run, error } = useAttempt();
  const [seated, setSeated] = useState<{ name: string; heat: Heat } | null>(null);
  const drawn = new Set(heats.flatMap(({ seats }) => seats.map(({ id }) => id)));
  const seat = async (guest: string, name: string): Promise<void> => {
    setSeated(null);
    setSeated({ name, heat: await host.act("PUT /rooms/:room/contests/:number/entrants/:guest", { number, guest }) });
  };
  return (
    <Dialog title={t("heat:host.latecomer")} onClose={onClose}>
      <p className="soft">{t("heat:host.latecomerText")}</p>
      <ErrorNotice error={error} />
      {seated && (
        <Notice tone="good">
          {t("heat:host.seated", { name: wording.name(seated), heat: heatName(seated.heat) })}
        </Notice>
      )}
      {guests ? (
        <PeopleList people={guests.filter(({ id }) => !drawn.has(id))} none={t("heat:host.allDrawn")}>
          {(guest) => (
            <>
              <PersonName person={guest} among={guests} />
              {guest.unclaimed ? (
                <span className="badge">{t("host:unclaimed")}</span>
              ) : (
                <Button
                  small
                  aria-label={t("heat:host.seatNamed", { name: guest.name })}
                  onClick={() => run(() => seat(guest.id, guest.name))}
                >
                  {t("heat:host.seat")}
                </Button>
              )}
            </>
          )}
        </PeopleList>
      ) : (
        <LoadingOrError error={unread} />
      )}
    </Dialog>
  );
}

function WithdrawDialog({ host, number, heats, onClose }: HeatsDialogProps): ReactElement {
  const [chosen, setChosen] = useState<HeatSeat | null>(null);
  const players = heats
    .flatMap((heat) =>
      heat.seats.filter(({ isPlaying, advances }) => isPlaying || advances).map((seat) => ({ ...seat, heat })),
    )
    .sort(byName);
  if (chosen) {
    const withdraw = (): Promise<unknown> =>
      host.act("DELETE /rooms/:room/contests/:number/entrants/:guest", { number, guest: chosen.id });
    return (
      <FormDialog
        title={t("heat:host.withdrawNamed", { name: chosen.name })}
        action={t("heat:host.withdrawAction")}
        danger
        onSubmit={() => withdraw().then(onClose)}
        onClose={() => setChosen(null)}
      >
        <p>{t("heat:host.withdrawText")}</p>
      </FormDialog>
    );
  }
  return (
    <Dialog title={t("heat:host.withdraw")} onClose={onClose}>
      <PeopleList people={players} none={t("host:noGuests")}>
        {(player) => (
          <>
            <span>
              <PersonName person={player} among={player.heat.seats} />{" "}
              <small className="soft">{heatName(player.heat)}</small>
            </span>
            <Button
              small
              aria-label={t("heat:host.withdrawNamed", { name: player.name })}
              onClick={() => setChosen(player)}
            >
              {t("heat:host.withdrawAction")}
            </Button>
          </>
        )}
      </PeopleList>
    </Dialog>
  );
}

/** A tournament that is on: what it waits for, what the host can do about it, and its heats. */
export function Running({
  host,
  room,
  contest,
  stages,
}: HostRoomProps & { contest: Contest; stages: Stage[] }): ReactElement {
  const { run, isBusy, error } = useAttempt();
  const { number } = contest;
  const heats = stages.at(-1)?.heats ?? [];
  const waiting = heats.filter(({ state }) => state === "waiting");
  const unstarted = contest.heats?.hostStarts ? waiting.filter(({ isStarted }) => !isStarted) : [];
  const start = (...chosen: Heat[]): Promise<void> =>
    run(async () => {
      for (const { stage, number: heat } of chosen) {
        await host.act("POST /rooms/:room/contests/:number/stages/:stage/heats/:heat/start", { number, stage, heat });
      }
    });
  const actionOf = (heat: Heat): ReactElement | false =>
    unstarted.includes(heat) ? (
      <Button small onClick={() => start(heat)}>
        {t("heat:host.start", { name: heatName(heat) })}
      </Button>
    ) : (
      waiting.includes(heat) && <small className="soft">{t("heat:own.waitsForTable")}</small>
    );
  const [next] = unstarted;
  const canOpenMore = mostMoreTables(host.tables, heats.filter(({ state }) => state !== "ended").length) > 0;
  const undealt = host.tables.filter((table) => heatNumberAt(contest, table.id) && awaitsDealer(table));
  const dialog = { host, number, heats };
  return (
    <>
      {host.tables.length === 0 && <Notice tone="warn">{t("host:contest.noTable")}</Notice>}
      {undealt.map(({ id, name }) => (
        <Notice key={id} tone="warn">
          {t("heat:host.needsDealer", { name })}
        </Notice>
      ))}
      <div className="row">
        {next && (
          // Keyed, so that a double tap starts one heat.
          <Button key={`${next.stage} ${next.number}`} kind="primary" icon="play" onClick={() => start(next)}>
            {t("heat:host.startNext")}
          </Button>
        )}
        {unstarted.length > 1 && (
          <Button onClick={() => start(...unstarted)}>{t("heat:host.startAll", { heats: unstarted.length })}</Button>
        )}
        {stages.length === 1 && waiting.length > 0 && (
          <DialogButton label={t("heat:host.latecomer")}>
            {(close) => <LatecomerDialog {...dialog} onClose={close} />}
          </DialogButton>
        )}
        <DialogButton label={t("heat:host.withdraw")}>
          {(close) => <WithdrawDialog {...dialog} onClose={close} />}
        </DialogButton>
        {canOpenMore && (
          <Button busy={isBusy} onClick={() => run(() => openMoreTables(host, number, 1))}>
            {t("heat:host.oneMoreTable")}
          </Button>
        )}
      </div>
      <ErrorNotice error={error} />
      <Stages room={room} contest={contest} stages={stages} actionOf={actionOf} />
    </>
  );
}
