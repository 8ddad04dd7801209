import { callRoute, noAnswer } from "../../connection/http.ts";

/** Downloads a route. A plain link could carry a token only in its query string, and would fail without a word. */
export async function saveFile(url: string, name: string, bearer?: string, body?: object): Promise<void> {
  // The body is read outside the time limit, since a long history takes longer.
  const response = await callRoute(url, { bearer, body }, (answer) => answer);
  const href = URL.createObjectURL(await response.blob().catch(() => Promise.reject(noAnswer())));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
