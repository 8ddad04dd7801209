import {
  awaitsDealer,
  edgeWarnings,
  isRoomOfPoints,
  type OpenedTable,
  type RoomInfo,
  settingsOf,
  startingBalanceOf,
  type TableSpec,
} from "@baccarat/shared";
import { type ReactElement, useId, useState } from "preact/compat";
import { withIdempotencyKey } from "../../features/requests/idempotency.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { QrCode } from "../../ui/qr-code.tsx";
import { EdgeWarnings } from "./edge-warnings.tsx";
import type { Host } from "./host.ts";
import {
  ChangeDialog,
  CloseDialog,
  InviteDialog,
  type Opened,
  OpenedDialog,
  ReplaceKeyDialog,
  StaffLinks,
  type TableDialogProps,
} from "./table-dialogs.tsx";
import { TableForm } from "./table-form.tsx";

const DIALOGS = { invite: InviteDialog, change: ChangeDialog, replaceKey: ReplaceKeyDialog, close: CloseDialog };

interface TableRowProps extends Omit<TableDialogProps, "onClose"> {
  /** What a guest of the room starts with. */
  chips: number | null;
}

function TableRow({ host, table, only, chips }: TableRowProps): ReactElement {
  const nameId = useId();
  const [dialog, setDialog] = useState<keyof typeof DIALOGS | null>(null);
  const OpenDialog = dialog && DIALOGS[dialog];
  const { id, seats, crowd, pending, spec } = table;
  const url = `${host.origin}/tables/${id}`;
  const { min } = settingsOf(spec).limits;
  const terms = [
    t(`game:variant.${table.variant}`),
    t(`staff:shoe.${table.shoe}`),
    t(`staff:mode.${table.mode}`),
    t("host:limits", { ...table.limits }),
  ];
  const state = [
    t(seats === null ? "host:seated" : "host:seatedOf", { seated: crowd.seated, seats }),
    t("staff:round", { round: table.round }),
    t(`game:phase.${table.phase}`),
  ];
  return (
    <article className="hosted" aria-labelledby={nameId}>
      <button
        type="button"
        className="hosted-code felt framed"
        data-variant={table.variant}
        onClick={() => setDialog("invite")}
      >
        <QrCode text={url} label={t("room:qrCode", { label: t("host:joinLink") })} />
        {t("host:invite")}
      </button>
      <div className="hosted-facts small-text">
        <div className="row">
          <h3 id={nameId}>{wording.stock(table.name)}</h3>
          {!table.listed && <span className="badge">{t("host:unlisted")}</span>}
          {awaitsDealer(table) && <span className="badge">{t("host:noDealer")}</span>}
        </div>
        <p className="soft">{terms.join(" · ")}</p>
        <p className="soft">{state.join(" · ")}</p>
        <a href={url}>{url}</a>
      </div>
      <div className="hosted-actions row">
        <StaffLinks host={host} id={id} small />
        {(["change", "replaceKey", "close"] as const).map((name) => (
          <Button
            key={name}
            kind="quiet"
            small
            disabled={pending === "close" && name !== "replaceKey"}
            onClick={() => setDialog(name)}
          >
            {t(`host:${name}`)}
          </Button>
        ))}
      </div>
      {pending && <Notice>{t(`staff:pending.${pending}`)}</Notice>}
      {chips !== null && chips < min && <Notice tone="warn">{t("host:tooDear", { name: table.name, min })}</Notice>}
      <EdgeWarnings warnings={edgeWarnings(settingsOf(spec))} />
      {OpenDialog && <OpenDialog host={host} table={table} only={only} onClose={() => setDialog(null)} />}
    </article>
  );
}

export function Tables({ host, room }: { host: Host; room: RoomInfo | null }): ReactElement {
  const [dialog, setDialog] = useState<"form" | Opened | null>(null);
  const { tables } = host;
  // A private room's next table is usually like its last.
  const last = room && tables.at(-1);
  const usual: TableSpec = last
    ? { ...last.spec, name: t("host:numberedTable", { number: tables.length + 1 }) }
    : { name: "" };
  const open = async (spec: TableSpec): Promise<void> => {
    const send = (idempotencyKey: string): Promise<OpenedTable> =>
      host.act("POST /rooms/:room/tables", { body: spec, idempotencyKey });
    setDialog({ ...(await withIdempotencyKey(JSON.stringify([host.room, spec]), send)), name: spec.name });
  };
  const close = (): void => setDialog(null);
  const isOnly = tables.filter(({ pending }) => pending !== "close").length === 1;
  const only = room?.contest && room.contest.state !== "ended" ? "inContest" : "table";
  const chips = room && !isRoomOfPoints(room) ? startingBalanceOf(room, room.contest) : null;
  return (
    <>
      <Panel
        title={t("host:tables")}
        actions={
          <Button small onClick={() => setDialog("form")}>
            {t("host:openTable")}
          </Button>
        }
      >
        {tables.length === 0 && <p className="soft">{t("host:noTables")}</p>}
        {[...tables].reverse().map((table) => (
          <TableRow key={table.id} host={host} table={table} only={isOnly ? only : undefined} chips={chips} />
        ))}
      </Panel>
      {dialog === "form" && (
        <TableForm
          title={t("host:openTable")}
          action={t("host:openAction")}
          spec={usual}
          onSubmit={open}
          onClose={close}
        />
      )}
      {dialog && dialog !== "form" && <OpenedDialog host={host} opened={dialog} onClose={close} />}
    </>
  );
}
