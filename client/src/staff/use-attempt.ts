import { useRef, useState } from "react";
import { errorOf, useWording } from "../i18n/game.ts";

export interface Attempt {
  /** Does the work, unless some is under way already, so that a double click acts once. */
  run: (work: () => unknown) => Promise<void>;
  /** Why the last attempt was refused, in the reader's language. */
  error: string | null;
}

export function useAttempt(): Attempt {
  const wording = useWording();
  const isBusy = useRef(false);
  const [error, setError] = useState<ReturnType<typeof errorOf> | null>(null);
  const run = async (work: () => unknown): Promise<void> => {
    if (isBusy.current) return;
    isBusy.current = true;
    setError(null);
    try {
      await work();
    } catch (thrown) {
      setError(errorOf(thrown));
    } finally {
      isBusy.current = false;
    }
  };
  return { run, error: error && wording.error(error) };
}
