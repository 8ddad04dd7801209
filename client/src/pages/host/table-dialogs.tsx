import type { HostedTable, OpenedTable } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { FormDialog } from "../../features/requests/form-dialog.tsx";
import { wallLink } from "../../features/room/paths.ts";
import { ShareLink } from "../../features/room/share-link.tsx";
import { t } from "../../i18n/text.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { NewTabLink } from "../../ui/new-tab-link.tsx";
import { Notice } from "../../ui/notice.tsx";
import { EdgeWarnings } from "./edge-warnings.tsx";
import type { Host, HostDialogProps } from "./host.ts";
import { LoopbackNotice } from "./reach.tsx";
import { changesBetween } from "./table-draft.ts";
import { TableForm } from "./table-form.tsx";

export interface TableDialogProps extends HostDialogProps {
  table: HostedTable;
  /** Set if no other table is staying open, with whether a contest is on. */
  only?: "table" | "inContest" | undefined;
}

/** They open in tabs of their own, since a host keeps all three pages open. */
export function StaffLinks({ host, id, small }: { host: Host; id: string; small?: boolean }): ReactElement {
  const size = small ? "button-small" : "";
  return (
    <>
      <NewTabLink href={`/tables/${id}/dealer`} icon="play" className={size || "button-primary"}>
        {t("staff:console")}
      </NewTabLink>
      <NewTabLink href={wallLink(`/tables/${id}`, host.settings.wallKey)} icon="screen" className={size}>
        {t("staff:display")}
      </NewTabLink>
    </>
  );
}

function JoinLink({ host, id }: { host: Host; id: string }): ReactElement {
  return (
    <>
      {!host.isReachable && <LoopbackNotice />}
      <ShareLink label={t("host:joinLink")} text={t("host:inviteText")} url={`${host.origin}/tables/${id}`} />
    </>
  );
}

function DealerLink({ host, id, dealerKey }: { host: Host; id: string; dealerKey: string }): ReactElement {
  return (
    <ShareLink
      label={t("host:dealerLink")}
      text={t("host:dealerLinkText")}
      url={`${host.origin}/tables/${id}/dealer#key=${dealerKey}`}
    />
  );
}

export type Opened = OpenedTable & { name: string };

export function OpenedDialog({ host, opened, onClose }: HostDialogProps & { opened: Opened }): ReactElement {
  return (
    <Dialog title={t("host:opened", { name: opened.name })} onClose={onClose}>
      <EdgeWarnings warnings={opened.warnings} />
      <h3>{t("host:openedGuests")}</h3>
      <JoinLink host={host} id={opened.id} />
      <h3>{t("host:openedDealer")}</h3>
      <p>{t("host:openedDealerText")}</p>
      <div className="row">
        <StaffLinks host={host} id={opened.id} />
      </div>
      {/* Folded, because guests are about to point their cameras at this screen. */}
      <details>
        <summary>{t("host:elsewhere")}</summary>
        <DealerLink host={host} {...opened} />
      </details>
    </Dialog>
  );
}

export function InviteDialog({ host, table, onClose }: TableDialogProps): ReactElement {
  return (
    <Dialog title={t("host:inviteTitle", { name: table.name })} onClose={onClose}>
      <JoinLink host={host} id={table.id} />
    </Dialog>
  );
}

export function ChangeDialog({ host, table, onClose }: TableDialogProps): ReactElement {
  return (
    <TableForm
      title={t("host:changeTitle", { name: table.name })}
      action={t("host:save")}
      note={t("host:changeText")}
      spec={table.spec}
      seated={table.crowd.seated}
      onClose={onClose}
      onSubmit={async (spec, first) => {
        const body = changesBetween(first, spec);
        if (Object.keys(body).length > 0) await host.act("PATCH /tables/:table", { table: table.id, body });
        onClose();
      }}
    />
  );
}

export function ReplaceKeyDialog({ host, table: { id, name }, onClose }: TableDialogProps): ReactElement {
  const [made, setMade] = useState<{ dealerKey: string } | null>(null);
  const title = t("host:replaceKeyTitle", { name });
  const replace = (): Promise<void> => host.act("POST /tables/:table/dealer-key", { table: id }).then(setMade);
  return made ? (
    <Dialog title={title} onClose={onClose}>
      <DealerLink host={host} id={id} dealerKey={made.dealerKey} />
    </Dialog>
  ) : (
    <FormDialog title={title} action={t("host:replaceKeyAction")} onSubmit={replace} onClose={onClose}>
      <p>{t("host:replaceKeyText")}</p>
    </FormDialog>
  );
}

export function CloseDialog({ host, table: { id, name }, only, onClose }: TableDialogProps): ReactElement {
  const close = (): Promise<void> => host.act("DELETE /tables/:table", { table: id }).then(onClose);
  return (
    <FormDialog
      title={t("host:closeTitle", { name })}
      action={t("host:close")}
      danger
      onSubmit={close}
      onClose={onClose}
    >
      <p>{t("host:closeText")}</p>
      {only && <Notice tone="warn">{t(`host:only.${only}`)}</Notice>}
    </FormDialog>
  );
}
