import { Refusal } from "@baccarat/shared";
import type { Allowance } from "../limits.ts";
import { hashSecret, newSecret, sameHash } from "../secrets.ts";
import { keepAdminKey } from "../store/repositories/players.ts";
import { readDealerKeyHash } from "../store/repositories/tables.ts";
import type { Store } from "../store/store.ts";
import type { Staff } from "../table/requests.ts";

/** The admin key of an operator who set none. It is stored as it is, because every start prints it. */
export function keptAdminKey(store: Store): Promise<string> {
  return keepAdminKey(store, newSecret());
}

/**
 * Checks staff keys. After too many wrong ones, an address cannot try a key that the operator chose for a while.
 * Random keys cannot be guessed and always work, so that a guest behind the same router cannot lock the staff out.
 */
export class Keys {
  readonly #adminHash: string;

  constructor(
    private readonly admin: { key: string; isRandom: boolean },
    private readonly store: Store,
    private readonly wrongKeys: Allowance,
  ) {
    this.#adminHash = hashSecret(admin.key);
  }

  async admitHost(key: string | undefined, address: string): Promise<void> {
    await this.#admit(key, address, null);
  }

  async admitDealer(table: string, key: string | undefined, address: string): Promise<Staff> {
    return this.#admit(key, address, await readDealerKeyHash(this.store, table));
  }

  async #admit(key: string | undefined, address: string, dealerKeyHash: string | null): Promise<Staff> {
    // A key that was copied and pasted often brings a space or a line end along.
    const keyHash = hashSecret(key?.trim() ?? "");
    if (dealerKeyHash && sameHash(keyHash, dealerKeyHash)) return { keyHash };
    if (!this.admin.isRandom) await this.wrongKeys.check(address);
    if (sameHash(keyHash, this.#adminHash)) return "host";
    if (key) await this.wrongKeys.spend(address);
    throw new Refusal("bad-key");
  }
}
