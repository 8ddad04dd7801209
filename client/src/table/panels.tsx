import { VARIANTS } from "@baccarat/shared";
import { lazy, type ReactElement, Suspense } from "react";
import { AccountButtons, AccountDialog, type AccountPanel, NewTabLink } from "../account/account-dialogs.tsx";
import { useAccountText } from "../account/texts.ts";
import { Company } from "../company/company.tsx";
import { Fairness } from "../fairness/fairness.tsx";
import { Scoreboard } from "../felt/scoreboard.tsx";
import { useCommonText } from "../i18n/common.ts";
import { LanguageSwitch } from "../i18n/language-switch.tsx";
import { preferences } from "../live/preferences.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Loading } from "../ui/empty-state.tsx";
import { Checkbox } from "../ui/field.tsx";
import { useStored } from "../ui/stored.ts";
import type { Seating } from "./dock.tsx";
import type { TableProps } from "./table-screen.tsx";
import { useTableText } from "./texts.ts";

const Help = lazy(() => import("../help/help.tsx"));

export type Panel = "menu" | "help" | "company" | "roads" | "fairness" | AccountPanel;

interface PanelsProps extends TableProps {
  panel: Panel;
  seating: Seating;
  onOpen: (panel: Panel | null) => void;
}

function Preference({ name }: { name: keyof typeof preferences }): ReactElement {
  const t = useTableText();
  const isOn = useStored(preferences[name]);
  return <Checkbox label={t(name)} checked={isOn} onChange={() => preferences[name].set(!isOn)} />;
}

function Menu({ shown: { view, role }, seating, onOpen }: PanelsProps): ReactElement {
  const t = useTableText();
  const account = useAccountText();
  const common = useCommonText();
  const path = `/tables/${view.id}`;
  const leave = (): void => {
    seating.stand();
    onOpen(null);
  };
  return (
    <>
      <div className="menu-settings">
        <div>
          <Preference name="sound" />
          {VARIANTS[view.variant].squeeze && <Preference name="squeeze" />}
          <Preference name="shortcuts" />
        </div>
        <LanguageSwitch />
      </div>
      <div className="menu-actions">
        {seating.guest && <AccountButtons onOpen={onOpen} />}
        <Button icon="shield" onClick={() => onOpen("fairness")}>
          {t("fairness")}
        </Button>
        <NewTabLink href={`${path}?as=new`} icon="person">
          {account("anotherPlayer")}
        </NewTabLink>
        <NewTabLink href={`${path}?as=spectator`} icon="eye">
          {account("asSpectator")}
        </NewTabLink>
        <NewTabLink href={`${path}/display`} icon="screen">
          {t("display")}
        </NewTabLink>
        {role === "player" && (
          <Button icon="close" onClick={leave}>
            {t("stand")}
          </Button>
        )}
      </div>
      <small className="soft">{common("playMoney")}</small>
    </>
  );
}

/** Whichever dialog is open over the table. */
export function Panels(props: PanelsProps): ReactElement | null {
  const t = useTableText();
  const { panel, session, shown, seating, onOpen } = props;
  const { view } = shown;
  const close = (): void => onOpen(null);
  if (panel === "history" || panel === "transfer") {
    const unseen = { table: view.id, round: view.result ? view.round + 1 : view.round };
    return seating.guest && <AccountDialog panel={panel} guest={seating.guest} unseen={unseen} onClose={close} />;
  }
  return (
    <Dialog key={panel} title={t(panel)} wide={panel === "help" || panel === "roads"} onClose={close}>
      {panel === "menu" && <Menu {...props} />}
      {panel === "company" && <Company session={session} shown={shown} you={seating.guest?.id} />}
      {panel === "fairness" && <Fairness view={view} auditor={session.auditor} />}
      {panel === "roads" && (
        <div className="all-roads">
          <Scoreboard results={view.currentShoe.results} />
        </div>
      )}
      {panel === "help" && (
        <Suspense fallback={<Loading />}>
          <Help offers={view.offers} decks={view.decks} />
        </Suspense>
      )}
    </Dialog>
  );
}
