import "./print.css";
import type { RoomInfo } from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { Link } from "wouter";
import { usePlayer } from "../../../features/player/players.ts";
import { outageText } from "../../../features/requests/errors.ts";
import { hostPageOf } from "../../../features/room/paths.ts";
import { KeptOut, NoRoom, RoomById } from "../../../features/room/room-by-id.tsx";
import { useSharedOrigin } from "../../../features/room/shared-origin.ts";
import { useRoom } from "../../../features/room/use-room.ts";
import { t } from "../../../i18n/text.ts";
import { Button } from "../../../ui/button.tsx";
import { Loading } from "../../../ui/empty-state.tsx";
import { LanguageSwitch } from "../../../ui/language-switch.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { useTitle } from "../../../ui/page.tsx";
import { LoopbackNotice } from "../reach.tsx";

export interface Printed {
  room: RoomInfo;
  origin: string;
}

interface PrintPageProps {
  title: string;
  children: (printed: Printed) => ReactNode;
}

function Paper({ id, title, children }: PrintPageProps & { id: string }): ReactElement {
  const { data: room, error, door } = useRoom(id, { token: usePlayer()?.token });
  const site = useSharedOrigin();
  useTitle(room ? `${title} · ${room.name}` : title);
  if (error?.code === "not-found") return <NoRoom />;
  if (door) return <KeptOut door={door} />;
  if (!room || !site) return <Loading text={error && outageText(error)} />;
  const { origin, isReachable } = site;
  return (
    <main className="print-page">
      <div className="stack print-tools">
        <div className="row">
          <h1>{title}</h1>
          <Link className="button" href={hostPageOf(id)}>
            {t("staff:host")}
          </Link>
          <Button kind="primary" icon="print" onClick={() => print()}>
            {t("host:print.print")}
          </Button>
          <LanguageSwitch />
        </div>
        {isReachable ? <Notice>{t("host:print.address", { origin })}</Notice> : <LoopbackNotice />}
      </div>
      {children({ room, origin })}
    </main>
  );
}

/** Sheets of paper under a bar that is not printed. */
export function PrintPage(props: PrintPageProps): ReactElement {
  return <RoomById forMain="/admin">{(id) => <Paper id={id} {...props} />}</RoomById>;
}
