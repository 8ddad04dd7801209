import { MAIN } from "@baccarat/shared";
import { type ReactElement, useEffect } from "preact/compat";
import { Link, useSearchParams } from "wouter";
import { usePlayer } from "../../features/player/players.ts";
import { useFed, useFeed } from "../../features/player/use-feed.ts";
import { useRenewal } from "../../features/requests/renewal.tsx";
import { lobbyQuery } from "../../features/stage/way-back.ts";
import { useText } from "../../i18n/text.ts";
import { EmptyState, Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { passesFilter, RoadFilter, useRoadFilter } from "./road-filter.tsx";
import { TableCard } from "./table-card.tsx";

export function LobbyTables(): ReactElement {
  const t = useText("lobby");
  const common = useText("common");
  const [search] = useSearchParams();
  const query = `${new URLSearchParams([...search].filter(([name]) => name === "road" || name === "page"))}`;
  useEffect(() => lobbyQuery.set(query), [query]);
  const page = Number(/^[1-9]\d{0,2}$/.exec(search.get("page") ?? "")?.[0] ?? 1);
  const feed = useFeed(MAIN, usePlayer()?.token, { page });
  const shown = useFed(feed, (state) => (state.shown?.page === page ? state.shown : null));
  const isCutOff = useFed(feed, (state) => !!state.isCutOff);
  const error = useFed(feed, (state) => state.error);
  const clock = useFed(feed, (state) => (state.error ? null : (state.clock ?? null)));
  useRenewal(isCutOff);
  const filter = useRoadFilter();
  const tables = shown?.tables.filter((table) => passesFilter(table, filter)) ?? [];
  const linkTo = (number: number): string =>
    `/?${new URLSearchParams({ ...Object.fromEntries(search), page: String(number) })}`;
  return (
    <>
      {error && <Notice tone="warn">{common("offline")}</Notice>}
      {!shown && !error && <Loading />}
      {shown?.tables.length === 0 &&
        (page === 1 ? (
          <EmptyState title={t("noTables")} text={t("noTablesText")} />
        ) : (
          <Notice>{t("pastLastPage")}</Notice>
        ))}
      {!!shown?.tables.length && <RoadFilter />}
      {!!shown?.tables.length && tables.length === 0 && <Notice>{t("noneWithRoad")}</Notice>}
      <ul className="lobby-tables plain-list" aria-label={t("tables")}>
        {tables.map((table) => (
          <TableCard key={table.id} table={table} clock={clock} />
        ))}
      </ul>
      {(page > 1 || shown?.hasMore) && (
        <nav className="row lobby-links" aria-label={t("tables")}>
          {page > 1 && (
            <Link href={linkTo(page - 1)} className="button">
              {common("previous")}
            </Link>
          )}
          <span>{common("page", { page })}</span>
          {shown?.hasMore && (
            <Link href={linkTo(page + 1)} className="button">
              {common("next")}
            </Link>
          )}
        </nav>
      )}
    </>
  );
}
