import type { RouteName } from "@baccarat/shared";
import { fetchRoute, type Input, noAnswer } from "../../connection/api.ts";

/** Downloads a route. A plain link could carry a token only in its query string, and would fail without a word. */
export async function saveFile<Name extends RouteName>(name: Name, input: Input<Name>, file: string): Promise<void> {
  // The body is read outside the time limit, since a long history takes longer.
  const response = await fetchRoute(name, input, (answer) => answer);
  const href = URL.createObjectURL(await response.blob().catch(() => Promise.reject(noAnswer())));
  Object.assign(document.createElement("a"), { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
