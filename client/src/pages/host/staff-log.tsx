import type { StaffEntry, TableView } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import useSWR from "swr";
import { request } from "../../connection/http.ts";
import { useErrorText } from "../../features/network/errors.ts";
import { Pager } from "../../features/network/pager.tsx";
import { usePages } from "../../features/network/use-pages.ts";
import type { Texts } from "../../i18n/text.ts";
import { useLanguage, useText } from "../../i18n/text.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import type { Host } from "./host.ts";
import { type Names, useEntryDetails } from "./use-entry-details.ts";

const PAGE_SIZE = 50;

/** The tables that these entries name and that are no longer in the host's list. */
function useClosedTables(entries: StaffEntry[], open: Names["tables"]): Names["tables"] {
  const ids = entries.flatMap(({ table }) => (table && !open.some(({ id }) => id === table) ? [table] : []));
  const routes = [...new Set(ids)].map((id) => `/api/tables/${id}`);
  const read = (): Promise<TableView[]> => Promise.all(routes.map((route) => request<TableView>(route)));
  return useSWR(routes, read, { keepPreviousData: true }).data ?? [];
}

export function StaffLog({ host, onClose, ...names }: Names & { host: Host; onClose: () => void }): ReactElement {
  const t = useText("host");
  const errorText = useErrorText();
  const language = useLanguage();
  const pages = usePages<StaffEntry>(`/api/admin/log?limit=${PAGE_SIZE}`, host.key);
  const rows = pages.shown?.items.map((entry, place) => ({ ...entry, place })) ?? [];
  const closed = useClosedTables(rows, names.tables);
  const detailsOf = useEntryDetails({ ...names, tables: [...names.tables, ...closed] });
  return (
    <Dialog title={t("log")} wide onClose={onClose}>
      {pages.error && <Notice tone="bad">{errorText(pages.error)}</Notice>}
      {pages.shown?.items.length === 0 && <p className="soft">{t("noLog")}</p>}
      <div className="row">
        <Pager pages={pages} />
      </div>
      <table className="data-table staff-log">
        <thead>
          <tr>
            <th>{t("when")}</th>
            <th>{t("what")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((entry) => (
            <tr key={entry.place}>
              <td className="soft">
                {new Date(entry.at).toLocaleString(language, { dateStyle: "medium", timeStyle: "medium" })}
              </td>
              <td>
                <span className="badge">{t(`by.${entry.by}`)}</span>{" "}
                <b>{t(`action.${entry.action.split(":")[1] as keyof Texts["host"]["action"]}`)}</b>{" "}
                <span className="soft">{detailsOf(entry).join(" · ")}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}
