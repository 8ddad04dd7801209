import { type ActionNameFor, type Answer, checkHolder, checkMute, type Payload, refuse } from "@baccarat/shared";
import type { StoredSeat } from "../store/records.ts";
import { postChat } from "./chat.ts";
import type { Draft } from "./draft.ts";
import { drive } from "./drive.ts";
import { takeCommitment, takeShare } from "./exchange.ts";
import { takeOffer } from "./sharers.ts";
import { takeReady, takeSlip } from "./slips.ts";

export type PlayerActionName = ActionNameFor<"seated" | "seatedOrDealer">;

export const PLAYER_ACTIONS: {
  [Name in PlayerActionName]: (draft: Draft, who: StoredSeat, payload: Payload<Name>) => Answer;
} = {
  "bet:set": takeSlip,
  "bet:ready": (draft, who) => {
    const answer = takeReady(draft, who);
    return answer.ok && draft.view.turn ? drive(draft, { type: "END_TURN" }) : answer;
  },
  "card:turn": (draft, { id }, { position }) =>
    checkHolder(draft.view, id, position) ?? drive(draft, { type: "TURN", position }),
  "card:handBack": (draft, { id }) =>
    draft.view.squeeze?.people.some((holder) => holder.id === id)
      ? drive(draft, { type: "HAND_BACK", guest: id })
      : refuse("not-your-card"),
  "share:commit": (draft, who, { commitment }) => takeCommitment(draft, who, commitment),
  "share:reveal": (draft, who, { share }) => takeShare(draft, who, share),
  "share:offer": takeOffer,
  "chat:send": (draft, { seat: _seat, ...from }, { text }) =>
    checkMute(draft.view, from.id) ?? postChat(draft, { from, text }),
};
