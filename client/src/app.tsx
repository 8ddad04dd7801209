import { lazy, type ReactElement, Suspense } from "preact/compat";
import { type AroundNavHandler, Route, Router, Switch } from "wouter";
import { fromPageEntry } from "./browser/back.ts";
import { BASE } from "./browser/base-path.ts";
import { useStore } from "./browser/use-store.ts";
import { NotLoaded } from "./features/requests/reload.tsx";
import { $language, addTextParts } from "./i18n/languages.ts";
import ClaimPage from "./pages/claim/claim-page.tsx";
import LobbyPage from "./pages/lobby/lobby-page.tsx";
import TablePage from "./pages/table/table-page.tsx";
import { Loading } from "./ui/empty-state.tsx";
import { CrashBoundary, NotFound } from "./ui/message-page.tsx";

type Screen = () => ReactElement | null;

function lazyPage(load: () => Promise<{ default: Screen }>): Screen {
  return lazy(() =>
    Promise.all([load(), addTextParts("staff", "tournament")]).then(
      ([screen]) => screen,
      () => ({ default: NotLoaded }),
    ),
  );
}

// What a guest uses comes with the app, so that it all opens on a link that has dropped.
const DealerPage = lazyPage(() => import("./pages/dealer/dealer-page.tsx"));
const CameraPage = lazyPage(() => import("./pages/camera/camera-page.tsx"));
const HostPage = lazyPage(() => import("./pages/host/host-page.tsx"));
const PosterPage = lazyPage(() => import("./pages/host/print/poster-page.tsx"));
const EntryCardsPage = lazyPage(() => import("./pages/host/print/entry-cards-page.tsx"));
const DisplayPage = lazyPage(() => import("./pages/display/display-page.tsx"));
const SeveralPage = lazyPage(() => import("./pages/several/several-page.tsx"));
const RoomWall = lazyPage(() => import("./pages/display/room-wall.tsx"));
const SchoolPage = lazyPage(() => import("./pages/learn/school-page.tsx"));

const aroundNav: AroundNavHandler = (navigate, to, options) => fromPageEntry(() => navigate(to, options));

export function App(): ReactElement {
  // Everything below renders again, and so takes its texts in the new language.
  useStore($language);
  return (
    <Router base={BASE} aroundNav={aroundNav}>
      <CrashBoundary>
        <Suspense fallback={<Loading />}>
          <Switch>
            <Route path="/" component={LobbyPage} />
            <Route path="/tables/:id" component={TablePage} />
            <Route path="/tables/:id/display" component={DisplayPage} />
            <Route path="/several" component={SeveralPage} />
            <Route path="/r/:room" component={LobbyPage} />
            <Route path="/r/:room/display" component={RoomWall} />
            <Route path="/r/:room/host" component={HostPage} />
            <Route path="/r/:room/poster" component={PosterPage} />
            <Route path="/r/:room/cards" component={EntryCardsPage} />
            <Route path="/claim" component={ClaimPage} />
            <Route path="/tables/:id/dealer" component={DealerPage} />
            <Route path="/tables/:id/camera" component={CameraPage} />
            <Route path="/admin" component={HostPage} />
            <Route path="/learn/:part?" component={SchoolPage} />
            <Route component={NotFound} />
          </Switch>
        </Suspense>
      </CrashBoundary>
    </Router>
  );
}
