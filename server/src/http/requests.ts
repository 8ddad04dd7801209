import { idempotencyKey } from "@baccarat/shared/contract";
import type { Request } from "express";

export function bearerOf(request: Request): string | undefined {
  return /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1];
}

/** What makes a request safe to send again, if the client gave it. A guessable key would make a guessable token. */
export function idempotencyKeyOf(request: Request): string | undefined {
  return idempotencyKey.safeParse(request.headers["idempotency-key"]).data;
}
