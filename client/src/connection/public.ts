// `baccarat-table/client`. Whatever is exported here is supported for good.
export {
  type Answer,
  type AnswerOf,
  type AnswerTo,
  applyFrame,
  type Card,
  type ClientToServer,
  cardsAreProven,
  type ErrorBody,
  type ErrorCode,
  type Frame,
  faceDown,
  type Identity,
  type Phase,
  type Position,
  Refusal,
  type Role,
  type RouteName,
  type ServerToClient,
  type Slip,
  type TableEvent,
  type TableView,
  type You,
  type YouUpdate,
} from "@baccarat/shared";
export { callApi, createPlayer, type Input } from "./api.ts";
export { Link, type LinkOptions } from "./link.ts";
export type { Fairness } from "./round-judge.ts";
export { NO_SHARE_NOTES, type ShareNotes } from "./share-notes.ts";
export { TableConnection, type TableListener, type TableOptions, type TableState } from "./table-connection.ts";
