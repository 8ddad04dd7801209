import { fetchRoute } from "../connection/http.ts";

/** Downloads a route that needs a token or key, which a plain link could only carry in its query string. */
export async function saveFile(url: string, bearer: string, name: string): Promise<void> {
  const href = URL.createObjectURL(await (await fetchRoute(url, { bearer })).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
