import { checkMute } from "@baccarat/shared";
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from "preact/compat";
import { useStore } from "../../browser/use-store.ts";
import { t } from "../../i18n/text.ts";
import { errorText } from "../requests/errors.ts";
import type { TableProps } from "../table/session.ts";
import { Author } from "./author.tsx";
import { ChatForm } from "./chat-form.tsx";
import type { Conversation, Line } from "./outbox.ts";

export function Chat({ session, shown: { view, role, guest } }: TableProps<Conversation>): ReactElement {
  const { draft } = session;
  const text = useStore(draft);
  const [unsent, setUnsent] = useState<Line["unsent"]>();
  const log = useRef<HTMLDivElement>(null);
  const waiting = useStore(session.outbox.$lines);
  const lastMessage = view.chat.at(-1)?.number;
  useEffect(() => {
    if (lastMessage !== undefined || waiting.length > 0) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lastMessage, waiting]);
  useLayoutEffect(() => {
    const returned = waiting.some((line) => line.unsent) ? session.outbox.takeUnsent() : [];
    if (returned.length === 0) return;
    setUnsent(returned.at(-1)?.unsent);
    session.draft.set([session.draft.get(), ...returned.map((line) => line.text)].join(" ").trim());
  }, [waiting, session]);
  const muted = checkMute(view, guest ?? "");
  const barred = role !== "player" ? t("table:sitToChat") : muted && errorText(muted.error);
  const send = (): void => {
    draft.set("");
    setUnsent(undefined);
    session.outbox.say(text);
  };
  const people = [...view.seating, ...view.chat.map(({ from }) => from)];
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long log must scroll from the keyboard */}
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
      {unsent && unsent.error?.code !== "muted" && (
        <small className="loss" role="alert">
          {unsent.error ? errorText(unsent.error) : t("table:lineUnconfirmed")}
        </small>
      )}
      {barred && (
        <p className="soft" role="status">
          {barred}
        </p>
      )}
      {/* It stays for one who is muted or unseated in mid-sentence, and keeps their words and their keys. */}
      {(role === "player" || text !== "") && (
        <ChatForm text={text} isBarred={!!barred} onChange={(typed) => draft.set(typed)} onSend={send} />
      )}
    </>
  );
}
