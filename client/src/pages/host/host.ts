import type { AnswerOf, JsonRouteName } from "@baccarat/shared";
import type { Input } from "../../connection/api.ts";

/** What every part of the host's page works with. */
export interface Host {
  room: string;
  key: string;
  wallKey: string | null;
  /** The origin for links that other devices open. */
  origin: string;
  isReachable: boolean;
  /** Rises after each action, and when the server says that something has changed. */
  version: number;
  /** Calls a route as the host, of this room unless another is named, and has the page read everything again. */
  act: <Name extends JsonRouteName>(
    name: Name,
    input: Omit<Input<Name>, "room"> & { room?: string },
  ) => Promise<AnswerOf<Name>>;
}
