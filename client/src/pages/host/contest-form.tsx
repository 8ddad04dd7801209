import "./table-form.css";
import { Refusal, settingsOf } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { repeatable } from "../../features/requests/repeatable.ts";
import type { WatchedRoom } from "../../features/room/use-room.ts";
import { t } from "../../i18n/text.ts";
import { SelectField, TextField } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import { type ContestDraft, type ContestField, contestDraftOf, ENDINGS, readContestDraft } from "./contest-draft.ts";
import { endText } from "./end-time.tsx";
import type { HostDialogProps } from "./host.ts";

export function ContestForm({ host, room, onClose }: HostDialogProps & { room: WatchedRoom }): ReactElement {
  const { clock } = room;
  const tableCount = host.tables.length;
  const [draft, setDraft] = useState(() => contestDraftOf(room, tableCount, clock.serverNow()));
  const [showsFaults, setShowsFaults] = useState(false);
  // What the form last showed is what is sent, so a time that has passed meanwhile is refused, not moved to tomorrow.
  const [typedAt, setTypedAt] = useState(() => clock.serverNow());
  const { terms, settings, faults } = readContestDraft(draft, typedAt);
  const tooDear = host.tables
    .map(({ spec }) => settingsOf(spec))
    .filter(({ limits }) => !faults.startingBalance && limits.min > settings.startingBalance);
  const [cheapest] = tooDear.sort((a, b) => a.limits.min - b.limits.min);
  if (cheapest && tooDear.length === tableCount) faults.startingBalance = "belowBet";
  const warning = cheapest
    ? t("host:tooDear", { name: cheapest.name, min: cheapest.limits.min })
    : tableCount === 0 && t("host:contest.noTable");
  const change = (fields: Partial<ContestDraft>): void => {
    setDraft({ ...draft, ...fields });
    if (fields.time) setTypedAt(clock.serverNow());
  };
  const field = (
    name: ContestField,
    extra: { hint?: string | undefined; placeholder?: string; type?: "time" } = {},
  ): ReactElement => (
    <TextField
      label={t(`host:contest.${name}`)}
      {...(!extra.type && { inputMode: "numeric" as const })}
      data-no-autofocus
      value={draft[name]}
      error={showsFaults && faults[name] ? t(`host:fault.${faults[name]}`) : null}
      onChange={(typed) => change({ [name]: typed })}
      {...extra}
    />
  );

  const start = async (): Promise<void> => {
    setShowsFaults(true);
    if (Object.keys(faults).length > 0) return;
    if (terms.endsAt && terms.endsAt <= clock.serverNow()) throw new Refusal("invalid", { rule: "past" });
    const chips = { ...settings, topUps: room.topUps || settings.rebuys !== 0 };
    const isChanged = Object.entries(chips).some(([name, value]) => room[name as keyof typeof chips] !== value);
    if (isChanged) await host.act("PATCH /rooms/:room", { body: chips });
    await repeatable(`contest after ${room.contest?.number} in ${room.id}`, (idempotencyKey) =>
      host.act("POST /rooms/:room/contests", { body: terms, idempotencyKey }),
    );
    onClose();
  };
  return (
    <FormDialog
      title={t(room.contest ? "contest:again" : "contest:start")}
      action={t("host:contest.startAction")}
      footnote={warning && <Notice tone="warn">{warning}</Notice>}
      onSubmit={start}
      onClose={onClose}
    >
      <p className="soft">{t("host:contest.startText")}</p>
      {room.isGuests && draft.ending === "host" && <p className="soft">{t("host:contest.onlyYouEnd")}</p>}
      <div className="table-form-grid contest-form">
        <SelectField
          label={t("host:contest.ends")}
          hint={tableCount === 1 ? undefined : t("host:contest.oneTable")}
          value={draft.ending}
          onChange={(ending) => change({ ending: ending as ContestDraft["ending"] })}
        >
          {ENDINGS.map((ending) => (
            <option key={ending} value={ending} disabled={ending === "rounds" && tableCount !== 1}>
              {t(`host:contest.ending.${ending}`)}
            </option>
          ))}
        </SelectField>
        {draft.ending === "time" && field("time", { type: "time", hint: endText(terms.endsAt, clock) })}
        {draft.ending === "rounds" && field("rounds")}
        {field("startingBalance")}
        {field("rebuys", { placeholder: t("host:form.noLimit") })}
        {field("minRounds", { placeholder: "0", hint: t("host:contest.minRoundsText") })}
        {draft.ending === "rounds" && field("secretRounds", { placeholder: "0", hint: t("host:contest.secretText") })}
      </div>
    </FormDialog>
  );
}
