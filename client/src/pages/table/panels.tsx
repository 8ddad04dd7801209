import { type Odds, roomOf } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { useStore } from "../../browser/use-store.ts";
import {
  AccountButtons,
  AccountDialog,
  type AccountPanel,
  isAccountPanel,
} from "../../features/account/account-dialogs.tsx";
import { FairnessPanel } from "../../features/fairness/fairness.tsx";
import { Help } from "../../features/help/help.tsx";
import { unseenAt } from "../../features/history/unseen.ts";
import { Invite } from "../../features/room/invite.tsx";
import { HostLink, Places } from "../../features/room/places.tsx";
import type { RoomAtTable } from "../../features/room/use-room-table.ts";
import type { SessionProps } from "../../features/stage/session.ts";
import { TablePicker } from "../../features/stage/table-picker.tsx";
import { preferences } from "../../features/table/preferences.ts";
import { canSpeak } from "../../features/voice/speech.ts";
import { ColourBlindSwitch } from "../../felt/colour-blind-marks.tsx";
import { Scoreboard } from "../../felt/scoreboard.tsx";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import { Checkbox } from "../../ui/field.tsx";
import { LanguageSwitch } from "../../ui/language-switch.tsx";
import { NewTabLink } from "../../ui/new-tab-link.tsx";
import type { Seating } from "./dock.tsx";
import { PeopleAndChat } from "./people.tsx";

export type Panel =
  "menu" | "help" | "peopleAndChat" | "roads" | "fairness" | "standings" | "invite" | "tables" | AccountPanel;

interface PanelsProps extends SessionProps, RoomAtTable {
  panel: Panel;
  seating: Seating;
  odds: Odds | null;
  onOpen: (panel: Panel | null) => void;
}

function Preference({ name }: { name: keyof typeof preferences }): ReactElement {
  const isOn = useStore(preferences[name]);
  return <Checkbox label={t(`table:${name}`)} checked={isOn} onChange={() => preferences[name].set(!isOn)} />;
}

function Menu({ shown: { view, role }, room, seating, onOpen }: PanelsProps): ReactElement {
  const path = `/tables/${view.id}`;
  const leave = (): void => {
    seating.stand();
    onOpen(null);
  };
  return (
    <>
      <div className="menu-settings bar">
        <div>
          <Preference name="sound" />
          {canSpeak && <Preference name="voice" />}
          {"vibrate" in navigator && <Preference name="vibration" />}
          {view.squeeze && <Preference name="squeeze" />}
          <Preference name="shortcuts" />
          <ColourBlindSwitch />
        </div>
        <LanguageSwitch />
      </div>
      <div className="menu-actions stack stack-tight">
        {room && <HostLink room={room.id}>{t("lobby:host")}</HostLink>}
        {room && (
          <Button icon="link" onClick={() => onOpen("invite")}>
            {t("table:invite")}
          </Button>
        )}
        {room?.tableCount !== 1 && (
          <Button icon="tables" onClick={() => onOpen("tables")}>
            {t("tables:switch")}
          </Button>
        )}
        {seating.player && <AccountButtons onOpen={onOpen} />}
        <Button icon="shield" onClick={() => onOpen("fairness")}>
          {t("table:fairness")}
        </Button>
        <NewTabLink href={`${path}?as=new`} icon="person">
          {t("account:anotherPlayer")}
        </NewTabLink>
        <NewTabLink href={`${path}?as=spectator`} icon="eye">
          {t("account:asSpectator")}
        </NewTabLink>
        <NewTabLink href={`${path}/display`} icon="screen">
          {t("table:display")}
        </NewTabLink>
        {role === "player" && (
          <Button icon="close" onClick={leave}>
            {t("table:stand")}
          </Button>
        )}
      </div>
      <small className="soft">{t("common:playMoney")}</small>
    </>
  );
}

/** Whichever dialog is open over the table. */
export function Panels(props: PanelsProps): ReactElement | null {
  const { panel, session, shown, seating, onOpen } = props;
  const { view } = shown;
  const close = (): void => onOpen(null);
  if (isAccountPanel(panel)) {
    const unseen = unseenAt([view]);
    return (
      seating.player && (
        <AccountDialog panel={panel} room={roomOf(view.id)} player={seating.player} unseen={unseen} onClose={close} />
      )
    );
  }
  if (panel === "tables")
    return <TablePicker room={roomOf(view.id)} current={[view.id]} tables={[{ session, shown }]} onClose={close} />;
  return (
    <Dialog key={panel} title={t(`table:${panel}`)} wide={panel === "help" || panel === "roads"} onClose={close}>
      {panel === "menu" && <Menu {...props} />}
      {panel === "peopleAndChat" && <PeopleAndChat session={session} shown={shown} />}
      {panel === "fairness" && <FairnessPanel session={session} shown={shown} />}
      {panel === "roads" && (
        <div className="all-roads">
          <Scoreboard results={view.currentShoe.results} />
        </div>
      )}
      {panel === "roads" && <ColourBlindSwitch />}
      {panel === "standings" && <Places {...props} />}
      {panel === "invite" && (props.room ? <Invite room={props.room} /> : <Loading />)}
      {panel === "help" && <Help offers={view.offers} decks={view.decks} odds={props.odds} />}
    </Dialog>
  );
}
