import { PHASES, type Phase } from "@baccarat/shared";
import { initialTransition, pathToStateValue, type SnapshotFrom, transition } from "xstate";
import { type Action, type ChartEvent, type Tag, tableChart } from "./chart.ts";
import type { Facts } from "./guards.ts";

const STATES = new Map([...PHASES, "closed"].map((id) => [id, tableChart.getStateNodeById(id)]));

/** Reads a tag from the chart, which is far cheaper than a transition for each of a crowd's bets. */
export function phaseIs(phase: Phase, tag: Tag): boolean {
  return STATES.get(phase)?.tags.includes(tag) ?? false;
}

/** The view holds the chart's whole state, so nothing of XState's is ever stored. */
export function snapshotOf(context: Facts): SnapshotFrom<typeof tableChart> {
  const { closed, phase } = context.view;
  const value = pathToStateValue(STATES.get(closed ? "closed" : phase)?.path ?? []);
  return tableChart.resolveState({ value, context });
}

export function firstActions(facts: Facts): Action[] {
  return initialTransition(tableChart, facts)[1] as Action[];
}

/** What the chart makes of an event. It changes nothing. */
export function actionsFor(facts: Facts, event: ChartEvent): Action[] {
  return facts.view.closed ? [] : (transition(tableChart, snapshotOf(facts), event)[1] as Action[]);
}
