import {
  type Card,
  type Decision,
  type ErrorBody,
  formatChips,
  Refusal,
  type RoundResult,
  rankOf,
  suitOf,
} from "@baccarat/shared";
import { useMemo } from "react";
import { defineTexts } from "./define-texts.ts";
import english from "./game.en.ts";

/** The game's own words: `bet.banker`, `phase.dealing`, `variant.mini`, `condition.tie` and so on. */
export const useGameText = defineTexts("game", english, () => import("./game.zh.ts"));

export interface Wording {
  card: (card: Card) => string;
  decision: (decision: Decision) => string;
  result: (result: RoundResult) => string;
  error: (error: ErrorBody) => string;
}

/** Sentences for the game's data, in the reader's language. */
export function useWording(): Wording {
  const t = useGameText();
  return useMemo(
    () => ({
      card: (card) => {
        const rank = rankOf(card);
        const name = rank in english.rank ? t(`rank.${rank as keyof typeof english.rank}`) : rank;
        return t("card", { rank: name, suit: t(`suit.${suitOf(card)}`) });
      },
      decision: ({ reason, side, total, against }) => t(`reason.${reason}`, { side, total, against }),
      result: ({ winner, playerTotal, bankerTotal }) =>
        t(`result.${winner}`, { high: Math.max(playerTotal, bankerTotal), low: Math.min(playerTotal, bankerTotal) }),
      error: ({ code, message, details }) => (code in english.error ? t(`error.${code}`, details) : message),
    }),
    [t],
  );
}

/** What a failed request threw, as an error to show. Anything but a refusal is a fault, and is thrown on. */
export function errorOf(thrown: unknown): ErrorBody {
  if (thrown instanceof Refusal) return thrown.error;
  throw thrown;
}

/** A gain or loss with its sign, so that colour is not the only signal. */
export function formatNet(net: number): string {
  return `${net > 0 ? "+" : net < 0 ? "−" : ""}${formatChips(Math.abs(net))}`;
}
