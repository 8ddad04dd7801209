import { DOORS, type RoomInfo } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { Link } from "wouter";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { RoomCode } from "../../features/room/brand.tsx";
import { Invite } from "../../features/room/invite.tsx";
import { lobbyOf, wallLink } from "../../features/room/use-room.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { ChoiceField } from "../../ui/field.tsx";
import { Icon } from "../../ui/icon.tsx";
import { NewTabLink } from "../../ui/new-tab-link.tsx";
import { EntryCardsDialog } from "./entry-cards/entry-cards-dialog.tsx";
import type { Host } from "./host.ts";

/** How guests get in: the code, the print-outs and the door. */
export function DoorPanel({ host, room }: { host: Host; room: RoomInfo }): ReactElement {
  const [dialog, setDialog] = useState<"invite" | "entry-cards" | "code" | "wall-key" | null>(null);
  const { run, error } = useAttempt();
  const close = (): void => setDialog(null);
  const page = lobbyOf(room.id);
  return (
    <Panel title={t("host:door.title")} actions={<RoomCode code={room.code} />}>
      <div className="row">
        <Button icon="link" onClick={() => setDialog("invite")}>
          {t("host:door.invite")}
        </Button>
        <Link className="button" href={`${page}/poster`}>
          <Icon name="print" />
          {t("host:print.poster")}
        </Link>
        <Button icon="print" onClick={() => setDialog("entry-cards")}>
          {t("host:entryCards.title")}
        </Button>
        <NewTabLink href={wallLink(page, host.settings.wallKey)} icon="screen">
          {t("host:door.wall")}
        </NewTabLink>
      </div>
      <ChoiceField
        label={t("host:door.label")}
        error={error}
        value={room.door}
        options={DOORS}
        nameOf={(door) => t(`host:door.${door}`)}
        onChange={(door) => run(() => host.act("PATCH /rooms/:room", { body: { door } }))}
      />
      <div className="row">
        {(["code", "wall-key"] as const).map((what) => (
          <Button key={what} small kind="quiet" onClick={() => setDialog(what)}>
            {t(`host:door.new.${what}`)}
          </Button>
        ))}
      </div>
      {(dialog === "code" || dialog === "wall-key") && (
        <FormDialog
          title={t(`host:door.new.${dialog}`)}
          action={t("host:door.replace")}
          onSubmit={() => host.act(`POST /rooms/:room/${dialog}`, {}).then(close)}
          onClose={close}
        >
          <p>{t(`host:door.newText.${dialog}`)}</p>
        </FormDialog>
      )}
      {dialog === "invite" && (
        <Dialog title={t("host:inviteTitle", room)} onClose={close}>
          <Invite room={room} />
        </Dialog>
      )}
      {dialog === "entry-cards" && <EntryCardsDialog host={host} onClose={close} />}
    </Panel>
  );
}
