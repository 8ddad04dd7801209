/** Calls `work` the first time, and gives the same result from then on. Work that failed is tried again. */
export function once<Result>(work: () => Promise<Result>): () => Promise<Result> {
  let result: Promise<Result> | null = null;
  const forget = (error: unknown): never => {
    result = null;
    throw error;
  };
  return () => (result ??= work().catch(forget));
}
