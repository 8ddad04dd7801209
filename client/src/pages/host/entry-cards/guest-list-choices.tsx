import "./guest-list.css";
import type { ReactElement } from "preact/compat";
import { t } from "../../../i18n/text.ts";
import { Checkbox, ChoiceField } from "../../../ui/field.tsx";
import type { Choices, GuestList } from "./guest-list.ts";
import { HEADING_ROWS } from "./guest-list-guess.ts";
import { filledIn, type Split } from "./guest-list-rows.ts";

const SAMPLE_LENGTH = 30;

/** As a spreadsheet names it. */
export function letterOf(column: number): string {
  return (column >= 26 ? letterOf(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));
}

function shortened(text: string): string {
  const characters = [...text];
  return characters.length > SAMPLE_LENGTH ? `${characters.slice(0, SAMPLE_LENGTH).join("")}…` : text;
}

interface ChoicesProps {
  list: GuestList;
  splits: Split[];
  choices: Choices;
  onChange: (choices: Choices) => void;
}

/** How the list is being read, for the host to change. */
export function GuestListChoices({ list, splits, choices, onChange }: ChoicesProps): ReactElement {
  const { heading, columns, allColumns, rows } = list;
  const labelOf = (column: number): string => {
    const sample = heading?.cells[column] || rows.find(({ cells }) => cells[column])?.cells[column];
    return `${letterOf(column)}: ${shortened(sample ?? "")}`;
  };
  const headingLabelOf = (number: number): string => {
    const row = rows.find((each) => each.number === number);
    return row ? `${number}: ${shortened(filledIn(row).join(", "))}` : t("host:entryCards.noHeading");
  };
  const toggle = (column: number): number[] =>
    columns.includes(column) ? columns.filter((each) => each !== column) : [...columns, column];
  return (
    <>
      <div className="guest-list-choices">
        {splits.length > 1 && (
          <ChoiceField
            label={t("host:entryCards.split")}
            value={list.split}
            options={splits}
            nameOf={(split) => t(`host:entryCards.splits.${split}`)}
            onChange={(split) => onChange({ split })}
          />
        )}
        <ChoiceField
          label={t("host:entryCards.heading")}
          value={heading?.number ?? 0}
          options={[0, ...rows.slice(0, HEADING_ROWS).map(({ number }) => number)]}
          nameOf={headingLabelOf}
          onChange={(number) =>
            onChange({ ...(columns.length > 0 && { columns }), ...choices, heading: number, ticks: {} })
          }
        />
      </div>
      {(allColumns.length > 1 || columns.length === 0) && (
        <fieldset className="row guest-list-columns">
          <legend>{t("host:entryCards.columns")}</legend>
          {allColumns.map((column) => (
            <Checkbox
              key={column}
              label={labelOf(column)}
              checked={columns.includes(column)}
              onChange={() => onChange({ ...choices, columns: toggle(column) })}
            />
          ))}
          <small className="soft">{t("host:entryCards.columnsHint")}</small>
        </fieldset>
      )}
    </>
  );
}
