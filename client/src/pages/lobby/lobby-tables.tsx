import { GOOD_ROADS, goodRoadsOf, policyOf } from "@baccarat/shared";
import { type ReactElement, useEffect } from "preact/compat";
import { Link, useSearchParams } from "wouter";
import { useSteadyOrder } from "../../features/room/steady-order.ts";
import type { WatchedRoom } from "../../features/room/use-room.ts";
import { lobbyQueryOf } from "../../features/stage/way-back.ts";
import { t } from "../../i18n/text.ts";
import { EmptyState } from "../../ui/empty-state.tsx";
import { ChoiceField } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";
import { TableCard } from "./table-card.tsx";

const ROADS = ["", "any", ...GOOD_ROADS] as const;

/** Which of the tables to show. */
interface Listing {
  page: number;
  /** The good road that they must have, if any. */
  road: (typeof ROADS)[number];
}

/** Where guests may choose, it is in the address, so that it outlasts a reload and a visit to a table. */
export function useListing(room: string, mayChoose: boolean): Listing {
  const [search] = useSearchParams();
  const query = `${new URLSearchParams([...search].filter(([name]) => name === "road" || name === "page"))}`;
  useEffect(() => {
    if (mayChoose) lobbyQueryOf(room).set(query);
  }, [room, mayChoose, query]);
  if (!mayChoose) return { page: 1, road: "" };
  return {
    page: Number(/^[1-9]\d{0,2}$/.exec(search.get("page") ?? "")?.[0] ?? 1),
    road: ROADS.find((road) => road === search.get("road")) ?? "",
  };
}

function RoadFilter({ road }: Pick<Listing, "road">): ReactElement {
  const [search, setSearch] = useSearchParams();
  const choose = (chosen: string): void => {
    const others = [...search].filter(([name]) => name !== "road");
    setSearch(chosen ? [...others, ["road", chosen]] : others, { replace: true });
  };
  return (
    <div className="road-filter">
      <ChoiceField
        label={t("goodRoad:title")}
        value={road}
        options={ROADS}
        nameOf={(each) => t(`goodRoad:${each || "all"}`)}
        onChange={choose}
      />
      <small className="soft">{t("goodRoad:predictNothing")}</small>
    </div>
  );
}

export function PageLinks({ page, hasMore }: Pick<WatchedRoom, "page" | "hasMore">): ReactElement | null {
  const [search] = useSearchParams();
  if (page === 1 && !hasMore) return null;
  const linkTo = (number: number, text: string): ReactElement => (
    <Link href={`/?${new URLSearchParams({ ...Object.fromEntries(search), page: String(number) })}`} className="button">
      {text}
    </Link>
  );
  return (
    <nav className="row lobby-links centred" aria-label={t("lobby:tables")}>
      {page > 1 && linkTo(page - 1, t("common:previous"))}
      <span>{t("common:page", { page })}</span>
      {hasMore && linkTo(page + 1, t("common:next"))}
    </nav>
  );
}

interface LobbyTablesProps {
  room: WatchedRoom;
  road: Listing["road"];
  /** What is shown is current, so its clocks may run. */
  isLive: boolean;
}

export function LobbyTables({ room, road, isLive }: LobbyTablesProps): ReactElement {
  const { page, contest, clock } = room;
  const tables = useSteadyOrder(room.tables);
  const { hasOwner, isBounded } = policyOf(room.id);
  const passing = tables.filter(
    ({ results }) => !road || goodRoadsOf(results).some((name) => road === "any" || name === road),
  );
  const none = (): ReactElement => {
    if (tables.length > 0) return <Notice>{t("lobby:noneWithRoad")}</Notice>;
    if (page > 1) return <Notice>{t("lobby:pastLastPage")}</Notice>;
    return hasOwner ? (
      <Notice>{t("lobby:noTables")}</Notice>
    ) : (
      <EmptyState title={t("lobby:noTables")} text={t("lobby:noTablesText")} />
    );
  };
  return (
    <>
      {!isBounded && tables.length > 0 && <RoadFilter road={road} />}
      {passing.length === 0 && none()}
      <ul className="lobby-tables plain-list" aria-label={t("lobby:tables")}>
        {passing.map((table) => (
          <TableCard key={table.id} table={table} clock={isLive ? clock : null} contest={contest} />
        ))}
      </ul>
    </>
  );
}
