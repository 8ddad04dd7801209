import { type Answer, accepted } from "@baccarat/shared";
import { attempt } from "@baccarat/shared/schemas";
import type { Request } from "express";

export function bearerOf(request: Request): string | undefined {
  return /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1];
}

/** What makes a request safe to send again, if the client gave it. A guessable key would make a guessable token. */
export function attemptOf(request: Request): string | undefined {
  return attempt.safeParse(request.headers["idempotency-key"]).data;
}

/** The fields of a table's answer, as the body of a route. Throws if it was a refusal. */
export function bodyOf(answer: Answer): object {
  const { ok: _ok, ...fields } = accepted(answer);
  return fields;
}
