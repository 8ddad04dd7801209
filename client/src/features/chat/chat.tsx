import { checkMute } from "@baccarat/shared";
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from "preact/compat";
import { isFramed } from "../../browser/framed.ts";
import { useStore } from "../../browser/use-store.ts";
import { t } from "../../i18n/text.ts";
import { errorText } from "../requests/errors.ts";
import type { TableProps } from "../table/session.ts";
import { Author } from "./author.tsx";
import { ChatForm } from "./chat-form.tsx";
import type { Conversation, Line } from "./outbox.ts";

export function ChatLog({ session, shown: { view } }: TableProps<Conversation>): ReactElement {
  const log = useRef<HTMLDivElement>(null);
  const waiting = useStore(session.outbox.$lines);
  const lastMessage = view.chat.at(-1)?.number;
  useEffect(() => {
    const box = log.current as HTMLDivElement;
    // It follows its end as lines come, and as the cards take its height.
    const observer = new ResizeObserver(() => box.scrollTo(0, box.scrollHeight));
    observer.observe(box);
    return () => observer.disconnect();
  }, [lastMessage, waiting]);
  const people = [...view.seating, ...view.chat.map(({ from }) => from)];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long log must scroll from the keyboard
    <div ref={log} className="chat-log" role="log" tabIndex={0} aria-label={t("table:chat")}>
      {view.chat.length + waiting.length === 0 && <p className="soft">{t("table:noChat")}</p>}
      {view.chat.map((message) => (
        <p key={message.number}>
          <Author message={message} among={people} /> <bdi>{message.text}</bdi>
        </p>
      ))}
      {waiting.map((line) => (
        <p key={line.text} className="chat-waiting soft">
          <bdi>{line.text}</bdi> <span className="badge">{t("table:sending")}</span>
        </p>
      ))}
    </div>
  );
}

/** Why this player can neither write nor react, or null if they can. */
export function whyBarred({ view, role, guest }: TableProps["shown"]): string | null {
  const muted = checkMute(view, guest ?? "");
  if (role !== "player") return t(isFramed && !guest ? "table:signInToChat" : "table:sitToChat");
  return muted && errorText(muted.error);
}

/** The field for a line, after the reason if the last was not sent or none can be. */
export function ChatField({
  session,
  shown,
  onEscape,
}: TableProps<Conversation> & { onEscape?: () => void }): ReactElement {
  const { draft } = session;
  const text = useStore(draft);
  const [unsent, setUnsent] = useState<Line["unsent"]>();
  const waiting = useStore(session.outbox.$lines);
  useLayoutEffect(() => {
    const returned = waiting.some((line) => line.unsent) ? session.outbox.takeUnsent() : [];
    if (returned.length === 0) return;
    setUnsent(returned.at(-1)?.unsent);
    session.draft.set([session.draft.get(), ...returned.map((line) => line.text)].join(" ").trim());
  }, [waiting, session]);
  const barred = whyBarred(shown);
  const send = (): void => {
    draft.set("");
    setUnsent(undefined);
    session.outbox.say(text);
  };
  return (
    <>
      {unsent && unsent.error?.code !== "muted" && (
        <small className="talk-note loss" role="alert">
          {unsent.error ? errorText(unsent.error) : t("table:lineUnconfirmed")}
        </small>
      )}
      {barred && (
        <p className="talk-barred soft" role="status">
          {barred}
        </p>
      )}
      {/* It stays for one who is muted or unseated in mid-sentence, and keeps their words and their keys. */}
      {(shown.role === "player" || text !== "") && (
        <ChatForm
          text={text}
          isBarred={!!barred}
          onChange={(typed) => draft.set(typed)}
          onSend={send}
          onEscape={onEscape}
        />
      )}
    </>
  );
}
