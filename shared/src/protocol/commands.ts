export const ROLES = ["player", "spectator", "dealer"] as const;
export type Role = (typeof ROLES)[number];

export const REACTIONS = ["clap", "cheer", "wow", "laugh", "ouch", "luck"] as const;
export type ReactionName = (typeof REACTIONS)[number];

export const MAX_NAME_LENGTH = 32;
export const MAX_CHAT_LENGTH = 200;
export const MAX_REASON_LENGTH = 200;
/** A socket that has sent `table:attend` is waited for only while it repeats it about this often. */
export const ATTEND_EVERY_MS = 2_000;
