import {
  type Card,
  formatChips,
  type HostedTable,
  type Mode,
  type Page,
  type Phase,
  type Position,
  type StaffEntry,
  type Standing,
  tagOf,
} from "@baccarat/shared";
import { type ReactElement, useState } from "react";
import { useGameText, useWording } from "../i18n/game.ts";
import { useLanguage } from "../i18n/language-switch.tsx";
import { useFetched } from "../live/use-fetched.ts";
import { useStaffText } from "../staff/texts.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/notice.tsx";
import type english from "./admin.en.ts";
import type { Host } from "./host.ts";
import { useAdminText } from "./texts.ts";

const PAGE_SIZE = 50;

interface Names {
  tables: HostedTable[];
  standings: Standing[];
}

/** What an entry was about, in words. A table's settings are left as the API has them. */
function useDetails({ tables, standings }: Names): (entry: StaffEntry) => string[] {
  const t = useAdminText();
  const staff = useStaffText();
  const game = useGameText();
  const wording = useWording();
  const onOrOff = (value: unknown): string => t(value ? "yes" : "no");
  const describe: Record<string, (value: never) => string> = {
    table: (id: string) => tables.find((table) => table.id === id)?.name ?? id,
    player: (id: string) => `${standings.find((guest) => guest.id === id)?.name ?? ""} #${tagOf(id)}`,
    round: (round: number) => staff("round", { round }),
    phase: (phase: Phase) => game(`phase.${phase}`),
    position: (position: Position) => game(`position.${position}`),
    card: (card: Card) => wording.card(card),
    mode: (mode: Mode) => staff(`mode.${mode}`),
    byMs: (ms: number) => `+${ms / 1_000} s`,
    amount: formatChips,
    startingBalance: (amount: number) => `${t("startingBalance")}: ${formatChips(amount)}`,
    topUps: (on: boolean) => `${t("topUps")}: ${onOrOff(on)}`,
    reason: (reason: string) => `“${reason}”`,
    paused: onOrOff,
    muted: onOrOff,
    step: () => "",
  };
  return ({ table, player, details }) =>
    Object.entries({ table, player, ...details })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => describe[name]?.(value as never) ?? `${name}: ${JSON.stringify(value)}`)
      .filter(Boolean);
}

export function StaffLog({ host, onClose, ...names }: Names & { host: Host; onClose: () => void }): ReactElement {
  const t = useAdminText();
  const wording = useWording();
  const language = useLanguage();
  const detailsOf = useDetails(names);
  const [before, setBefore] = useState<number | null>(null);
  const route = `/api/admin/log?limit=${PAGE_SIZE}${before === null ? "" : `&before=${before}`}`;
  const { data, error } = useFetched<Page<StaffEntry>>(route, { bearer: host.key });
  const rows = data?.items.map((entry, place) => ({ ...entry, place })) ?? [];
  return (
    <Dialog title={t("log")} wide onClose={onClose}>
      {error && <Notice tone="bad">{wording.error(error)}</Notice>}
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
                {new Date(entry.at).toLocaleString(language, { dateStyle: "short", timeStyle: "medium" })}
              </td>
              <td>
                <span className="badge">{t(`by.${entry.by}`)}</span>{" "}
                <b>{t(`action.${entry.action.split(":")[1] as keyof typeof english.action}`)}</b>{" "}
                <span className="soft">{detailsOf(entry).join(" · ")}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}
