import { policyOf, Refusal, type RoomPolicy } from "@baccarat/shared";

/** Throws `not-found` if it is missing. That error calls a guest a player too. */
export function requireFound<Found>(found: Found | null | undefined, what: string): Found {
  if (!found) throw new Refusal("not-found", { what });
  return found;
}

export function requirePolicy(room: string, needed: keyof RoomPolicy): void {
  if (!policyOf(room)[needed]) throw new Refusal("not-in-main");
}

/** For a `catch` that expects a refusal. Any other error is thrown again. */
export function requireRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

export function ignoreRefusal(error: unknown): null {
  requireRefusal(error);
  return null;
}
