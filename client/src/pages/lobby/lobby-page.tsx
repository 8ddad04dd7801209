import "./lobby.css";
import "./lobby-phone.css";
import { policyOf } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { usePlayer } from "../../features/player/players.ts";
import { useFeedState } from "../../features/player/use-feed.ts";
import { outageText } from "../../features/requests/errors.ts";
import { useReloadOnUpgrade } from "../../features/requests/reload.tsx";
import { NoRoom, RoomById } from "../../features/room/room-by-id.tsx";
import { useRoom } from "../../features/room/use-room.ts";
import { RoomClosed } from "../../features/stage/closed-room.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { LobbyTables, PageLinks, useListing } from "./lobby-tables.tsx";
import { PublicFront } from "./public-front.tsx";
import { RoomFront } from "./room-front.tsx";

function Lobby({ id }: { id: string }): ReactElement {
  const { hasOwner, isBounded } = policyOf(id);
  const { page, road } = useListing(id, !isBounded);
  const { data: room, door, error } = useRoom(id, { token: usePlayer()?.token, page, keepLast: true });
  useReloadOnUpgrade(useFeedState(room?.feed ?? null, ({ isCutOff }) => !!isCutOff) || error !== null);
  const shown = room ?? door;
  if (error?.code === "not-found") return shown ? <RoomClosed /> : <NoRoom />;
  const trouble = error && <Notice tone="warn">{outageText(error)}</Notice>;
  const listed = room?.page === page ? room : null;
  const tables = (
    <>
      {listed ? <LobbyTables key={page} room={listed} road={road} isLive={!error} /> : !error && <Loading />}
      {!isBounded && <PageLinks page={page} hasMore={!!listed?.hasMore} />}
    </>
  );
  if (!hasOwner) return <PublicFront trouble={trouble} tables={tables} />;
  if (shown) return <RoomFront shown={shown} trouble={trouble} tables={tables} />;
  return <Loading text={error && outageText(error)} />;
}

/** Any room's tables, as its feed tells of them, behind the front that its kind of room has. */
export default function LobbyPage(): ReactElement {
  return <RoomById forMain="/">{(id) => <Lobby key={id} id={id} />}</RoomById>;
}
