/** How many downloads or connections each address has open. */
export class OpenCounts {
  readonly #counts = new Map<string, number>();

  of(address: string): number {
    return this.#counts.get(address) ?? 0;
  }

  /** It counts until it closes. */
  add(address: string, opened: NodeJS.EventEmitter): void {
    this.#counts.set(address, this.of(address) + 1);
    opened.once("close", () => {
      if (this.of(address) > 1) this.#counts.set(address, this.of(address) - 1);
      else this.#counts.delete(address);
    });
  }
}
