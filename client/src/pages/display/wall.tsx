import "./display.css";
import type { RoomInfo } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useLayoutEffect, useRef } from "preact/compat";
import { RoomCode } from "../../features/room/brand.tsx";
import { Podium, useResult } from "../../features/room/podium.tsx";
import { useSharedOrigin } from "../../features/room/shared-origin.ts";
import type { WatchedRoom } from "../../features/room/use-room.ts";
import { ColourBlindSwitch } from "../../felt/colour-blind-marks.tsx";
import { $language } from "../../i18n/languages.ts";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { LanguageSwitch } from "../../ui/language-switch.tsx";
import { useTitle } from "../../ui/page.tsx";
import { QrCode } from "../../ui/qr-code.tsx";

// What a table's wall and a room's have in common.

/** A room's address is too long to type, so its code stands in for the path. */
export function Invitation({ path, room }: { path: string; room: RoomInfo | null }): ReactElement | null {
  const site = useSharedOrigin();
  if (!site || (room && room.door !== "open")) return null;
  const { origin, isReachable } = site;
  return (
    <section className="display-invitation centred">
      <QrCode text={origin + path} label={t("display:joinCode")} />
      <h2>{t("display:scan")}</h2>
      <p>
        <span>{origin.replace(/^https?:\/\//, "")}</span>
        <span>
          {room ? "/r/" : path}
          {room && <RoomCode code={room.code} />}
        </span>
      </p>
      {!isReachable && <small className="soft">{t("account:loopback")}</small>}
    </section>
  );
}

export function WallPodium({ room, number }: { room: WatchedRoom; number: number }): ReactElement {
  const { data: result } = useResult(room, number);
  const language = $language.get();
  const box = useRef<HTMLDivElement>(null);
  // Nobody scrolls a wall, so long names and many winners make everything smaller.
  useLayoutEffect(() => {
    const podium = box.current?.firstElementChild as HTMLElement | null;
    for (let percent = 100; podium && percent >= 30; percent -= 5) {
      podium.style.fontSize = `${percent}%`;
      if (podium.scrollHeight <= podium.clientHeight) break;
    }
  }, [result, room.name, room.logo, language]);
  return (
    <div ref={box} className="display-podium">
      {result && <Podium room={room} result={result} />}
    </div>
  );
}

interface WallProps {
  name: string;
  className?: string;
  variant?: string | undefined;
  /** For laying over a stream, where nobody can reach a control. */
  isOverlay?: boolean;
  /** The column beside the play. */
  side: ReactNode;
  /** Controls besides those of every wall. */
  tools?: ReactNode;
  children: ReactNode;
}

export function Wall({ name, className = "", variant, isOverlay, side, tools, children }: WallProps): ReactElement {
  useTitle(t("display:title", { name }));
  return (
    <main className={`display screen ${className}`} data-variant={variant} data-overlay={isOverlay}>
      {children}
      <div className="stack display-side framed">
        {side}
        <small className="soft">{t("common:playMoney")}</small>
      </div>
      {!isOverlay && (
        <div className="row display-tools">
          <LanguageSwitch />
          {document.fullscreenEnabled && (
            <Button small icon="expand" onClick={() => document.documentElement.requestFullscreen()}>
              {t("display:fullScreen")}
            </Button>
          )}
          {tools}
          <span className="button button-small">
            <ColourBlindSwitch />
          </span>
        </div>
      )}
    </main>
  );
}
