import { fetchedOnUse } from "../network/fetched-on-use.tsx";

/** It waits for the server's address in any case, and brings the maker of QR codes. */
export const Invite = fetchedOnUse(async () => (await import("../room/invite.tsx")).Invite);
