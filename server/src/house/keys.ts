import { Refusal } from "@baccarat/shared";
import type { Allowance } from "../limits.ts";
import { hashSecret, newSecret, sameHash } from "../secrets.ts";
import { DEALER_KEYS, HOUSE, readDoc } from "../store/layout.ts";
import type { Store } from "../store/store.ts";
import type { Staff } from "../table/requests.ts";

/** The admin key of an operator who set none. It is stored as it is, because every start prints it. */
export async function keptAdminKey(store: Store): Promise<string> {
  // Of several nodes starting at once, the first one's key stands.
  await store.commit({ expect: [[HOUSE, "adminKey", null]], put: [[HOUSE, "adminKey", JSON.stringify(newSecret())]] });
  return (await readDoc<string>(store, HOUSE, "adminKey")) as string;
}

/** Checks staff keys. An address that has sent too many wrong ones is refused whatever it sends, for a while. */
export class Keys {
  readonly #adminHash: string;

  constructor(
    adminKey: string,
    private readonly store: Store,
    private readonly wrongKeys: Allowance,
  ) {
    this.#adminHash = hashSecret(adminKey);
  }

  async admitHost(key: string | undefined, address: string): Promise<void> {
    await this.#admit(key, address, null);
  }

  async admitDealer(table: string, key: string | undefined, address: string): Promise<Staff> {
    return this.#admit(key, address, await this.dealerKeyHash(table));
  }

  dealerKeyHash(table: string): Promise<string | null> {
    return readDoc<string>(this.store, DEALER_KEYS, table);
  }

  async #admit(key: string | undefined, address: string, dealerKeyHash: string | null): Promise<Staff> {
    await this.wrongKeys.check(address);
    // A key that was copied and pasted often brings a space or a line end along.
    const keyHash = hashSecret(key?.trim() ?? "");
    if (sameHash(keyHash, this.#adminHash)) return "host";
    if (dealerKeyHash && sameHash(keyHash, dealerKeyHash)) return { keyHash };
    if (key) await this.wrongKeys.spend(address);
    throw new Refusal("bad-key");
  }
}
