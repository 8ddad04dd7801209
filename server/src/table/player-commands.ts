import { type ActionNameFor, type Answer, checkMute, type Payload } from "@baccarat/shared";
import type { StoredSeat } from "../store/records.ts";
import { postChat } from "./chat.ts";
import type { Draft } from "./draft.ts";
import { takeCommitment, takeShare } from "./exchange.ts";
import { takeOffer } from "./sharers.ts";
import { takeReady, takeSlip } from "./slips.ts";

export type PlayerActionName = ActionNameFor<"seated" | "seatedOrDealer">;

export const PLAYER_ACTIONS: {
  [Name in PlayerActionName]: (draft: Draft, who: StoredSeat, payload: Payload<Name>) => Answer;
} = {
  "bet:set": takeSlip,
  "bet:ready": takeReady,
  "share:commit": (draft, who, { commitment }) => takeCommitment(draft, who, commitment),
  "share:reveal": (draft, who, { share }) => takeShare(draft, who, share),
  "share:offer": takeOffer,
  "chat:send": (draft, { seat: _seat, ...from }, { text }) =>
    checkMute(draft.view, from.id) ?? postChat(draft, { from, text }),
};
