import { isTournamentOn } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { isFramed } from "../../browser/framed.ts";
import { useStore } from "../../browser/use-store.ts";
import { AccountButtons, type AccountPanel } from "../../features/account/account-dialogs.tsx";
import { HostLink } from "../../features/room/host-link.tsx";
import type { RoomAtTable } from "../../features/room/use-room-table.ts";
import type { SessionProps } from "../../features/stage/session.ts";
import { preferences } from "../../features/table/preferences.ts";
import { canSpeak } from "../../features/voice/speech.ts";
import { ColourBlindSwitch } from "../../felt/colour-blind-marks.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Checkbox } from "../../ui/field.tsx";
import { LanguageSwitch } from "../../ui/language-switch.tsx";
import { NewTabLink } from "../../ui/new-tab-link.tsx";
import type { Seating } from "./dock.tsx";

interface MenuProps extends SessionProps, RoomAtTable {
  seating: Seating;
  onOpen: (panel: AccountPanel | "invite" | "more" | null) => void;
}

export function Preference({ name }: { name: keyof typeof preferences }): ReactElement {
  const isOn = useStore(preferences[name]);
  return <Checkbox label={t(`table:${name}`)} checked={isOn} onChange={() => preferences[name].set(!isOn)} />;
}

/** What a player needs in the middle of an evening. */
export function Menu({ shown: { view, role }, room, seating, onOpen }: MenuProps): ReactElement {
  const leave = (): void => {
    seating.stand();
    onOpen(null);
  };
  return (
    <>
      <div>
        <div className="menu-settings bar">
          <Preference name="sound" />
          <LanguageSwitch />
        </div>
        {view.squeeze && <Preference name="squeeze" />}
      </div>
      <div className="menu-actions stack stack-tight">
        {room && !isFramed && (
          <Button icon="link" onClick={() => onOpen("invite")}>
            {t("table:invite")}
          </Button>
        )}
        {seating.player && (
          <AccountButtons
            panels={isFramed ? ["session", "history"] : ["rename", "session", "history"]}
            onOpen={onOpen}
          />
        )}
        {room && <HostLink room={room.id}>{t("lobby:host")}</HostLink>}
        <Button icon="menu" onClick={() => onOpen("more")}>
          {t("table:more")}
        </Button>
        {role === "player" && !isTournamentOn(view.contest) && (
          <Button icon="close" onClick={leave}>
            {t("table:stand")}
          </Button>
        )}
      </div>
      <small className="soft">{t("common:playMoney")}</small>
    </>
  );
}

/** What is set once, and the ways to other screens. */
export function More({ shown: { view }, seating, onOpen }: MenuProps): ReactElement {
  const path = `/tables/${view.id}`;
  return (
    <>
      <div>
        {canSpeak && <Preference name="voice" />}
        {"vibrate" in navigator && <Preference name="vibration" />}
        <Preference name="allRoadsUp" />
        <ColourBlindSwitch />
        <Preference name="shortcuts" />
      </div>
      <div className="menu-actions stack stack-tight">
        {seating.player && !isFramed && <AccountButtons panels={["transfer"]} onOpen={onOpen} />}
        <NewTabLink href={`${path}/display`} icon="screen">
          {t("table:display")}
        </NewTabLink>
        <NewTabLink href={`${path}?as=new`} icon="person">
          {t("account:anotherPlayer")}
        </NewTabLink>
        <NewTabLink href={`${path}?as=spectator`} icon="eye">
          {t("account:asSpectator")}
        </NewTabLink>
      </div>
    </>
  );
}
