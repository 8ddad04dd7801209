import { formatChips, ranked, type Standing, tagOf } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { saveFile } from "../../features/network/save-file.ts";
import { useAttempt } from "../../features/network/use-attempt.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { Net } from "../../felt/net.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import { GuestDialog } from "./guest-dialog.tsx";
import type { Host } from "./host.ts";

const MOST_ROWS = 50;
const SEARCH_FROM = 8;

/** Without case or accents, so that "zoe" finds Zoë. */
function plain(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{Diacritic}/gu, "")
    .trim()
    .toLowerCase();
}

export function Guests({ host, standings }: { host: Host; standings: Standing[] }): ReactElement {
  const t = useText("host");
  const { run, isBusy, error } = useAttempt();
  const [sought, setSought] = useState("");
  const [chosenId, setChosenId] = useState<string | null>(null);
  const chosen = standings.find(({ id }) => id === chosenId);
  const found = ranked(standings).filter(({ id, name }) => plain(`${name} #${tagOf(id)}`).includes(plain(sought)));
  const download = (): Promise<void> => saveFile("/api/admin/standings.csv", "baccarat-standings.csv", host.key);
  return (
    <Panel
      title={t("guests")}
      actions={
        <Button small icon="download" busy={isBusy} onClick={() => run(download)}>
          {t("download")}
        </Button>
      }
    >
      {error && <Notice tone="bad">{error}</Notice>}
      {standings.length >= SEARCH_FROM && (
        <TextField
          label={t("find")}
          type="search"
          value={sought}
          onChange={(event) => setSought(event.currentTarget.value)}
        />
      )}
      {found.length > 0 && (
        <table className="data-table standings">
          <thead>
            <tr>
              <th>{t("rank")}</th>
              <th>{t("guest")}</th>
              <th className="number">{t("net")}</th>
              <th className="number">{t("chips")}</th>
            </tr>
          </thead>
          <tbody>
            {found.slice(0, MOST_ROWS).map((guest) => (
              <tr key={guest.id}>
                <td className="soft">{guest.rank}</td>
                <th scope="row">
                  <button type="button" onClick={() => setChosenId(guest.id)}>
                    <PersonName person={guest} among={standings} />
                  </button>{" "}
                  {guest.removed && <span className="badge">{t("removed")}</span>}
                </th>
                <td className="number">
                  <Net amount={guest.net} />
                </td>
                <td className="number">{formatChips(guest.balance + guest.staked)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {found.length > MOST_ROWS && <p>{t("more", { count: found.length - MOST_ROWS })}</p>}
      <small className="soft">{t(found.length > 0 ? "netText" : standings.length > 0 ? "noMatch" : "noGuests")}</small>
      {chosen && <GuestDialog host={host} guest={chosen} onClose={() => setChosenId(null)} />}
    </Panel>
  );
}
