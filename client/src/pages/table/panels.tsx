import { type Odds, roomOf } from "@baccarat/shared";
import type { ReactElement } from "preact/compat";
import { AccountDialog, type AccountPanel, isAccountPanel } from "../../features/account/account-dialogs.tsx";
import type { Betting } from "../../features/betting/use-betting.ts";
import { FairnessPanel } from "../../features/fairness/fairness.tsx";
import { Help } from "../../features/help/help.tsx";
import { unseenAt } from "../../features/history/unseen.ts";
import { Invite } from "../../features/room/invite.tsx";
import { Places, placesTitle } from "../../features/room/places.tsx";
import type { RoomAtTable } from "../../features/room/use-room-table.ts";
import type { SessionProps } from "../../features/stage/session.ts";
import { TablePicker } from "../../features/stage/table-picker.tsx";
import { ColourBlindSwitch } from "../../felt/colour-blind-marks.tsx";
import { Scoreboard } from "../../felt/scoreboard.tsx";
import { t } from "../../i18n/text.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Loading } from "../../ui/empty-state.tsx";
import type { Seating } from "./dock.tsx";
import { Friend } from "./friend.tsx";
import { Menu, More, Preference } from "./menu.tsx";
import { Headcount, People } from "./people.tsx";

export type Panel =
  | "menu"
  | "more"
  | "help"
  | "people"
  | "roads"
  | "fairness"
  | "standings"
  | "invite"
  | "tables"
  | AccountPanel
  | { friend: string };

interface PanelsProps extends SessionProps, RoomAtTable {
  panel: Panel;
  seating: Seating;
  betting: Betting;
  odds: Odds | null;
  onOpen: (panel: Panel | null) => void;
}

/** Whichever dialog is open over the table. */
export function Panels(props: PanelsProps): ReactElement | null {
  const { panel, session, shown, seating, onOpen } = props;
  const { view } = shown;
  const close = (): void => onOpen(null);
  if (typeof panel === "object") {
    const seat = view.seating.find(({ id }) => id === panel.friend);
    if (seat) return <Friend {...props} seat={seat} onChangeNameAndFace={() => onOpen("rename")} onClose={close} />;
    return (
      <Dialog title={t("company:evening")} onClose={close}>
        <p role="status">{t("company:hasLeft")}</p>
      </Dialog>
    );
  }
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
    <Dialog
      key={panel}
      title={panel === "standings" ? placesTitle(view) : t(`table:${panel}`)}
      wide={panel === "help" || panel === "roads"}
      onClose={close}
    >
      {panel === "menu" && <Menu {...props} />}
      {panel === "more" && <More {...props} />}
      {panel === "people" && <Headcount view={view} />}
      {panel === "people" && <People shown={shown} onChoose={(friend) => onOpen({ friend })} />}
      {panel === "fairness" && <FairnessPanel session={session} shown={shown} />}
      {panel === "roads" && (
        <div className="all-roads">
          <Scoreboard results={view.currentShoe.results} />
        </div>
      )}
      {panel === "roads" && (
        <div>
          <Preference name="allRoadsUp" />
          <ColourBlindSwitch />
        </div>
      )}
      {panel === "standings" && <Places {...props} />}
      {panel === "invite" && (props.room ? <Invite room={props.room} /> : <Loading />)}
      {panel === "help" && <Help offers={view.offers} decks={view.decks} odds={props.odds} />}
    </Dialog>
  );
}
