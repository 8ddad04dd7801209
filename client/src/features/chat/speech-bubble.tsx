import "./chat.css";
import type { ChatMessage, Person } from "@baccarat/shared";
import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from "preact/compat";
import { Author } from "./author.tsx";
import type { Conversation } from "./outbox.ts";

/** A long message is shown a line at a time. */
const LINE_MS = 2_500;
/** In a busy chat the older ones are left to its log. */
const MOST_WAITING = 3;

interface Speech {
  message: ChatMessage;
  isLast: boolean;
  onDone: () => void;
}

/** The messages that come while the table is on screen, one after another. */
export function useSpeechBubble(chat: readonly ChatMessage[], { $spoken }: Conversation): Speech | null {
  const [lastDone, setLastDone] = useState(chat.at(-1)?.number ?? 0);
  const [message, next] = chat.filter(({ number }) => number > lastDone).slice(-MOST_WAITING);
  if (!message) return null;
  const onDone = (): void => {
    setLastDone(message.number);
    if (!document.hidden) $spoken.set([...$spoken.get().slice(-chat.length), message.number]);
  };
  return { message, isLast: !next, onDone };
}

/** It stays twice as long when nobody is waiting to speak. */
export function SpeechBubble({ message, isLast, onDone, among }: Speech & { among: Person[] }): ReactElement {
  const words = useRef<HTMLElement>(null);
  const hasLingered = useRef(false);
  const turn = useEffectEvent(() => {
    const box = words.current as HTMLElement;
    const { scrollTop, scrollHeight, offsetHeight } = box;
    if (scrollHeight - scrollTop > 1.5 * offsetHeight) box.scrollTop += box.getBoundingClientRect().height;
    else if (isLast && !hasLingered.current) hasLingered.current = true;
    else onDone();
  });
  useEffect(() => {
    const timer = setInterval(turn, LINE_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <p className="bubble line">
      <Author message={message} among={among} />
      <bdi ref={words} className="bubble-words">
        {message.text}
      </bdi>
    </p>
  );
}
