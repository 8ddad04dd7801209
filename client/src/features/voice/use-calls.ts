import { useEffect, useRef } from "preact/compat";
import { t } from "../../i18n/text.ts";
import type { Presented } from "../table/presenter.ts";
import { type Call, callFor } from "./calls.ts";
import { useSpeech } from "./speech.ts";

function wordsOf(call: Call): string {
  if (call.name !== "result") return t(`voice:${call.name}`, call);
  const { winner, playerTotal, bankerTotal } = call.result;
  const [high, low] = [Math.max, Math.min].map((pick) => t("voice:totals").split(" ")[pick(playerTotal, bankerTotal)]);
  return t(winner === "tie" ? "voice:tie" : "voice:wins", { side: winner, high, low });
}

/** Speaks each of the table's calls once. The one that is due on arriving has been made already. */
export function useCalls(shown: Presented, isQuiet: boolean): void {
  const say = useSpeech(isQuiet);
  const call = callFor(shown);
  const { round, repaid } = shown.view ?? {};
  const moment = call && `${round} ${repaid} ${call.name} ${"side" in call && call.side}`;
  const last = useRef(moment);
  useEffect(() => {
    if (!call || moment === last.current) return;
    last.current = moment;
    say(`${repaid ? t("stakes:repaid", { round }) : ""} ${wordsOf(call)}`.trim());
  });
}
