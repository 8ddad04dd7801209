import "./talk-bar.css";
import { type ErrorBody, REACTIONS, type ReactionName } from "@baccarat/shared";
import { type ReactElement, useEffect, useState } from "preact/compat";
import type { Link } from "../../connection/link.ts";
import { Drawing } from "../../felt/avatar.tsx";
import { memoWithTexts } from "../../i18n/memo-with-texts.ts";
import { t } from "../../i18n/text.ts";
import { errorText } from "../requests/errors.ts";

const REFUSAL_MS = 3_000;

export const Reactions = memoWithTexts(function Reactions({
  link,
  table,
}: {
  link: Link;
  table: string;
}): ReactElement {
  const [refusal, setRefusal] = useState<ErrorBody | null>(null);
  useEffect(() => {
    if (!refusal) return;
    const timer = setTimeout(setRefusal, REFUSAL_MS, null);
    return () => clearTimeout(timer);
  }, [refusal]);
  // Sent once, since a late one would be about something else.
  const react = async (reaction: ReactionName): Promise<void> => {
    const answer = await link.ask("table:react", { table, reaction });
    setRefusal(answer.ok ? null : answer.error);
  };
  return (
    <>
      {refusal && (
        <small className="talk-note loss" role="alert">
          {errorText(refusal)}
        </small>
      )}
      <fieldset className="reactions" aria-label={t("company:reactions")}>
        {REACTIONS.map((reaction) => {
          const label = t(`company:reaction.${reaction}`);
          return (
            <button key={reaction} type="button" aria-label={label} title={label} onClick={() => react(reaction)}>
              <Drawing name={reaction} />
            </button>
          );
        })}
      </fieldset>
    </>
  );
});
