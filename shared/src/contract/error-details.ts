import type { ErrorCode, Rule } from "../protocol/errors.ts";

const RULES: Record<Rule, string> = {
  blank: "it has nothing visible in it",
  maxLength: "it has more than `limit` characters",
  min: "it is below `limit`",
  max: "it is above `limit`, or is a list that is too long",
  minChips: "it is an amount below `limit`",
  maxChips: "it is an amount above `limit`",
  wholeChips: "it is not a whole number of chips",
  belowMin: "it is a maximum that is below its minimum, which is `limit`",
  unknownField: "it is not a setting, or is the pay of a bet that is not offered",
  past: "it is a time that has passed",
  picture: "it is not PNG, JPEG or WebP",
  form: "it is missing, of the wrong type, or wrong in some other way",
};

/** What an error's `details` holds, besides the values in its message. */
const DETAILS: Partial<Record<ErrorCode, string>> = {
  invalid: [
    "`field` is a path such as `limits.max` or `pays.<bet>.<line>`, or empty for the whole value. `limit` is in the unit that the field is sent in. `rule` says what is wrong with it:",
    ...Object.entries(RULES).map(([rule, meaning]) => `  - \`${rule}\`: ${meaning}`),
  ].join("\n"),
  "rate-limited":
    "`kind` names the [limit](limits.md): `commands`, `chat`, `reactions`, `requests`, `connections`, `newGuests`, `renames`, `wrongKeys`, `wrongCodes`, `newRooms`, `contests`, `storage`, `tables` or `downloads`.",
  "bad-token":
    "`kind` is `removed` if the host has removed the player, and `expired` or `otherRoom` for a member's token that has run out or is for another room.",
  "bad-key": "`kind` is `memberToken` if a member's token was given as a socket's `key`.",
  "bet-not-offered": "`bet` is the bet's id, if there is such a bet.",
  "insufficient-chips": "`kind` is `out` if a transfer asked for more than the guest has in hand.",
  "id-reused":
    "`kind` is `grant` if a grant's `id` has moved another amount. If it is `player`, `table`, `room`, `closedRoom` or `cards`, the `Idempotency-Key` cannot be used for this request.",
  muted: "`kind` is `you` if this player is muted. Without it, the whole chat is.",
  "not-found": "`kind` is `pruned` if the shoe or round was dealt, and its record has been dropped for its age.",
  "no-rebuys": "`kind` is `tournament` while one is on.",
  "secret-rounds":
    "`kind` is `bets` while a tournament with secret bets is on. That refuses the admin's link to one of the room's players, and claiming a guest who has stakes down.",
  "room-of-points": "`kind` is `contest`, `takeBack`, or `held` for a starting balance while guests have points.",
  "cursor-pruned":
    "`kind` is `pruned` if results after the cursor were dropped for their age, and `next` is the oldest that is kept. It is `restored` if a restored backup undid results that were already read, and `next` is the first since then.",
};

export const DETAILS_DESCRIPTION = [
  "The values in the message. Some codes have more:\n",
  ...Object.entries(DETAILS).map(([code, meaning]) => `- \`${code}\`: ${meaning}`),
].join("\n");
