import { lazy, type ReactElement, Suspense } from "react";
import { Route, Switch } from "wouter";
import TablePage from "../table/table-page.tsx";
import { Loading } from "../ui/empty-state.tsx";
import { CrashBoundary, NotFound } from "./dead-ends.tsx";

// A screen is a module whose default export is its page. The table comes with the app, because one file weighs
// less than many; the others are fetched when they are first opened.
const LobbyPage = lazy(() => import("../lobby/lobby-page.tsx"));
const DisplayPage = lazy(() => import("../display/display-page.tsx"));
const ClaimPage = lazy(() => import("../account/claim-page.tsx"));
const DealerPage = lazy(() => import("../dealer/dealer-page.tsx"));
const AdminPage = lazy(() => import("../admin/admin-page.tsx"));
const LearnPage = lazy(() => import("../learn/learn-page.tsx"));

export function App(): ReactElement {
  return (
    <CrashBoundary>
      <Suspense fallback={<Loading />}>
        <Switch>
          <Route path="/" component={LobbyPage} />
          <Route path="/tables/:id" component={TablePage} />
          <Route path="/tables/:id/display" component={DisplayPage} />
          <Route path="/claim" component={ClaimPage} />
          <Route path="/tables/:id/dealer" component={DealerPage} />
          <Route path="/admin" component={AdminPage} />
          <Route path="/learn" component={LearnPage} />
          <Route component={NotFound} />
        </Switch>
      </Suspense>
    </CrashBoundary>
  );
}
