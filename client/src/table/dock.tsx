import { type ErrorBody, formatChips, type Settlement } from "@baccarat/shared";
import type { ReactElement } from "react";
import type { Guest } from "../account/guests.ts";
import { NameForm } from "../account/name-form.tsx";
import { useAccountText } from "../account/texts.ts";
import { Tray } from "../betting/tray.tsx";
import type { Betting } from "../betting/use-betting.ts";
import { useWording } from "../i18n/game.ts";
import { Button } from "../ui/button.tsx";
import { outcomeKey } from "./announcer.tsx";
import type { TableProps } from "./table-screen.tsx";
import { useTableText } from "./texts.ts";

export interface Seating {
  guest: Guest | null;
  /** Why this tab has no seat: its own choice or a refusal. Null if it has asked for one. */
  why: "choice" | ErrorBody | null;
  sit: () => void;
  stand: () => void;
}

function YourResult({ settlement: { net, commission } }: { settlement: Settlement }): ReactElement {
  const t = useTableText();
  return (
    <p className="your-result" data-won={net > 0}>
      <span>{t(outcomeKey(net))}</span> {net !== 0 && <b>{formatChips(Math.abs(net))}</b>}{" "}
      {commission > 0 && <small>{t("afterCommission", { amount: commission })}</small>}
    </p>
  );
}

function Watching({
  shown: { view, you },
  seating: { guest, why, sit },
}: Pick<TableProps, "shown"> & { seating: Seating }): ReactElement {
  const t = useTableText();
  const wording = useWording();
  const hasSeatInAnotherTab = view.seating.some(({ id }) => id === guest?.id);
  const isFull = view.seats !== null && view.crowd.seated >= view.seats && !hasSeatInAnotherTab;
  const reason = (): string => {
    if (isFull) return t("fullText");
    if (why && why !== "choice" && why.code !== "table-full") return wording.error(why);
    return t(you && !why ? "unseatedText" : "watchingText");
  };
  return (
    <div className="watching">
      {you?.settlement ? <YourResult settlement={you.settlement} /> : <p role="status">{reason()}</p>}
      <Button kind="primary" disabled={isFull} onClick={sit}>
        {t("sit")}
      </Button>
    </div>
  );
}

/** The player's edge of the table: chips for one who is seated, and the way to a seat for anyone else. */
export function Dock({
  shown,
  betting,
  seating,
}: Pick<TableProps, "shown"> & { betting: Betting; seating: Seating }): ReactElement {
  const t = useTableText();
  const account = useAccountText();
  const { you, role } = shown;
  const { guest, why } = seating;
  if (role === "player" && you) {
    return (
      <div className="dock">
        <Tray betting={betting} result={you.settlement && <YourResult settlement={you.settlement} />} />
      </div>
    );
  }
  if (guest || why === "choice") {
    return (
      <div className="dock">
        <Watching shown={shown} seating={seating} />
      </div>
    );
  }
  return (
    <div className="dock dock-name">
      {why?.code === "bad-token" && <p role="alert">{account("signedOut")}</p>}
      <NameForm action={t("sitDown")} />
    </div>
  );
}
