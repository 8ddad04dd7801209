import { DAY_MS, type RoomInfo } from "@baccarat/shared";
import { type ReactElement, useRef, useState } from "preact/compat";
import { useLocation } from "wouter";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { ShareLink } from "../../features/room/share-link.tsx";
import { hostPageOf } from "../../features/room/use-room.ts";
import { hostKeyOf } from "../../features/staff/keys.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { dateText } from "../../i18n/dates.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import { HandOverDialog } from "./hand-over-dialog.tsx";
import type { Host, HostDialogProps } from "./host.ts";
import { logoFrom } from "./logo-file.ts";
import { SettingForm } from "./setting-form.tsx";

const WARN_WITHIN_MS = 7 * DAY_MS;

interface RoomProps {
  host: Host;
  room: RoomInfo;
}

/** When a room that a guest opened will go. */
export function Expiry({ host, now }: { host: Host; now: number }): ReactElement | null {
  const { run, isBusy, error } = useAttempt();
  const { deleteAt } = host.settings;
  if (deleteAt === null) return null;
  const text = t("host:room.expiry", { date: dateText(deleteAt, "date") });
  if (deleteAt - now > WARN_WITHIN_MS) return <small className="soft">{text}</small>;
  const keep = (
    <Button small busy={isBusy} onClick={() => run(() => host.act("PATCH /rooms/:room", { body: {} }))}>
      {t("host:room.keep")}
    </Button>
  );
  return (
    <Notice tone="warn" action={keep}>
      {error ?? text}
    </Notice>
  );
}

function LogoField({ host, room }: RoomProps): ReactElement {
  const { run, isBusy, error } = useAttempt();
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget: field }: { currentTarget: HTMLInputElement }): void => {
    const [file] = field.files ?? [];
    if (file) void run(async () => host.act("PUT /rooms/:room/logo", { body: await logoFrom(file) }));
    // So that the same file can be chosen again.
    field.value = "";
  };
  return (
    <>
      <div className="row">
        <input ref={input} type="file" hidden accept="image/png,image/jpeg,image/webp" onChange={take} />
        <Button busy={isBusy} onClick={() => input.current?.click()}>
          {t(room.logo ? "host:room.changeLogo" : "host:room.addLogo")}
        </Button>
        {room.logo && (
          <Button kind="quiet" onClick={() => run(() => host.act("DELETE /rooms/:room/logo", {}))}>
            {t("host:room.removeLogo")}
          </Button>
        )}
      </div>
      {error ? <ErrorNotice error={error} /> : <small className="soft">{t("host:room.logoText")}</small>}
    </>
  );
}

function HostLinkDialog({ host, isKeyHolder, onClose }: HostDialogProps & { isKeyHolder: boolean }): ReactElement {
  const [key, setKey] = useState(isKeyHolder ? host.key : null);
  const make = async (): Promise<void> => {
    const { hostKey } = await host.act("POST /rooms/:room/host-key", {});
    if (hostKeyOf(host.room).get()) hostKeyOf(host.room).set(hostKey);
    setKey(hostKey);
  };
  return key ? (
    <Dialog title={t("host:room.elsewhere")} onClose={onClose}>
      <ShareLink
        label={t("host:room.hostLink")}
        text={t("host:room.hostLinkText")}
        url={`${host.origin}${hostPageOf(host.room)}#key=${key}`}
      />
    </Dialog>
  ) : (
    <FormDialog title={t("host:room.elsewhere")} action={t("host:room.makeHostLink")} onSubmit={make} onClose={onClose}>
      <p>{t("host:room.elsewhereText")}</p>
    </FormDialog>
  );
}

interface CloseRoomProps extends HostDialogProps {
  room: Pick<RoomInfo, "id" | "name">;
  onDone: () => void;
}

export function CloseRoomDialog({ host, room, onDone, onClose }: CloseRoomProps): ReactElement {
  const close = (): Promise<void> => host.act("DELETE /rooms/:room", { room: room.id }).then(onDone);
  return (
    <FormDialog
      title={t("host:closeTitle", room)}
      action={t("host:room.close")}
      danger
      onSubmit={close}
      onClose={onClose}
    >
      <p>{t("host:room.closeText")}</p>
    </FormDialog>
  );
}

/** `isKeyHolder` says that this browser hosts by the host key, and so can pass it on as it is. */
export function RoomPanel({ host, room, isKeyHolder }: RoomProps & { isKeyHolder: boolean }): ReactElement {
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<"link" | "handOver" | "close" | null>(null);
  const close = (): void => setDialog(null);
  return (
    <Panel title={t("host:room.title")}>
      <SettingForm
        label={t("host:room.name")}
        action={t("host:room.rename")}
        value={room.name}
        onSubmit={(name) => host.act("PATCH /rooms/:room", { body: { name } })}
      />
      <LogoField host={host} room={room} />
      <div className="row">
        <Button small icon="link" onClick={() => setDialog("link")}>
          {t("host:room.elsewhere")}
        </Button>
        {room.isGuests && (
          <Button small icon="person" onClick={() => setDialog("handOver")}>
            {t("host:room.handOver")}
          </Button>
        )}
        <Button small kind="danger" onClick={() => setDialog("close")}>
          {t("host:room.close")}
        </Button>
      </div>
      {dialog === "link" && <HostLinkDialog host={host} isKeyHolder={isKeyHolder} onClose={close} />}
      {dialog === "handOver" && <HandOverDialog host={host} room={room} onClose={close} />}
      {dialog === "close" && (
        <CloseRoomDialog host={host} room={room} onDone={() => navigate("/", { replace: true })} onClose={close} />
      )}
    </Panel>
  );
}
