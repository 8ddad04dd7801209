import { type Contest, isRoomOfPoints } from "@baccarat/shared";
import { parseAccount } from "../accounts.ts";
import { CONTEST, parseDoc, SETTINGS } from "../layout.ts";
import { HOUSE_ACCOUNT, RESERVE_ACCOUNT } from "../ledger.ts";
import { ACCOUNTS, type Commit, type Ref, type Store } from "../store.ts";

const STARTING_BALANCE: Ref<number> = [SETTINGS, "startingBalance"];
const HOUSE: Ref = [ACCOUNTS, HOUSE_ACCOUNT];

/** What decides whether a room may become one of points, or stop being one. */
interface Points {
  isPoints: boolean;
  contest: Contest | null;
  /** All that its guests have, in hand or staked. */
  held: number;
  /** For a commit that depends on this. */
  asRead: NonNullable<Commit["expect"]>;
}

export async function readPoints({ storage }: Store, room: string): Promise<Points> {
  const refs: Ref[] = [STARTING_BALANCE, CONTEST, HOUSE, [ACCOUNTS, RESERVE_ACCOUNT]];
  const [setting = null, contest = null, house = null, reserve = null] = await storage.get(room, refs);
  const startingBalance = parseDoc<number>(setting);
  const isPoints = startingBalance !== null && isRoomOfPoints({ startingBalance });
  return {
    isPoints,
    contest: parseDoc(contest),
    held: -parseAccount(house).balance - parseAccount(reserve).balance,
    asRead: [[...STARTING_BALANCE, setting], isPoints ? [...HOUSE, house] : [...CONTEST, contest]],
  };
}
