import { DOORS } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { Link } from "wouter";
import { ConfirmButton } from "../../features/requests/form-dialog.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { RoomCode } from "../../features/room/brand.tsx";
import { Invite } from "../../features/room/invite.tsx";
import { lobbyOf, wallLink } from "../../features/room/paths.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { t } from "../../i18n/text.ts";
import { Dialog, DialogButton } from "../../ui/dialog.tsx";
import { ChoiceField } from "../../ui/field.tsx";
import { Icon } from "../../ui/icon.tsx";
import { NewTabLink } from "../../ui/new-tab-link.tsx";
import { EntryCardsDialog } from "./entry-cards/entry-cards-dialog.tsx";
import type { HostRoomProps } from "./host.ts";

/** How guests get in: the code, the print-outs and the door. */
export function DoorPanel({ host, room }: HostRoomProps): ReactElement {
  const { run, error } = useAttempt();
  const page = lobbyOf(room.id);
  return (
    <Panel title={t("host:door.title")} actions={<RoomCode code={room.code} />}>
      <div className="row">
        <DialogButton icon="link" label={t("host:door.invite")}>
          {(close) => (
            <Dialog title={t("host:inviteTitle", room)} onClose={close}>
              <Invite room={room} />
            </Dialog>
          )}
        </DialogButton>
        <Link className="button" href={`${page}/poster`}>
          <Icon name="print" />
          {t("host:print.poster")}
        </Link>
        <DialogButton icon="print" label={t("host:entryCards.title")}>
          {(close) => <EntryCardsDialog host={host} onClose={close} />}
        </DialogButton>
        <NewTabLink href={wallLink(page, host.settings.wallKey)} icon="screen">
          {t("host:door.wall")}
        </NewTabLink>
      </div>
      <ChoiceField
        label={t("host:door.label")}
        error={error}
        value={room.door}
        options={DOORS.filter((door) => door !== "members" || host.mayEmbed || door === room.door)}
        nameOf={(door) => t(`host:door.${door}`)}
        onChange={(door) => run(() => host.act("PATCH /rooms/:room", { body: { door } }))}
      />
      <div className="row">
        {(["code", "wall-key"] as const).map((what) => (
          <ConfirmButton
            key={what}
            small
            kind="quiet"
            label={t(`host:door.new.${what}`)}
            text={t(`host:door.newText.${what}`)}
            action={t("host:door.replace")}
            onConfirm={() => host.act(`POST /rooms/:room/${what}`, {})}
          />
        ))}
      </div>
    </Panel>
  );
}
