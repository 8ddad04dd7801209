import { useCallback, useEffect, useMemo, useRef, useState } from "preact/compat";
import { Stored } from "../../../browser/stored.ts";
import { useStore } from "../../../browser/use-store.ts";
import { useWindowEvent } from "../../../browser/use-window-event.ts";
import { randomHex } from "../../../connection/random.ts";
import type { TableConnection } from "../../../connection/table-connection.ts";
import { Broadcast, type OnAir } from "./broadcast.ts";
import { Capture, type Captured, type Choice } from "./capture.ts";

const FIRST_CHOICE: Choice = { device: "", sound: false };

/** Coming back to a page is no reason for its camera to start. */
function sourceKeptThroughReload(table: string): Stored<string | null> {
  const kept = new Stored<string | null>(`cameraSource.${table}`, null, "tab");
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (load?.type !== "reload" || new URL(load.name).pathname !== location.pathname) kept.set(null);
  return kept;
}

export interface CameraControl extends Captured {
  /** This device's name for itself while it publishes, or is trying to. */
  source: string | null;
  onAir: OnAir | null;
  isPreviewing: boolean;
  choice: Choice;
  devices: MediaDeviceInfo[];
  choose: (change: Partial<Choice>) => void;
  preview: () => void;
  start: () => void;
  stop: () => void;
  retry: () => void;
}

/** A browser names its cameras only once one has been allowed. */
function useDevices(stream: MediaStream | null): MediaDeviceInfo[] {
  const [devices, setDevices] = useState<MediaDeviceInfo[]>([]);
  useEffect(() => {
    const list = async (): Promise<void> =>
      setDevices(
        (await navigator.mediaDevices.enumerateDevices()).filter(({ kind, label }) => kind === "videoinput" && label),
      );
    void list();
    navigator.mediaDevices.addEventListener("devicechange", list);
    return () => navigator.mediaDevices.removeEventListener("devicechange", list);
  }, [stream]);
  return devices;
}

/** This device as a table's camera. It goes on after a reload, but not after the page has been left for another. */
export function useCamera(connection: TableConnection, table: string, key: string): CameraControl {
  const capture = useMemo(() => new Capture(), []);
  const kept = useMemo(() => sourceKeptThroughReload(table), [table]);
  // This tab's own, or a preview in another would change what is on air.
  const chosen = useMemo(() => new Stored(`camera.${table}`, FIRST_CHOICE, "tab"), [table]);
  const [source, choice, captured] = [useStore(kept), useStore(chosen), useStore(capture.$state)];
  const [isPreviewing, setPreviewing] = useState(false);
  const [onAir, setOnAir] = useState<OnAir | null>(null);
  const replaces = useRef<string | undefined>(undefined);
  const isOpen = isPreviewing || source !== null;
  const stop = useCallback((): void => {
    setPreviewing(false);
    kept.set(null);
  }, [kept]);

  useEffect(() => {
    if (isOpen) capture.open(choice);
    return () => capture.close();
  }, [capture, isOpen, choice]);
  useEffect(() => {
    if (!source) return;
    const from = { link: connection.link, table, key, source };
    const broadcast = new Broadcast(connection, capture, from, replaces.current);
    setOnAir(broadcast.$state.get());
    broadcast.$state.listen(() => {
      setOnAir(broadcast.$state.get());
      if (broadcast.$state.get().status === "ended") stop();
    });
    return () => broadcast.stop();
  }, [connection, capture, table, key, source, stop]);
  useWindowEvent("pageshow", ({ persisted }) => persisted && stop());
  useEffect(() => () => kept.set(null), [kept]);

  return {
    ...captured,
    source,
    onAir: source || onAir?.status === "ended" ? onAir : null,
    isPreviewing: isPreviewing && !source,
    choice,
    devices: useDevices(captured.stream),
    choose: (change) => chosen.set({ ...choice, ...change }),
    preview: () => setPreviewing(true),
    start() {
      replaces.current = connection.state.view?.camera?.source;
      kept.set(randomHex(8));
      if (captured.fault) capture.open(choice);
    },
    stop,
    retry: () => capture.open(choice),
  };
}
