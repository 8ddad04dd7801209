import { cardAt, type Person, POSITIONS, SIDES, sideOf } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { outcomeWords, resultNotes } from "../betting/stake-texts.ts";
import { shieldOf } from "../fairness/fairness.tsx";
import { headlineOf } from "./headline.ts";
import type { SessionProps } from "./session.ts";
import { winnersAnnouncements } from "./winners.tsx";

/** The round for a screen reader. Each sentence is its own element, so only new ones are read out. */
export function Announcer({
  shown,
  newLeader,
}: Pick<SessionProps, "shown"> & { newLeader: Person | null }): ReactElement {
  const { view, you, faces } = shown;
  const sentences = [headlineOf(shown)];
  for (const side of SIDES) {
    const faceUp = POSITIONS.filter((position) => sideOf(position) === side && faces[position] === "up");
    const seen = faceUp.flatMap((position) => cardAt(view.hands, position) ?? []);
    if (seen.length >= (shown.squeeze?.side === side ? 1 : 2))
      sentences.push(t("table:hand", { side, cards: wording.cards(seen) }));
  }
  for (const decision of Object.values(view.decisions)) if (decision) sentences.push(wording.decision(decision));
  if (you?.settlement) {
    sentences.push([...outcomeWords(you.settlement), resultNotes(view, you.settlement).join(", ")].join(" "));
    sentences.push(t("table:balanceNow", { amount: you.balance }));
  }
  sentences.push(...winnersAnnouncements({ view, newLeader }, shown.guest));
  if (shown.fairness.verdict) sentences.push(shieldOf(shown).words);
  return (
    <div className="visually-hidden announcer" aria-live="polite">
      {[...new Set(sentences)].map((sentence) => (
        <p key={`${view.round} ${sentence}`}>{sentence}</p>
      ))}
    </div>
  );
}
