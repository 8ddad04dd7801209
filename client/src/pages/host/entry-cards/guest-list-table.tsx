import "./guest-list.css";
import { MAX_NAME_LENGTH } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { useText } from "../../../i18n/text.ts";
import { Button } from "../../../ui/button.tsx";
import { Checkbox } from "../../../ui/field.tsx";
import { Notice } from "../../../ui/notice.tsx";
import type { GuestList, ReadRow } from "./guest-list.ts";
import { letterOf } from "./guest-list-choices.tsx";

const PAGE_SIZE = 50;

interface TableProps {
  list: GuestList;
  onTick: (key: string, isTicked: boolean) => void;
}

function Line({ row, list, onTick }: TableProps & { row: ReadRow }): ReactElement {
  const t = useText("host");
  const { key, number, name, cells, leftOut, doubt } = row;
  const isAsking = list.columns.length === 0 && leftOut === "empty";
  return (
    <tr data-left-out={!!leftOut && !isAsking}>
      <td>
        <label className="checkbox">
          <input
            type="checkbox"
            aria-label={t("entryCards.tick", { number })}
            checked={!leftOut}
            disabled={!name}
            onChange={() => onTick(key, !!leftOut)}
          />
          {number}
        </label>
      </td>
      <th scope="row">
        {leftOut ? !isAsking && <i>{t(`entryCards.leftOut.${leftOut}`)}</i> : <bdi>{name}</bdi>}
        {doubt && <small data-doubt={doubt}>{t(`entryCards.doubt.${doubt}`, { limit: MAX_NAME_LENGTH })}</small>}
      </th>
      {list.allColumns.map((column) => (
        <td key={column} data-chosen={list.columns.includes(column)}>
          <bdi>{cells[column]}</bdi>
        </td>
      ))}
    </tr>
  );
}

/** Every row that was pasted, with its card's name or the reason that it gets none. */
export function GuestListTable({ list, onTick }: TableProps): ReactElement {
  const t = useText("host");
  const common = useText("common");
  const [asked, setPage] = useState(0);
  const [isNarrowed, setNarrowed] = useState(false);
  const { rows, names, columns, allColumns, heading } = list;
  const toCheck = rows.filter(({ leftOut, doubt }) => leftOut || doubt);
  const listed = isNarrowed ? toCheck : rows;
  const pages = Math.max(1, Math.ceil(listed.length / PAGE_SIZE));
  const page = Math.min(asked, pages - 1);
  const mayLoseGuests = toCheck.some(({ leftOut }) => leftOut && leftOut !== "heading" && leftOut !== "unticked");
  return (
    <>
      <Notice tone={mayLoseGuests ? "warn" : "info"}>
        {columns.length === 0
          ? t("entryCards.tickColumn")
          : t("entryCards.account", { rows: rows.length, cards: names.length, left: rows.length - names.length })}
      </Notice>
      {(isNarrowed || (toCheck.length > 0 && columns.length > 0)) && (
        <Checkbox
          label={t("entryCards.onlyToCheck", { rows: toCheck.length })}
          checked={isNarrowed}
          onChange={() => {
            setNarrowed(!isNarrowed);
            setPage(0);
          }}
        />
      )}
      <section
        key={`${page} ${isNarrowed}`}
        className="guest-list-rows"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll from the keyboard
        tabIndex={0}
        aria-label={t("entryCards.preview")}
      >
        <table className="data-table">
          <thead>
            <tr>
              <th scope="col">{t("entryCards.row")}</th>
              <th scope="col">{t("entryCards.onCard")}</th>
              {allColumns.map((column) => (
                <th key={column} scope="col" data-chosen={columns.includes(column)}>
                  {columns.includes(column) && "✓ "}
                  {letterOf(column)} <bdi>{heading?.cells[column]}</bdi>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {listed.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((row) => (
              <Line key={row.key} row={row} list={list} onTick={onTick} />
            ))}
          </tbody>
        </table>
      </section>
      {pages > 1 && (
        <div className="row">
          <Button small aria-disabled={page === 0} onClick={() => setPage(Math.max(page - 1, 0))}>
            {common("previous")}
          </Button>
          <span role="status">{t("entryCards.page", { page: page + 1, pages })}</span>
          <Button small aria-disabled={page === pages - 1} onClick={() => setPage(Math.min(page + 1, pages - 1))}>
            {common("next")}
          </Button>
        </div>
      )}
    </>
  );
}
