// `baccarat-table/client`. Whatever is exported here is supported for good.
export {
  type Answer,
  applyFrame,
  type ClientToServer,
  cardsAreProven,
  type ErrorBody,
  type ErrorCode,
  type Frame,
  type Identity,
  type Phase,
  Refusal,
  type Role,
  type ServerToClient,
  type TableEvent,
  type TableView,
  type You,
} from "@baccarat/shared";
export { createPlayer } from "./http.ts";
export { TableConnection, type TableListener, type TableOptions, type TableState } from "./table-connection.ts";
