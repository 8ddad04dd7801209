import { DEFAULT_LIMITS, MAIN } from "@baccarat/shared";
import { type ReactElement, type ReactNode, useState } from "preact/compat";
import { Link } from "wouter";
import { AccountButtons, AccountDialog, type AccountPanel } from "../../features/account/account-dialogs.tsx";
import { NameForm } from "../../features/account/name-form.tsx";
import { OutOfChips } from "../../features/betting/out-of-chips.tsx";
import { type Player, switchPlayer, usePlayer } from "../../features/player/players.ts";
import { useProfile } from "../../features/player/use-profile.ts";
import { useFetched } from "../../features/requests/use-fetched.ts";
import { SeveralButton } from "../../features/stage/table-picker.tsx";
import { ColourBlindSwitch } from "../../felt/colour-blind-marks.tsx";
import { PlayingCard } from "../../felt/playing-card.tsx";
import { t } from "../../i18n/text.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { NewTabLink } from "../../ui/new-tab-link.tsx";
import { Page } from "../../ui/page.tsx";
import { Friends } from "./friends.tsx";
import { PlayingAs } from "./playing-as.tsx";

function Welcome(): ReactElement {
  const { data: info } = useFetched("GET /info", {});
  return (
    <div className="lobby-hero felt">
      <div className="lobby-fan" aria-hidden="true">
        <PlayingCard card="KS" />
        <PlayingCard card="9H" />
      </div>
      <div>
        <h1>{t("lobby:title")}</h1>
        <p>{t("lobby:tagline")}</p>
      </div>
      <div className="panel stack">
        <NameForm action={t("lobby:start")} />
        <small className="soft">{info ? t("lobby:startText", { amount: info.startingBalance }) : "\u00a0"}</small>
      </div>
    </div>
  );
}

function Account({ player }: { player: Player }): ReactElement {
  const [panel, setPanel] = useState<AccountPanel | "menu" | null>(null);
  const close = (): void => setPanel(null);
  const [topUps, setTopUps] = useState(0);
  const profile = useProfile(player, topUps);
  const isOut = profile && profile.balance < DEFAULT_LIMITS.min && profile.staked === 0;
  return (
    <>
      <div className="lobby-account line">
        <h1 className="visually-hidden">{t("lobby:title")}</h1>
        <PlayingAs person={player} chips={profile} />
        <SeveralButton room={MAIN} />
        <IconButton icon="menu" label={t("table:menu")} onClick={() => setPanel("menu")} />
        {panel === "menu" && (
          <Dialog title={t("table:menu")} onClose={close}>
            <ColourBlindSwitch />
            <div className="menu-actions stack stack-tight">
              <AccountButtons onOpen={setPanel} />
              <Button icon="repeat" onClick={switchPlayer}>
                {t("lobby:switchPlayer")}
              </Button>
              <NewTabLink href="/?as=new" icon="person">
                {t("account:anotherPlayer")}
              </NewTabLink>
            </div>
          </Dialog>
        )}
        {panel && panel !== "menu" && <AccountDialog panel={panel} room={MAIN} player={player} onClose={close} />}
      </div>
      {isOut && <OutOfChips room={MAIN} token={player.token} onTopUp={() => setTopUps(topUps + 1)} />}
    </>
  );
}

/** Around the public tables: who is playing, and the ways to the rest of the site. */
export function PublicFront({ trouble, tables }: { trouble: ReactNode; tables: ReactNode }): ReactElement {
  const player = usePlayer();
  return (
    <Page title={t("common:product")} className={player ? "lobby-returning" : ""}>
      {player ? <Account key={player.id} player={player} /> : <Welcome />}
      <Friends player={player} />
      {trouble}
      {tables}
      <nav className="row lobby-links centred">
        <Link href="/learn">{t("lobby:learn")}</Link>
        <Link href="/admin">{t("lobby:host")}</Link>
      </nav>
    </Page>
  );
}
