import { type Person, Refusal, tagOf } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { Author } from "../../features/chat/author.tsx";
import { ChatForm } from "../../features/chat/chat-form.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import type { PanelProps } from "./controls.tsx";

interface ChatProps extends PanelProps {
  people: Person[];
  /** Gives the keys back to the cards. */
  onDone: () => void;
}

function ChatField({ connection, onDone }: Pick<ChatProps, "connection" | "onDone">): ReactElement {
  const [text, setText] = useState("");
  const { run, isBusy, error } = useAttempt();
  const send = async (): Promise<void> => {
    setText("");
    const answer = await connection.send("chat:send", { text });
    if (answer.ok) return;
    setText((typed) => `${text} ${typed}`.trim());
    throw new Refusal(answer);
  };
  return (
    <div className="console-say stack stack-tight">
      {error && (
        <small className="loss" role="alert">
          {error}
        </small>
      )}
      <ChatForm text={text} isBusy={isBusy} onChange={setText} onSend={() => run(send)} onEscape={onDone} />
      <small className="soft console-keys">{t("dealer:leaveChat")}</small>
    </div>
  );
}

export function Chat({ view, connection, report, people, onDone }: ChatProps): ReactElement {
  const mute = (muted: boolean, player?: string): void =>
    report(connection.send("dealer:mute", { muted, ...(player && { player }) }));
  return (
    <Panel
      title={t("dealer:chat")}
      className="console-chat small-text"
      actions={
        <Button small aria-pressed={view.chatMuted} onClick={() => mute(!view.chatMuted)}>
          {t("dealer:muteAll")}
        </Button>
      }
    >
      {view.chat.length === 0 && <p className="soft">{t("dealer:noChat")}</p>}
      <ul className="console-scroll plain-list">
        {[...view.chat].reverse().map((message) => (
          <li key={message.number} className="bar">
            <p>
              <b>
                <Author message={message} among={people} />
              </b>{" "}
              <bdi>{message.text}</bdi>
            </p>
            {!message.dealer && (
              <Button
                kind="quiet"
                small
                aria-label={t("dealer:muteName", { name: message.from.name })}
                onClick={() => mute(true, message.from.id)}
              >
                {t("dealer:mute")}
              </Button>
            )}
          </li>
        ))}
      </ul>
      <ChatField connection={connection} onDone={onDone} />
      <div className="row">
        {view.muted.map((id) => (
          <Button key={id} small onClick={() => mute(false, id)}>
            {t("dealer:unmuteName", { name: people.find((each) => each.id === id)?.name ?? `#${tagOf(id)}` })}
          </Button>
        ))}
      </div>
    </Panel>
  );
}
