import { DAY_MS, type RoomInfo } from "@baccarat/shared";
import { type ReactElement, useRef, useState } from "preact/compat";
import { useLocation } from "wouter";
import { ActionNotice } from "../../features/requests/action-notice.tsx";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { hostPageOf } from "../../features/room/paths.ts";
import { ShareLink } from "../../features/room/share-link.tsx";
import { hostKeyOf } from "../../features/staff/keys.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { dateText } from "../../i18n/dates.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog, DialogButton } from "../../ui/dialog.tsx";
import { HandOverDialog } from "./hand-over-dialog.tsx";
import type { Host, HostDialogProps, HostRoomProps } from "./host.ts";
import { logoFrom } from "./logo-file.ts";
import { SettingForm } from "./setting-form.tsx";

const WARN_WITHIN_MS = 7 * DAY_MS;

/** When a room that a guest opened will go. */
export function Expiry({ host, now }: { host: Host; now: number }): ReactElement | null {
  const { deleteAt } = host.settings;
  if (deleteAt === null) return null;
  const text = t("host:room.expiry", { date: dateText(deleteAt, "date") });
  if (deleteAt - now > WARN_WITHIN_MS) return <small className="soft">{text}</small>;
  return (
    <ActionNotice
      tone="warn"
      action={t("host:room.keep")}
      onAction={() => host.act("PATCH /rooms/:room", { body: {} })}
    >
      {text}
    </ActionNotice>
  );
}

function LogoField({ host, room }: HostRoomProps): ReactElement {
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
export function RoomPanel({ host, room, isKeyHolder }: HostRoomProps & { isKeyHolder: boolean }): ReactElement {
  const [, navigate] = useLocation();
  const leave = (): void => navigate("/", { replace: true });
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
        <DialogButton small icon="link" label={t("host:room.elsewhere")}>
          {(close) => <HostLinkDialog host={host} isKeyHolder={isKeyHolder} onClose={close} />}
        </DialogButton>
        {room.isGuests && (
          <DialogButton small icon="person" label={t("host:room.handOver")}>
            {(close) => <HandOverDialog host={host} room={room} onClose={close} />}
          </DialogButton>
        )}
        <DialogButton small kind="danger" label={t("host:room.close")}>
          {(close) => <CloseRoomDialog host={host} room={room} onDone={leave} onClose={close} />}
        </DialogButton>
      </div>
    </Panel>
  );
}
