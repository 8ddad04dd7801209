import type { Batch } from "../../batch.ts";
import type { Contents, Store } from "../../store.ts";

/** What each stage of the copy works with. */
export interface CopyContext {
  store: Store;
  /** The data of format 1. */
  old: Contents;
  main: Batch;
  server: Batch;
  /** To be called often. It throws if another node has taken over. */
  report: (what: string, done: number, total: number) => Promise<void>;
}
