import type { Answer, ChatMessage } from "@baccarat/shared";
import type { Draft } from "./draft.ts";

export function postChat(draft: Draft, message: Omit<ChatMessage, "number">): Answer {
  const number = draft.state.secrets.chatCount + 1;
  draft.changeSecrets({ chatCount: number });
  draft.emit({ type: "chatPosted", message: { number, ...message } });
  return { ok: true };
}
