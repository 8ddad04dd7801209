import type { Page, StaffEntry } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { useErrorText } from "../../features/network/errors.ts";
import { useFetched } from "../../features/network/use-fetched.ts";
import type { Texts } from "../../i18n/text.ts";
import { useLanguage, useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import type { Host } from "./host.ts";
import { type Names, useEntryDetails } from "./use-entry-details.ts";

const PAGE_SIZE = 50;

export function StaffLog({ host, onClose, ...names }: Names & { host: Host; onClose: () => void }): ReactElement {
  const t = useText("host");
  const errorText = useErrorText();
  const language = useLanguage();
  const detailsOf = useEntryDetails(names);
  const [before, setBefore] = useState<number | null>(null);
  const route = `/api/admin/log?limit=${PAGE_SIZE}${before === null ? "" : `&before=${before}`}`;
  const { data, error } = useFetched<Page<StaffEntry>>(route, { bearer: host.key });
  const rows = data?.items.map((entry, place) => ({ ...entry, place })) ?? [];
  return (
    <Dialog title={t("log")} wide onClose={onClose}>
      {error && <Notice tone="bad">{errorText(error)}</Notice>}
      {data?.items.length === 0 && <p className="soft">{t("noLog")}</p>}
      <div className="row">
        <Button small aria-disabled={before === null} onClick={() => setBefore(null)}>
          {t("newest")}
        </Button>
        <Button small aria-disabled={!data?.next} onClick={() => data?.next && setBefore(data.next)}>
          {t("older")}
        </Button>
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
