import { CASINO_NIGHT, type HostedRoom } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { Link, useLocation } from "wouter";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { withIdempotencyKey } from "../../features/requests/idempotency.ts";
import { Pager } from "../../features/requests/pager.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { usePages } from "../../features/requests/use-pages.ts";
import { RoomCode } from "../../features/room/brand.tsx";
import { hostPageOf } from "../../features/room/paths.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { dateText } from "../../i18n/dates.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import type { Host } from "./host.ts";
import { CloseRoomDialog } from "./room-panel.tsx";

// The admin's part in rooms.

export function CasinoNight({ host }: { host: Host }): ReactElement {
  const [, navigate] = useLocation();
  const { run, isBusy, error } = useAttempt();
  const open = async (idempotencyKey: string): Promise<void> => {
    const { id } = await host.act("POST /rooms", { body: { name: t("host:night") }, idempotencyKey });
    const body = { ...CASINO_NIGHT, name: t("host:numberedTable", { number: 1 }) };
    await host.act("POST /rooms/:room/tables", { room: id, body, idempotencyKey });
    navigate(hostPageOf(id));
  };
  return (
    <>
      <div className="row night felt framed">
        <div>
          <h2>{t("host:night")}</h2>
          <p>{t("host:nightText")}</p>
        </div>
        <Button kind="primary" busy={isBusy} onClick={() => run(() => withIdempotencyKey("night", open))}>
          {t("host:openNight")}
        </Button>
      </div>
      <ErrorNotice error={error} />
    </>
  );
}

export function Rooms({ host }: { host: Host }): ReactElement | null {
  const pages = usePages("GET /admin/rooms", { bearer: host.key, query: { limit: 10 } }, { version: host.version });
  const [closing, setClosing] = useState<HostedRoom | null>(null);
  if (!pages.shown || (pages.shown.items.length === 0 && !pages.newer)) return null;
  const close = (): void => setClosing(null);
  return (
    <Panel title={t("host:room.all")}>
      <ul className="plain-list action-list">
        {pages.shown.items.map((room) => (
          <li key={room.id} className="bar">
            <div>
              <Link href={hostPageOf(room.id)}>{room.name}</Link> <RoomCode code={room.code} />
              <small className="note">
                {t(room.isGuests ? "host:room.guests" : "host:room.admins", { date: dateText(room.usedAt, "date") })}
              </small>
            </div>
            <Button small kind="quiet" aria-label={t("host:closeTitle", room)} onClick={() => setClosing(room)}>
              {t("host:room.close")}
            </Button>
          </li>
        ))}
      </ul>
      <Pager pages={pages} isRanking />
      {closing && <CloseRoomDialog host={host} room={closing} onDone={close} onClose={close} />}
    </Panel>
  );
}
