import { type ReactElement, Suspense } from "react";
import { Route, Switch } from "wouter";
import { Loading } from "../ui/empty-state.tsx";
import { CrashBoundary, NotFound } from "./dead-ends.tsx";

// A screen is a module whose default export is its page. Each is fetched when it is first opened.

export function App(): ReactElement {
  return (
    <CrashBoundary>
      <Suspense fallback={<Loading />}>
        <Switch>
          <Route component={NotFound} />
        </Switch>
      </Suspense>
    </CrashBoundary>
  );
}
