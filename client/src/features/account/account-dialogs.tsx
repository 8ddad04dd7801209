import type { ReactElement } from "preact/compat";
import { useText } from "../../i18n/text.ts";
import { Button } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Icon, type IconName } from "../../ui/icon.tsx";
import { History } from "../history/history.tsx";
import type { Guest } from "./guests.ts";
import { Transfer } from "./transfer.tsx";

export type AccountPanel = "history" | "transfer";

export function AccountButtons({ onOpen }: { onOpen: (panel: AccountPanel) => void }): ReactElement {
  const t = useText("account");
  return (
    <>
      <Button icon="clock" onClick={() => onOpen("history")}>
        {t("history")}
      </Button>
      <Button icon="link" onClick={() => onOpen("transfer")}>
        {t("transfer")}
      </Button>
    </>
  );
}

export function NewTabLink({ href, icon, children }: { href: string; icon: IconName; children: string }): ReactElement {
  return (
    <a className="button" href={href} target="_blank" rel="noopener">
      <Icon name={icon} />
      {children}
    </a>
  );
}

interface AccountDialogProps {
  panel: AccountPanel;
  guest: Guest;
  /** The first round of a table whose result is not on screen yet, and so must not be in the history. */
  unseen?: { table: string; round: number };
  onClose: () => void;
}

export function AccountDialog({ panel, guest, unseen, onClose }: AccountDialogProps): ReactElement {
  const t = useText("account");
  return (
    <Dialog title={t(panel)} wide={panel === "history"} onClose={onClose}>
      {panel === "history" ? <History token={guest.token} unseen={unseen} /> : <Transfer token={guest.token} />}
    </Dialog>
  );
}
