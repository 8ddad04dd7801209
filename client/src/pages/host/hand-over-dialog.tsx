import { type RoomInfo, tagOf } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { useLocation } from "wouter";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { useFetched } from "../../features/requests/use-fetched.ts";
import { lobbyOf } from "../../features/room/paths.ts";
import { useRoomProfile } from "../../features/room/use-room.ts";
import { hostKeyOf } from "../../features/staff/keys.ts";
import { t } from "../../i18n/text.ts";
import { SelectField } from "../../ui/field.tsx";
import { byName, useGuestSearch } from "./guest-search.tsx";
import type { HostDialogProps } from "./host.ts";

const GUESTS_OFFERED = 50;

export function HandOverDialog({ host, room, onClose }: HostDialogProps & { room: RoomInfo }): ReactElement {
  const [, navigate] = useLocation();
  const [guest, setGuest] = useState("");
  const { typed, sought: find, field } = useGuestSearch();
  const input = { room: room.id, bearer: host.key, query: { limit: GUESTS_OFFERED, find: find || undefined } };
  const { data: page } = useFetched("GET /rooms/:room/guests", input, { version: host.version, keepLast: true });
  const own = useRoomProfile(room.isHost ? room.id : null, { token: host.key }).data;
  const guests = page?.items
    .filter(
      ({ id, removed, unclaimed, bot, externalId }) => id !== own?.id && !removed && !unclaimed && !bot && !externalId,
    )
    .sort(byName);
  const handOver = async (): Promise<void> => {
    await host.act("POST /rooms/:room/host", { body: { guest } });
    navigate(lobbyOf(room.id), { replace: true });
    hostKeyOf(room.id).set(null);
  };
  return (
    <FormDialog
      title={t("host:room.handOver")}
      action={t("host:room.handOverAction")}
      danger
      onSubmit={handOver}
      onClose={onClose}
    >
      <p>{t("host:room.handOverText")}</p>
      {(page?.next || typed || find) && field}
      <SelectField
        label={t("host:room.newHost")}
        hint={guests?.length === 0 ? t(find ? "host:noMatch" : "host:room.nobodyElse") : undefined}
        required
        value={guests?.some(({ id }) => id === guest) ? guest : ""}
        onChange={setGuest}
      >
        <option value="">{t("host:room.chooseGuest")}</option>
        {guests?.map(({ id, name }) => (
          <option key={id} value={id} translate={false}>
            {`${name} #${tagOf(id)}`}
          </option>
        ))}
      </SelectField>
    </FormDialog>
  );
}
