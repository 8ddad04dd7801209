import { type ReactElement, useMemo } from "preact/compat";
import { useParams } from "wouter";
import { Stored } from "../../browser/stored.ts";
import { useWakeLock } from "../../browser/use-wake-lock.ts";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { errorText } from "../../features/requests/errors.ts";
import { KeyForm } from "../../features/staff/key-form.tsx";
import { useKey } from "../../features/staff/keys.ts";
import { ClosedForStaff } from "../../features/stage/closed-room.tsx";
import { hasClosed } from "../../features/table/session.ts";
import { useTable } from "../../features/table/use-table.ts";
import { CameraControls } from "../../features/video/camera/camera-controls.tsx";
import { wording } from "../../felt/wording.ts";
import { t } from "../../i18n/text.ts";
import { Loading } from "../../ui/empty-state.tsx";
import { MessagePage } from "../../ui/message-page.tsx";
import { Page } from "../../ui/page.tsx";

function Watching({ table, cameraKey }: { table: string; cameraKey: string }): ReactElement {
  const live = useTable({ table, role: "spectator", key: cameraKey });
  useWakeLock();
  if (!live) return <Loading />;
  const { view, status, error, connection, trouble } = live;
  if (hasClosed(live)) return <ClosedForStaff table={table} />;
  if (status === "refused" && error) return <MessagePage title={t("camera:title")} text={errorText(error)} />;
  if (!view) return <Loading text={trouble} />;
  return (
    <Page title={`${t("camera:title")} · ${wording.stock(view.name)}`} className="camera-page">
      <h1>{wording.stock(view.name)}</h1>
      <ErrorNotice error={trouble} />
      <CameraControls view={view} connection={connection} cameraKey={cameraKey} />
      <p className="soft">{t("camera:pageText")}</p>
    </Page>
  );
}

/** A phone as the camera of a table that is dealt from another device. */
export default function CameraPage(): ReactElement {
  const { id: table = "" } = useParams();
  const stored = useMemo(() => new Stored<string | null>(`cameraKey.${table}`, null), [table]);
  const key = useKey(stored);
  if (key === undefined) return <Loading />;
  if (!key)
    return (
      <KeyForm title={t("camera:title")} text={t("camera:keyText")} error={null} onKey={(typed) => stored.set(typed)} />
    );
  return <Watching key={key} table={table} cameraKey={key} />;
}
