import "./table.css";
import "./table-sizes.css";
import { type ReactElement, useState } from "preact/compat";
import { useMedia } from "../../browser/use-media.ts";
import { Spots } from "../../features/betting/spots.tsx";
import { useBetting } from "../../features/betting/use-betting.ts";
import { useSounds } from "../../features/live/sounds.ts";
import { Announcer } from "../../features/stage/announcer.tsx";
import type { TableProps } from "../../features/stage/session.ts";
import { Stage, Strip } from "../../features/stage/stage.tsx";
import { Alerts } from "../../features/stage/table-notices.tsx";
import { Scoreboard } from "../../felt/scoreboard.tsx";
import { Seats } from "../../felt/seats.tsx";
import { useText } from "../../i18n/text.ts";
import { IconButton } from "../../ui/button.tsx";
import { useTitle } from "../../ui/page.tsx";
import { Dock, type Seating } from "./dock.tsx";
import { FlyingChips } from "./flying-chips.tsx";
import { type Panel, Panels } from "./panels.tsx";
import { Company } from "./people.tsx";
import { Squeeze } from "./squeeze.tsx";
import { TopBar } from "./top-bar.tsx";
import { useShortcuts } from "./use-shortcuts.ts";

export function TableScreen({ session, shown, seating }: TableProps & { seating: Seating }): ReactElement {
  const t = useText("table");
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
