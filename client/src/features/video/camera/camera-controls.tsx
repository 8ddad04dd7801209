import "./camera.css";
import { DIRECT_VIEWERS, isAnothersCamera, type TableView } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useLayoutEffect } from "preact/compat";
import { useSettled } from "../../../browser/use-settled.ts";
import type { TableConnection } from "../../../connection/table-connection.ts";
import { t } from "../../../i18n/text.ts";
import { Button } from "../../../ui/button.tsx";
import { Checkbox, SelectField } from "../../../ui/field.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { ActionNotice } from "../../requests/action-notice.tsx";
import { errorText } from "../../requests/errors.ts";
import { useFetched } from "../../requests/use-fetched.ts";
import { Video } from "../video.tsx";
import { type CameraControl, useCamera } from "./use-camera.ts";

export interface CameraProps {
  view: TableView;
  connection: TableConnection;
  /** A dealer's, a host's or the table's camera key. */
  cameraKey: string;
  /** Told whether the preview is showing, for a page that makes room for it. */
  onPicture?: (isShowing: boolean) => void;
  /** Further buttons. */
  children?: ReactNode;
}

function Status({ camera, view }: { camera: CameraControl; view: TableView }): ReactElement | null {
  const { onAir, fault, stream, source } = camera;
  if (fault) {
    return (
      <ActionNotice tone="warn" action={fault === "refused" && t("common:retry")} onAction={camera.retry}>
        {t(`camera:${fault}`)}
      </ActionNotice>
    );
  }
  if (camera.isPreviewing) return <Notice>{t("camera:previewing")}</Notice>;
  if (!source && onAir?.error) return <Notice tone="bad">{errorText(onAir.error)}</Notice>;
  if (!source) return isAnothersCamera(view.camera, "") ? <Notice tone="good">{t("camera:elsewhere")}</Notice> : null;
  if (onAir?.error) return <Notice tone="warn">{t("camera:failing", { cause: errorText(onAir.error) })}</Notice>;
  if (onAir?.status !== "live") return <Notice>{t(stream ? "camera:starting" : "camera:asking")}</Notice>;
  const { viewers } = onAir;
  return (
    <Notice tone="good">
      {viewers === null ? t("camera:live") : t("camera:liveTo", { viewers, limit: DIRECT_VIEWERS })}
    </Notice>
  );
}

function Controls({ view, connection, cameraKey, onPicture, children }: CameraProps): ReactElement {
  const camera = useCamera(connection, view.id, cameraKey);
  const { data: info } = useFetched("GET /tables/:table/video", { table: view.id, bearer: cameraKey });
  const { stream, source, choice, devices, isPreviewing } = camera;
  useLayoutEffect(() => onPicture?.(!!stream), [onPicture, stream]);
  // Stop takes the place of Start, so the second half of a double click would undo the first.
  const isSettled = useSettled(!source);
  const isListed = !choice.device || devices.some(({ deviceId }) => deviceId === choice.device);
  return (
    <div className="camera stack stack-tight small-text">
      <div className="row">
        <Button
          small
          kind={source ? "danger" : "plain"}
          icon="camera"
          aria-disabled={!isSettled}
          onClick={() => isSettled && (source ? camera.stop() : camera.start())}
        >
          {t(source ? "camera:stop" : "camera:start")}
        </Button>
        {!source && (
          <Button small onClick={isPreviewing ? camera.stop : camera.preview}>
            {t(isPreviewing ? "camera:endPreview" : "camera:preview")}
          </Button>
        )}
        {children}
      </div>
      <Checkbox label={t("camera:sound")} checked={choice.sound} onChange={(sound) => camera.choose({ sound })} />
      <Status camera={camera} view={view} />
      {choice.sound && stream?.getAudioTracks().length === 0 && <Notice tone="warn">{t("camera:noMicrophone")}</Notice>}
      {stream && <Video stream={stream} label={t("camera:previewLabel")} />}
      {(source || isPreviewing) && (
        <SelectField label={t("camera:device")} value={choice.device} onChange={(device) => camera.choose({ device })}>
          <option value="">{t("camera:defaultDevice")}</option>
          {!isListed && <option value={choice.device}>{t("camera:missingDevice")}</option>}
          {devices.map(({ deviceId, label }) => (
            <option key={deviceId} value={deviceId}>
              {label}
            </option>
          ))}
        </SelectField>
      )}
      {info && <small className="soft">{t(`camera:route.${info.route}`, { limit: DIRECT_VIEWERS })}</small>}
    </div>
  );
}

export function CameraControls(props: CameraProps): ReactElement {
  if (navigator.mediaDevices && window.RTCPeerConnection) return <Controls {...props} />;
  const local = `http://localhost${location.port && `:${location.port}`}`;
  return (
    <div className="camera stack stack-tight small-text">
      <p>{isSecureContext ? t("camera:unsupported") : t("camera:insecure", { local })}</p>
      <div className="row">{props.children}</div>
    </div>
  );
}
