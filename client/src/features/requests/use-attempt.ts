import type { ErrorBody } from "@baccarat/shared";
import { useRef, useState } from "preact/compat";
import { errorOf, errorText } from "./errors.ts";

interface Attempt {
  /** Does the work, unless some is under way already, so that a double click acts once. */
  run: (work: () => unknown) => Promise<void>;
  isBusy: boolean;
  /** Why the last attempt was refused, in the reader's language. */
  error: string | null;
  clearError: () => void;
}

export function useAttempt(): Attempt {
  const isRunning = useRef(false);
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<ErrorBody | null>(null);
  const run = async (work: () => unknown): Promise<void> => {
    if (isRunning.current) return;
    isRunning.current = true;
    setBusy(true);
    setError(null);
    try {
      await work();
    } catch (thrown) {
      setError(errorOf(thrown));
    } finally {
      isRunning.current = false;
      setBusy(false);
    }
  };
  return { run, isBusy, error: error && errorText(error), clearError: () => setError(null) };
}
