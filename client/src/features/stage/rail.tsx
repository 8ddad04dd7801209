import "./rail.css";
import type { Reaction } from "@baccarat/shared";
import { type ReactElement, useEffect, useState } from "preact/compat";
import type { TableConnection } from "../../connection/table-connection.ts";
import { Drawing } from "../../felt/avatar.tsx";
import { PersonName } from "../../felt/person-name.tsx";
import { Seats, useSeatsInSight } from "../../felt/seats.tsx";
import { memoWithTexts } from "../../i18n/memo-with-texts.ts";
import { t } from "../../i18n/text.ts";
import { SpeechBubble, useSpeechBubble } from "../chat/speech-bubble.tsx";
import { ownSqueeze } from "../table/presenter.ts";
import type { SessionProps } from "./session.ts";

const REACTION_MS = 3_000;
/** Of those whose seats are not in sight. */
const LOOSE_REACTIONS = 3;

type Reacted = Reaction & { number: number };

/** Each guest's latest, for as long as it is shown, oldest first. */
function useReactions({ $reaction }: TableConnection): Reacted[] {
  const [shown, setShown] = useState<Reacted[]>([]);
  useEffect(() => {
    let count = 0;
    return $reaction.listen((reaction) => {
      if (!reaction) return;
      const reacted = { ...reaction, number: ++count };
      setShown((all) => [...all.filter(({ guest }) => guest !== reaction.guest), reacted]);
      setTimeout(() => setShown((all) => all.filter((each) => each !== reacted)), REACTION_MS);
    });
  }, [$reaction]);
  return shown;
}

interface RailProps extends SessionProps {
  leader: string | undefined;
  /** A wall shows no chat, since a whole room or a stream would read it. */
  isWall?: boolean;
  /** Then it is the chat's own log that a screen reader hears. */
  isChatInSight?: boolean;
  onChoose?: (guest: string) => void;
}

/** The seats, with what their people say and how they react. */
export const Rail = memoWithTexts(function Rail({
  session,
  shown,
  leader,
  isWall,
  isChatInSight,
  onChoose,
}: RailProps): ReactElement {
  const { view } = shown;
  const you = isWall ? undefined : shown.guest;
  const numbers = useSeatsInSight(view, you).filter(
    (number) => !isWall || view.seating.some(({ seat }) => seat === number),
  );
  const reactions = useReactions(session.connection);
  const speech = useSpeechBubble(isWall ? [] : view.chat, session);
  const isHolding = !!ownSqueeze(shown);
  const seatOf = (guest?: string) => view.seating.find(({ id }) => id === guest);
  const placeOf = (guest?: string): number => numbers.indexOf(seatOf(guest)?.seat ?? 0);
  const speaker = speech?.message.dealer ? undefined : speech?.message.from.id;
  const along = isHolding || placeOf(speaker) < 0 ? null : (placeOf(speaker) + 0.5) / numbers.length;
  const loose = reactions.filter(({ guest }) => placeOf(guest) < 0).slice(-LOOSE_REACTIONS);
  const latest = reactions.at(-1);
  return (
    <div className="rail" data-many={numbers.length > 7} data-holding={isHolding}>
      <Seats {...{ view, numbers, you, leader, speaker, reactions, onChoose }} />
      <div className="rail-talk" aria-hidden="true" data-pointing={along !== null} style={{ "--along": along ?? 0.5 }}>
        {speech && <SpeechBubble key={speech.message.number} {...speech} among={view.seating} />}
        {loose.map(({ guest, name, reaction, number }) => (
          <p key={number} className="bubble bubble-reaction line">
            <PersonName
              person={seatOf(guest) ?? { id: guest, name }}
              among={view.seating}
              hasAvatar={!!seatOf(guest)}
            />
            <Drawing name={reaction} />
          </p>
        ))}
      </div>
      <div className="visually-hidden rail-account" aria-live="polite">
        {speech && !isChatInSight && (
          <p key={`said ${speech.message.number}`}>
            {t(speech.message.dealer ? "company:dealerSays" : "company:says", {
              name: speech.message.from.name,
              text: speech.message.text,
            })}
          </p>
        )}
        {latest && <p key={latest.number}>{`${latest.name}: ${t(`company:reaction.${latest.reaction}`)}`}</p>}
      </div>
    </div>
  );
});
