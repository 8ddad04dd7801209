export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** From half to one and a half times `ms`, so that a crowd that lost its server does not come back all at once. */
export function sleepWithJitter(ms: number): Promise<void> {
  return sleep(ms * (0.5 + Math.random()));
}
