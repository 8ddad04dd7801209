import type { SimulationOptions, SimulationReport } from "@baccarat/shared/lab";
import { useEffect, useRef, useState } from "preact/compat";

export interface Run {
  state: "running" | "done" | "stopped" | "failed";
  /** So far. */
  report: SimulationReport | null;
}

const STARTING: Run = { state: "running", report: null };

/** Simulates in a worker, and again whenever `options` is a new object. */
export function useSimulation(options: SimulationOptions): Run & { stop: () => void } {
  const [run, setRun] = useState<Run & { options?: SimulationOptions }>(STARTING);
  const stop = useRef(() => {});
  useEffect(() => {
    const worker = new Worker(new URL("./lab-worker.ts", import.meta.url), { type: "module" });
    let report: SimulationReport | null = null;
    const end = (state: Run["state"]): void => {
      worker.terminate();
      setRun({ options, state, report });
    };
    worker.onmessage = ({ data }: MessageEvent<SimulationReport>) => {
      report = data;
      if (data.shoes === options.shoes) end("done");
      else setRun({ options, state: "running", report });
    };
    worker.onerror = () => end("failed");
    worker.postMessage(options);
    stop.current = () => end("stopped");
    return () => worker.terminate();
  }, [options]);
  return { ...(run.options === options ? run : STARTING), stop: () => stop.current() };
}
