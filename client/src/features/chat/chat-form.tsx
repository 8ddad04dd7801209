import "./chat.css";
import { isBlank } from "@baccarat/shared";
import { type ReactElement, useRef } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { IconButton } from "../../ui/button.tsx";
import { Form } from "../../ui/form.tsx";

interface ChatFormProps {
  text: string;
  isBusy?: boolean;
  /** Nothing is sent, but what is typed stays. */
  isBarred?: boolean;
  onChange: (text: string) => void;
  onSend: () => void;
  onEscape?: (() => void) | undefined;
}

export function ChatForm({ text, isBusy = false, isBarred, onChange, onSend, onEscape }: ChatFormProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const submit = (): void => {
    // Whoever clicked Send types on, and keys outside the field are bets or a dealer's steps.
    input.current?.focus();
    if (!isBarred && !isBlank(text)) onSend();
  };
  return (
    <Form className="chat-form line" onSubmit={submit}>
      <input
        ref={input}
        className="input"
        data-no-autofocus
        aria-label={t("table:message")}
        placeholder={t("table:message")}
        autoComplete="off"
        enterKeyHint="send"
        value={text}
        onChange={(event) => onChange(event.currentTarget.value)}
        onKeyDown={({ key, isComposing }) => key === "Escape" && !isComposing && onEscape?.()}
      />
      <IconButton type="submit" icon="send" label={t("table:send")} busy={isBusy} aria-disabled={isBarred} />
    </Form>
  );
}
