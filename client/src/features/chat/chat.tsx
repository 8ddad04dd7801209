import { type ErrorBody, refuse } from "@baccarat/shared";
import { type ReactElement, useEffect, useRef, useState } from "preact/compat";
import { PersonName } from "../../felt/person-name.tsx";
import { useText } from "../../i18n/text.ts";
import { IconButton } from "../../ui/button.tsx";
import { useErrorText } from "../network/errors.ts";
import type { TableProps } from "../stage/session.ts";

export function Chat({ session, shown: { view, role }, you }: TableProps & { you: string | undefined }): ReactElement {
  const t = useText("table");
  const errorText = useErrorText();
  const [text, setText] = useState("");
  const [error, setError] = useState<ErrorBody | null>(null);
  const log = useRef<HTMLDivElement>(null);
  const lastMessage = view.chat.at(-1)?.number;
  useEffect(() => {
    if (lastMessage !== undefined) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lastMessage]);
  const isMuted = view.chatMuted || view.muted.includes(you ?? "");
  const barred = role !== "player" ? t("sitToChat") : isMuted ? errorText(refuse("muted").error) : null;
  const send = async (): Promise<void> => {
    if (text.trim() === "") return;
    setText("");
    setError(null);
    const { connection } = session;
    let answer = await connection.send("chat:send", { text });
    // A line belongs to no round, so one that crossed the start of a new round is simply said again.
    if (!answer.ok && answer.error.code === "wrong-round") answer = await connection.send("chat:send", { text });
    if (answer.ok) return;
    setError(answer.error);
    setText((typedSince) => `${text} ${typedSince}`.trim());
  };
  const people = [...view.seating, ...view.chat.map(({ from }) => from)];
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long log must scroll from the keyboard */}
      <div ref={log} className="chat-log" role="log" tabIndex={0} aria-label={t("chat")}>
        {view.chat.length === 0 && <p className="soft">{t("noChat")}</p>}
        {view.chat.map(({ number, from, text: line }) => (
          <p key={number}>
            <PersonName person={from} among={people} /> <bdi>{line}</bdi>
          </p>
        ))}
      </div>
      {error && (
        <small className="loss" role="alert">
          {errorText(error)}
        </small>
      )}
      {barred ? (
        <p className="soft">{barred}</p>
      ) : (
        <form
          className="chat-form"
          onSubmit={(event) => {
            event.preventDefault();
            void send();
          }}
        >
          <input
            className="input"
            data-no-autofocus
            aria-label={t("message")}
            placeholder={t("message")}
            autoComplete="off"
            enterKeyHint="send"
            value={text}
            onChange={(event) => setText(event.currentTarget.value)}
          />
          <IconButton type="submit" icon="send" label={t("send")} />
        </form>
      )}
    </>
  );
}
