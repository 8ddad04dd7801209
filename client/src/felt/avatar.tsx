import "./avatar.css";
import { chosenBy, faceOf, type Person, type ReactionName } from "@baccarat/shared";
import { memo, type ReactElement } from "preact/compat";
import { t } from "../i18n/text.ts";
import drawings from "./drawings.svg?no-inline";

/** A name picks one, so that two friends with the same face still differ. */
const GROUNDS = ["#ffd9a0", "#8fd0ff", "#b5e688", "#ffb3d0", "#c3adff", "#6fdcc6", "#fff3b8", "#ff9680"];

/** A person's face, as wide as `--avatar-size`. Their name is always near, so a screen reader is told nothing. */
export const Avatar = memo(function Avatar({ person }: { person: Person }): ReactElement {
  const face = person.bot ? "robot" : faceOf(person);
  const background = chosenBy(person.name.trim(), GROUNDS);
  return (
    <svg className="avatar" viewBox="-24 -24 48 48" data-avatar={face} style={{ background }} aria-hidden="true">
      <use href={`${drawings}#${face}`} />
    </svg>
  );
});

export const Drawing = memo(function Drawing({ name }: { name: ReactionName | "crown" }): ReactElement {
  return (
    <svg className="drawing" viewBox="-24 -24 48 48" data-drawing={name} aria-hidden="true">
      <use href={`${drawings}#${name}`} />
    </svg>
  );
});

/** Who is at a table, where there is no room for names. */
export function Avatars({ people }: { people: readonly Person[] }): ReactElement | null {
  if (people.length === 0) return null;
  const names = people.map(({ name }) => name).join(t("stakes:comma"));
  return (
    <span className="avatars" role="img" aria-label={names} title={names}>
      {people.map((person) => (
        <Avatar key={person.id} person={person} />
      ))}
    </span>
  );
}
