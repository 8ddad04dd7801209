import type { Odds, TableSettings } from "@baccarat/shared";
import { useEffect, useState } from "preact/compat";

export type Game = Pick<TableSettings, "offers" | "decks">;

/** `game` is a `Game` as JSON, since each join brings new objects for the same game. */
export interface OddsAnswer {
  game: string;
  odds: Odds;
}

const RETRY_MS = 2_000;

/** Fetched early, so that Help has its odds offline. */
function useOddsWorker(): Worker | null {
  const [worker, setWorker] = useState<Worker | null>(null);
  useEffect(() => {
    let started: Worker | undefined;
    const start = (): void => {
      started = new Worker(new URL("./odds-worker.ts", import.meta.url), { type: "module" });
      started.onerror = () => {
        started?.terminate();
        timer = setTimeout(start, RETRY_MS);
      };
      setWorker(started);
    };
    let timer = setTimeout(start);
    return () => {
      clearTimeout(timer);
      started?.terminate();
    };
  }, []);
  return worker;
}

/** The game's exact odds, or null until they are worked out. That waits until they are wanted, to spare a phone. */
export function useOdds({ offers, decks }: Game, isWanted: boolean): Odds | null {
  const worker = useOddsWorker();
  const [answer, setAnswer] = useState<OddsAnswer | null>(null);
  const game = JSON.stringify({ offers, decks });
  const odds = answer?.game === game ? answer.odds : null;
  const isDue = isWanted && !odds;
  useEffect(() => {
    if (!worker || !isDue) return;
    worker.onmessage = ({ data }: MessageEvent<OddsAnswer>) => setAnswer(data);
    worker.postMessage(game);
  }, [worker, game, isDue]);
  return odds;
}
