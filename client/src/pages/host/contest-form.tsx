import { formatSeconds } from "../../felt/use-seconds-left.ts";
import { useDateText } from "../../i18n/dates.ts";
import "./table-form.css";
import { Refusal, type RoomInfo } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { FormDialog } from "../../features/network/form-dialog.tsx";
import { repeatable } from "../../features/network/repeatable.ts";
import type { Clock } from "../../felt/use-seconds-left.ts";
import { useText } from "../../i18n/text.ts";
import { SelectField, TextField } from "../../ui/field.tsx";
import { type ContestDraft, type ContestField, contestDraftOf, ENDINGS, readContestDraft } from "./contest-draft.ts";
import type { Host } from "./host.ts";

interface ContestFormProps {
  host: Host;
  room: RoomInfo;
  tableCount: number;
  clock: Clock;
  onClose: () => void;
}

export function ContestForm({ host, room, tableCount, clock, onClose }: ContestFormProps): ReactElement {
  const t = useText("host");
  const contestText = useText("contest");
  const dateText = useDateText();
  const [draft, setDraft] = useState(() => contestDraftOf(room, tableCount, clock.serverNow()));
  const [showsFaults, setShowsFaults] = useState(false);
  // What the form last showed is what is sent, so a time that has passed meanwhile is refused, not moved to tomorrow.
  const [typedAt, setTypedAt] = useState(() => clock.serverNow());
  const { terms, settings, faults } = readContestDraft(draft, typedAt);
  const change = (fields: Partial<ContestDraft>): void => {
    setDraft({ ...draft, ...fields });
    if (fields.time) setTypedAt(clock.serverNow());
  };
  const field = (
    name: ContestField,
    extra: { hint?: string | undefined; placeholder?: string; type?: "time" } = {},
  ): ReactElement => (
    <TextField
      label={t(`contest.${name}`)}
      {...(!extra.type && { inputMode: "numeric" as const })}
      data-no-autofocus
      autoComplete="off"
      value={draft[name]}
      error={showsFaults && faults[name] ? t(`fault.${faults[name]}`) : null}
      onChange={(event) => change({ [name]: event.currentTarget.value })}
      {...extra}
    />
  );

  const start = async (): Promise<void> => {
    setShowsFaults(true);
    if (Object.keys(faults).length > 0) return;
    if (terms.endsAt && terms.endsAt <= clock.serverNow()) throw new Refusal("invalid", { rule: "past" });
    const chips = { ...settings, topUps: room.topUps || settings.rebuys !== 0 };
    const isChanged = Object.entries(chips).some(([name, value]) => room[name as keyof typeof chips] !== value);
    if (isChanged) await host.act("PATCH", host.route(), chips);
    await repeatable(`contest after ${room.contest?.number} in ${room.id}`, (attempt) =>
      host.act("POST", host.route("/contests"), terms, attempt),
    );
    onClose();
  };
  const ends = terms.endsAt
    ? t("contest.endsOn", {
        date: dateText(terms.endsAt, "weekday"),
        time: formatSeconds(Math.max(0, Math.round((terms.endsAt - clock.serverNow()) / 1_000))),
      })
    : undefined;
  return (
    <FormDialog
      title={contestText(room.contest ? "again" : "start")}
      action={t("contest.startAction")}
      onSubmit={start}
      onClose={onClose}
    >
      <p className="soft">{t("contest.startText")}</p>
      <div className="table-form-grid contest-form">
        <SelectField
          label={t("contest.ends")}
          hint={tableCount === 1 ? undefined : t("contest.oneTable")}
          value={draft.ending}
          onChange={(event) => change({ ending: event.currentTarget.value as ContestDraft["ending"] })}
        >
          {ENDINGS.map((ending) => (
            <option key={ending} value={ending} disabled={ending === "rounds" && tableCount !== 1}>
              {t(`contest.ending.${ending}`)}
            </option>
          ))}
        </SelectField>
        {draft.ending === "time" && field("time", { type: "time", hint: ends })}
        {draft.ending === "rounds" && field("rounds")}
        {field("startingBalance")}
        {field("rebuys", { placeholder: t("form.noLimit") })}
        {field("minRounds", { placeholder: "0", hint: t("contest.minRoundsText") })}
        {draft.ending === "rounds" && field("secretRounds", { placeholder: "0", hint: t("contest.secretText") })}
      </div>
    </FormDialog>
  );
}
