import type { VideoInfo } from "@baccarat/shared";
import { type ReactElement, useState } from "preact/compat";
import { callApi, pathOf } from "../../connection/api.ts";
import { ErrorNotice } from "../../features/requests/error-notice.tsx";
import { useAttempt } from "../../features/requests/use-attempt.ts";
import { ShareLink } from "../../features/room/share-link.tsx";
import { sharedOrigin } from "../../features/room/shared-origin.ts";
import { Panel } from "../../features/staff/panel.tsx";
import { CameraControls, type CameraProps } from "../../features/video/camera/camera-controls.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { Notice } from "../../ui/notice.tsx";

interface CameraLink {
  origin: string;
  table: string;
  cameraKey: string;
  route: VideoInfo["route"];
}

function CameraLinkDialog({ link, onClose }: { link: CameraLink; onClose: () => void }): ReactElement {
  const { table, origin, cameraKey, route } = link;
  return (
    <Dialog title={t("camera:another")} onClose={onClose}>
      {!origin.startsWith("https:") && <Notice tone="warn">{t("camera:phoneNeedsHttps")}</Notice>}
      <ShareLink
        label={t("camera:link")}
        url={`${origin}/tables/${table}/camera#key=${cameraKey}`}
        text={t("camera:linkText")}
      />
      {route === "media" && (
        <>
          <p>{t("camera:softwareText")}</p>
          <TextField
            label={t("camera:whipAddress")}
            readOnly
            value={origin + pathOf("POST /tables/:table/whip", { table })}
          />
          <TextField label={t("camera:whipToken")} readOnly value={cameraKey} />
        </>
      )}
    </Dialog>
  );
}

export function CameraPanel(props: CameraProps): ReactElement {
  const [link, setLink] = useState<CameraLink | null>(null);
  const { run, isBusy, error } = useAttempt();
  const { view, cameraKey: bearer } = props;
  const createLink = async (): Promise<void> => {
    const [site, { route }, { cameraKey }] = await Promise.all([
      callApi("GET /info", {}),
      callApi("GET /tables/:table/video", { table: view.id, bearer }),
      callApi("POST /tables/:table/camera-key", { table: view.id, bearer }),
    ]);
    setLink({ origin: sharedOrigin(site).origin, table: view.id, cameraKey, route });
  };
  return (
    <Panel title={t("camera:title")} className="console-camera">
      <CameraControls {...props}>
        <Button small busy={isBusy} onClick={() => run(createLink)}>
          {t("camera:another")}
        </Button>
      </CameraControls>
      <ErrorNotice error={error} />
      {link && <CameraLinkDialog link={link} onClose={() => setLink(null)} />}
    </Panel>
  );
}
