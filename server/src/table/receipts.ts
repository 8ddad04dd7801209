import { hash } from "node:crypto";
import type { Answer, Envelope } from "@baccarat/shared";
import type { Receipt } from "../store/records.ts";

const ENVELOPE = new Set<keyof Envelope>(["id", "table", "round"]);

/** With keys in order, since their order is no part of a command's content. */
function canonical(value: unknown, without?: Set<string>): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  let text = "{";
  for (const key of Object.keys(value).sort()) {
    if (!without?.has(key)) text += `${key}:${canonical((value as Record<string, unknown>)[key])},`;
  }
  return `${text}}`;
}

/** Tells a repeat from another command under the same id. It is stored, so it is part of the format. */
export function digestOf(name: string, payload: Envelope): string {
  return hash("sha256", name + canonical(payload, ENVELOPE), "base64url").slice(0, 16);
}

export function receiptOf(digest: string, answer: { ok: true }): Receipt {
  // True of every slip, and far cheaper than taking the answer apart.
  if (Object.keys(answer).length === 1) return { digest };
  const { ok: _ok, ...fields } = answer;
  return { digest, answer: fields };
}

/** A receipt becomes an answer only after the commit, when the balance in it is known. */
export type Outcome = Answer | Receipt;

export function answerOf(outcome: Outcome): Answer {
  if ("ok" in outcome) return outcome;
  const { answer, balance, balanceVersion = 0, movedLater = 0 } = outcome;
  if (balance === undefined) return { ok: true, ...answer };
  // A balance that the same commit overtook is given an older version, so that it displaces nothing.
  const stamp = { balance: balance - movedLater, balanceVersion: balanceVersion - (movedLater === 0 ? 0 : 1) };
  return { ok: true, ...stamp };
}
