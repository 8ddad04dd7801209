import "./table-form.css";
import {
  BANKER_PAYS,
  edgeWarnings,
  exactOdds,
  formatChips,
  formatPercent,
  MAX_DECKS,
  MODES,
  PUSH,
  SHOE_KINDS,
  SIDE_BETS,
  settingsOf,
  type TableSpec,
  VARIANT_IDS,
} from "@baccarat/shared";
import { flushSync, type ReactElement, useRef, useState } from "preact/compat";
import { errorOf, errorText } from "../../features/requests/errors.ts";
import { FormDialog, type FormDialogProps } from "../../features/requests/form-dialog.tsx";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Checkbox, ChoiceField, TextField } from "../../ui/field.tsx";
import { focusInvalidField } from "../../ui/focus-invalid-field.ts";
import { Notice } from "../../ui/notice.tsx";
import { EdgeWarnings } from "./edge-warnings.tsx";
import { type FieldRefusal, fieldRefusal } from "./form-refusal.ts";
import {
  draftOf,
  type PayField,
  readDraft,
  standardTerms,
  type TableDraft,
  TIME_FIELDS,
  type TypedField,
  withChange,
  withTyped,
} from "./table-draft.ts";

const DECKS = Array.from({ length: MAX_DECKS }, (_, index) => index + 1);

type ChosenField = "variant" | "shoe" | "mode" | "decks" | "bankerPay";

interface PartProps {
  draft: TableDraft;
  nameError: string | null;
  change: (change: Partial<TableDraft>) => void;
  choice: (field: ChosenField) => { label: string; value: string | number; onChange: (value: string | number) => void };
  numberField: (field: TypedField, label: string, standard?: string) => ReactElement;
}

function Basics({ draft, change, choice, numberField, nameError }: PartProps): ReactElement {
  return (
    <>
      <div className="table-form-grid">
        <TextField
          label={t("host:form.name")}
          error={nameError}
          value={wording.stock(draft.name)}
          onChange={(name) => change({ name })}
        />
        <ChoiceField {...choice("variant")} options={VARIANT_IDS} nameOf={(variant) => t(`game:variant.${variant}`)} />
        <ChoiceField {...choice("shoe")} options={SHOE_KINDS} nameOf={(shoe) => t(`staff:shoe.${shoe}`)} />
        <ChoiceField {...choice("mode")} options={MODES} nameOf={(mode) => t(`staff:mode.${mode}`)} />
        {numberField("min", t("host:form.min"))}
        {numberField("max", t("host:form.max"))}
        {numberField("seats", t("host:form.seats"))}
        <ChoiceField {...choice("decks")} options={DECKS} nameOf={String} />
      </div>
      <Checkbox
        label={t("host:form.dealWhenReady")}
        checked={draft.dealWhenReady}
        onChange={(dealWhenReady) => change({ dealWhenReady })}
      />
      {draft.shoe === "virtual" && (
        <Checkbox label={t("host:form.squeeze")} checked={draft.squeeze} onChange={(squeeze) => change({ squeeze })} />
      )}
      <Checkbox label={t("host:form.listed")} checked={draft.listed} onChange={(listed) => change({ listed })} />
    </>
  );
}

function HouseRules({ draft, change, choice, numberField }: PartProps): ReactElement {
  const { sideBets } = draft;
  const odds = exactOdds(settingsOf(readDraft(draft).spec).offers, draft.decks).bets;
  return (
    <div className="stack">
      <ChoiceField {...choice("bankerPay")} options={BANKER_PAYS} nameOf={(pay) => t(`game:bankerPay.${pay}`)} />
      <fieldset className="table-form-grid table-form-bets small-text">
        <legend>{t("host:form.sideBets")}</legend>
        {SIDE_BETS.map((bet) => (
          <Checkbox
            key={bet}
            label={t(`game:bet.${bet}`)}
            checked={sideBets.includes(bet)}
            onChange={(isOn) =>
              change({ sideBets: isOn ? [...sideBets, bet] : sideBets.filter((each) => each !== bet) })
            }
          />
        ))}
      </fieldset>
      <div className="table-form-grid">
        {numberField("sideMin", t("host:form.sideMin"))}
        {numberField("sideMax", t("host:form.sideMax"))}
      </div>
      <h3>{t("host:form.pays")}</h3>
      <div className="table-form-pays">
        {standardTerms(draft).map(({ bet, lines }, index) => (
          <fieldset key={bet}>
            <legend>
              {t(`game:bet.${bet}`)}{" "}
              <small className="soft">
                {t("host:form.edge", { edge: formatPercent(odds[index]?.houseEdge ?? 0) })}
              </small>
            </legend>
            {lines.map(({ when, pays }) => {
              const field: PayField = `${bet}.${when}`;
              return (
                (pays !== PUSH || field in draft.typed) &&
                numberField(field, t(`game:condition.${when}`), formatChips(pays))
              );
            })}
          </fieldset>
        ))}
      </div>
    </div>
  );
}

interface TableFormProps extends Pick<FormDialogProps, "title" | "action" | "onClose"> {
  note?: string;
  spec: TableSpec;
  /** How many guests the table has now. */
  seated?: number;
  /** Takes the table as the form now has it, and as the form first had it. */
  onSubmit: (spec: TableSpec, first: TableSpec) => Promise<void>;
}

export function TableForm({ note, spec: given, seated = 0, onSubmit, ...dialog }: TableFormProps): ReactElement {
  const [first] = useState(() => draftOf(given));
  const [draft, setDraft] = useState(first);
  const [showsFaults, setShowsFaults] = useState(false);
  const fields = useRef<HTMLDivElement>(null);
  const { spec, faults } = readDraft(draft);
  const [refused, setRefused] = useState<(FieldRefusal & { draft: TableDraft }) | null>(null);
  const refusalAt = (field: FieldRefusal["field"]): string | null =>
    refused?.draft === draft && refused.field === field ? errorText(refused.error) : null;
  const unseated = draft.typed.seats !== first.typed.seats && spec.seats ? seated - spec.seats : 0;
  const part: PartProps = {
    draft,
    nameError: refusalAt("name"),
    change: (change) => setDraft(withChange(draft, change)),
    choice: (field) => ({
      label: t(`host:form.${field}`),
      value: draft[field],
      onChange: (value) => part.change({ [field]: value }),
    }),
    numberField: (field, label, standard = "") => (
      <TextField
        key={field}
        label={label}
        inputMode="decimal"
        placeholder={field === "seats" ? t("host:form.noLimit") : undefined}
        value={draft.typed[field] ?? standard}
        error={showsFaults && faults[field] ? t(`host:fault.${faults[field]}`) : refusalAt(field)}
        onChange={(text) => setDraft(withTyped(draft, field, text))}
      />
    ),
  };
  const submit = async (): Promise<void> => {
    flushSync(() => setShowsFaults(true));
    if (focusInvalidField(fields.current)) return;
    try {
      await onSubmit(spec, readDraft(first).spec);
    } catch (thrown) {
      const refusal = fieldRefusal(errorOf(thrown), draft);
      if (!refusal) throw thrown;
      flushSync(() => setRefused({ ...refusal, draft }));
      focusInvalidField(fields.current);
    }
  };
  return (
    <FormDialog
      {...dialog}
      wide
      onSubmit={submit}
      footnote={
        <>
          <EdgeWarnings warnings={edgeWarnings(settingsOf(spec))} />
          {unseated > 0 && (
            <Notice tone="warn">
              {t("host:unseats", { count: unseated, seated })} <Checkbox required label={t("host:unseatsAnyway")} />
            </Notice>
          )}
        </>
      }
    >
      <div className="table-form stack" ref={fields}>
        {note && <p className="soft">{note}</p>}
        <Basics {...part} />
        <details>
          <summary>{t("host:form.timing")}</summary>
          <div className="table-form-grid">
            {TIME_FIELDS.map((field) => part.numberField(field, t(`host:form.${field}`)))}
          </div>
        </details>
        <details>
          <summary>{t("host:form.rules")}</summary>
          <HouseRules {...part} />
        </details>
      </div>
    </FormDialog>
  );
}
