import type { Odds, TableSettings } from "@baccarat/shared";
import { useEffect, useState } from "preact/compat";

export type Game = Pick<TableSettings, "offers" | "decks">;

const RETRY_MS = 2_000;

/** The game's exact odds, or null until they are worked out. A table asks early, so that Help has them offline. */
export function useOdds({ offers, decks }: Game): Odds | null {
  const [odds, setOdds] = useState<{ game: string; odds: Odds } | null>(null);
  // Each join brings new objects for the same game.
  const game = JSON.stringify({ offers, decks });
  useEffect(() => {
    let worker: Worker | undefined;
    const start = (): void => {
      worker = new Worker(new URL("./odds-worker.ts", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }: MessageEvent<Odds>) => {
        setOdds({ game, odds: data });
        worker?.terminate();
      };
      worker.onerror = () => {
        timer = setTimeout(start, RETRY_MS);
      };
      worker.postMessage(JSON.parse(game));
    };
    let timer = setTimeout(start);
    return () => {
      clearTimeout(timer);
      worker?.terminate();
    };
  }, [game]);
  return odds?.game === game ? odds.odds : null;
}
