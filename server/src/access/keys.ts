import { ownerOf, Refusal, roomOf } from "@baccarat/shared";
import type { Allowance } from "../costs/allowance.ts";
import { ignoreRefusal } from "../rooms/refusals.ts";
import { hashSecret, sameHash, secretOf } from "../secrets.ts";
import type { StoredRoom } from "../store/records.ts";
import { readRoom } from "../store/repositories/rooms.ts";
import { readDealerKeyHash, readOpenTables } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import type { Staff } from "../table/requests.ts";
import { recognise } from "./players.ts";

/** A room, or one of its tables. */
export interface Place {
  room: string;
  table?: string;
}

export const placeOf = (table: string): Place => ({ room: roomOf(table), table });

/**
 * Checks staff keys. After too many wrong ones, an address cannot try a short admin key for a while.
 * Long keys cannot be guessed and always work, so that a guest behind the same router cannot lock the staff out.
 */
export class Keys {
  readonly #adminHash: string;

  constructor(
    private readonly admin: { key: string; isLong: boolean },
    private readonly store: Store,
    private readonly wrongKeys: Allowance,
  ) {
    this.#adminHash = hashSecret(admin.key);
  }

  async admitAdmin(key: string | undefined, address: string): Promise<void> {
    if (!this.admin.isLong) await this.wrongKeys.check(address);
    if (this.isAdmin(key)) return;
    if (key) await this.wrongKeys.spend(address);
    throw new Refusal("bad-key");
  }

  async admitHost(room: string, key: string | undefined, address: string): Promise<void> {
    if (!(await this.isOwnHost(room, key))) await this.admitAdmin(key, address);
  }

  async admitDealer(table: string, key: string | undefined, address: string): Promise<Staff> {
    const keyHash = hashOf(key);
    if (sameHash(keyHash, (await readDealerKeyHash(this.store, table)) ?? "")) return { keyHash };
    await this.admitHost(roomOf(table), key, address);
    return "host";
  }

  /** It can publish a table's picture and do nothing else, and it changes with the dealer key. */
  async cameraKeyOf(table: string): Promise<string> {
    return this.derive(`camera ${table} ${await readDealerKeyHash(this.store, table)}`);
  }

  async admitCamera(table: string, key: string | undefined, address: string): Promise<void> {
    if (!sameHash(hashOf(key), hashOf(await this.cameraKeyOf(table)))) await this.admitDealer(table, key, address);
  }

  /** It lets a screen watch a room, whatever its door, and do nothing else. */
  wallKeyOf({ id, wallKeysReplaced = 0 }: StoredRoom): string {
    return `wall.${this.derive(`wall ${id} ${wallKeysReplaced}`)}`;
  }

  /** A wall with an old key keeps asking, which must not count as guessing and lock the admin out. */
  async recogniseAdmin(key: string, address: string): Promise<boolean> {
    if (/^wall\.[\w-]{32}$/.test(key)) return false;
    return (await this.admitAdmin(key, address).catch(ignoreRefusal)) !== null;
  }

  /** Whether it is one of the room's own keys. A dealer's shows its table and the room, and a camera's only its table. */
  async letsWatch({ room: id, table }: Place, keyHash: string): Promise<boolean> {
    const matches = (hashes: (string | null | undefined)[]): boolean =>
      hashes.some((each) => sameHash(keyHash, each ?? ""));
    const room = await readRoom(this.store, id);
    if (room && matches([room.hostKeyHash, hashOf(this.wallKeyOf(room))])) return true;
    const tables = table ? [table] : await readOpenTables(this.store, id);
    if (matches(await Promise.all(tables.map((each) => readDealerKeyHash(this.store, each))))) return true;
    return table !== undefined && matches([hashOf(await this.cameraKeyOf(table))]);
  }

  /** A secret that every node arrives at, with nothing stored. */
  derive(purpose: string): string {
    return secretOf(this.admin.key, purpose);
  }

  /** It counts no guess, so it is only for a key that has been admitted before. */
  isAdmin(key: string | undefined): boolean {
    return sameHash(hashOf(key), this.#adminHash);
  }

  /** Whether this is the room's host key, or its maker's token. */
  async isOwnHost(room: string, key = ""): Promise<boolean> {
    const { hostKeyHash = "", maker } = (await readRoom(this.store, room)) ?? {};
    if (sameHash(hashOf(key), hostKeyHash)) return true;
    return ownerOf(key.trim()) === maker && (await recognise(this.store, key.trim())) !== null;
  }
}

/** A key that was copied and pasted often brings a space or a line end along. */
function hashOf(key = ""): string {
  return hashSecret(key.trim());
}
