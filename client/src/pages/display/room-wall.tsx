import {
  awaitsDealer,
  type Heat,
  heldHand,
  isTournamentOn,
  type RoomTable,
  resultOf,
  roadsOf,
  squeezeMs,
} from "@baccarat/shared";
import { type CSSProperties, type ReactElement, useEffect, useEffectEvent, useState } from "preact/compat";
import { useWakeLock } from "../../browser/use-wake-lock.ts";
import type { TableConnection } from "../../connection/table-connection.ts";
import { usePlayer } from "../../features/player/players.ts";
import { useChanges } from "../../features/player/use-feed.ts";
import { outageText } from "../../features/requests/errors.ts";
import { useReloadOnUpgrade } from "../../features/requests/reload.tsx";
import { useFetched } from "../../features/requests/use-fetched.ts";
import { Logo } from "../../features/room/brand.tsx";
import { ContestLeft } from "../../features/room/contest-text.tsx";
import { isTableHeld } from "../../features/room/held-table.ts";
import { inStepWith } from "../../features/room/in-step.ts";
import { lobbyOf } from "../../features/room/paths.ts";
import { KeptOut, NoRoom, RoomById } from "../../features/room/room-by-id.tsx";
import { StandingRows, StandingsNote } from "../../features/room/standings.tsx";
import { useRoom, type WatchedRoom } from "../../features/room/use-room.ts";
import { useStages } from "../../features/room/use-stages.ts";
import { useKeyInAddress } from "../../features/staff/keys.ts";
import { RoomClosed } from "../../features/stage/closed-room.tsx";
import { openTable } from "../../features/table/use-table.ts";
import { Avatar } from "../../felt/avatar.tsx";
import { Countdown } from "../../felt/countdown.tsx";
import { facesOf } from "../../felt/faces.ts";
import { Hands } from "../../felt/hands.tsx";
import { Road } from "../../felt/road.tsx";
import type { Clock } from "../../felt/use-seconds-left.ts";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Invitation, Wall, WallPodium } from "./wall.tsx";
import { PAGE_MS, WallHeats, WallStages } from "./wall-bracket.tsx";
import "./room-wall.css";

/** Goes through all the standings a screenful at a time, and then starts again. */
function RollingStandings({ room, rows }: { room: WatchedRoom; rows: number }): ReactElement {
  const [cursor, setCursor] = useState<string | null>(null);
  const input = { room: room.id, bearer: room.bearer, query: { limit: rows, before: cursor ?? undefined } };
  const { data } = useFetched("GET /rooms/:room/standings", input, {
    version: useChanges(room.feed, "standings"),
    keepLast: true,
  });
  const turn = useEffectEvent(() => setCursor(data?.next ?? null));
  useEffect(() => {
    const timer = setInterval(turn, PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <section className="wall-standings">
      <h2>{t("contest:standings")}</h2>
      <div key={cursor}>
        <StandingRows guests={data?.items ?? []} contest={room.contest} />
      </div>
      {data?.items.length === 0 && <p className="soft">{t("contest:nobody")}</p>}
      <StandingsNote contest={room.contest} />
    </section>
  );
}

interface WallTableProps {
  table: RoomTable;
  isHeld: boolean;
  clock: Clock | null;
  bearer: string | undefined;
}

/** What the room's feed does not tell of a squeeze. */
interface Squeeze {
  $peel: TableConnection["$peel"];
  totalMs: number;
}

/** A table is joined only while its cards are held, when it is awake anyway. */
function useSqueeze(table: string | null, key: string | undefined): Squeeze | null {
  const [squeeze, setSqueeze] = useState<Squeeze | null>(null);
  useEffect(() => {
    if (!table) return;
    const [connection, close] = openTable({ table, role: "spectator", key });
    const stop = connection.subscribe(
      ({ view }) => view && setSqueeze({ $peel: connection.$peel, totalMs: squeezeMs(view.timing) }),
    );
    return () => {
      stop();
      close();
    };
  }, [table, key]);
  return squeeze;
}

function WallTable({ table, isHeld, clock, bearer }: WallTableProps): ReactElement {
  const { phase, hands, deadline } = table;
  const squeezed = heldHand(table);
  const squeeze = useSqueeze(squeezed && table.id, bearer);
  const result = phase === "settlement" ? resultOf(hands) : null;
  const isWaiting = deadline === null && (phase === "betting" || phase === "shuffling");
  const call = (): string => {
    if (result) return wording.result(result);
    if (squeezed) return wording.squeeze(squeezed);
    if (isWaiting && (isHeld || awaitsDealer(table))) return t(isHeld ? "lobby:held" : "lobby:needsDealer");
    return t(`game:phase.${phase}`);
  };
  return (
    <section className="wall-table felt" data-variant={table.variant}>
      <div className="wall-table-title bar">
        <h2 className="truncate">{wording.stock(table.name)}</h2>
        <span>{t("lobby:seated", table.crowd)}</span>
      </div>
      <Hands hands={hands} faces={facesOf(table)} $peel={squeeze?.$peel} winner={result?.winner}>
        {clock && phase === "betting" && <Countdown deadline={deadline} totalMs={table.bettingMs} clock={clock} />}
      </Hands>
      <div className="wall-table-call line centred">
        {squeezed && <Avatar person={squeezed.holder} />}
        <p className="call-headline" data-side={result?.winner} data-named={!!squeezed}>
          {call()}
        </p>
        {clock && squeezed && squeeze && <Countdown deadline={deadline} totalMs={squeeze.totalMs} clock={clock} />}
      </div>
      <div>
        <Road name="bigRoad" roads={roadsOf(table.results)} />
      </div>
    </section>
  );
}

function WholeRoom({ room, trouble }: { room: WatchedRoom; trouble: string | null }): ReactElement {
  useWakeLock();
  const { contest, tables, clock } = room;
  const isOver = contest?.state === "ended";
  const inTournament = isTournamentOn(contest);
  const { data: stages } = useStages(room, inTournament ? contest : null, { topic: "standings" });
  const heats = stages?.at(-1)?.heats;
  const progress = contest && inStepWith(contest, stages);
  const invites = room.door === "open" && !isOver && !inTournament;
  const draw = (table: RoomTable | undefined): ReactElement | undefined =>
    table && (
      <WallTable
        key={table.id}
        table={table}
        isHeld={isTableHeld(contest, table.id)}
        bearer={room.bearer}
        clock={trouble ? null : clock}
      />
    );
  const tableOf = ({ table }: Heat): ReactElement | undefined => draw(tables.find(({ id }) => id === table));
  const columns = Math.ceil(Math.sqrt(tables.length));
  const side = (
    <>
      {isOver && <h1 className="visually-hidden">{room.name}</h1>}
      {trouble && <Notice tone="bad">{trouble}</Notice>}
      {progress && stages && <WallStages contest={progress} stages={stages} />}
      {!inTournament && (
        <RollingStandings
          key={`${contest?.number} ${contest?.state} ${contest?.frozen}`}
          room={room}
          rows={invites ? 8 : 15}
        />
      )}
      {invites && <Invitation path={lobbyOf(room.id)} room={room} />}
    </>
  );
  return (
    <Wall name={room.name} className="wall" side={side}>
      {isOver ? (
        <WallPodium key={contest.number} room={room} number={contest.number} />
      ) : (
        <div className="stack wall-main">
          <div className="wall-title line">
            <Logo room={room} />
            <h1>{room.name}</h1>
            {progress && <ContestLeft contest={progress} clock={clock} />}
          </div>
          {tables.length === 0 && <p className="soft">{t("lobby:noTables")}</p>}
          {heats ? (
            <WallHeats room={room} heats={heats} tableOf={tableOf} />
          ) : (
            <div className="wall-tables" style={{ "--columns": columns } as CSSProperties}>
              {tables.map(draw)}
            </div>
          )}
        </div>
      )}
    </Wall>
  );
}

function Followed({ id }: { id: string }): ReactElement {
  const token = usePlayer()?.token;
  const { data: room, error, door } = useRoom(id, { token: useKeyInAddress() ?? token, page: 1, isScreen: true });
  useReloadOnUpgrade(error !== null);
  if (error?.code === "not-found") return room ? <RoomClosed /> : <NoRoom />;
  if (door) return <KeptOut door={door} />;
  const trouble = error && outageText(error);
  if (!room) return <Loading text={trouble} />;
  return <WholeRoom room={room} trouble={trouble} />;
}

/** A whole room for a wall. It keeps no table awake. */
export default function RoomWall(): ReactElement {
  return <RoomById forMain="/">{(id) => <Followed key={id} id={id} />}</RoomById>;
}
