import type { LobbyTable } from "@baccarat/shared";
import { type ReactElement, useEffect, useMemo } from "preact/compat";
import { Link, useSearchParams } from "wouter";
import { useObserved } from "../../browser/use-observed.ts";
import { LobbyFeed } from "../../connection/lobby-feed.ts";
import { useRenewal } from "../../features/network/renewal.tsx";
import { useFetched } from "../../features/network/use-fetched.ts";
import { lobbyQuery } from "../../features/stage/way-back.ts";
import { useText } from "../../i18n/text.ts";
import { EmptyState, Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { passesFilter, RoadFilter, useRoadFilter } from "./road-filter.tsx";
import { TableCard } from "./table-card.tsx";

const POLL_MS = 2_000;

/** Behind a proxy that drops WebSockets the tables are still listed, and each one's page says what is wrong. */
function CutOff({ feed }: { feed: LobbyFeed }): ReactElement | null {
  const common = useText("common");
  const { data, error } = useFetched<LobbyTable[]>("/api/tables", { everyMs: POLL_MS });
  useEffect(() => {
    if (data) feed.fillIn(data);
  }, [data, feed]);
  return data && !error ? null : <Notice tone="warn">{common("offline")}</Notice>;
}

export function LobbyTables(): ReactElement {
  const t = useText("lobby");
  const common = useText("common");
  const [search] = useSearchParams();
  const query = `${new URLSearchParams([...search].filter(([name]) => name === "road" || name === "page"))}`;
  useEffect(() => lobbyQuery.set(query), [query]);
  const page = Number(/^[1-9]\d{0,2}$/.exec(search.get("page") ?? "")?.[0] ?? 1);
  const feed = useMemo(() => new LobbyFeed(page), [page]);
  useEffect(() => feed.connect(location.origin), [feed]);
  const { shown, isCutOff } = useObserved(feed);
  useRenewal(isCutOff);
  const filter = useRoadFilter();
  const tables = shown?.tables.filter((table) => passesFilter(table, filter)) ?? [];
  const linkTo = (number: number): string =>
    `/?${new URLSearchParams({ ...Object.fromEntries(search), page: String(number) })}`;
  return (
    <>
      {isCutOff && <CutOff feed={feed} />}
      {!shown && !isCutOff && <Loading />}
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
          <TableCard key={table.id} table={table} clock={feed.clock} />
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
