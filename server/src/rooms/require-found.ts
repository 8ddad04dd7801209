import { Refusal } from "@baccarat/shared";

/** Throws `not-found` if it is missing. That error calls a guest a player too. */
export function requireFound<Found>(found: Found | null | undefined, what: string): Found {
  if (!found) throw new Refusal("not-found", { what });
  return found;
}
