/** The addresses at which the web client is served. */
export const PAGES = [
  "/",
  "/tables/:id",
  "/tables/:id/dealer",
  "/tables/:id/display",
  "/tables/:id/camera",
  "/several",
  "/admin",
  "/learn",
  "/learn/:part",
  "/claim",
  "/r/:room",
  "/r/:room/host",
  "/r/:room/display",
  "/r/:room/poster",
  "/r/:room/cards",
];

const OTHERS = ["/api", "/assets", "/socket.io", "/embed.js", "/healthz", "/readyz", "/metrics"];

/** Whether any of the server's own addresses has this as its first segment. */
export function isOwnSegment(segment: string): boolean {
  return [...PAGES, ...OTHERS].some((path) => path.split("/")[1] === segment.toLowerCase());
}
