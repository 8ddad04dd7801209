import "./guest-list.css";
import { MAX_NAME_LENGTH } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { t } from "../../../i18n/text.ts";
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
  const { key, number, name, cells, leftOut, doubt } = row;
  const isAsking = list.columns.length === 0 && leftOut === "empty";
  return (
    <tr data-left-out={!!leftOut && !isAsking}>
      <td>
        <label className="checkbox line">
          <input
            type="checkbox"
            aria-label={t("host:entryCards.tick", { number })}
            checked={!leftOut}
            disabled={!name}
            onChange={() => onTick(key, !!leftOut)}
          />
          {number}
        </label>
      </td>
      <th scope="row">
        {leftOut ? !isAsking && <i>{t(`host:entryCards.leftOut.${leftOut}`)}</i> : <bdi>{name}</bdi>}
        {doubt && <small data-doubt={doubt}>{t(`host:entryCards.doubt.${doubt}`, { limit: MAX_NAME_LENGTH })}</small>}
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
          ? t("host:entryCards.tickColumn")
          : t("host:entryCards.account", { rows: rows.length, cards: names.length, left: rows.length - names.length })}
      </Notice>
      {(isNarrowed || (toCheck.length > 0 && columns.length > 0)) && (
        <Checkbox
          label={t("host:entryCards.onlyToCheck", { rows: toCheck.length })}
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
        aria-label={t("host:entryCards.preview")}
      >
        <table className="data-table">
          <thead>
            <tr>
              <th scope="col">{t("host:entryCards.row")}</th>
              <th scope="col">{t("host:entryCards.onCard")}</th>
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
            {t("common:previous")}
          </Button>
          <span role="status">{t("host:entryCards.page", { page: page + 1, pages })}</span>
          <Button small aria-disabled={page === pages - 1} onClick={() => setPage(Math.min(page + 1, pages - 1))}>
            {t("common:next")}
          </Button>
        </div>
      )}
    </>
  );
}
