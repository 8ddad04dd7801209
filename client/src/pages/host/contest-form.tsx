import "./table-form.css";
import { checkEntrants, Refusal, settingsOf } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { errorText } from "../../features/requests/errors.ts";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { withIdempotencyKey } from "../../features/requests/idempotency.ts";
import type { WatchedRoom } from "../../features/room/use-room.ts";
import { planText } from "../../felt/heat-wording.ts";
import { t } from "../../i18n/text.ts";
import { Checkbox, ChoiceField, SelectField, TextField } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import {
  type ContestDraft,
  type ContestField,
  contestDraftOf,
  ENDINGS,
  hasHeats,
  KINDS,
  readContestDraft,
  USUAL_HEATS,
} from "./contest-draft.ts";
import { endText } from "./end-time.tsx";
import type { HostDialogProps } from "./host.ts";
import { EntrantChoices, useEntrants } from "./tournament/entrants.tsx";
import { mostMoreTables } from "./tournament/more-tables.ts";

interface ContestFormProps extends HostDialogProps {
  room: WatchedRoom;
  /** Asks for more tables for a tournament that has started, by when this form may have closed. */
  onMoreTables: (contest: number, count: number) => void;
}

export function ContestForm({ host, room, onMoreTables, onClose }: ContestFormProps): ReactElement {
  const { clock } = room;
  const tableCount = host.tables.length;
  const tables = host.tables.map(({ spec }) => settingsOf(spec));
  const hasRealCards = tables.some(({ shoe }) => shoe === "physical");
  const [draft, setDraft] = useState(() => contestDraftOf(room, tableCount, clock.serverNow(), hasRealCards));
  const isTournament = draft.kind === "tournament";
  const entrants = useEntrants(host, hasHeats(draft));
  const [showsFaults, setShowsFaults] = useState(false);
  // What the form last showed is what is sent, so a time that has passed meanwhile is refused, not moved to tomorrow.
  const [typedAt, setTypedAt] = useState(() => clock.serverNow());
  const { terms, settings, faults, limit, plan } = readContestDraft(draft, typedAt, entrants.count);
  const mostMore = mostMoreTables(host.tables, plan?.[0] ?? 0);
  const [pickedMore, setPickedMore] = useState<number | null>(null);
  const moreTables = Math.min(mostMore, pickedMore ?? (hasRealCards ? 0 : mostMore));
  const tooDear = tables.filter(({ limits }) => !faults.startingBalance && limits.min > settings.startingBalance);
  const [cheapest] = tooDear.sort((a, b) => a.limits.min - b.limits.min);
  // A heat cannot choose its table.
  if (cheapest && (tooDear.length === tableCount || terms.heats)) faults.startingBalance = "belowBet";
  const entryRefusal = terms.heats && entrants.guests && !plan ? checkEntrants(entrants.count, USUAL_HEATS) : null;
  const isUneven =
    isTournament && new Set(tables.map(({ limits, variant }) => `${variant} ${limits.min} ${limits.max}`)).size > 1;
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
      error={
        faults[name] && (showsFaults || faults[name] === "tooMany") ? t(`host:fault.${faults[name]}`, { limit }) : null
      }
      onChange={(typed) => change({ [name]: typed })}
      {...extra}
    />
  );

  const tick = (name: "inTurn" | "hostStarts" | "friendsInTurn" | "friendsSecretBet"): ReactElement => (
    <Checkbox label={t(`host:contest.${name}`)} checked={draft[name]} onChange={(isOn) => change({ [name]: isOn })} />
  );

  const start = async (): Promise<void> => {
    setShowsFaults(true);
    if (Object.keys(faults).length > 0) return;
    if (terms.endsAt && terms.endsAt <= clock.serverNow()) throw new Refusal("invalid", { rule: "past" });
    if (entryRefusal) return;
    const chips = terms.heats ? settings : { ...settings, topUps: room.topUps || settings.rebuys !== 0 };
    const isChanged = Object.entries(chips).some(([name, value]) => room[name as keyof typeof chips] !== value);
    if (isChanged) await host.act("PATCH /rooms/:room", { body: chips });
    const body = terms.heats ? { ...terms, leaveOut: entrants.leaveOut } : terms;
    const { number } = await withIdempotencyKey(
      `contest after ${room.contest?.number} in ${room.id}`,
      (idempotencyKey) => host.act("POST /rooms/:room/contests", { body, idempotencyKey }),
    );
    if (moreTables > 0) onMoreTables(number, moreTables);
    onClose();
  };
  return (
    <FormDialog
      title={t(room.contest ? "contest:again" : "contest:start")}
      action={t("host:contest.startAction")}
      footnote={
        <>
          {warning && <Notice tone="warn">{warning}</Notice>}
          {entryRefusal && <Notice tone="warn">{errorText(entryRefusal.error)}</Notice>}
          {plan && <Notice>{planText(entrants.count, plan)}</Notice>}
        </>
      }
      onSubmit={start}
      onClose={onClose}
    >
      <ChoiceField
        label={t("host:contest.kind")}
        hint={t(isTournament ? "heat:host.text" : "host:contest.startText")}
        value={draft.kind}
        options={KINDS}
        nameOf={(kind) => t(kind === "contest" ? "host:contest.title" : "contest:tournament")}
        onChange={(kind) => change({ kind })}
      />
      {isTournament ? (
        <>
          <div className="table-form-grid tournament-form">
            {field("seats")}
            {field("advance")}
            {field("heatRounds")}
            {field("secretBets", { placeholder: "0" })}
            {field("startingBalance")}
            {mostMore > 0 && (
              <ChoiceField
                label={t("heat:host.moreTables")}
                value={moreTables}
                options={Array.from({ length: mostMore + 1 }, (_, count) => count)}
                nameOf={String}
                onChange={setPickedMore}
              />
            )}
          </div>
          {plan && plan.length > 1 && tableCount > 0 && (
            <small className="soft">
              {t((plan[0] ?? 0) > tableCount + moreTables ? "heat:host.takeTurns" : "heat:host.allAtOnce", {
                count: tableCount + moreTables,
              })}{" "}
              {moreTables > 0 && t("heat:host.moreClose")}
            </small>
          )}
          {isUneven && <Notice tone="warn">{t("heat:host.uneven")}</Notice>}
          <div>
            {tick("inTurn")}
            {tick("hostStarts")}
            <small className="soft">{t("heat:host.hostStartsText")}</small>
          </div>
        </>
      ) : (
        <>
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
            {draft.ending === "rounds" && (
              <div className="contest-form-ticks">
                {tick("friendsInTurn")}
                {tick("friendsSecretBet")}
                {terms.heats && <small className="soft">{t("heat:host.friendsText")}</small>}
              </div>
            )}
            {!terms.heats && field("rebuys", { placeholder: t("host:form.noLimit") })}
            {!terms.heats && field("minRounds", { placeholder: "0", hint: t("host:contest.minRoundsText") })}
            {!terms.heats &&
              draft.ending === "rounds" &&
              field("secretRounds", { placeholder: "0", hint: t("host:contest.secretText") })}
          </div>
        </>
      )}
      {terms.heats && <EntrantChoices host={host} entrants={entrants} />}
    </FormDialog>
  );
}
