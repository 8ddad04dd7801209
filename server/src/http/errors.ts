import { type ErrorCode, invalid, type Refused, refuse } from "@baccarat/shared";
import type { ErrorRequestHandler } from "express";
import { refusalFor } from "../services.ts";
import type { Telemetry } from "../telemetry.ts";

const CONFLICT = 409;
const STATUSES: Partial<Record<ErrorCode, number>> = {
  invalid: 400,
  "bad-token": 401,
  "bad-key": 401,
  "bad-link": 401,
  "top-ups-off": 403,
  "no-rebuys": 403,
  "rooms-off": 403,
  "room-locked": 403,
  "cards-only": 403,
  "members-only": 403,
  "embedding-off": 403,
  "origin-refused": 403,
  "guest-removed": 403,
  "admins-room": 403,
  "needs-relay": 403,
  "not-found": 404,
  "no-such-table": 404,
  "no-camera": 404,
  "cursor-pruned": 410,
  "too-large": 413,
  "rate-limited": 429,
  internal: 500,
  "direct-only": 501,
  "no-media": 502,
  "camera-full": 503,
  unavailable: 503,
};

/** Express and its body parser mark the client's faults with a 4xx status. */
function clientFault(error: unknown): Refused | null {
  const {
    status = 500,
    type,
    message,
    limit = 0,
  } = error as { status?: number; limit?: number; type?: string; message: string };
  if (status >= 500) return null;
  if (status === 413) return refuse("too-large", { bytes: limit });
  const problem = type === "entity.parse.failed" ? "The body is not a JSON object" : message;
  return invalid({ field: "", rule: "form", problem });
}

export function answerErrors(telemetry: Telemetry): ErrorRequestHandler {
  return (cause: unknown, _request, response, _next) => {
    // Half a download must look broken, not complete.
    if (response.headersSent || response.destroyed) {
      response.destroy();
      return;
    }
    const { error } = clientFault(cause) ?? refusalFor(cause, telemetry);
    telemetry.refusals.inc({ code: error.code });
    if (error.code === "bad-key") response.set("WWW-Authenticate", "Bearer");
    if (error.code === "rate-limited") response.set("Retry-After", String(error.details?.seconds));
    response.status(STATUSES[error.code] ?? CONFLICT).json({ error });
  };
}
