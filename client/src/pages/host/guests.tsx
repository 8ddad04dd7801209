import { formatChips, type HostedGuest, type Stage } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { Pager } from "../../features/requests/pager.tsx";
import { saveFile } from "../../features/requests/save-file.ts";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { useFetched } from "../../features/requests/use-fetched.ts";
import { usePages } from "../../features/requests/use-pages.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { heatName, outcomeWithLot } from "../../felt/heat-wording.ts";
import { Net } from "../../felt/net.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { t, textGroup } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { GuestDialog } from "./guest-dialog.tsx";
import { SEARCH_FROM, useGuestSearch } from "./guest-search.tsx";
import type { Host } from "./host.ts";

const PAGE_SIZE = 50;

/** By guest, the last heat that they were drawn in and what came of it. */
function heatsOf(stages: Stage[]): Map<string, string> {
  const heats = stages.flatMap((stage) => stage.heats);
  return new Map(
    heats.flatMap((heat) =>
      heat.seats.map((seat) => [seat.id, [heatName(heat), outcomeWithLot(heat, seat)].filter(Boolean).join(" · ")]),
    ),
  );
}

interface GuestsProps {
  host: Host;
  /** A contest is in its secret rounds, so the figures are from before them. */
  isSecret: boolean;
  /** Those of a tournament that is on. */
  stages: Stage[] | null;
  /** The latest contest is a tournament, in which a net ranks nobody. */
  hadHeats: boolean;
}

export function Guests({ host, isSecret, stages, hadHeats }: GuestsProps): ReactElement {
  const heats = stages && heatsOf(stages);
  const words = textGroup("contest", "csv");
  const { run, isBusy, error } = useAttempt();
  const [chosen, setChosen] = useState<HostedGuest | null>(null);
  const asHost = { room: host.room, bearer: host.key };
  const version = `${host.version} ${isSecret}`;
  const pages = usePages("GET /rooms/:room/guests", { ...asHost, query: { limit: PAGE_SIZE } }, { version });
  const everyone = pages.newer || pages.older ? null : (pages.shown?.items ?? []);
  const { sought, field } = useGuestSearch();
  const query = { limit: PAGE_SIZE, find: sought };
  const search = useFetched("GET /rooms/:room/guests", sought ? { ...asHost, query } : null, { version });
  const found = (sought ? search.data : pages.shown)?.items;
  // The page as a whole says when the server is out of reach.
  const failure = sought ? search.error : pages.isTurning || !found ? pages.error : null;
  const download = (): Promise<void> =>
    saveFile("POST /rooms/:room/standings.csv", { ...asHost, body: { words } }, "baccarat-standings.csv");
  return (
    <Panel
      title={t(hadHeats ? "heat:host.guests" : host.policy.hasGuestIds ? "host:guests" : "host:publicGuests")}
      actions={
        !hadHeats && (
          <Button small icon="download" busy={isBusy} onClick={() => run(download)}>
            {t("host:download")}
          </Button>
        )
      }
    >
      {!host.policy.hasGuestIds && <p className="soft">{t("host:publicText")}</p>}
      {isSecret && <Notice>{t("host:secretStandings")}</Notice>}
      <ErrorNotice error={error} />
      <ErrorNotice error={failure} />
      {/* The admin's search also finds the players who are not listed, having entered only other rooms. */}
      {(!host.policy.hasGuestIds || (everyone?.length ?? SEARCH_FROM) >= SEARCH_FROM) && field}
      {!found && !failure && <Loading />}
      {found && found.length > 0 && (
        <table className="data-table standings roster">
          <thead>
            <tr>
              {!hadHeats && <th>{t("host:rank")}</th>}
              <th>{t("host:guest")}</th>
              {!hadHeats && <th className="number">{t("host:net")}</th>}
              <th className="number">{t(heats ? "heat:host.heat" : "host:chips")}</th>
            </tr>
          </thead>
          <tbody>
            {found.map((guest) => (
              <tr key={guest.id}>
                {!hadHeats && <td className="soft">{guest.rank}</td>}
                <th scope="row">
                  <button type="button" onClick={() => setChosen(guest)}>
                    <PersonName person={guest} among={everyone} />
                  </button>{" "}
                  {guest.removed && <span className="badge">{t("host:removed")}</span>}
                  {guest.unclaimed && !guest.removed && <span className="badge">{t("host:unclaimed")}</span>}
                  {guest.rebuys > 0 && host.policy.hasContests && (
                    <small className="soft">{t("contest:rebuys", { count: guest.rebuys })}</small>
                  )}
                </th>
                {!hadHeats && (
                  <td className="number">{(!guest.frozen || guest.rank !== null) && <Net amount={guest.net} />}</td>
                )}
                <td className="number">
                  {heats ? (heats.get(guest.id) ?? "–") : !guest.frozen && formatChips(guest.balance + guest.staked)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {!sought && <Pager pages={pages} isRanking />}
      {sought && found?.length === PAGE_SIZE && <p>{t("host:moreMatches", { shown: PAGE_SIZE })}</p>}
      {found && (
        <small className="soft">
          {t(
            found.length > 0
              ? hadHeats
                ? "heat:host.guestsText"
                : "host:netText"
              : sought
                ? "host:noMatch"
                : "host:noGuests",
          )}
        </small>
      )}
      {chosen && <GuestDialog host={host} listed={chosen} takesGrants={!stages} onClose={() => setChosen(null)} />}
    </Panel>
  );
}
