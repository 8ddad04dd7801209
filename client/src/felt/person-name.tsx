import { type Entrant, lookOf, type Person, tagOf } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { t } from "../i18n/text.ts";
import { Avatar } from "./avatar.tsx";

const looks = new WeakMap<Person, string>();

/** Remembered, since every name in a list is compared with every other. */
function look(person: Person): string {
  const known = looks.get(person) ?? lookOf(person.name);
  looks.set(person, known);
  return known;
}

interface PersonNameProps {
  person: Entrant;
  among: readonly Person[] | null;
  hasAvatar?: boolean;
}

/**
 * A name as text, with a label on a bot. It has its tag if the server knows of a namesake, if someone else in `among`
 * has a name that looks the same, or if that is null because not everyone is known.
 */
export function PersonName({ person, among, hasAvatar }: PersonNameProps): ReactElement {
  const isShared =
    person.namesake || !among || among.some((other) => other.id !== person.id && look(other) === look(person));
  return (
    <span className="person-name">
      {hasAvatar && <Avatar person={person} />}
      <bdi translate={false}>{person.name}</bdi>
      {isShared && <small> #{tagOf(person.id)}</small>}
      {person.bot && (
        <>
          {" "}
          <span className="badge">{t("common:bot")}</span>
        </>
      )}
    </span>
  );
}
