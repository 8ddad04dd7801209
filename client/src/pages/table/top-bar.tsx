import { roomOf } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useState } from "preact/compat";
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
  isChatInSight: boolean;
  onOpen: (panel: Panel) => void;
}

export function TopBar({ shown: { view }, room, children, isChatInSight, onOpen }: TopBarProps): ReactElement {
  const name = wording.stock(view.name);
  const { seated, spectators } = view.crowd;
  const lastMessage = view.chat.at(-1)?.number ?? 0;
  const [lastRead, setLastRead] = useState(lastMessage);
  if (isChatInSight && lastRead < lastMessage) setLastRead(lastMessage);
  const hasUnread = lastRead < lastMessage;
  const peopleLabel =
    t("table:peopleAndChatButton", { seated, watching: spectators }) + (hasUnread ? `, ${t("table:unread")}` : "");
  return (
    <header className="table-bar row">
      <BackLink href={wayBackTo(roomOf(view.id))} label={t("table:lobby")} />
      <Logo room={room} />
      <div className="table-title">
        <h1 className="truncate">
          {room?.tableCount === 1 ? (
            room.name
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
        aria-label={peopleLabel}
        title={t("table:peopleAndChat")}
        data-unread={hasUnread}
        onClick={() => onOpen("peopleAndChat")}
      >
        <Icon name="person" />
        {seated}
        <Icon name="eye" />
        {spectators}
        <Icon name="chat" />
      </button>
      <IconButton icon="help" label={t("table:help")} onClick={() => onOpen("help")} />
      <IconButton icon="menu" label={t("table:menu")} onClick={() => onOpen("menu")} />
      {children}
    </header>
  );
}
