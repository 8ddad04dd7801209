import { type ReactElement, useState } from "preact/compat";
import { Invite } from "../../features/room/invite.tsx";
import { Places, placesTitle } from "../../features/room/places.tsx";
import { RoomBar } from "../../features/room/room-bar.tsx";
import { useRoomAtTable } from "../../features/room/use-room-table.ts";
import type { SessionProps } from "../../features/stage/session.ts";
import { t } from "../../i18n/text.ts";
import { Dialog } from "../../ui/dialog.tsx";

/** The player's place and the contest, as one of the room's tables has them. */
export function RoomLine(table: SessionProps): ReactElement {
  const [panel, setPanel] = useState<"standings" | "invite" | null>(null);
  const inRoom = useRoomAtTable(table, () => setPanel("standings"));
  return (
    <>
      <RoomBar {...table} {...inRoom} onOpen={setPanel} />
      {panel && (
        <Dialog
          title={panel === "invite" ? t("table:invite") : placesTitle(table.shown.view)}
          onClose={() => setPanel(null)}
        >
          {panel === "invite" && inRoom.room ? <Invite room={inRoom.room} /> : <Places {...table} {...inRoom} />}
        </Dialog>
      )}
    </>
  );
}
