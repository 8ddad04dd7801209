/**
 * Runs one task at a time, and lets all who ask meanwhile share the next run. So nobody is given the result of a run
 * that began before they asked, which is what memoising or debouncing would give them.
 */
export class Coalescer<Result> {
  #last: Promise<unknown> = Promise.resolve();
  #next: Promise<Result> | null = null;

  /** `wait` comes before each run, and more callers may join during it. */
  constructor(private readonly wait?: () => Promise<void> | undefined) {}

  /** Tasks must be interchangeable, since only the first caller's is run. */
  run(task: () => Promise<Result>): Promise<Result> {
    if (this.#next) return this.#next;
    this.#next = this.#last.then(this.wait).then(() => {
      this.#next = null;
      return task();
    });
    this.#last = this.#next.catch(() => {});
    return this.#next;
  }

  /** Resolves when every run that has been asked for is over. */
  async settled(): Promise<void> {
    await this.#last;
  }
}
