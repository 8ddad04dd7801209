const TIMEOUT_MS = 8_000;

/** One of the site's own files, as text. Rejects if it is refused, or does not come in time. */
export async function fetchFile(url: string): Promise<string> {
  // The oldest browsers lack `AbortSignal.timeout`.
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const response = await fetch(url, { signal: timeout.signal });
  if (!response.ok) throw new Error(`${url} was answered with ${response.status}`);
  return response.text();
}
