import type { ErrorBody, HostedGuest } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { usePlayer } from "../../../features/player/players.ts";
import { useOwn } from "../../../features/player/use-feed.ts";
import { LoadingOrError } from "../../../features/requests/error-notice.tsx";
import { PersonName } from "../../../felt/person-name.tsx";
import { t } from "../../../i18n/text.ts";
import { Checkbox } from "../../../ui/field.tsx";
import type { Host } from "../host.ts";
import { PeopleList } from "./people-list.tsx";
import { useAllGuests } from "./use-all-guests.ts";

/** The host's own id as a guest of their room, if they are one. */
export function useOwnGuest(room: string | null): string | undefined {
  return useOwn("GET /rooms/:room/me", room, usePlayer()?.token).data?.id;
}

interface Entrants {
  /** Those who could play. Null until they are known. */
  guests: HostedGuest[] | null;
  error: ErrorBody | null;
  unusedCards: number;
  count: number;
  leaveOut: string[];
  setPlays: (guest: string, plays: boolean) => void;
}

export function useEntrants(host: Host, isNeeded: boolean): Entrants {
  const { data, error } = useAllGuests(host, isNeeded);
  const [leaveOut, setLeaveOut] = useState<string[]>([]);
  const guests = data?.filter(({ unclaimed }) => !unclaimed) ?? null;
  return {
    guests,
    error,
    unusedCards: (data?.length ?? 0) - (guests?.length ?? 0),
    count: guests?.filter(({ id }) => !leaveOut.includes(id)).length ?? 0,
    leaveOut,
    setPlays: (guest, plays) => setLeaveOut([...leaveOut.filter((id) => id !== guest), ...(plays ? [] : [guest])]),
  };
}

/** The ticks that leave out the host and those who have gone home. */
export function EntrantChoices({ host, entrants }: { host: Host; entrants: Entrants }): ReactElement {
  const { guests, error, unusedCards, count, leaveOut, setPlays } = entrants;
  const own = useOwnGuest(host.room);
  if (!guests) return <LoadingOrError error={error} />;
  return (
    <>
      {own && (
        <Checkbox
          label={t("heat:host.iPlay")}
          checked={!leaveOut.includes(own)}
          onChange={(plays) => setPlays(own, plays)}
        />
      )}
      {/* It is last in the form, so its names would open out of sight. */}
      <details
        className="entrants"
        onToggle={({ currentTarget }) => currentTarget.open && currentTarget.scrollIntoView()}
      >
        <summary>{t("heat:host.whoPlays", { playing: count, guests: guests.length })}</summary>
        <p className="soft small-text">{t("heat:host.untick")}</p>
        <PeopleList people={guests} none={t("host:noGuests")}>
          {(guest) => (
            <label className="checkbox line">
              <input
                type="checkbox"
                checked={!leaveOut.includes(guest.id)}
                onChange={({ currentTarget }) => setPlays(guest.id, currentTarget.checked)}
              />
              <PersonName person={guest} among={guests} />
            </label>
          )}
        </PeopleList>
      </details>
      {unusedCards > 0 && <small className="soft">{t("heat:host.unusedCards", { count: unusedCards })}</small>}
    </>
  );
}
