import { type Contest, type Heat, Refusal, type StageProgress } from "@baccarat/shared";
import { type SnapshotFrom, transition } from "xstate";
import { type Action, type ActionName, type ContestEvent, callDueAt, contestChart, type Facts } from "./chart.ts";

function withStage(contest: Contest, change: (stage: StageProgress) => Partial<StageProgress>): Contest {
  return contest.stage ? { ...contest, stage: { ...contest.stage, ...change(contest.stage) } } : contest;
}

/** A stage whose heats have just been drawn. */
export function withDraw(contest: Contest, heats: Heat[]): Contest {
  const { number = 0, revision = 0 } = contest.stage ?? {};
  const stage = { number: number + 1, heats: heats.length, heatsEnded: 0, tables: {}, revision };
  return { ...contest, stage: { ...stage, isCallDue: true } };
}

export function withCalls(contest: Contest, called: Heat[]): Contest {
  const calls = Object.fromEntries(called.map(({ table, number }) => [table, { heat: number }]));
  return withStage(contest, ({ tables }) => ({ tables: { ...tables, ...calls } }));
}

/** What each action does to the contest's record. */
const CHANGES: Record<ActionName, (contest: Contest, now: number, event: ContestEvent) => Contest> = {
  begin: (last: Contest | null, startedAt, event) => {
    const { terms, startingBalance } = event as Extract<ContestEvent, { type: "START" }>;
    const number = (last?.number ?? 0) + 1;
    return { number, state: "starting", ...terms, startingBalance, startedAt, roundsPlayed: 0 };
  },
  levelEveryone: (contest, startedAt) => ({ ...contest, startedAt }),
  setEndTime: (contest, _, event) => ("endsAt" in event ? { ...contest, endsAt: event.endsAt } : contest),
  endOnceLevel: (contest, endsAt) => ({ ...contest, endsAt }),
  countRound: (contest) => ({ ...contest, roundsPlayed: contest.roundsPlayed + 1 }),
  freezeStandings: (contest) => ({ ...contest, frozen: true }),
  // The count changes the record even if it is not frozen yet, which stops a freeze that has read the old figures.
  unfreezeStandings: ({ frozen: _frozen, corrections = 0, ...rest }) => ({ ...rest, corrections: corrections + 1 }),
  countHeat: (contest, _, event) => {
    const { table, freeAt } = event as Extract<ContestEvent, { type: "HEAT_ENDED" }>;
    return withStage(contest, ({ heatsEnded, tables }) => ({
      heatsEnded: heatsEnded + 1,
      tables: { ...tables, [table]: { heat: tables[table]?.heat ?? 0, freeAt } },
    }));
  },
  forgetTable: (contest, _, event) =>
    withStage(contest, ({ tables }) => ({
      tables: Object.fromEntries(Object.entries(tables).filter(([id]) => "table" in event && id !== event.table)),
    })),
  // Every table's commit expects the record, so the new revision also makes each read its heat again.
  askForCall: (contest) => withStage(contest, ({ revision }) => ({ isCallDue: true, revision: revision + 1 })),
  // `withCalls` and `withDraw` finish these two, from what their steps have read.
  callHeats: (contest, now) => {
    const { isCallDue: _isCallDue, tables, ...stage } = contest.stage as StageProgress;
    const inUse = Object.entries(tables).filter(([, { freeAt = Infinity }]) => freeAt > now);
    return { ...contest, stage: { ...stage, tables: Object.fromEntries(inUse) } };
  },
  drawStage: (contest) => contest,
  recordResults: ({ frozen: _frozen, ...rest }, endedAt) => ({ ...rest, endedAt }),
};

type Snapshot = SnapshotFrom<typeof contestChart>;

/** Resolved once, since every commit of a contest's table asks for one. */
const SNAPSHOTS = new Map(
  Object.keys(contestChart.states).map((value) => [value, contestChart.resolveState({ value, context: {} as Facts })]),
);

/** The record holds the chart's whole state, so nothing of XState's is ever stored. */
export function snapshotOf(context: Facts): Snapshot {
  return { ...(SNAPSHOTS.get(context.contest?.state ?? "none") as Snapshot), context };
}

/** What the chart makes of an event, or null if nothing. It changes nothing, and throws a refusal. */
export function decide(facts: Facts, event: ContestEvent): { contest: Contest; actions: ActionName[] } | null {
  const snapshot = snapshotOf(facts);
  if (!snapshot.can(event)) return null;
  const [{ value }, named] = transition(contestChart, snapshot, event);
  const actions = (named as Action[]).map((action) => {
    if (action.type === "refuse") throw new Refusal(action.params.code);
    return action.type;
  });
  const changed = actions.reduce((contest, name) => CHANGES[name](contest, facts.now, event), facts.contest as Contest);
  return { contest: { ...changed, state: value as Contest["state"] }, actions };
}

/** Whether it has a step to take, at the latest when no stakes are down. */
export function hasStep(contest: Contest | null, now: number): boolean {
  return contest !== null && snapshotOf({ contest, now, hasStakes: false }).can({ type: "REVIEW" });
}

/** When a tournament that is waiting only for time to pass takes its next step, or null. */
export function nextCallAt(contest: Contest | null): number | null {
  const at = contest?.state === "running" ? callDueAt(contest) : Infinity;
  return Number.isFinite(at) ? at : null;
}
