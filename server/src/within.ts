/** Settles as `work` does, or as `otherwise` does if that takes longer than `ms`. The work itself goes on. */
export function within<Result>(
  ms: number,
  work: Promise<Result>,
  otherwise: () => Result | Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(otherwise()), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
