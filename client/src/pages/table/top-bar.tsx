import { roomOf } from "@baccarat/shared";
import type { ReactElement, ReactNode } from "preact/compat";
import { isFramed } from "../../browser/framed.ts";
import { Logo } from "../../features/room/brand.tsx";
import type { WatchedRoom } from "../../features/room/use-room.ts";
import type { SessionProps } from "../../features/stage/session.ts";
import { wayBackTo } from "../../features/stage/way-back.ts";
import { formatLimits, wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { BackLink, IconButton } from "../../ui/button.tsx";
import { Icon } from "../../ui/icon.tsx";
import type { Panel } from "./panels.tsx";

interface TopBarProps extends Pick<SessionProps, "shown"> {
  room: WatchedRoom | null;
  children: ReactNode;
  onOpen: (panel: Panel) => void;
}

export function TopBar({ shown: { view }, room, children, onOpen }: TopBarProps): ReactElement {
  const name = wording.stock(view.name);
  const { seated, spectators } = view.crowd;
  return (
    <header className="table-bar row">
      {!isFramed && <BackLink href={wayBackTo(roomOf(view.id))} label={t("table:lobby")} />}
      <Logo room={room} />
      <div className="table-title">
        <h1 className="truncate">
          {isFramed || room?.tableCount === 1 ? (
            (room?.name ?? name)
          ) : (
            <button type="button" title={t("tables:switch")} aria-haspopup="dialog" onClick={() => onOpen("tables")}>
              <span className="truncate">{room?.name ?? name}</span>
              <Icon name="down" />
            </button>
          )}
        </h1>
        <p className="soft truncate">
          {room && `${name} · `}
          {t(`game:variant.${view.variant}`)} · {formatLimits(view.limits)}
        </p>
      </div>
      <button
        type="button"
        className="button button-quiet table-crowd"
        aria-label={t("table:peopleButton", { seated, watching: spectators })}
        title={t("table:people")}
        onClick={() => onOpen("people")}
      >
        <Icon name="person" />
        {seated}
        <Icon name="eye" />
        {spectators}
      </button>
      <IconButton icon="help" label={t("table:help")} onClick={() => onOpen("help")} />
      <IconButton icon="menu" label={t("table:menu")} onClick={() => onOpen("menu")} />
      {children}
    </header>
  );
}
