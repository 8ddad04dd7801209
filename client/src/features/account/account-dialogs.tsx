import type { ReactElement } from "preact/compat";
import { t } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import type { Unseen } from "../history/unseen.ts";
import type { Player } from "../player/players.ts";
import { lazyComponent } from "../requests/lazy.tsx";
import { RenameDialog } from "./player-dialogs.tsx";
import { Transfer } from "./transfer.tsx";

const History = lazyComponent(async () => (await import("../history/history.tsx")).History);
const YourSession = lazyComponent(async () => (await import("../history/your-session.tsx")).YourSession);

const ICONS = { session: "graph", history: "clock", transfer: "link", rename: "person" } as const;

export type AccountPanel = keyof typeof ICONS;

export function isAccountPanel(panel: string): panel is AccountPanel {
  return panel in ICONS;
}

interface AccountButtonsProps {
  panels?: AccountPanel[];
  onOpen: (panel: AccountPanel) => void;
}

export function AccountButtons({
  panels = Object.keys(ICONS) as AccountPanel[],
  onOpen,
}: AccountButtonsProps): ReactElement {
  return (
    <>
      {panels.map((panel) => (
        <Button key={panel} icon={ICONS[panel]} onClick={() => onOpen(panel)}>
          {t(`account:${panel}`)}
        </Button>
      ))}
    </>
  );
}

interface AccountDialogProps {
  panel: AccountPanel;
  /** Whose history it shows, and where a new name replaces that of an entry card. */
  room: string;
  player: Player;
  unseen?: Unseen;
  onClose: () => void;
}

export function AccountDialog({ panel, room, player, unseen, onClose }: AccountDialogProps): ReactElement {
  if (panel === "rename") return <RenameDialog room={room} player={player} onClose={onClose} />;
  return (
    <Dialog title={t(`account:${panel}`)} wide={panel === "history"} onClose={onClose}>
      {panel === "session" && <YourSession room={room} token={player.token} unseen={unseen} />}
      {panel === "history" && <History room={room} token={player.token} unseen={unseen} />}
      {panel === "transfer" && <Transfer player={player} />}
    </Dialog>
  );
}
