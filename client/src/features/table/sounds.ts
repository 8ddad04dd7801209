import { useEffect, useRef } from "preact/compat";
import { HURRY_SECONDS } from "../../felt/countdown.tsx";
import { isBigWin } from "./big-win.ts";
import { preferences } from "./preferences.ts";
import { ownSqueeze, type Presented } from "./presenter.ts";
import { isOwnTurn, mayBet, type TableSession } from "./session.ts";

type Note = [hertz: number, startMs: number, lastsMs: number];

const SOUNDS = {
  chip: [
    [2_400, 0, 30],
    [3_100, 35, 40],
  ],
  card: [[190, 0, 60]],
  open: [
    [660, 0, 180],
    [880, 110, 320],
  ],
  hurry: [
    [880, 0, 90],
    [880, 160, 90],
  ],
  yourTurn: [
    [523, 0, 140],
    [784, 130, 260],
  ],
  result: [[523, 0, 400]],
  win: [
    [523, 0, 250],
    [659, 100, 250],
    [784, 200, 250],
    [1_047, 300, 600],
  ],
  bigWin: [523, 659, 784, 1_047, 784, 1_047, 1_319, 1_568].map((hertz, place): Note => [hertz, place * 110, 450]),
  refused: [
    [200, 0, 120],
    [150, 110, 180],
  ],
} satisfies Record<string, Note[]>;

/** In milliseconds, on and off by turns. */
const VIBRATIONS: Partial<Record<keyof typeof SOUNDS, number[]>> = {
  hurry: [60],
  yourTurn: [80, 60, 80],
  win: [40, 60, 120],
  bigWin: [40, 60, 40, 60, 240],
};

const VOLUME = 0.06;

let audio: AudioContext | undefined;
let hasBeenTouched = false;

for (const type of ["click", "keydown"]) {
  const note = (): void => {
    hasBeenTouched = true;
    // Starting the audio takes several frames, which the first chip should not wait for.
    if (preferences.sound.get()) audio ??= new AudioContext();
  };
  addEventListener(type, note, { capture: true, once: true });
}

export function playSound(name: keyof typeof SOUNDS): void {
  // A browser allows sound only once the page has been touched, and would play the backlog then.
  if (document.hidden || !hasBeenTouched) return;
  const vibration = VIBRATIONS[name];
  if (vibration && preferences.vibration.get()) navigator.vibrate?.(vibration);
  if (!preferences.sound.get()) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [frequency, startMs, lastsMs] of SOUNDS[name] as Note[]) {
    const start = audio.currentTime + startMs / 1_000;
    const end = start + lastsMs / 1_000;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const level = new GainNode(audio, { gain: VOLUME });
    level.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}

/** Sounds follow what is on screen, so they give nothing away either. */
export function useSounds({ connection }: TableSession, shown: Presented): void {
  const last = useRef(shown);
  useEffect(() => {
    const before = last.current;
    last.current = shown;
    if (Object.keys(shown.faces).length > Object.keys(before.faces).length) playSound("card");
    if (isOwnTurn(shown) && !isOwnTurn(before)) playSound("yourTurn");
    else if (shown.view?.phase === "betting" && before.view?.phase !== "betting") playSound("open");
    if (shown.view?.result && !before.view?.result) playSound("result");
    if (ownSqueeze(shown) && ownSqueeze(shown)?.side !== ownSqueeze(before)?.side) playSound("yourTurn");
    const hasWon = ({ you }: Presented): boolean => (you?.settlement?.net ?? 0) > 0;
    if (hasWon(shown) && !hasWon(before)) playSound(isBigWin(shown) ? "bigWin" : "win");
  }, [shown]);

  const closesAt = shown.status === "live" && mayBet(shown) ? (shown.view?.deadline ?? null) : null;
  useEffect(() => {
    const inMs = (closesAt ?? 0) - HURRY_SECONDS * 1_000 - connection.serverNow();
    if (inMs < 0) return;
    const timer = setTimeout(playSound, inMs, "hurry");
    return () => clearTimeout(timer);
  }, [closesAt, connection]);
}
