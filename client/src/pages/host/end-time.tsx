import { type Contest, Refusal } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { type Clock, formatSeconds } from "../../felt/use-seconds-left.ts";
import { useDateText } from "../../i18n/dates.ts";
import { useText } from "../../i18n/text.ts";
import { TextField } from "../../ui/field.tsx";
import { nextTimeOf, timeFieldOf } from "./contest-draft.ts";
import type { HostDialogProps } from "./host.ts";

/** The day that a typed time was taken for, and how far off it is. */
export function useEndText(endsAt: number | null | undefined, clock: Clock): string | undefined {
  const t = useText("host");
  const dateText = useDateText();
  if (!endsAt) return undefined;
  const time = formatSeconds(Math.max(0, Math.round((endsAt - clock.serverNow()) / 1_000)));
  return t("contest.endsOn", { date: dateText(endsAt, "weekday"), time });
}

interface EndTimeProps extends HostDialogProps {
  contest: Contest;
  clock: Clock;
}

export function EndTimeDialog({ host, contest, clock, onClose }: EndTimeProps): ReactElement {
  const t = useText("host");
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
    <FormDialog title={t("contest.time")} action={t("save")} onSubmit={save} onClose={onClose}>
      <p>{t(contest.rounds ? "contest.timeOrRoundsText" : "contest.timeText")}</p>
      <TextField
        label={t("contest.time")}
        type="time"
        required
        value={typed}
        error={typed && !endsAt ? t("fault.skippedTime") : null}
        hint={useEndText(endsAt, clock)}
        onChange={({ currentTarget: { value } }) =>
          setTime({ typed: value, endsAt: nextTimeOf(value, clock.serverNow()) })
        }
      />
    </FormDialog>
  );
}
