import {
  type Answer,
  type Contest,
  checkPlay,
  type ErrorCode,
  newView,
  refuse,
  settingsOf,
  type TableSpec,
} from "@baccarat/shared";
import { type Cause, WORK } from "./actions.ts";
import type { Action, ChartEvent } from "./chart.ts";
import { hasOutlivedContest, reportToContest, unshownContest } from "./contest.ts";
import { Draft, type Moment } from "./draft.ts";
import { answersDue } from "./exchange.ts";
import type { Facts } from "./guards.ts";
import { heatNews } from "./heat.ts";
import { guestsToAsk } from "./sharers.ts";
import { freshShoe } from "./shoe.ts";
import { currentStakes, isEveryoneReady } from "./slips.ts";
import { goneHolder } from "./squeeze.ts";
import { actionsFor, firstActions } from "./step.ts";
import { deadlineOf } from "./timing.ts";
import { mayCutClock, mayRestoreClock } from "./turns.ts";

/** More than any chain of reviews needs, so only a fault in the chart reaches it. */
const MOST_REVIEWS = 10;

function factsOf(draft: Draft): Facts {
  return {
    view: draft.view,
    now: draft.moment.now,
    hasStakes: () => currentStakes(draft).bettors > 0,
    isEveryoneReady: () => isEveryoneReady(draft),
    hasGuestsToAsk: () => guestsToAsk(draft).length > 0,
    answersDue: answersDue(draft.state),
    hasHolderGone: goneHolder(draft) !== undefined,
    mayCutClock: mayCutClock(draft),
    mayRestoreClock: mayRestoreClock(draft),
    isSeeded: !!draft.state.secrets.shoe.seeded,
  };
}

function refusal({ view }: Draft, code: ErrorCode, cause: Cause): Answer {
  if (code === "wrong-phase") return refuse(code, { phase: view.phase });
  if (code === "contest-holds") return checkPlay(view) ?? refuse(code);
  const position = cause?.type === "CARD" ? cause.position : view.due;
  return code === "card-due" || code === "card-not-due" ? refuse(code, { position: position ?? "" }) : refuse(code);
}

function carryOut(draft: Draft, actions: Action[], cause: Cause): Answer {
  for (const action of actions) {
    if (action.type === "refuse") return refusal(draft, action.params.code, cause);
    if (action.type === "announce") {
      const { phase } = action.params;
      draft.emit({ type: "phaseChanged", phase, deadline: deadlineOf(draft.view, phase, draft.moment.now) });
    } else WORK[action.type](draft, cause);
  }
  return { ok: true };
}

/** Sends the chart an event and carries out what it decides. A refusal leaves the draft as it was. */
export function drive(draft: Draft, event: ChartEvent): Answer {
  return carryOut(draft, actionsFor(factsOf(draft), event), event);
}

/** Brings the view up to the room's contest, and to the time. Every draft begins with this. */
export function followContest(draft: Draft): void {
  const contest = unshownContest(draft);
  if (contest) drive(draft, { type: "CONTEST_CHANGED", isNew: contest.number !== draft.view.contest?.number });
  const news = heatNews(draft);
  if (news) drive(draft, { type: "HEAT_CHANGED", ...news });
  if (hasOutlivedContest(draft) && draft.view.pending !== "close") drive(draft, { type: "CLOSE" });
}

/** Lets the chart suit the clock and the host's orders to the mode, the pause and who is there. */
export function review(draft: Draft): void {
  const event = { type: "REVIEW" } as const;
  for (let reviews = 0; reviews < MOST_REVIEWS; reviews++) {
    const actions = actionsFor(factsOf(draft), event);
    if (actions.length === 0) return;
    carryOut(draft, actions, event);
  }
  throw new Error(`Table ${draft.view.id} does not come to rest`);
}

/** The draft that brings a table into being. */
export function openingDraft(
  id: string,
  spec: TableSpec,
  dealerKeyHash: string,
  moment: Moment,
  contest: Contest | null = null,
  openedFor?: number,
): Draft {
  const view = newView(id, settingsOf(spec));
  const secrets = {
    spec,
    nextSpec: null,
    shoe: freshShoe(1),
    chatCount: 0,
    openedAt: moment.now,
    ...(openedFor && { openedFor }),
  };
  const rows = { seats: new Map(), slips: new Map(), receipts: new Map(), earlierReceipts: new Map() };
  const draft = new Draft({ version: 0, view, secrets, dealerKeyHash, contest, heat: null, ...rows }, moment);
  draft.recordStaffAction({ by: "host", action: "table:open", details: { ...spec } });
  reportToContest(draft, { type: "HEATS_CHANGED" });
  followContest(draft);
  carryOut(draft, firstActions(factsOf(draft)), null);
  return draft;
}
