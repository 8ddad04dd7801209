import type { Frame, Payouts, Stakes, TableEvent, TableView } from "../contract/types.ts";
import { NO_STAKES } from "./view.ts";

// What is sent of a secret round, to staff too, since they may be playing. How many have bet is all that shows.

const NO_PAYOUTS: Payouts = { top: [], winners: 0, won: 0 };

const withoutAmounts = ({ bettors }: Stakes): Stakes => ({ ...NO_STAKES, bettors });

/** Marks an event that tells of a secret round's stakes, since a frame is passed on without its view. */
export function markedIfSecret(view: TableView, event: TableEvent): TableEvent {
  const tellsOfStakes = event.type === "stakesChanged" || "payouts" in event;
  return view.secret && tellsOfStakes ? { ...event, secret: true } : event;
}

export function publicView(view: TableView): TableView {
  return view.secret ? { ...view, stakes: withoutAmounts(view.stakes), payouts: view.payouts && NO_PAYOUTS } : view;
}

function publicEvent(event: TableEvent): TableEvent {
  if (event.type === "stakesChanged" && event.secret) return { ...event, stakes: withoutAmounts(event.stakes) };
  return "payouts" in event && event.secret ? { ...event, payouts: NO_PAYOUTS } : event;
}

/** The same frame if it holds nothing secret. */
export function publicFrame(frame: Frame): Frame {
  const events = frame.events.map(publicEvent);
  return events.every((event, index) => event === frame.events[index]) ? frame : { ...frame, events };
}
