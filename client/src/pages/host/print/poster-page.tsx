import type { ReactElement } from "preact/compat";
import { Logo, RoomCode } from "../../../features/room/brand.tsx";
import { lobbyOf } from "../../../features/room/paths.ts";
import { t } from "../../../i18n/text.ts";
import { QrCode } from "../../../ui/qr-code.tsx";
import { type Printed, PrintPage } from "./print-page.tsx";

const LONG_NAME = 24;

function Poster({ room, origin }: Printed): ReactElement {
  const byCard = room.door === "cards";
  return (
    <div className="sheet">
      <div className="poster">
        <Logo room={room} />
        <h2 data-long={room.name.length > LONG_NAME}>{room.name}</h2>
        <p className="poster-suits" aria-hidden="true">
          ♠ <span>♥</span> ♣ <span>♦</span>
        </p>
        <h3>{byCard ? t("host:print.scanCard") : t("display:scan")}</h3>
        <QrCode text={origin + lobbyOf(room.id)} label={t("display:joinCode")} />
        <p>{t(byCard ? "host:print.follow" : "host:print.orType", { address: origin.replace(/^https?:\/\//, "") })}</p>
        <RoomCode code={room.code} />
        <p className="poster-rules">{t("host:print.rules")}</p>
        <small>{t("common:playMoney")}</small>
      </div>
    </div>
  );
}

export default function PosterPage(): ReactElement {
  return <PrintPage title={t("host:print.poster")}>{(printed) => <Poster {...printed} />}</PrintPage>;
}
