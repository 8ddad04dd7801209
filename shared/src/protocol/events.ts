import type { Card } from "../rules/cards.ts";
import type { CardProof } from "../rules/fairness.ts";
import type { Correction, ShoeEnding } from "../rules/record.ts";
import type { Hands, Position, RoundResult } from "../rules/round.ts";
import type { Contest } from "./contest.ts";
import type { Mode, TableSettings } from "./settings.ts";
import type { Camera } from "./video.ts";
import type { ChatMessage, Correctable, Crowd, Payouts, Phase, Seat, Stakes, TableView } from "./view.ts";

export type TableEvent =
  | { type: "roundStarted"; round: number }
  | { type: "phaseChanged"; phase: Phase; deadline: number | null }
  | { type: "deadlineChanged"; deadline: number | null }
  | { type: "cardsDealt"; cards: { position: Position; card: Card }[]; proof: CardProof | null }
  | { type: "cardCorrected"; correction: Correction }
  | { type: "roundSettled"; result: RoundResult; payouts: Payouts; secret?: true; correctable?: Correctable }
  /** The round was paid again, by these cards. */
  | {
      type: "roundCorrected";
      hands: Hands;
      corrections: Correction[];
      result: RoundResult;
      payouts: Payouts;
      secret?: true;
    }
  | { type: "roundVoided"; round: number; reason: string }
  | { type: "shoeStarted"; number: number; seedCommitment: string | null }
  | { type: "shoeCommitted"; orderCommitment: string; burnCard: Card }
  | { type: "lastRoundCalled" }
  | { type: "shoeEnded"; number: number; endedBy: ShoeEnding }
  | { type: "stakesChanged"; stakes: Stakes; secret?: true }
  | { type: "seatingChanged"; seating: Seat[] }
  | { type: "crowdChanged"; crowd: Crowd }
  | { type: "modeChanged"; mode: Mode }
  | { type: "pauseChanged"; paused: boolean }
  | { type: "takeoverChanged"; takeoverAt: number | null }
  | { type: "pendingChanged"; pending: TableView["pending"] }
  | { type: "settingsChanged"; settings: TableSettings }
  | { type: "contestChanged"; contest: Contest }
  | { type: "secrecyChanged"; secret: boolean }
  | { type: "cameraChanged"; camera: Camera }
  | { type: "dealerKeyReplaced" }
  | { type: "chatPosted"; message: ChatMessage }
  /** With no player, the whole chat. */
  | { type: "muteChanged"; player: string | null; muted: boolean }
  | { type: "tableClosed" };

/** What happened together at a table. */
export interface Frame {
  table: string;
  seq: number;
  events: TableEvent[];
}
