import { z } from "zod";
import { type ActionNameFor, COMMANDS } from "./commands.ts";
import { named, text, time } from "./values.ts";

const DEALER_ACTIONS = Object.entries(COMMANDS).flatMap(([name, { who, cost }]) =>
  who === "dealer" && cost === "action" ? [name as ActionNameFor<"dealer">] : [],
);

const HOST_ACTIONS = [
  "table:open",
  "table:change",
  "table:close",
  "table:replaceKey",
  "player:grant",
  "player:remove",
  "player:link",
  "house:change",
  "player:takeBack",
  "player:restore",
  "player:rename",
  "room:logo",
  "room:hostKey",
  "room:code",
  "room:wallKey",
  "room:cards",
  "room:reprint",
  "contest:start",
  "contest:end",
  "contest:draw",
  "contest:endTime",
  "heat:start",
  "heat:enter",
  "heat:withdraw",
  "room:handOver",
  "table:playOn",
] as const;

export const staffEntry = named(
  "StaffEntry",
  "One action in the staff log.",
  z.object({
    at: time,
    by: z
      .enum(["host", "dealer", "guest"])
      .describe("A guest acts only once the host has gone, and is the entry's `player`."),
    action: z.enum([...DEALER_ACTIONS, ...HOST_ACTIONS]),
    table: text.exactOptional(),
    player: text.exactOptional(),
    details: z.record(text, z.unknown()).describe("What was sent with the action, less any secret."),
  }),
);
export type StaffEntry = z.infer<typeof staffEntry>;
