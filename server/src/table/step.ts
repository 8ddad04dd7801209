import { PHASES, type TableView } from "@baccarat/shared";
import { initialTransition, pathToStateValue, type SnapshotFrom, transition } from "xstate";
import { type Action, type ChartEvent, type Tag, tableChart } from "./chart.ts";
import type { Facts } from "./guards.ts";

const STATES = new Map(
  [...PHASES, "committing", "revealing", "closed"].map((id) => [id, tableChart.getStateNodeById(id)]),
);

/** The view holds the chart's whole state, so nothing of XState's is ever stored. */
function stateOf({ closed, phase, sharesDue, exchange }: TableView): string {
  if (closed) return "closed";
  if (!sharesDue) return phase;
  return exchange ? "revealing" : "committing";
}

/** Reads a tag from the chart, which is far cheaper than a transition for each of a crowd's bets. */
export function hasTag(view: TableView, tag: Tag): boolean {
  return STATES.get(stateOf(view))?.tags.includes(tag) ?? false;
}

type Snapshot = SnapshotFrom<typeof tableChart>;

/** Resolved once, since every commit asks for one. */
const SNAPSHOTS = new Map(
  [...STATES].map(([id, { path }]) => [
    id,
    tableChart.resolveState({ value: pathToStateValue(path), context: {} as Facts }),
  ]),
);

export function snapshotOf(context: Facts): Snapshot {
  return { ...(SNAPSHOTS.get(stateOf(context.view)) as Snapshot), context };
}

export function firstActions(facts: Facts): Action[] {
  return initialTransition(tableChart, facts)[1] as Action[];
}

/** What the chart makes of an event. It changes nothing. */
export function actionsFor(facts: Facts, event: ChartEvent): Action[] {
  const snapshot = snapshotOf(facts);
  // Most reviews come to nothing, and asking costs far less than a transition.
  if (facts.view.closed || (event.type === "REVIEW" && !snapshot.can(event))) return [];
  return transition(tableChart, snapshot, event)[1] as Action[];
}
