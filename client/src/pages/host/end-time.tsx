import { type Contest, Refusal } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { type Clock, formatSeconds } from "../../felt/use-seconds-left.ts";
import { dateText } from "../../i18n/dates.ts";
import { t } from "../../i18n/text.ts";
import { TextField } from "../../ui/field.tsx";
import { nextTimeOf, timeFieldOf } from "./contest-draft.ts";
import type { HostDialogProps } from "./host.ts";

/** The day that a typed time was taken for, and how far off it is. */
export function endText(endsAt: number | null | undefined, clock: Clock): string | undefined {
  if (!endsAt) return undefined;
  const time = formatSeconds(Math.max(0, Math.round((endsAt - clock.serverNow()) / 1_000)));
  return t("host:contest.endsOn", { date: dateText(endsAt, "weekday"), time });
}

interface EndTimeProps extends HostDialogProps {
  contest: Contest;
  clock: Clock;
}

export function EndTimeDialog({ host, contest, clock, onClose }: EndTimeProps): ReactElement {
  // What the form last showed is what is sent, so a time that has passed meanwhile is refused, not moved to tomorrow.
  const [{ typed, endsAt }, setTime] = useState({
    typed: contest.endsAt ? timeFieldOf(contest.endsAt) : "",
    endsAt: contest.endsAt ?? null,
  });
  const save = async (): Promise<void> => {
    if (!endsAt) return;
    if (endsAt <= clock.serverNow()) throw new Refusal("invalid", { rule: "past" });
    await host.act("PATCH /rooms/:room/contests/:number", { number: contest.number, body: { endsAt } });
    onClose();
  };
  return (
    <FormDialog title={t("host:contest.time")} action={t("host:save")} onSubmit={save} onClose={onClose}>
      <p>{t(contest.rounds ? "host:contest.timeOrRoundsText" : "host:contest.timeText")}</p>
      <TextField
        label={t("host:contest.time")}
        type="time"
        required
        value={typed}
        error={typed && !endsAt ? t("host:fault.skippedTime") : null}
        hint={endText(endsAt, clock)}
        onChange={(value) => setTime({ typed: value, endsAt: nextTimeOf(value, clock.serverNow()) })}
      />
    </FormDialog>
  );
}
