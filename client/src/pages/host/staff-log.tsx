import type { ReactElement } from "preact/compat";
import useSWR from "swr";
import { callApi } from "../../connection/api.ts";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { errorOf } from "../../features/requests/errors.ts";
import { Pager } from "../../features/requests/pager.tsx";
import { usePages } from "../../features/requests/use-pages.ts";
import { dateText } from "../../i18n/dates.ts";
import { type Texts, t } from "../../i18n/text.ts";
import { Dialog } from "../../ui/dialog.tsx";
import type { HostDialogProps } from "./host.ts";
import { detailsOf, type Named } from "./staff-log-details.ts";

const PAGE_SIZE = 50;

/** What an action was done to is its context, as in `start_heat`. */
type Action = Exclude<keyof Texts["host"]["action"], `${string}_${string}`>;

/** Reads what these ids name. `kind` keeps one list's answers from another's. */
function useNamed(kind: string, ids: unknown[], readOne: (id: string) => Promise<Named>): Named[] {
  const distinct = [...new Set(ids)].filter((id) => typeof id === "string");
  // A dealer's command can name any id, so one that is not found must not cost the others their names.
  const read = async (): Promise<Named[]> => {
    const found = await Promise.all(distinct.map((id) => readOne(id).catch(unlessNotFound)));
    return found.filter((named) => named !== null);
  };
  return useSWR([kind, distinct], read, { keepPreviousData: true }).data ?? [];
}

function unlessNotFound(thrown: unknown): null {
  if (errorOf(thrown).code === "not-found") return null;
  throw thrown;
}

export function StaffLog({ host, onClose }: HostDialogProps): ReactElement {
  const { room, key: bearer, version, tables } = host;
  const pages = usePages("GET /rooms/:room/log", { room, bearer, query: { limit: PAGE_SIZE } }, { version });
  const rows = pages.shown?.items.map((entry, place) => ({ ...entry, place })) ?? [];
  const closedIds = rows.map(({ table }) => table).filter((table) => !tables.some(({ id }) => id === table));
  const closed = useNamed("tables", closedIds, (table) => callApi("GET /tables/:table", { table, bearer }));
  const guestIds = rows.map(({ player, details }) => player ?? details.player);
  const guests = useNamed(`guests of ${room}`, guestIds, (guest) =>
    callApi("GET /rooms/:room/guests/:guest", { room, guest, bearer }),
  );
  return (
    <Dialog title={t("host:log")} wide onClose={onClose}>
      <ErrorNotice error={pages.error} />
      {pages.shown?.items.length === 0 && <p className="soft">{t("host:noLog")}</p>}
      <Pager pages={pages} />
      <table className="data-table staff-log">
        <thead>
          <tr>
            <th>{t("host:when")}</th>
            <th>{t("host:what")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((entry) => (
            <tr key={entry.place}>
              <td className="soft">{dateText(entry.at, "second")}</td>
              <td>
                <span className="badge">{t(`host:by.${entry.by}`)}</span>{" "}
                <b>
                  {t(`host:action.${entry.action.split(":")[1] as Action}`, {
                    context: entry.action.split(":")[0],
                  })}
                </b>{" "}
                <span className="soft">{detailsOf(entry, [...tables, ...closed], guests).join(" · ")}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}
