import "./talk-bar.css";
import { type ReactElement, useLayoutEffect, useRef, useState } from "preact/compat";
import { closeOnBack } from "../../browser/back.ts";
import { useStore } from "../../browser/use-store.ts";
import { t } from "../../i18n/text.ts";
import { Icon } from "../../ui/icon.tsx";
import type { TableProps } from "../table/session.ts";
import { ChatField, whyBarred } from "./chat.tsx";
import type { Conversation } from "./outbox.ts";
import { Reactions } from "./reactions.tsx";

interface TalkBarProps extends TableProps<Conversation> {
  isOpen: boolean;
  setOpen: (isOpen: boolean) => void;
}

/** The reactions, or the chat's field. It lies under the chips, so that a phone's keyboard leaves the spots in sight. */
export function TalkBar({ session, shown, isOpen, setOpen }: TalkBarProps): ReactElement {
  const bar = useRef<HTMLDivElement>(null);
  const lastMessage = shown.view.chat.findLast(({ from }) => from.id !== shown.guest)?.number ?? 0;
  const [lastRead, setLastRead] = useState(lastMessage);
  if (isOpen && lastRead < lastMessage) setLastRead(lastMessage);
  const spoken = useStore(session.$spoken);
  const hasUnread = shown.view.chat.some(
    ({ from, number }) => from.id !== shown.guest && number > lastRead && !spoken.includes(number),
  );
  const cameToRead = useRef(false);
  useLayoutEffect(() => {
    if (!isOpen) return;
    // A keyboard would push the log out of sight.
    if (!cameToRead.current) bar.current?.querySelector("input")?.focus();
    return closeOnBack(() => setOpen(false));
  }, [isOpen, setOpen]);
  const toggle = (): void => {
    cameToRead.current = hasUnread;
    bar.current?.querySelector("button")?.focus();
    setOpen(!isOpen);
  };
  const barred = whyBarred(shown);
  return (
    <div ref={bar} className="talk-bar line">
      <button
        type="button"
        className="talk-toggle line"
        aria-label={t("table:chat") + (hasUnread ? `, ${t("table:unread")}` : "")}
        aria-expanded={isOpen}
        data-unread={hasUnread}
        onClick={toggle}
      >
        <Icon name={isOpen ? "close" : "chat"} />
        {!isOpen && <span>{t("table:chat")}</span>}
      </button>
      {isOpen && <ChatField session={session} shown={shown} onEscape={toggle} />}
      {!isOpen && !barred && <Reactions link={session.connection.link} table={shown.view.id} />}
      {!isOpen && barred && (
        <p className="talk-barred soft" role="status">
          {barred}
        </p>
      )}
    </div>
  );
}
