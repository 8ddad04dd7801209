import { CHIP, type HouseSettings } from "@baccarat/shared";
import { HOUSE, parseDoc } from "../store/layout.ts";
import type { Store } from "../store/store.ts";
import { hostAction } from "./records.ts";

export async function readHouseSettings(store: Store): Promise<HouseSettings> {
  const [startingBalance, topUps] = await store.get([HOUSE, "startingBalance"], [HOUSE, "topUps"]);
  return {
    startingBalance: parseDoc<number>(startingBalance) ?? 10_000 * CHIP,
    topUps: parseDoc<boolean>(topUps) ?? true,
  };
}

export async function changeHouseSettings(store: Store, change: Partial<HouseSettings>): Promise<HouseSettings> {
  await store.commit({
    put: Object.entries(change).map(([name, value]) => [HOUSE, name, JSON.stringify(value)]),
    append: [hostAction({ action: "house:change", details: change })],
  });
  return readHouseSettings(store);
}
