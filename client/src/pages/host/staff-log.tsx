import type { StaffEntry } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import useSWR from "swr";
import { request } from "../../connection/http.ts";
import { errorOf, useErrorText } from "../../features/requests/errors.ts";
import { Pager } from "../../features/requests/pager.tsx";
import { usePages } from "../../features/requests/use-pages.ts";
import { useDateText } from "../../i18n/dates.ts";
import type { Texts } from "../../i18n/text.ts";
import { useText } from "../../i18n/text.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import type { Host } from "./host.ts";
import { type Named, useEntryDetails } from "./use-entry-details.ts";

const PAGE_SIZE = 50;

/** Reads what these ids name, from under `route`. */
function useNamed(route: string, ids: unknown[], bearer?: string): Named[] {
  const routes = [...new Set(ids)]
    .filter((id) => typeof id === "string")
    .map((id) => `${route}/${encodeURIComponent(id)}`);
  // A dealer's command can name any id, so one that is not found must not cost the others their names.
  const read = async (): Promise<Named[]> => {
    const found = await Promise.all(routes.map((each) => request<Named>(each, { bearer }).catch(unlessNotFound)));
    return found.filter((named) => named !== null);
  };
  return useSWR(routes, read, { keepPreviousData: true }).data ?? [];
}

function unlessNotFound(thrown: unknown): null {
  if (errorOf(thrown).code === "not-found") return null;
  throw thrown;
}

export function StaffLog({
  host,
  tables,
  onClose,
}: {
  host: Host;
  tables: Named[];
  onClose: () => void;
}): ReactElement {
  const t = useText("host");
  const errorText = useErrorText();
  const dateText = useDateText();
  const pages = usePages<StaffEntry>(host.route(`/log?limit=${PAGE_SIZE}`), host.key, { version: host.version });
  const rows = pages.shown?.items.map((entry, place) => ({ ...entry, place })) ?? [];
  const closedIds = rows.map(({ table }) => table).filter((table) => !tables.some(({ id }) => id === table));
  const closed = useNamed("/api/tables", closedIds, host.key);
  const guestIds = rows.map(({ player, details }) => player ?? details.player);
  const guests = useNamed(host.route("/guests"), guestIds, host.key);
  const detailsOf = useEntryDetails({ tables: [...tables, ...closed], guests });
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
              <td className="soft">{dateText(entry.at, "second")}</td>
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
