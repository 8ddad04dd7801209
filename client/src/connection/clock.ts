/** Runs on from a time that the server has just given, whatever this device's own clock says. */
export function clockFrom(serverTime: number): { serverNow(): number } {
  const offsetMs = serverTime - performance.now();
  return { serverNow: () => performance.now() + offsetMs };
}
