/** Calls `work` the first time, and gives the same result from then on. Work that failed is tried again. */
export function once<Args extends unknown[], Result>(
  work: (...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  let result: Promise<Result> | null = null;
  const forget = (error: unknown): never => {
    result = null;
    throw error;
  };
  return (...args) => (result ??= work(...args).catch(forget));
}
