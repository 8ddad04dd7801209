import {
  awaitsDealer,
  type Contest,
  goodRoadsOf,
  isCardPhase,
  isTournamentOn,
  type LobbyTable,
  roadsOf,
} from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Link } from "wouter";
import { isTableHeld } from "../../features/room/held-table.ts";
import { Avatars } from "../../felt/avatar.tsx";
import { Emblem } from "../../felt/emblem.tsx";
import { Road } from "../../felt/road.tsx";
import { ShoeCounts } from "../../felt/scoreboard.tsx";
import { type Clock, useSecondsLeft } from "../../felt/use-seconds-left.ts";
import { formatLimits, wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Icon } from "../../ui/icon.tsx";

function restingReason(table: LobbyTable): "needsDealer" | "paused" | "resting" | null {
  if (awaitsDealer(table)) return "needsDealer";
  if (table.paused) return "paused";
  const isEmpty = table.crowd.players + table.crowd.spectators + table.crowd.dealers === 0;
  return isEmpty && table.deadline === null ? "resting" : null;
}

function TimeLeft({ deadline, clock }: { deadline: number | null; clock: Clock }): ReactElement | null {
  const seconds = useSecondsLeft(deadline, clock);
  return seconds ? <b> {t("table:seconds", { seconds })}</b> : null;
}

interface TableCardProps {
  table: LobbyTable;
  clock: Clock | null;
  contest: Contest | null;
}

export function TableCard({ table, clock, contest }: TableCardProps): ReactElement {
  const name = wording.stock(table.name);
  const { id, variant, limits, crowd, results } = table;
  const isHeld = isTableHeld(contest, id);
  // A heat brings its own seats, and nobody else can take one.
  const inTournament = isTournamentOn(contest);
  const seats = inTournament ? null : table.seats;
  const resting = isHeld && table.deadline === null && !isCardPhase(table) ? "held" : restingReason(table);
  const kind = table.shoe === "physical" ? t("lobby:realCards") : table.mode === "dealer" ? t("lobby:dealerRun") : null;
  return (
    <li className="table-card framed" data-variant={variant}>
      <div className="table-card-top felt">
        <Emblem variant={variant} />
        <div>
          <h2>{name}</h2>
          <p>{[t(`game:variant.${variant}`), formatLimits(limits), kind].filter(Boolean).join(" · ")}</p>
        </div>
        <span className="table-card-phase" data-live={!resting}>
          {resting === "held" && inTournament
            ? t("contest:noHeat")
            : resting
              ? t(`lobby:${resting}`)
              : t(`game:phase.${table.phase}`)}
          {clock && !resting && table.phase === "betting" && <TimeLeft deadline={table.deadline} clock={clock} />}
        </span>
      </div>
      <div className="table-card-road">
        <Road name="bigRoad" roads={roadsOf(results)} />
        {results.length === 0 && <span>{t("lobby:newShoe")}</span>}
      </div>
      <div className="row table-card-foot">
        <ShoeCounts results={results} />
        <p className="soft">
          <Avatars people={table.people} />{" "}
          {t(seats === null ? "lobby:seated" : "lobby:seats", { seated: crowd.seated, seats })} ·{" "}
          {t("lobby:watching", { count: crowd.spectators })}{" "}
          {seats !== null && crowd.seated >= seats && <span className="badge">{t("lobby:full")}</span>}
        </p>
        {goodRoadsOf(results).map((road) => (
          <span key={road} className="good-road tag">
            {t(`goodRoad:${road}`)}
          </span>
        ))}
      </div>
      <div className="table-card-actions">
        <Link href={`/tables/${id}?as=spectator`} className="button" aria-label={t("lobby:watchAt", { name })}>
          <Icon name="eye" />
          {t("lobby:watch")}
        </Link>
        {!inTournament && (
          <Link href={`/tables/${id}`} className="button button-primary" aria-label={t("lobby:playAt", { name })}>
            {t("lobby:play")}
          </Link>
        )}
      </div>
    </li>
  );
}
