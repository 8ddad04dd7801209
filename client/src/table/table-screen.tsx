import "./table.css";
import "./table-sizes.css";
import type { TableView } from "@baccarat/shared";
import { type ReactElement, useState } from "react";
import { useTitle } from "../app/page.tsx";
import { Spots } from "../betting/spots.tsx";
import { useBetting } from "../betting/use-betting.ts";
import { Company } from "../company/company.tsx";
import { Seats } from "../company/seats.tsx";
import { Scoreboard } from "../felt/scoreboard.tsx";
import type { Presented } from "../live/presenter.ts";
import type { Session } from "../live/session.ts";
import { IconButton } from "../ui/button.tsx";
import { useMedia } from "../ui/use-media.ts";
import { Alerts } from "./alerts.tsx";
import { Announcer } from "./announcer.tsx";
import { Dock, type Seating } from "./dock.tsx";
import { FlyingChips } from "./flying-chips.tsx";
import { type Panel, Panels } from "./panels.tsx";
import { useSounds } from "./sounds.ts";
import { Squeeze } from "./squeeze.tsx";
import { Stage, Strip } from "./stage.tsx";
import { useTableText } from "./texts.ts";
import { TopBar } from "./top-bar.tsx";
import { useShortcuts } from "./use-shortcuts.ts";

export interface TableProps {
  session: Session;
  shown: Presented & { view: TableView };
}

export function TableScreen({ session, shown, seating }: TableProps & { seating: Seating }): ReactElement {
  const t = useTableText();
  const { view, squeeze } = shown;
  const [panel, setPanel] = useState<Panel | null>(null);
  const hasSidebar = useMedia("(min-width: 72rem) and (min-height: 36rem)");
  const betting = useBetting(session, shown);
  useTitle(view.name);
  useSounds(session, shown);
  useShortcuts(betting, () => session.presenter.turn(squeeze?.positions ?? []));
  return (
    <div className="table-screen" data-variant={view.variant} data-phase={view.phase} data-sidebar={hasSidebar}>
      <TopBar shown={shown} isChatInSight={hasSidebar || panel === "company"} onOpen={setPanel} />
      <main className="table-main">
        <div className="table-felt felt">
          <Strip session={session} shown={shown} onOpenFairness={() => setPanel("fairness")} />
          <Stage session={session} shown={shown} />
          <div className="table-layout">
            <Spots view={view} betting={betting} settlement={shown.you?.settlement ?? null} />
            {squeeze && <Squeeze hands={view.hands} faces={shown.faces} {...squeeze} presenter={session.presenter} />}
          </div>
          <Seats view={view} you={seating.guest?.id} />
        </div>
        <Dock shown={shown} betting={betting} seating={seating} />
        <section className="table-roads" aria-label={t("roads")}>
          <Scoreboard results={view.currentShoe.results}>
            <IconButton icon="expand" label={t("allRoads")} onClick={() => setPanel("roads")} />
          </Scoreboard>
        </section>
        <Alerts session={session} shown={shown} />
        <Announcer shown={shown} />
        {view.result && <FlyingChips key={view.round} view={view} you={seating.guest?.id} />}
      </main>
      {hasSidebar && (
        <aside className="table-sidebar" aria-label={t("company")}>
          <Company session={session} shown={shown} you={seating.guest?.id} />
        </aside>
      )}
      {panel && <Panels panel={panel} session={session} shown={shown} seating={seating} onOpen={setPanel} />}
    </div>
  );
}
