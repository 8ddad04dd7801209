import { type ErrorBody, isRoomId, MAIN, type RoomDoor } from "@baccarat/shared";
import { type ReactElement, useEffect, useState } from "preact/compat";
import { Redirect, useLocation, useParams } from "wouter";
import { t } from "../../i18n/text.ts";
import { Loading } from "../../ui/empty-state.tsx";
import { LobbyLink, MessagePage } from "../../ui/message-page.tsx";
import { errorText } from "../requests/errors.ts";
import { useFetched } from "../requests/use-fetched.ts";
import { lobbyOf } from "./paths.ts";

export function NoRoom(): ReactElement {
  return <MessagePage title={t("room:none")} text={t("room:noneText")} />;
}

/** For a page that is for a room's staff or walls, in a browser that has no key to it. */
export function KeptOut({ door }: { door: RoomDoor }): ReactElement {
  return (
    <MessagePage title={door.name} text={t("room:keptOut")}>
      <LobbyLink href={lobbyOf(door.id)} />
    </MessagePage>
  );
}

function ByCode({ code }: { code: string }): ReactElement {
  const [path] = useLocation();
  // A wrong code is not tried again, since every try counts against the address.
  const [refusal, setRefusal] = useState<ErrorBody | null>(null);
  const { data, error } = useFetched("GET /rooms/:room", refusal ? null : { room: code });
  useEffect(() => {
    if (error && error.code !== "unavailable") setRefusal(error);
  }, [error]);
  if (data) return <Redirect replace to={path.replace(/^\/r\/[^/]+/, `/r/${data.id}`) + location.hash} />;
  if (refusal?.code === "not-found") return <NoRoom />;
  return refusal ? (
    <MessagePage title={code} text={errorText(refusal)} />
  ) : (
    <Loading text={error && errorText(error)} />
  );
}

interface RoomByIdProps {
  /** The public lobby's own address for this page. */
  forMain: string;
  children: (id: string) => ReactElement;
}

/** The room in the address, or else `main`. A code is replaced by the id, which no limit on guesses stops. */
export function RoomById({ forMain, children }: RoomByIdProps): ReactElement {
  const { room } = useParams();
  if (room === undefined) return children(MAIN);
  if (room === MAIN) return <Redirect replace to={forMain + location.hash} />;
  return isRoomId(room) ? children(room) : <ByCode key={room} code={room} />;
}
